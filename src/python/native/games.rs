//! The moves of many games: the rows of an array, or `Streams`.

use std::ops::Range;

use cuberoll::Roll;
use cuberoll::stream::Streams;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::arrays::{Bytes, decode, slice};
use crate::error::{Error, Result};

/// The flat moves, the number of games, and their offsets unless they are equally long.
#[derive(FromPyObject)]
pub struct GameArrays<'py>(Bytes<'py>, usize, Option<PyReadonlyArray1<'py, i64>>);

impl GameArrays<'_> {
    pub fn games(&self) -> Result<Games<'_>> {
        let (codes, count) = (slice(&self.0)?, self.1);
        let offsets = self.2.as_ref().map(slice).transpose()?;
        Ok(Games { codes, count, offsets, steps: codes.len() / count.max(1) })
    }
}

/// Python has checked that the offsets go from 0 to the number of moves, and never fall.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    pub codes: &'a [u8],
    pub count: usize,
    offsets: Option<&'a [i64]>,
    steps: usize,
}

/// Memory for [`Games::decode`].
#[derive(Default)]
pub struct Buffers {
    pub rolls: Vec<Roll>,
    offsets: Vec<usize>,
}

impl Games<'_> {
    /// Where the moves of `game` begin.
    pub fn offset(&self, game: usize) -> usize {
        self.offsets.map_or(game * self.steps, |offsets| offsets[game] as usize)
    }

    /// Where the moves of these games are.
    pub fn moves(&self, games: &Range<usize>) -> Range<usize> {
        self.offset(games.start)..self.offset(games.end)
    }

    /// Consecutive groups of at most so many games and moves. A longer game is a group by itself.
    pub fn groups(
        &self,
        most_games: usize,
        most_moves: usize,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut first = 0;
        std::iter::from_fn(move || {
            let most_games = most_games.min(self.count - first);
            let fitting = match self.offsets {
                Some(offsets) => offsets[first + 1..][..most_games]
                    .partition_point(|&end| (end - offsets[first]) as usize <= most_moves),
                None => most_moves / self.steps.max(1),
            };
            let group = first..first + fitting.max(1).min(most_games);
            first = group.end;
            (!group.is_empty()).then_some(group)
        })
    }

    pub fn decode<'b>(
        &self,
        games: &Range<usize>,
        buffers: &'b mut Buffers,
    ) -> Result<Streams<'b>> {
        let moves = self.moves(games);
        match self.offsets {
            Some(offsets) => {
                buffers.offsets.clear();
                let offsets = offsets[games.start..=games.end].iter();
                buffers.offsets.extend(offsets.map(|&offset| offset as usize - moves.start));
            }
            None => {
                // Those of the group before are the same.
                buffers.offsets.truncate(games.len() + 1);
                let missing = buffers.offsets.len()..games.len() + 1;
                buffers.offsets.extend(missing.map(|game| game * self.steps));
            }
        }
        Streams::new(decode(self.codes, moves, &mut buffers.rolls)?, &buffers.offsets)
            .map_err(Error::value)
    }
}
