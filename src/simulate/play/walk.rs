//! Random play on the floor or in a maze, with a table or without.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use super::RandomPlay;
use crate::board::Position;
use crate::group::{Roll, Rotation};
use crate::simd::level::Vectors;
use crate::simulate::engines::lockstep::Lockstep;
use crate::simulate::engines::maze::MazeLanes;
use crate::simulate::engines::totals::{Listed, summarize};
use crate::simulate::engines::traced::Traced;
use crate::simulate::engines::{choice, floor};
use crate::simulate::stepper::Stepper;
use crate::simulate::{Error, Record, Summary, Walk};

/// The cell and the orientation in which a game ends.
pub(super) type End = (Position, Rotation);

/// The methods are an [`Automaton`](crate::automaton::Automaton)'s, and a game's end is its cell and
/// its orientation.
impl<'a> RandomPlay<'a, Walk> {
    /// Plays the games with these numbers and adds them up.
    ///
    /// # Errors
    ///
    /// If a score overflows, memory runs out, or the run is cancelled.
    pub fn summarize(&self, games: Range<u64>) -> Result<Summary<End>, Error> {
        if choice::is_net_rotation(self.on, &self.draw) {
            let summary = floor::summarize(self.workers(games), self.steps, self.draw.seed)?;
            return summary.grouped_by(|orientation| (Position::default(), orientation));
        }
        if choice::is_traced(self.on, &self.draw, games.end.saturating_sub(games.start)) {
            return summarize(&self.workers(games), || Ok(self.traced()), || Ok(Listed::default()));
        }
        let Some(table) = choice::walk_table(self.on, self.moves_in(&games))? else {
            let kernel = MazeLanes::new(Vectors::chosen().level, self.on, self.moves_in(&games))?;
            let new_ends = || Ok(HashMap::default());
            return summarize(&self.workers(games), || Ok(self.player(&kernel)), new_ends);
        };
        let summary = self.moved_to(&table).summarize(games)?;
        summary.grouped_by(|state| self.on.end(table.states()[state.index()]))
    }

    /// Plays the games with these numbers, and gives `take` their records in order, some at a time.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize). If `take` breaks, the run counts as cancelled.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        mut take: impl FnMut(&[Record<End>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if choice::is_traced(self.on, &self.draw, games.end.saturating_sub(games.start)) {
            return self.workers(games).in_order(|| Ok(self.traced()), take);
        }
        if choice::is_net_rotation(self.on, &self.draw) {
            let new_player = || Ok(floor::NetRotations::new(self.steps, self.draw.seed));
            return floor::in_tiles(self.workers(games), self.steps).in_order(new_player, take);
        }
        let Some(table) = choice::walk_table(self.on, self.moves_in(&games))? else {
            let kernel = MazeLanes::new(Vectors::chosen().level, self.on, self.moves_in(&games))?;
            return self.workers(games).in_order(|| Ok(self.player(&kernel)), take);
        };
        let ends: Vec<End> = table.states().iter().map(|&pose| self.on.end(pose)).collect();
        let mut buffer = Vec::new();
        self.moved_to(&table).for_each_batch(games, |records| {
            // Pieces of this size stay in the first cache.
            records.chunks(256).try_for_each(|piece| {
                buffer.clear();
                buffer
                    .extend(piece.iter().map(|record| record.map_end(|state| ends[state.index()])));
                take(&buffer)
            })
        })
    }

    /// Every move that a game draws until it ends, blocked ones too.
    pub fn replay(&self, game: u64) -> impl Iterator<Item = Roll> + use<'a> {
        let walk = self.on;
        self.drawn(game).scan(walk.start(), |at, roll| {
            let goes_on = !at.has_ended;
            *at = walk.step(*at, roll.into()).0;
            goes_on.then_some(roll)
        })
    }

    fn traced(&self) -> Traced {
        Traced::new(self.draw, self.steps, self.on.points)
    }

    fn player<'k>(&'k self, kernel: &'k MazeLanes) -> Lockstep<'k, Walk, MazeLanes> {
        Lockstep::new(Vectors::chosen().level, self.on, kernel, &self.draw, self.steps)
    }
}
