//! The answer to each line.

use std::io::{self, Write};

use super::fields::{self, Fields, Kind, required};
use super::plain_board;
use crate::board;
use crate::job::json::Object;
use crate::job::{Error, Front, Key, PAINTERS_DIE, UNWATCHED, USUAL_DIE};
use crate::job::{exchange, paint, roll, route, tour};
use crate::text::values::options::directions;

/// How a batch went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub jobs: u64,
    pub failed: u64,
}

/// Results, in memory that may run out.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub(super) text: Vec<u8>,
    pub(super) totals: Totals,
}

impl Results {
    /// Appends the result of the line with this `number`.
    pub(super) fn add(&mut self, number: u64, line: Result<&[u8], Error>) -> io::Result<()> {
        let start = self.text.len();
        self.totals.jobs += 1;
        let (text, error) = match line {
            Ok(text) => match self.answer(text) {
                Ok(()) => return Ok(()),
                Err(error) => (text, error),
            },
            Err(error) => (&[][..], error),
        };
        self.text.truncate(start);
        self.totals.failed += 1;
        let mut object = Object::new(self);
        if let Some(id) = fields::find_id(text) {
            object = object.field("id", id)?;
        }
        object.field("line", number)?.field("error", error.message(Front::Batch))?.end()
    }

    fn answer(&mut self, line: &[u8]) -> Result<(), Error> {
        if let Some((board, rest)) = plain_board::lift(line) {
            let mut fields = Fields::default();
            if fields.read(&rest).is_ok() {
                fields.board = Some(board);
                return self.answer_fields(fields);
            }
        }
        let mut fields = Fields::default();
        fields.read(line)?;
        self.answer_fields(fields)
    }

    fn answer_fields(&mut self, mut fields: Fields<'_>) -> Result<(), Error> {
        let mut object = Object::new(self);
        if let Some(id) = fields.id {
            object = object.field("id", id)?;
        }
        match fields.kind()? {
            Kind::Roll => {
                let moves = required(fields.moves.as_ref(), Key::Moves)?;
                Ok(roll::answer(moves)?.write_json(object, &*fields.die(&USUAL_DIE)?)?)
            }
            Kind::Exchange => {
                let board = required(fields.board, Key::Board)?;
                let game = exchange::new_game(board, required(fields.start, Key::Start)?)?;
                let moves = required(fields.moves.as_ref(), Key::Moves)?;
                exchange::Question { game, moves }.write_json(object)
            }
            Kind::Paint => {
                let question = paint::Question {
                    drawing: &required(fields.grid.take(), Key::Grid)?.into_drawing()?,
                    die: &*fields.die(&PAINTERS_DIE)?,
                    budget: fields.budget.unwrap_or(board::paint::DEFAULT_BUDGET),
                };
                Ok(question.answer(UNWATCHED)?.write_json(object)?)
            }
            Kind::Route => {
                let maze = required(fields.grid.take(), Key::Grid)?.into_maze()?;
                let only = fields.only.as_ref().map(directions).transpose();
                let question = route::Question {
                    puzzle: fields.take_puzzle()?,
                    cost: fields.cost.unwrap_or_default(),
                    count_start: fields.count_start.unwrap_or_default(),
                    only: only.map_err(|error| Error::from(error).in_key(Key::Only))?,
                    count: fields.count.unwrap_or_default(),
                };
                Ok(question.answer(&maze, UNWATCHED)?.write_json(object)?)
            }
            Kind::Tour => {
                let maze = required(fields.grid.take(), Key::Grid)?.into_maze()?;
                let question = tour::Question {
                    puzzle: fields.take_puzzle()?,
                    count: fields.count.unwrap_or_default(),
                    budget: fields.budget.unwrap_or(board::tour::DEFAULT_BUDGET),
                };
                Ok(question.answer(&maze, UNWATCHED)?.write_json(object)?)
            }
        }
    }
}

impl Write for Results {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        Ok(crate::memory::try_extend(&mut self.text, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
