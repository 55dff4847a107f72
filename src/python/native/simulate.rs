//! Simulations. A sample goes to Python as the text of a shard, which is all that it takes to
//! print it, draw it, pickle it and merge it.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use cuberoll::batch::Shard;
use cuberoll::job::simulate::{
    self, Column, Ground, Merger, Progress, Question, Report, Sample, useful_threads,
};
use cuberoll::job::{self, Key, Named, Object, USUAL_DIE};
use cuberoll::picture::ReportPicture;
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::automaton::Table;
use crate::boards::Board;
use crate::error::{Error, Result, written};
use crate::grids::Grid;
use crate::options::{self, Die, Places};
use crate::streams::slice_mut;
use crate::worker::{Run, abandonable};

/// The user's code calls a Python function, which makes its experiment through `prepare`.
const CALL_DEPTH: i32 = 3;

#[derive(FromPyObject)]
struct Rules<'py> {
    steps: u64,
    seed: u64,
    die: Option<Die>,
    never: Option<String>,
    until: Option<String>,
    score: Option<String>,
    weights: Option<String>,
    no_reverse: bool,
    places: Places,
    maze: Option<Grid>,
    board: Option<Board<'py>>,
    table: Option<Bound<'py, Table>>,
}

impl Rules<'_> {
    fn question(&self) -> Result<Question> {
        Ok(Question {
            steps: self.steps,
            seed: self.seed,
            die: self.die.as_ref().map(|die| die.read(&USUAL_DIE)).transpose()?,
            never: options::list(Key::Never, self.never.as_deref())?,
            until: options::list(Key::Until, self.until.as_deref())?,
            score: self.score.as_deref().map(|face| options::face("score", face)).transpose()?,
            weights: options::parse(Key::Weights, self.weights.as_deref(), job::parse_weights)?,
            no_reverse: self.no_reverse,
            maze: self.places.read()?,
            is_drawn: false,
        })
    }
}

#[pyclass(frozen, module = "cuberoll._native")]
pub struct Experiment {
    experiment: simulate::Experiment,
    steps: u64,
}

#[pymethods]
impl Experiment {
    #[new]
    fn new(py: Python<'_>, rules: Rules<'_>) -> Result<Self> {
        let (question, steps) = (rules.question()?, rules.steps);
        let ground = match (rules.maze, rules.board, rules.table) {
            (Some(_), Some(_), _) => return Err(job::Fault::Conflict(Key::Maze, Key::Board).into()),
            (Some(maze), ..) => {
                let maze = maze.maze(py, Key::Maze, CALL_DEPTH)?;
                let prepare = move || Ok(question.prepare(Ground::Maze(maze))?);
                return Ok(Self { experiment: abandonable(py, prepare)?, steps });
            }
            (_, Some(board), _) => Ground::Board(board.game()?),
            (.., Some(table)) => Ground::Rule(Arc::clone(&table.get().0)),
            _ => Ground::Floor,
        };
        Ok(Self { experiment: question.prepare(ground)?, steps })
    }

    fn sample(&self, py: Python<'_>, games: u64, shard: Option<&str>, run: Run) -> Result<String> {
        let (first, end) = Self::share(games, shard)?;
        let shard = read_shard(shard)?;
        run.watch(py, useful_threads(end - first, self.steps), |progress| {
            let sample = self.experiment.sample(games, shard, progress)?;
            written(|out| sample.write_shard(Object::new(out)))
        })
    }

    /// The JSON and the picture.
    fn exact(&self, py: Python<'_>, run: Run) -> Result<(String, String)> {
        run.watch(py, 1, |progress| {
            let exact = self.experiment.compute(progress)?;
            Ok((written(|out| exact.write_json(Object::new(out)))?, draw(&exact.report())?))
        })
    }

    fn replay(&self, py: Python<'_>, game: u64) -> Result<String> {
        Run(None, None).watch(py, 1, |progress| {
            written(|text| self.experiment.write_replay(game, &mut Stoppable { text, progress }))
        })
    }

