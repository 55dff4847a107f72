//! Options. Each arrives as a plain value of its type, or as the program's text for it.

use std::borrow::Cow;
use std::str::FromStr;

use cuberoll::Face;
use cuberoll::batch::Shard;
use cuberoll::board::Position;
use cuberoll::job::{self, CellMeaning, Key, Labels, MazeOptions, Named, ValueError};
use cuberoll::simulate::Weights;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};

use crate::error::{Error, Result};

/// An option that is text, if it is given.
pub type Text<'py> = Option<Bound<'py, PyString>>;
/// An option that is text or a typed value, if it is given.
pub type Given<'py> = Option<Bound<'py, PyAny>>;

/// The text of a `str`, without a copy.
pub fn text_of<'a>(text: &'a Bound<'_, PyAny>) -> Result<&'a str> {
    text.cast::<PyString>().map_err(Error::passing)?.to_str().map_err(Error::passing)
}

/// Parses an option if it is given, and blames a fault on its key.
pub fn parse<T, E: Into<job::Error>>(
    key: Key,
    text: &Text<'_>,
    parse: impl FnOnce(&str) -> std::result::Result<T, E>,
) -> Result<Option<T>> {
    let Some(text) = text else { return Ok(None) };
    let parsed = parse(text.to_str().map_err(Error::passing)?);
    Ok(Some(parsed.map_err(|error| error.into().in_key(key))?))
}

/// An option that is a list with commas.
pub fn list<T: FromStr<Err: Into<job::Error>>>(key: Key, text: &Text<'_>) -> Result<Vec<T>> {
    Ok(parse(key, text, |text| text.split(',').map(str::parse).collect())?.unwrap_or_default())
}

pub fn face(name: &str, text: &str) -> Result<Face> {
    text.parse().map_err(|error| Error::value(format!("{name}: {error}")))
}

/// Parses text, and gives any other value to `convert`.
fn read<T, E>(
    given: &Given<'_>,
    parse: impl FnOnce(&str) -> std::result::Result<T, E>,
    convert: impl FnOnce(&Bound<'_, PyAny>) -> std::result::Result<T, E>,
) -> std::result::Result<Option<T>, E> {
    let read = |given: &Bound<'_, PyAny>| match given.cast::<PyString>() {
        Ok(text) => parse(&text.to_string_lossy()),
        Err(_) => convert(given),
    };
    given.as_ref().map(read).transpose()
}

pub fn die(given: &Given<'_>, default: &Labels) -> Result<Option<Labels>> {
    // Labels that are not text count as none, and so as too few.
    let of_list = |labels: &Bound<'_, PyAny>| {
        job::die_of(labels.extract::<Vec<String>>().unwrap_or_default())
    };
    let labels = read(given, |text| job::parse_die(text, default), of_list);
    Ok(labels.map_err(|error| job::Error::from(error).in_key(Key::Die))?)
}

pub fn die_or(given: &Given<'_>, default: &'static Labels) -> Result<Cow<'static, Labels>> {
    Ok(die(given, default)?.map_or(Cow::Borrowed(default), Cow::Owned))
}

pub fn position(key: Key, given: &Given<'_>) -> Result<Option<Position>> {
    let position = read(given, job::parse_position, |pair| {
        let (row, column) = pair.extract().map_err(|_| ValueError::NotAPosition)?;
        Ok(Position::new(row, column))
    });
    Ok(position.map_err(|error| job::Error::from(error).in_key(key))?)
}

pub fn shard(given: &Given<'_>) -> Result<Option<Shard>> {
    let shard = read(given, job::parse_shard, |pair| {
        pair.extract()
            .ok()
            .and_then(|(number, count)| Shard::new(number, count))
            .ok_or(ValueError::NotAShard)
    });
    shard.map_err(|error| Error::value(format!("shard: {error}")))
}

pub fn weights(given: &Given<'_>) -> Result<Option<Weights>> {
    let weights = read(given, job::parse_weights, |numbers| {
        numbers
            .extract()
            .ok()
            .and_then(|numbers| Weights::new(numbers).ok())
            .ok_or(ValueError::NotWeights)
    });
    Ok(weights.map_err(|error| job::Error::from(error).in_key(Key::Weights))?)
}

/// `start`, `end` and `cells`.
#[derive(FromPyObject)]
pub struct Places<'py>(Given<'py>, Given<'py>, Text<'py>);

impl Places<'_> {
    pub fn read(&self) -> Result<MazeOptions> {
        Ok(MazeOptions {
            from: position(Key::From, &self.0)?,
            to: position(Key::To, &self.1)?,
            cells: parse(Key::Cells, &self.2, CellMeaning::from_name)?,
        })
    }
}

/// An integer of any size, or a `TypeError` as `_options.whole` raises it.
#[inline]
pub fn whole<'py>(name: &str, value: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value);
    }
    if value.is_instance_of::<PyBool>() || !value.hasattr("__index__")? {
        let found = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name}: found {found}, expected an integer")));
    }
    value.call_method0("__index__")
}
