//! Mazes and drawings, which arrive as the text of a file or as rows.

use std::ffi::CString;

use cuberoll::job::{self, Front, GridText, Key};
use cuberoll::text::{self, Drawing, Maze, Note};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::error::{Error, Result};

#[derive(FromPyObject)]
pub enum Grid {
    File(String),
    Rows(Vec<Row>),
}

#[derive(FromPyObject)]
pub enum Row {
    Text(String),
    Cells(Vec<String>),
}

impl Grid {
    /// `depth` is how many Python calls up the user's code is, from 1, for warnings to point there.
    pub fn maze(&self, py: Python<'_>, key: Key, depth: i32) -> Result<Maze> {
        read(py, key, depth, |notes| match self {
            Self::File(text) => Ok(text::read_maze(text.as_bytes(), notes)?),
            Self::Rows(rows) => joined(rows)?.into_maze(),
        })
    }

    pub fn drawing(&self, py: Python<'_>, depth: i32) -> Result<Drawing> {
        read(py, Key::Grid, depth, |notes| match self {
            Self::File(text) => Ok(text::read_drawing(text.as_bytes(), notes)?),
            Self::Rows(rows) => joined(rows)?.into_drawing(),
        })
    }
}

/// What the program prints as a note is a warning here.
fn read<T: Send>(
    py: Python<'_>,
    key: Key,
    depth: i32,
    reader: impl FnOnce(&mut Vec<Note>) -> std::result::Result<T, job::Error> + Send,
) -> Result<T> {
    let mut notes = Vec::new();
    let grid = py.detach(|| reader(&mut notes));
    for note in notes {
        let message = format!("{}: {}: {note}", Front::Python.spell(key), note.spot());
        let message = CString::new(message).map_err(Error::value)?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, depth)
            .map_err(Error::passing)?;
    }
    Ok(grid.map_err(|error| error.in_key(key))?)
}

fn joined(rows: &[Row]) -> std::result::Result<GridText, job::Error> {
    let mut text = GridText::default();
    for row in rows {
        match row {
            Row::Text(row) => text.push_row(row)?,
            Row::Cells(cells) => {
                cells.iter().try_for_each(|cell| text.push_cell(cell))?;
                text.end_cells()?;
            }
        }
    }
    Ok(text)
}
