//! Options, which arrive as the program's text and go through its parsers.

use std::str::FromStr;

use cuberoll::Face;
use cuberoll::board::Position;
use cuberoll::job::{self, CellMeaning, Key, Labels, MazeOptions, Named};
use pyo3::prelude::*;

use crate::error::{Error, Result};

/// Parses an option if it is given, and blames a fault on its key.
pub fn parse<T, E: Into<job::Error>>(
    key: Key,
    text: Option<&str>,
    parse: impl FnOnce(&str) -> std::result::Result<T, E>,
) -> Result<Option<T>> {
    Ok(text.map(parse).transpose().map_err(|error| error.into().in_key(key))?)
}

/// An option that is a list with commas.
pub fn list<T: FromStr<Err: Into<job::Error>>>(key: Key, text: Option<&str>) -> Result<Vec<T>> {
    Ok(parse(key, text, |text| text.split(',').map(str::parse).collect())?.unwrap_or_default())
}

pub fn face(name: &str, text: &str) -> Result<Face> {
    text.parse().map_err(|error| Error::value(format!("{name}: {error}")))
}

#[pyfunction]
pub fn count(name: &str, text: &str) -> Result<u64> {
    job::parse_count(text).map_err(|error| Error::value(format!("{name}: {error}")))
}

#[derive(FromPyObject)]
pub enum Die {
    Text(String),
    Labels(Vec<String>),
}

impl Die {
    pub fn read(&self, default: &Labels) -> Result<Labels> {
        let labels = match self {
            Self::Text(text) => job::parse_die(text, default),
            Self::Labels(labels) => job::die_of(labels),
        };
        Ok(labels.map_err(|error| job::Error::from(error).in_key(Key::Die))?)
    }
}

pub fn die_or(die: Option<&Die>, default: &Labels) -> Result<Labels> {
    die.map_or_else(|| Ok(default.clone()), |die| die.read(default))
}

/// `start`, `end` and `cells`.
#[derive(FromPyObject)]
pub struct Places(Option<String>, Option<String>, Option<String>);

impl Places {
    pub fn read(&self) -> Result<MazeOptions> {
        Ok(MazeOptions {
            from: position(Key::From, self.0.as_deref())?,
            to: position(Key::To, self.1.as_deref())?,
            cells: parse(Key::Cells, self.2.as_deref(), CellMeaning::from_name)?,
        })
    }
}

pub fn position(key: Key, text: Option<&str>) -> Result<Option<Position>> {
    parse(key, text, job::parse_position)
}
