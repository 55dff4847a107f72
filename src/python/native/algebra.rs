//! Symmetries by their indices, and the forms of `orient`.

use cuberoll::interop::Frame;
use cuberoll::job::orient::{Answer, Question};
use cuberoll::job::{self, Form, Front, Key, Named, USUAL_DIE};
use cuberoll::{Rotation, Symmetry};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::options::{self, Die};

pub fn symmetry(index: u8) -> Result<Symmetry> {
    Symmetry::from_index(index)
        .ok_or_else(|| Error::value(format!("no symmetry has the index {index}")))
}

#[pyfunction]
pub fn matrix(index: u8) -> Result<[[i8; 3]; 3]> {
    Ok(symmetry(index)?.matrix())
}

#[pyfunction]
pub fn then(first: u8, second: u8) -> Result<u8> {
    Ok(symmetry(first)?.then(symmetry(second)?).index())
}

#[pyfunction]
pub fn inverse(index: u8) -> Result<u8> {
    Ok(symmetry(index)?.inverse().index())
}

#[pyfunction]
pub fn from_matrix(matrix: [[i8; 3]; 3], may_mirror: bool) -> Result<u8> {
    let found = match may_mirror {
        true => Symmetry::from_matrix(matrix),
        false => Rotation::from_matrix(matrix).map(Symmetry::from),
    };
    found.map(Symmetry::index).map_err(Error::value)
}

#[derive(FromPyObject)]
pub struct Reading {
    values: Vec<String>,
    inverse: bool,
    snap: bool,
    frame: Option<String>,
    euler: Option<String>,
    die: Option<Die>,
}

impl Reading {
    fn answer<T>(&self, take: impl FnOnce(Answer<'_>) -> Result<T>) -> Result<T> {
        let values = self.values.iter().map(|value| job::parse_orientation(value));
        let euler = self.euler.as_deref().map(str::parse).transpose();
        let question = Question {
            values: &values.collect::<std::result::Result<Vec<_>, _>>()?,
            inverse: self.inverse,
            snap: self.snap,
            frame: options::parse(Key::Frame, self.frame.as_deref(), Frame::from_name)?,
            euler: euler
                .map_err(|error| Error::value(format!("euler: {error}")))?
                .unwrap_or_default(),
            die: &options::die_or(self.die.as_ref(), &USUAL_DIE)?,
        };
        take(question.answer()?)
    }
}

#[pyfunction]
pub fn orient(reading: Reading) -> Result<u8> {
    reading.answer(|answer| Ok(answer.symmetry.index()))
}

/// A symmetry in one form, as JSON, and the notes on how the values were read.
#[pyfunction]
pub fn spell(reading: Reading, index: u8, form: &str) -> Result<(String, Vec<String>)> {
    let form = Form::from_name(form)?;
    reading.answer(|answer| {
        let answer = answer.of(symmetry(index)?);
        Ok((answer.value(form)?.to_string(), answer.notes(Some(form), Front::Python)))
    })
}
