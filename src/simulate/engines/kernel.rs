//! What plays a round of moves, and the two ways that work on anything.

use super::observe::Observable;
use super::plain;
use super::round::{Round, Slots};
use crate::automaton::Move;
use crate::simd::games::WORD_MOVES;
use crate::simulate::draw::moves::{Draw, Thresholds};
use crate::simulate::draw::policy::number;
use crate::simulate::tally::visits::VisitTally;

/// A way to play rounds on `S`. All give the result of [`play_plainly`](Self::play_plainly).
pub(crate) trait Kernel<S: Observable>: Sync {
    /// The moves that a word of the generators gives.
    const WORD_MOVES: usize = WORD_MOVES;

    /// Move `i` of `word`, for a game that stands `at` some place.
    #[inline(always)]
    fn chosen(&self, _on: &S, word: u64, i: usize, _at: S::At) -> Move {
        Move((word >> (2 * i)) as u8 & 3)
    }

    /// Plays the round, and counts its steps in `visits` if those are given.
    fn play(
        &self,
        on: &S,
        round: Round<'_>,
        slots: &mut Slots<S::At>,
        visits: Option<&mut VisitTally>,
    ) {
        self.play_plainly(on, round, slots, visits);
    }

    /// One move at a time. The inner loop is over the games, so they all wait at the same time.
    fn play_plainly(
        &self,
        on: &S,
        round: Round<'_>,
        slots: &mut Slots<S::At>,
        mut visits: Option<&mut VisitTally>,
    ) {
        for step in 0..round.moves {
            let words = &round.words[step / Self::WORD_MOVES][..round.width];
            for (slot, &word) in words.iter().enumerate() {
                let choose = |at, _| self.chosen(on, word, step % Self::WORD_MOVES, at);
                plain::play_visiting(on, 1, slots, slot, choose, visits.as_deref_mut());
            }
        }
    }
}

/// Rolls that are drawn ahead.
pub(crate) struct Staying;

impl<S: Observable> Kernel<S> for Staying {}

/// Rolls that are drawn among those that are not blocked, from the generators' plain outputs.
pub(crate) struct Redrawing {
    /// By the bits of the rolls that are blocked.
    pub(super) thresholds: [Thresholds; 16],
}

impl Redrawing {
    pub(crate) fn new(draw: &Draw) -> Self {
        Self { thresholds: draw.redrawn_thresholds() }
    }
}

impl<S: Observable> Kernel<S> for Redrawing {
    const WORD_MOVES: usize = 2;

    #[inline(always)]
    fn chosen(&self, on: &S, word: u64, i: usize, at: S::At) -> Move {
        let thresholds = self.thresholds[usize::from(on.blocked_rolls(at) & 15)];
        let number = number(word, i).cast_unsigned();
        Move(thresholds.into_iter().map(|threshold| u8::from(number >= threshold)).sum())
    }
}
