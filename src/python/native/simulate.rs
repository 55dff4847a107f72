//! Random games, sampled, computed or replayed.

use std::ops::Range;
use std::sync::Arc;

use cuberoll::job::simulate::{self, Column};
use cuberoll::job::{Fault, Front, Key, Named};
use cuberoll::simulate::{Policy, Precision, Shard, Values, useful_threads};
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArrayDyn, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::arrays::{slice, slice_mut};
use crate::automaton::Table;
use crate::error::{Error, Result};
use crate::exchange::Board;
use crate::grids::{self, Notes};
use crate::objects::{Array, Str, array, object, written};
use crate::options::{self, Options};
use crate::results::{Probabilities, Sample};
use crate::watch::RunOptions;

#[pyclass(frozen, module = "cuberoll._native")]
pub struct Experiment(simulate::Experiment);

#[pymethods]
impl Experiment {
    #[new]
    fn new(
        options: Options<'_>,
        maze: Option<Bound<'_, PyAny>>,
        board: Option<Board<'_>>,
        table: Option<&Table>,
        policy: Option<PyReadonlyArrayDyn<'_, f64>>,
    ) -> Result<Self> {
        let (py, options) = (options.py(), options::read(&options)?);
        Ok(Self(match (maze, board, table) {
            (Some(_), Some(_), _) => return Err(Fault::Conflict(Key::MAZE, Key::BOARD).into()),
            (Some(maze), ..) => {
                let maze = grids::maze(&maze, Key::MAZE, Notes::Warned)?;
                py.detach(|| simulate::Experiment::in_maze(options, maze))?
            }
            (_, Some(board), _) => simulate::Experiment::on_board(options, board.game()?)?,
            (.., Some(Table(table))) => {
                let policy = match &policy {
                    Some(row) if row.ndim() == 1 => Some(Policy::by_move(table, slice(row)?)?),
                    Some(rows) => Some(Policy::by_state(table, slice(rows)?)?),
                    None => None,
                };
                simulate::Experiment::on_table(options, Arc::clone(table), policy)?
            }
            (None, None, None) => simulate::Experiment::on_floor(options)?,
        }))
    }

    fn sample(
        &self,
        py: Python<'_>,
        games: u64,
        shard: Bound<'_, PyAny>,
        run: RunOptions,
    ) -> Result<Sample> {
        let shard = options::value::<Option<Shard>>("shard", &shard)?;
        let Range { start, end } = shard.unwrap_or(Shard::WHOLE).games(games);
        run.watch(py, useful_threads(end - start, self.0.steps()), |control| {
            Ok(Sample(self.0.sample(games, shard, control)?))
        })
    }

    /// The games that were played, and the message if they were too few for the `precision`.
    fn steer(
        &self,
        py: Python<'_>,
        games: u64,
        precision: Bound<'_, PyAny>,
        first: Option<&Sample>,
        run: RunOptions,
    ) -> Result<(Sample, Option<String>)> {
        let precision = options::value::<Option<Precision>>("precision", &precision)?;
        run.watch(py, useful_threads(games, self.0.steps()), |control| {
            let mut steered = self.0.steered(games, precision, control)?;
            first.into_iter().try_for_each(|Sample(first)| steered.resume(first))?;
            while steered.advance(None)? {}
            let (sample, shortfall) = steered.finish()?;
            Ok((Sample(sample), shortfall.map(|error| error.message(Front::Python))))
        })
    }

    fn exact(&self, py: Python<'_>, run: RunOptions) -> Result<Probabilities> {
        run.watch(py, 1, |control| Ok(Probabilities(self.0.compute(control)?)))
    }

    /// The chance to finish, the mean length and the mean score from each state of a table.
    fn values<'py>(&self, py: Python<'py>, run: RunOptions) -> Result<[Array<'py, f64>; 3]> {
        let Values { finished, length, score, .. } = run.watch(py, 1, |control| {
            Ok(self.0.on_its_table(control).ok_or_else(no_table)?.values()?)
        })?;
        Ok([finished, length, score].map(|column| PyArray1::from_vec(py, column)))
    }

    /// The least length or score on a table, and the chances from there up.
    fn distribution<'py>(
        &self,
        py: Python<'py>,
        of_score: bool,
        run: RunOptions,
    ) -> Result<(i64, Array<'py, f64>)> {
        let found = run.watch(py, 1, |control| {
            let play = self.0.on_its_table(control).ok_or_else(no_table)?;
            Ok(if of_score { play.score_distribution() } else { play.length_distribution() }?)
        })?;
        Ok((found.first, PyArray1::from_vec(py, found.chances)))
    }

    fn replay<'py>(&self, py: Python<'py>, game: u64) -> Result<Str<'py>> {
        written(py, |text| self.0.write_replay(game, text))
    }

    /// The moves of a game on a table, and its states.
    fn replay_on_table<'py>(
        &self,
        py: Python<'py>,
        game: u64,
        run: RunOptions,
    ) -> Result<(Array<'py, u8>, Array<'py, i64>)> {
        let (moves, states) =
            run.watch(py, 1, |control| Ok(self.0.replay_on_table(game, control)?))?;
        let numbers = states.into_iter().map(|state| state.index() as i64);
        Ok((array(py, moves.into_iter().map(|chosen| chosen.0))?, array(py, numbers)?))
    }

    /// The first game of a shard, and the one after its last.
    #[staticmethod]
    fn share(games: u64, shard: Bound<'_, PyAny>) -> Result<(u64, u64)> {
        let Range { start, end } =
            options::value::<Option<Shard>>("shard", &shard)?.unwrap_or(Shard::WHOLE).games(games);
        Ok((start, end))
    }

    fn columns(&self) -> Vec<&'static str> {
        self.0.columns().into_iter().map(Column::name).collect()
    }

    /// The labels that the column `top` counts through, unless it holds the numbers themselves.
    fn labels(&self) -> Option<[&String; 6]> {
        self.0.labels().map(|die| die.faces())
    }

    /// Fills `out` with one column after another. `tops` replace the label numbers.
    fn each(
        &self,
        py: Python<'_>,
        first: u64,
        tops: Option<[i64; 6]>,
        mut out: PyReadwriteArray1<'_, i64>,
        run: RunOptions,
    ) -> Result<()> {
        let out = slice_mut(&mut out)?;
        let games = out.len() / self.0.columns().len();
        let end = first
            .checked_add(games as u64)
            .filter(|&end| i64::try_from(end.max(self.0.steps())).is_ok());
        let end = end.ok_or_else(|| {
            Error::value("each: game numbers and steps must fit a column of int64")
        })?;
        run.watch(py, useful_threads(games as u64, self.0.steps()), |control| {
            let mut done = 0;
            Ok(self.0.for_each_batch(first..end, control, |piece| {
                for ((column, cells), out) in piece.iter().zip(out.chunks_mut(games.max(1))) {
                    let out = &mut out[done..][..cells.len()];
                    match tops.filter(|_| *column == Column::Top) {
                        Some(tops) => out
                            .iter_mut()
                            .zip(cells)
                            .for_each(|(top, &face)| *top = tops[face as usize]),
                        None => out.copy_from_slice(cells),
                    }
                }
                done += piece[0].1.len();
                Ok(())
            })?)
        })
    }
}

#[pyfunction]
pub fn devices(py: Python<'_>) -> Result<Bound<'_, PyAny>> {
    object(py, &py.detach(simulate::devices)?)
}

fn no_table() -> Error {
    Error::value("only a table has values and distributions")
}
