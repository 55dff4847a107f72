//! The three games on a board.

use cuberoll::board::exchange::Game;
use cuberoll::board::{Grid, Position, paint::DEFAULT_BUDGET};
use cuberoll::job::route::CostBy;
use cuberoll::job::{self, Key, Named, Object, PAINTERS_DIE, USUAL_DIE};
use cuberoll::picture::{self, PathPicture};
use cuberoll::{Face, Rolls};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::{Error, Result, written};
use crate::grids;
use crate::options::{self, Die, Places};
use crate::streams::{Bytes, as_rolls, slice};
use crate::worker::abandonable;

/// The user's code calls a Python function, which calls these.
const CALL_DEPTH: i32 = 2;

type Numbers<'py> = Bound<'py, PyArray1<i32>>;

/// The cells, the width and the start.
#[derive(FromPyObject)]
pub struct Board<'py>(PyReadonlyArray1<'py, i32>, usize, String);

impl Board<'_> {
    pub fn game(&self) -> Result<Game> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(slice(&self.0)?.len())?;
        cells.extend_from_slice(slice(&self.0)?);
        let grid =
            Grid::new(self.1, cells).map_err(|error| job::Error::from(error).in_key(Key::Board))?;
        let start = options::position(Key::Start, Some(&self.2))?.unwrap_or_default();
        Ok(job::exchange::new_game(grid, start)?)
    }
}

/// The row, the column and the six faces.
fn end(Position { row, column }: Position, die: &cuberoll::Die<i32>) -> [i64; 8] {
    let [a, b, c, d, e, f] = Face::ALL.map(|face| die[face].into());
    [row as i64, column as i64, a, b, c, d, e, f]
}

/// The tops, the end and the board.
#[pyfunction]
pub fn exchange<'py>(
    py: Python<'py>,
    board: Board<'_>,
    moves: Bytes<'_>,
) -> Result<(Numbers<'py>, [i64; 8], Numbers<'py>)> {
    let (game, moves) = (board.game()?, Rolls::from(as_rolls(slice(&moves)?)?));
    let (tops, game) = abandonable(py, move || {
        let mut tops = Vec::new();
        let game = job::exchange::Question { game, moves: &moves }.answer(|more| {
            tops.try_reserve(more.len())?;
            tops.extend_from_slice(more);
            Ok(())
        })?;
        Ok((tops, game))
    })?;
    let board = PyArray1::from_slice(py, game.board().cells());
    Ok((PyArray1::from_vec(py, tops), end(game.position(), game.die()), board))
}

/// The end of each game, one after another.
#[pyfunction]
pub fn exchange_ends<'py>(
    py: Python<'py>,
    board: Board<'_>,
    moves: Bytes<'_>,
    games: usize,
) -> Result<Bound<'py, PyArray1<i64>>> {
    let (game, moves) = (board.game()?, slice(&moves)?);
    let ends = py.detach(|| -> Result<Vec<i64>> {
        let (moves, steps) = (as_rolls(moves)?, moves.len() / games.max(1));
        let rows: Vec<_> = (0..games).map(|game| &moves[game * steps..][..steps]).collect();
        Ok(game.ends_after(&rows)?.iter().flat_map(|(position, die)| end(*position, die)).collect())
    })?;
    Ok(PyArray1::from_vec(py, ends))
}

#[derive(FromPyObject)]
pub struct Painting {
    grid: grids::Grid,
    die: Option<Die>,
    budget: Option<u64>,
}

/// The job's JSON, or its picture, which is empty if the grid is too large to draw.
#[pyfunction]
pub fn paint(py: Python<'_>, painting: Painting, is_drawn: bool) -> Result<String> {
    let drawing = painting.grid.drawing(py, CALL_DEPTH)?;
    abandonable(py, move || {
        let die = &options::die_or(painting.die.as_ref(), &PAINTERS_DIE)?;
        if is_drawn && picture::check_size(drawing.grid()).is_err() {
            return Ok(String::new());
        }
        let answer = job::paint::Question {
            drawing: &drawing,
            die,
            budget: painting.budget.unwrap_or(DEFAULT_BUDGET),
        }
        .answer()?;
        written(|out| {
            if is_drawn {
                PathPicture::of_paint(&answer).write(out)
            } else {
                answer.write_json(Object::new(out))
            }
        })
    })
}

#[derive(FromPyObject)]
pub struct Routing {
    grid: grids::Grid,
    die: Option<Die>,
    places: Places,
    goal: Option<String>,
    never: Option<String>,
    cost: Option<String>,
    count_start: bool,
    only: Option<String>,
    count: bool,
}

/// As [`paint`].
#[pyfunction]
pub fn route(py: Python<'_>, routing: Routing, is_drawn: bool) -> Result<String> {
    let maze = routing.grid.maze(py, Key::Grid, CALL_DEPTH)?;
    abandonable(py, move || {
        let question = job::route::Question {
            die: &options::die_or(routing.die.as_ref(), &USUAL_DIE)?,
            maze: routing.places.read()?,
            goal: options::list(Key::Goal, routing.goal.as_deref())?,
            never: options::list(Key::Never, routing.never.as_deref())?,
            cost: options::parse(Key::Cost, routing.cost.as_deref(), CostBy::from_name)?
                .unwrap_or_default(),
            count_start: routing.count_start,
            only: options::parse(Key::Only, routing.only.as_deref(), job::parse_directions)?,
            count: routing.count && !is_drawn,
        };
        if is_drawn && picture::check_size(&maze.grid).is_err() {
            return Ok(String::new());
        }
        let answer = question.answer(&maze)?;
        if !is_drawn {
            return written(|out| answer.write_json(Object::new(out)));
        }
        let route = answer.route.map_err(Error::value)?;
        written(|out| {
            PathPicture::in_maze(&maze.grid, &route.path, question.die, question.cost.face())
                .write(out)
        })
    })
}
