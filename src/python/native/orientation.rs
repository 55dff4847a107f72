//! The base classes of `Symmetry` and `Rotation`, with all that a rule's inner loop calls.
//!
//! A result of one of the package's two classes that remembers nothing is one of the 72 objects in
//! `ROTATIONS` and `SYMMETRIES`, so that a roll allocates nothing.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use cuberoll::{Face, Roll, Rotation, Symmetry};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};

use crate::arrays::Code;
use crate::{options, streams};

/// Every order of a symmetry divides it.
const EXPONENT: i64 = 12;

/// One of the package's classes, and its values by index.
struct Class {
    kind: Py<PyType>,
    values: Vec<Py<PyAny>>,
}

/// `Rotation`, and then `Symmetry`.
static CLASSES: PyOnceLock<[Class; 2]> = PyOnceLock::new();

#[pyfunction]
pub fn register(py: Python<'_>, rotations: [Py<PyAny>; 24], symmetries: [Py<PyAny>; 48]) {
    let class =
        |values: Vec<Py<PyAny>>| Class { kind: values[0].bind(py).get_type().unbind(), values };
    CLASSES.get_or_init(py, || [class(rotations.into()), class(symmetries.into())]);
}

fn classes(py: Python<'_>) -> PyResult<&[Class; 2]> {
    CLASSES.get(py).ok_or_else(|| PyRuntimeError::new_err("cuberoll has not been imported"))
}

#[derive(Default)]
#[pyclass(subclass, frozen, module = "cuberoll._native")]
pub struct Orientation {
    /// It is set by `__init__` and not by `__new__`, since a subclass may take other arguments.
    index: AtomicU8,
    /// The `Spelling` of a value that was read from a form.
    spelling: OnceLock<Py<PyAny>>,
}

impl Orientation {
    pub fn value(&self) -> Symmetry {
        Symmetry::saturating_from(self.index.load(Relaxed))
    }

    /// The value, unless it remembers how it was read, which may bear on its coordinates.
    pub fn plain_value(&self) -> Option<Symmetry> {
        self.spelling.get().is_none().then(|| self.value())
    }
}

type Object<'py> = Bound<'py, PyAny>;

fn make<'py>(
    kind: &Bound<'py, PyType>,
    value: Symmetry,
    spelling: Option<&Py<PyAny>>,
) -> PyResult<Object<'py>> {
    let py = kind.py();
    let made = match (classes(py)?.iter().find(|class| class.kind.is(kind)), spelling) {
        (Some(class), None) if usize::from(value.index()) < class.values.len() => {
            return Ok(class.values[usize::from(value.index())].bind(py).clone());
        }
        (Some(_), _) => {
            let made = kind.call_method1(intern!(py, "__new__"), (kind,))?;
            made.cast::<Orientation>()?.get()._set_index(value.index());
            made
        }
        (None, _) => kind.call1((value.index(),))?,
    };
    if let Some(spelling) = spelling {
        made.cast::<Orientation>()?.get()._remember(spelling.clone_ref(py));
    }
    Ok(made)
}

/// A value of the class of `original` that remembers the same.
fn derived<'py>(
    original: &Bound<'py, Orientation>,
    value: impl FnOnce(Symmetry) -> Symmetry,
) -> PyResult<Object<'py>> {
    make(&original.get_type(), value(original.get().value()), original.get().spelling.get())
}

/// `operands` are the same two, as they were written from left to right.
fn product<'py>(
    earlier: &Bound<'py, Orientation>,
    later: &Bound<'py, Orientation>,
    operands: [&Orientation; 2],
) -> PyResult<Object<'py>> {
    let py = earlier.py();
    let [_, symmetry] = classes(py)?;
    let kind = if later.is_instance_of::<Faces>() {
        earlier.get_type()
    } else {
        symmetry.kind.bind(py).clone()
    };
    let value = earlier.get().value().then(later.get().value());
    match operands.map(|operand| operand.spelling.get()) {
        [Some(left), Some(right)] if !left.is(right) => {
            make(&kind, value, Some(&left.call_method1(py, intern!(py, "times"), (right,))?))
        }
        [left, right] => make(&kind, value, left.or(right)),
    }
}

/// An integer of any size, as an exponent with the same effect.
fn exponent(name: &str, value: Object<'_>) -> PyResult<i64> {
    options::whole(name, value)?.rem(EXPONENT)?.extract()
}

