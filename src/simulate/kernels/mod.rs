//! Three ways to play a round of moves in many games. They give the same result.

pub(super) mod bytes;
pub(super) mod jumps;
pub(super) mod plain;

use std::ops::Range;

use bytes::ByteLanes;
use fearless_simd::Level;
use jumps::Jumps;

use super::Error;
use crate::automaton::table::{Edge, Table};
use crate::simd::games::{GAMES, Words};

/// With fewer games at a time, most byte lanes would be idle.
const MIN_GAMES_FOR_LANES: u64 = 8;

/// Where each slot's game stands, and what it has added up.
pub(super) struct Slots {
    pub(super) at: [Edge; GAMES],
    /// Wide enough for any game, so only its final score can overflow.
    pub(super) scores: [i128; GAMES],
    /// The moves that it drew before it ended.
    pub(super) steps: [u64; GAMES],
}

impl Slots {
    pub(super) const EMPTY: Self =
        Self { at: [Edge::START; GAMES], scores: [0; GAMES], steps: [0; GAMES] };

    pub(super) fn clear(&mut self, slots: Range<usize>) {
        self.at[slots.clone()].fill(Edge::START);
        self.scores[slots.clone()].fill(0);
        self.steps[slots].fill(0);
    }

    pub(super) const fn relocate(&mut self, from: usize, to: usize) {
        self.at[to] = self.at[from];
        self.scores[to] = self.scores[from];
        self.steps[to] = self.steps[from];
    }
}

/// The moves to make in the first `width` slots. A kernel may play more slots, with any moves.
///
/// Every game has made an even number of moves before, unless it is over.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) words: &'a [Words],
    pub(super) moves: usize,
    pub(super) width: usize,
}

pub(super) enum Kernel {
    /// The table is in registers.
    Bytes(Level, Box<ByteLanes>),
    /// A table of several moves a look-up is in the cache.
    Jumps(Option<Level>, Jumps),
    /// The automaton's own table is read.
    Plain,
}

impl Kernel {
    /// The fastest for so many `games` at a time, and for at most so many `moves` in all.
    pub(super) fn choose(
        level: Option<Level>,
        table: &Table,
        games: u64,
        moves: u64,
    ) -> Result<Self, Error> {
        if let Some(level) = level
            && games >= MIN_GAMES_FOR_LANES
            && let Some(lanes) = ByteLanes::new(table)
        {
            return Ok(Self::Bytes(level, Box::new(lanes)));
        }
        for span in jumps::SPANS {
            if Jumps::pays(table, span, moves)
                && let Some(jumps) = Jumps::new(table, span)?
            {
                return Ok(Self::Jumps(level, jumps));
            }
        }
        Ok(Self::Plain)
    }

    pub(super) fn play(&self, table: &Table, round: Round<'_>, slots: &mut Slots) {
        match self {
            Self::Bytes(level, lanes) => lanes.play(*level, round, slots),
            Self::Jumps(level, jumps) => jumps.play(*level, table, round, slots),
            Self::Plain => plain::play(table, round, slots),
        }
    }
}
