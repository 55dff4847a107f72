//! The answer to each line.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::entries::{Entries, parse};
use super::{inputs, plain_board};

use crate::board::Grid;
use crate::job::fault::JobFault;
use crate::job::simulate::{self, Control, Experiment};
use crate::job::{Buffer, Error, Fault, Key, Named, write_json};
use crate::job::{exchange, paint, roll, route, tour};
use crate::progress::UNWATCHED;
use crate::text::Maze;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Roll,
    Exchange,
    Paint,
    Route,
    Tour,
    Simulate,
}

impl Named for Kind {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Roll, "roll", ""),
        (Self::Exchange, "exchange", ""),
        (Self::Paint, "paint", ""),
        (Self::Route, "route", ""),
        (Self::Tour, "tour", ""),
        (Self::Simulate, "simulate", ""),
    ];
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoOptions {}

/// An answer's object, with the job's `id` as its first key.
#[derive(Serialize)]
struct WithId<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    answer: T,
}

/// The answer to a bad job.
#[derive(Serialize)]
struct Failure {
    line: u64,
    error: String,
}

/// How a batch went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub jobs: u64,
    pub failed: u64,
}

/// Results, in memory that may run out.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub(super) text: Buffer,
    pub(super) totals: Totals,
}

impl Results {
    /// Appends the result of the line with this `number`.
    pub(super) fn add(&mut self, number: u64, line: Result<&[u8], Error>) -> io::Result<()> {
        let start = self.text.0.len();
        self.totals.jobs += 1;
        let (text, error) = match line {
            Ok(text) => match self.answer(text) {
                Ok(()) => return Ok(()),
                Err(error) => (text, error),
            },
            Err(error) => (&[][..], error),
        };
        self.text.0.truncate(start);
        self.totals.failed += 1;
        let mut entries = Entries::new();
        // The id may stand before a fault of the JSON, so what could be read will do.
        let _ = entries.read(text);
        self.write(entries.take_id(), Failure { line: number, error: error.to_string() })
    }

    fn answer(&mut self, line: &[u8]) -> Result<(), Error> {
        if let Some((board, rest)) = plain_board::lift(line) {
            let mut entries = Entries::new();
            if entries.read(&rest).is_ok() {
                return self.answer_job(entries, Some(board));
            }
        }
        let mut entries = Entries::new();
        entries.read(line)?;
        self.answer_job(entries, None)
    }

    fn write(&mut self, id: Option<&RawValue>, answer: impl Serialize) -> io::Result<()> {
        write_json(&mut self.text, &WithId { id, answer })
    }

    /// `board` is the job's own, if that has been read already.
    fn answer_job(&mut self, mut job: Entries<'_>, board: Option<Grid<i32>>) -> Result<(), Error> {
        let id = job.take_id();
        let maze = |grid| Ok(inputs::grid(grid)?.into_maze()?);
        match job.take(Key::JOB, inputs::option)? {
            Kind::Roll => {
                let moves = job.take(Key::MOVES, inputs::moves)?;
                let options: roll::Options = job.into_options()?;
                self.write(id, roll::answer(&moves)?.json(options.die()))?;
            }
            Kind::Exchange => {
                let board =
                    job.take(Key::BOARD, |rows| board.map_or_else(|| inputs::board(rows), Ok))?;
                let game = exchange::new_game(board, job.take(Key::START, inputs::option)?)?;
                let moves = &job.take(Key::MOVES, inputs::moves)?;
                let NoOptions {} = job.into_options()?;
                exchange::Question { game, moves }.write_json_with_id(id, &mut self.text)?;
            }
            Kind::Paint => {
                let drawing =
                    job.take(Key::GRID, |grid| Ok(inputs::grid(grid)?.into_drawing()?))?;
                let options: paint::Options = job.into_options()?;
                self.write(id, options.answer(&drawing, UNWATCHED)?.json())?;
            }
            Kind::Route => {
                let maze = job.take(Key::GRID, maze)?;
                let options: route::Options = job.into_options()?;
                self.write(id, options.answer(&maze, UNWATCHED)?.json())?;
            }
            Kind::Simulate => {
                let games = job.take_if_given(Key::GAMES, inputs::option)?;
                let is_exact = job.take_if_given(Key::EXACT, parse)?.unwrap_or(false);
                let maze = job.take_if_given(Key::GRID, maze)?;
                self.simulate(id, games, is_exact, maze, job.into_options()?)?;
            }
            Kind::Tour => {
                let maze = job.take(Key::GRID, maze)?;
                let options: tour::Options = job.into_options()?;
                self.write(id, options.answer(&maze, UNWATCHED)?.json())?;
            }
        }
        Ok(())
    }

    fn simulate(
        &mut self,
        id: Option<&RawValue>,
        games: Option<u64>,
        is_exact: bool,
        maze: Option<Maze>,
        options: simulate::Options,
    ) -> Result<(), Error> {
        if games.is_some() == is_exact {
            return Err(JobFault::NoMethod.into());
        }
        if games.is_some() && options.steps.is_none() {
            return Err(Fault::Needs(Key::GAMES, Key::STEPS).into());
        }
        let experiment = match maze {
            Some(maze) => Experiment::in_maze(options, maze),
            None => Experiment::on_floor(options),
        }?;
        // A large run shares the batch's pool. Outside of one, rayon would start its own threads.
        let is_single_threaded = rayon::current_thread_index().is_none();
        let control = Control { is_single_threaded, ..Control::default() };
        Ok(match games {
            Some(games) => self.write(id, experiment.sample(games, None, control)?.json()),
            None => self.write(id, experiment.compute(control)?.json()),
        }?)
    }
}