    /// The first game of a shard, and the one after its last.
    #[staticmethod]
    fn share(games: u64, shard: Option<&str>) -> Result<(u64, u64)> {
        let Range { start, end } = read_shard(shard)?.unwrap_or(Shard::WHOLE).games(games);
        Ok((start, end))
    }

    fn columns(&self) -> Vec<&'static str> {
        self.experiment.columns().into_iter().map(Column::name).collect()
    }

    /// The labels that the column `top` counts through, unless it holds the numbers themselves.
    fn labels(&self) -> Option<[&String; 6]> {
        self.experiment.labels().map(|die| die.faces())
    }

    /// Fills `out` with one column after another. `tops` replace the label numbers.
    fn each(
        &self,
        py: Python<'_>,
        first: u64,
        tops: Option<[i64; 6]>,
        mut out: PyReadwriteArray1<'_, i64>,
        run: Run,
    ) -> Result<()> {
        let (columns, out) = (self.experiment.columns(), slice_mut(&mut out)?);
        let games = out.len() / columns.len();
        let end = first
            .checked_add(games as u64)
            .filter(|&end| i64::try_from(end.max(self.steps)).is_ok());
        let end = end.ok_or_else(|| {
            Error::value("each: game numbers and steps must fit a column of int64")
        })?;
        run.watch(py, useful_threads(games as u64, self.steps), |progress| {
            let mut done = 0;
            Ok(self.experiment.for_each_batch(first..end, progress, |rows| {
                for (&column, cells) in columns.iter().zip(out.chunks_mut(games.max(1))) {
                    let cells = &mut cells[done..][..rows.len()];
                    cells
                        .iter_mut()
                        .zip(rows)
                        .for_each(|(cell, row)| *cell = row.get(column) as i64);
                    if let (Column::Top, Some(tops)) = (column, &tops) {
                        cells.iter_mut().for_each(|cell| *cell = tops[*cell as usize]);
                    }
                }
                done += rows.len();
                Ok(())
            })?)
        })
    }
}

fn read_shard(shard: Option<&str>) -> Result<Option<Shard>> {
    shard.map(job::parse_shard).transpose().map_err(|error| Error::value(format!("shard: {error}")))
}

/// Text that grows until the run is stopped or the memory ends.
struct Stoppable<'a> {
    text: &'a mut Vec<u8>,
    progress: Progress<'a>,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if (self.progress)(more.len() as u64) == ControlFlow::Break(()) {
            return Err(io::Error::other("stopped"));
        }
        self.text.try_reserve(more.len())?;
        self.text.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It is empty if the maze is too large to draw.
fn draw(report: &Report<'_>) -> Result<String> {
    written(|out| ReportPicture::new(report).map_or(Ok(()), |picture| picture.write(out)))
}

fn merged(shards: &[String]) -> Result<Sample> {
    let mut merger = Merger::default();
    for (index, shard) in shards.iter().enumerate() {
        let placed = |error: job::Error| {
            Error::value(format!("shards[{index}]: {}", error.message(job::Front::Python)))
        };
        merger.read(shard.as_bytes()).map_err(placed)?;
    }
    Ok(merger.finish()?)
}

/// The whole run, as its only shard.
#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<String>) -> Result<String> {
    abandonable(py, move || {
        written(|out| Ok::<_, Error>(merged(&shards)?.write_shard(Object::new(out))?))
    })
}

/// The JSON of the run of which this is the only shard.
#[pyfunction]
pub fn shard_result(py: Python<'_>, shard: String) -> Result<String> {
    py.detach(|| written(|out| Ok::<_, Error>(merged(&[shard])?.write_json(Object::new(out))?)))
}

#[pyfunction]
pub fn draw_shard(py: Python<'_>, shard: String, is_whole: bool) -> Result<String> {
    py.detach(|| {
        let sample =
            if is_whole { merged(&[shard])? } else { Sample::read_shard(shard.as_bytes())?.0 };
        draw(&sample.report())
    })
}
