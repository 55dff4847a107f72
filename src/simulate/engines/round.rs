//! A round of moves in many games.

use std::ops::Range;

use crate::simd::games::{GAMES, Words};

/// Where each slot's game stands, and what it has added up.
pub(crate) struct Slots<At> {
    pub(crate) at: [At; GAMES],
    /// Wide enough for any game, so only its final score can overflow.
    pub(crate) scores: [i128; GAMES],
    /// The moves that it drew before it ended.
    pub(crate) steps: [u64; GAMES],
}

impl<At: Copy> Slots<At> {
    pub(crate) const fn new(start: At) -> Self {
        Self { at: [start; GAMES], scores: [0; GAMES], steps: [0; GAMES] }
    }

    pub(crate) fn clear(&mut self, slots: Range<usize>, start: At) {
        self.at[slots.clone()].fill(start);
        self.scores[slots.clone()].fill(0);
        self.steps[slots].fill(0);
    }

    pub(crate) const fn relocate(&mut self, from: usize, to: usize) {
        self.at[to] = self.at[from];
        self.scores[to] = self.scores[from];
        self.steps[to] = self.steps[from];
    }
}

/// The moves to make in the first `width` slots. A kernel may play more slots, with any moves.
///
/// Every game has made an even number of moves before, unless it is over.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub(crate) words: &'a [Words],
    pub(crate) moves: usize,
    pub(crate) width: usize,
}
