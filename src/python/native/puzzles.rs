//! `paint`, `route` and `tour`, and their pictures.

use cuberoll::board::{self, Path, Position};
use cuberoll::job::route::CostBy;
use cuberoll::job::{self, Key, Named, PAINTERS_DIE, USUAL_DIE};
use cuberoll::picture::{self, PathPicture};
use cuberoll::text::Drawing;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::grids::{self, Notes};
use crate::objects::{Array, Str, array, letters, vector, written};
use crate::options::{self, Given, Places, Text};
use crate::streams;
use crate::watch::watch;

/// `_puzzles._Painting`.
#[derive(FromPyObject)]
pub struct Painting<'py> {
    grid: Bound<'py, PyAny>,
    die: Given<'py>,
    budget: Option<u64>,
}

impl Painting<'_> {
    fn answer<T>(
        &self,
        drawing: &Drawing,
        take: impl FnOnce(job::paint::Answer<'_>) -> Result<T>,
    ) -> Result<T> {
        let die = options::die_or(&self.die, &PAINTERS_DIE)?;
        let budget = self.budget.unwrap_or(board::paint::DEFAULT_BUDGET);
        let question = job::paint::Question { drawing, die: &die, budget };
        take(watch(self.grid.py(), |watcher| Ok(question.answer(&|_| watcher.add(0))?))?)
    }
}

/// The moves, the width, the six labels, and for each cell the place of its label, or 6.
#[pyfunction]
pub fn paint<'py>(
    py: Python<'py>,
    painting: Painting<'py>,
) -> Result<(Str<'py>, usize, [String; 6], Array<'py, u8>)> {
    painting.answer(&grids::drawing(&painting.grid, Notes::Warned)?, |answer| {
        let faces = answer.painted.cells().iter().map(|face| face.map_or(6, |face| face as u8));
        let labels = answer.die.faces().map(String::clone);
        Ok((letters(py, answer.path.rolls())?, answer.painted.width(), labels, array(py, faces)?))
    })
}

/// It is `None` if the grid is too large to draw.
#[pyfunction]
pub fn draw_paint<'py>(py: Python<'py>, painting: Painting<'py>) -> Result<Option<Str<'py>>> {
    let drawing = grids::drawing(&painting.grid, Notes::Dropped)?;
    if picture::check_size(drawing.grid()).is_err() {
        return Ok(None);
    }
    painting.answer(&drawing, |answer| {
        written(py, |out| PathPicture::of_paint(&answer).write(out)).map(Some)
    })
}

/// `_puzzles._Puzzle`: what a route and a tour are both asked with.
#[derive(FromPyObject)]
pub struct Puzzle<'py> {
    grid: Bound<'py, PyAny>,
    die: Given<'py>,
    places: Places<'py>,
    goal: Text<'py>,
    never: Text<'py>,
    is_counted: bool,
}

impl Puzzle<'_> {
    fn read(&self) -> Result<job::Puzzle<'static>> {
        Ok(job::Puzzle {
            die: options::die_or(&self.die, &USUAL_DIE)?,
            maze: self.places.read()?,
            goal: options::list(Key::Goal, &self.goal)?,
            never: options::list(Key::Never, &self.never)?,
        })
    }
}

/// The moves, and the row and the column of each cell in turn.
type Way<'py> = (Str<'py>, Array<'py, i64>);

fn way<'py>(py: Python<'py>, path: &Path) -> Result<Way<'py>> {
    let cells = path.poses().flat_map(|(cell, _)| [cell.row as i64, cell.column as i64]);
    let cells = vector(2 * (path.rolls().len() + 1), cells)?;
    Ok((letters(py, path.rolls())?, PyArray1::from_vec(py, cells)))
}

fn cost_by(cost: &Text<'_>) -> Result<CostBy> {
    Ok(options::parse(Key::Cost, cost, CostBy::from_name)?.unwrap_or_default())
}

/// A cheapest route, its cost and the number of such routes.
#[pyfunction]
pub fn route<'py>(
    py: Python<'py>,
    puzzle: Puzzle<'py>,
    cost: Text<'py>,
    count_start: bool,
    only: Text<'py>,
) -> Result<Option<(Way<'py>, u64, Option<u64>)>> {
    let maze = grids::maze(&puzzle.grid, Key::Grid, Notes::Warned)?;
    let question = job::route::Question {
        puzzle: puzzle.read()?,
        cost: cost_by(&cost)?,
        count_start,
        only: options::parse(Key::Only, &only, job::parse_directions)?,
        count: puzzle.is_counted,
    };
    let answer = watch(py, |watcher| Ok(question.answer(&maze, &|_| watcher.add(0))?))?;
    let Ok(route) = answer.route else { return Ok(None) };
    Ok(Some((way(py, &route.path)?, route.cost, answer.routes.flatten())))
}

/// A tour, and the number of tours.
#[pyfunction]
pub fn tour<'py>(
    py: Python<'py>,
    puzzle: Puzzle<'py>,
    budget: Option<u64>,
) -> Result<Option<(Way<'py>, Option<u64>)>> {
    let maze = grids::maze(&puzzle.grid, Key::Grid, Notes::Warned)?;
    let question = job::tour::Question {
        puzzle: puzzle.read()?,
        count: puzzle.is_counted,
        budget: budget.unwrap_or(board::tour::DEFAULT_BUDGET),
    };
    let answer = watch(py, |watcher| Ok(question.answer(&maze, &|_| watcher.add(0))?))?;
    let Ok(tour) = answer.tour else { return Ok(None) };
    Ok(Some((way(py, &tour)?, answer.tours)))
}

/// The picture of a route or a tour, or `None` if the grid is too large to draw.
#[pyfunction]
pub fn draw_path<'py>(
    py: Python<'py>,
    puzzle: Puzzle<'py>,
    cost: Text<'py>,
    start: (usize, usize),
    moves: &str,
) -> Result<Option<Str<'py>>> {
    let maze = grids::maze(&puzzle.grid, Key::Grid, Notes::Dropped)?;
    if picture::check_size(&maze.grid).is_err() {
        return Ok(None);
    }
    let (die, start) = (options::die_or(&puzzle.die, &USUAL_DIE)?, Position::new(start.0, start.1));
    let picture = PathPicture::of_moves(
        &maze.grid,
        start,
        streams::parse(moves)?,
        &die,
        cost_by(&cost)?.face(),
    );
    let picture = picture.ok_or_else(|| Error::value("the moves leave the board"))?;
    written(py, |out| picture.write(out)).map(Some)
}
