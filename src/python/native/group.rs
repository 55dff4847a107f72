//! The group's tables, products of words, and canonical forms and symmetries of arrays.

use std::iter::repeat_n;

use cuberoll::stream::codes;
use cuberoll::voxel::{Comparison, UpTo};
use cuberoll::{Face, Roll, Rotation, Symmetry, SymmetrySet};
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{Bytes, BytesMut, Code, by_type, slice, slice_mut};
use crate::error::{Error, Result};
use crate::objects::vector;
use crate::watch::watch;

/// The bytes of the matrices, of the transitions and of the faces.
#[pyfunction]
pub fn tables() -> [Vec<u8>; 3] {
    let entries = Symmetry::ALL.map(Symmetry::matrix).into_iter().flatten().flatten();
    [
        entries.map(i8::cast_unsigned).collect(),
        Rotation::ALL.map(|now| Roll::ALL.map(|roll| now.roll(roll).index())).concat(),
        Symmetry::ALL.map(|turn| Face::ALL.map(|position| turn.face_at(position) as u8)).concat(),
    ]
}

#[pyfunction]
pub fn subgroup(generators: Bytes<'_>) -> Result<Vec<u8>> {
    let generators = slice(&generators)?.iter().map(|&index| Symmetry::saturating_from(index));
    Ok(generators
        .collect::<SymmetrySet>()
        .generated_subgroup()
        .iter()
        .map(Symmetry::index)
        .collect())
}

/// The running products of words of `len` indices, or else their nets.
#[pyfunction]
pub fn products(
    indices: Bytes<'_>,
    len: usize,
    running: bool,
    mut out: BytesMut<'_>,
) -> Result<()> {
    let (py, indices, out) = (indices.py(), slice(&indices)?, slice_mut(&mut out)?);
    let kernel = if running { codes::accumulate_into } else { codes::nets_into };
    py.detach(|| kernel(indices, len, out)).map_err(Error::value)
}

const fn up_to(mirrors: bool) -> UpTo {
    if mirrors { UpTo::Mirroring } else { UpTo::Rotation }
}

/// `items` and `forms` are flat, and of one type.
#[pyfunction]
pub fn canonical(
    items: &Bound<'_, PyAny>,
    size: [usize; 3],
    mirrors: bool,
    forms: &Bound<'_, PyAny>,
    mut turns: BytesMut<'_>,
) -> Result<()> {
    by_type!(items: u8 u16 u32 u64 => canonical_of(items, size, up_to(mirrors), forms, slice_mut(&mut turns)?))
}

fn canonical_of<T: Element + Copy + Ord>(
    items: &Bound<'_, PyArray1<T>>,
    size: [usize; 3],
    up_to: UpTo,
    forms: &Bound<'_, PyAny>,
    indices: &mut [u8],
) -> Result<()> {
    let forms = forms.cast::<PyArray1<T>>().map_err(Error::passing)?;
    let mut forms = forms.try_readwrite().map_err(Error::passing)?;
    let (py, items) = (items.py(), items.try_readonly().map_err(Error::passing)?);
    let (items, forms) = (slice(&items)?, slice_mut(&mut forms)?);
    let mut turns = vector(indices.len(), repeat_n(Symmetry::IDENTITY, indices.len()))?;
    watch(py, |watcher| {
        let progress = |cells| watcher.add(cells);
        let comparison = Comparison::new(up_to).with_progress(&progress);
        comparison.canonical_into(items, size, forms, &mut turns).map_err(Error::value)?;
        indices.copy_from_slice(Symmetry::slice_as_bytes(&turns));
        Ok(())
    })
}

/// `items` and `others` are flat, and of one type. Each mask has a bit for each turn.
#[pyfunction]
pub fn turns_onto(
    items: &Bound<'_, PyAny>,
    others: &Bound<'_, PyAny>,
    sizes: [[usize; 3]; 2],
    mirrors: bool,
    mut masks: numpy::PyReadwriteArray1<'_, u64>,
) -> Result<()> {
    by_type!(items: u8 u16 u32 u64 => turns_of(items, others, sizes, up_to(mirrors), slice_mut(&mut masks)?))
}

fn turns_of<T: Element + Copy + Ord>(
    items: &Bound<'_, PyArray1<T>>,
    others: &Bound<'_, PyAny>,
    [size, other_size]: [[usize; 3]; 2],
    up_to: UpTo,
    masks: &mut [u64],
) -> Result<()> {
    let others = others.cast::<PyArray1<T>>().map_err(Error::passing)?;
    let others = others.try_readonly().map_err(Error::passing)?;
    let (py, items) = (items.py(), items.try_readonly().map_err(Error::passing)?);
    let (items, others) = (slice(&items)?, slice(&others)?);
    let mut turns = vector(masks.len(), repeat_n(SymmetrySet::EMPTY, masks.len()))?;
    watch(py, |watcher| {
        let progress = |cells| watcher.add(cells);
        let comparison = Comparison::new(up_to).with_progress(&progress);
        comparison
            .turns_onto_into((items, size), (others, other_size), &mut turns)
            .map_err(Error::value)?;
        masks.iter_mut().zip(turns).for_each(|(mask, turns)| *mask = turns.bits());
        Ok(())
    })
}
