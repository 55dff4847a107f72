//! Adding up how many games finish, how long they are and what they score.

use crate::simulate::outcome::accumulator::Accumulator;
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{Error, Record};

pub(crate) struct FigureTally {
    finished: u64,
    length: Accumulator,
    score: Accumulator,
}

impl FigureTally {
    /// A tally for at most so many `games`.
    pub(crate) fn new(games: u64) -> Result<Self, Error> {
        Ok(Self { finished: 0, length: Accumulator::new(games)?, score: Accumulator::new(games)? })
    }

    #[inline]
    pub(crate) fn add<E>(&mut self, record: &Record<E>) {
        self.finished += u64::from(record.finished);
        // No game lives to make 2^63 moves.
        self.length.add(record.steps as i64);
        self.score.add(record.score);
    }

    pub(crate) fn finish(self) -> Result<Figures, Error> {
        let (length, score) = (self.length.finish()?, self.score.finish()?);
        let games = length.as_ref().map_or(0, |length| length.games);
        Ok(Figures { games, finished: self.finished, length, score })
    }
}