#[pymethods]
impl Orientation {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::default()
    }

    fn _set_index(&self, index: u8) {
        self.index.store(index, Relaxed);
    }

    fn _remember(&self, spelling: Py<PyAny>) {
        self.spelling.get_or_init(|| spelling);
    }

    #[getter]
    fn _spelling(&self) -> Option<&Py<PyAny>> {
        self.spelling.get()
    }

    /// Its number, which is the same in every release.
    #[getter]
    fn index(&self) -> u8 {
        self.value().index()
    }

    /// Whether it turns a left hand into a right hand.
    #[getter]
    fn is_mirrored(&self) -> bool {
        self.value().is_mirrored()
    }

    /// How many times it must be repeated to come back to the identity.
    #[getter]
    fn order(&self) -> u32 {
        self.value().order()
    }

    /// This and then `other`, about the fixed axes: `other * self`.
    fn then<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        match other.cast::<Self>() {
            Ok(other) => product(slf, other, [slf.get(), other.get()]),
            Err(_) => Err(PyErr::from_value(slf.call_method1("_not_an_orientation", (other,))?)),
        }
    }

    /// The one that undoes it.
    fn inverse<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        derived(slf, Symmetry::inverse)
    }

    /// The orientation after these moves.
    fn roll<'py>(slf: &Bound<'py, Self>, moves: &Object<'py>) -> PyResult<Object<'py>> {
        let net: Symmetry = match moves.cast::<PyString>() {
            Ok(text) => net_of(text.to_str()?)?.into(),
            Err(_) => slf.call_method1("_net_of", (moves,))?.cast::<Self>()?.get().value(),
        };
        derived(slf, |value| value.then(net))
    }

    /// Turned about the vertical by so many quarters, anticlockwise as seen from above.
    #[pyo3(signature = (quarters = Quarters(1)), text_signature = "($self, quarters=1)")]
    fn spin<'py>(slf: &Bound<'py, Self>, quarters: Quarters) -> PyResult<Object<'py>> {
        derived(slf, |value| value.then(Rotation::IDENTITY.spin(1).pow(quarters.0).into()))
    }

    fn __mul__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        product(other, slf, [slf.get(), other.get()])
    }

    fn __pow__<'py>(
        slf: &Bound<'py, Self>,
        n: Object<'py>,
        modulo: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        if modulo.is_some() {
            return slf.py().NotImplemented().into_bound_py_any(slf.py());
        }
        let n = exponent("the exponent", n)?;
        derived(slf, |value| value.pow(n))
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> bool {
        self.value() == other.get().value()
    }

    fn __hash__(&self) -> isize {
        self.value().index().into()
    }
}

struct Quarters(i64);

impl FromPyObject<'_, '_> for Quarters {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        exponent("quarters", value.to_owned()).map(Self)
    }
}

/// A rule passes a single compass letter for every state and move, which needs no reader.
#[inline]
fn net_of(moves: &str) -> PyResult<Rotation> {
    Ok(match moves {
        "E" => Roll::East.into(),
        "W" => Roll::West.into(),
        "N" => Roll::North.into(),
        "S" => Roll::South.into(),
        _ => streams::parse(moves)?.net_rotation(),
    })
}

/// What only a `Rotation` has.
#[pyclass(subclass, frozen, extends = Orientation, module = "cuberoll._native")]
pub struct Faces;

impl Faces {
    /// The usual die has the labels 1 to 6 in the order of [`Face::ALL`].
    fn shown(slf: &Bound<'_, Self>, position: Face) -> u8 {
        slf.as_super().get().value().face_at(position) as u8 + 1
    }
}

#[pymethods]
impl Faces {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Orientation::default()).add_subclass(Self)
    }

    /// The angle of the turn about its `axis`, in degrees.
    #[getter]
    fn angle(slf: &Bound<'_, Self>) -> u32 {
        slf.as_super().get().value().rotation().angle_degrees()
    }

    /// What the usual die shows on top.
    #[getter]
    fn top(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::Top)
    }

    /// What the usual die shows to the south.
    #[getter]
    fn south(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::South)
    }

    /// What the usual die shows to the east.
    #[getter]
    fn east(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::East)
    }

    /// What the usual die shows to the west.
    #[getter]
    fn west(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::West)
    }

    /// What the usual die shows to the north.
    #[getter]
    fn north(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::North)
    }

    /// What the usual die shows underneath.
    #[getter]
    fn bottom(slf: &Bound<'_, Self>) -> u8 {
        Self::shown(slf, Face::Bottom)
    }
}
