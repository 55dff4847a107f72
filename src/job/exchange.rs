//! `exchange`: a die that trades numbers with a board.

use std::io::{self, Write};

use serde_json::value::RawValue;

use super::json::{NumberList, faces};
use super::numbers::NumberWriter;
use super::{Error, Key, Moves};
use crate::board::exchange::Game;
use crate::board::{Grid, Position};

/// How does `game` go on with these `moves`?
#[derive(Debug)]
pub struct Question<M> {
    pub game: Game,
    pub moves: M,
}

/// A game that has not begun.
pub fn new_game(board: Grid<i32>, start: Position) -> Result<Game, Error> {
    Game::new(board, start).map_err(|error| Error::from(error).in_key(Key::START))
}

impl<M: Moves> Question<M> {
    /// The game at its end. `show` gets the top numbers as they come.
    pub fn answer(self, mut show: impl FnMut(&[i32]) -> Result<(), Error>) -> Result<Game, Error> {
        let Self { mut game, moves } = self;
        let mut tops = Vec::new();
        moves.for_each_piece(|batch| {
            tops.clear();
            tops.try_reserve(batch.len())?;
            game.play_recording(batch, &mut tops);
            show(&tops)
        })?;
        Ok(game)
    }

    /// Writes the top numbers, one a line, as the moves come.
    pub fn write_lines(self, out: &mut impl Write) -> Result<(), Error> {
        let mut lines = NumberWriter::new(b'\n');
        self.answer(|tops| {
            out.write_all(lines.format(tops))?;
            Ok(out.flush()?)
        })?;
        Ok(())
    }

    /// Writes the tops and the game's end as one line of JSON.
    pub fn write_json(self, out: &mut impl Write) -> Result<(), Error> {
        self.write_json_with_id(None, out)
    }

    /// Writes the JSON by hand, since the tops go out as the moves come, and faster than by serde.
    pub(super) fn write_json_with_id(
        self,
        id: Option<&RawValue>,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        out.write_all(b"{")?;
        if let Some(id) = id {
            [r#""id":"#, id.get(), ","]
                .iter()
                .try_for_each(|part| out.write_all(part.as_bytes()))?;
        }
        out.write_all(br#""tops":"#)?;
        let mut tops = NumberList::open(out)?;
        let game = self.answer(|more| Ok(tops.add(more)?))?;
        tops.close()?;
        let Position { row, column } = game.position();
        write!(out, r#","position":[{row},{column}],"faces":"#)?;
        let die = game.die().map(|number| number.to_string());
        serde_json::to_writer(&mut *out, &faces(die.each_ref())).map_err(io::Error::from)?;
        out.write_all(br#","board":"#)?;
        for (index, row) in game.board().rows().enumerate() {
            out.write_all(if index == 0 { b"[" } else { b"," })?;
            let mut list = NumberList::open(out)?;
            list.add(row)?;
            list.close()?;
        }
        Ok(out.write_all(b"]}\n")?)
    }
}
