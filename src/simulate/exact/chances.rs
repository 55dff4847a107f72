//! How likely each move is, and what that depends on.

use crate::automaton::Move;
use crate::group::Roll;
use crate::simulate::draw::moves::Draw;
use crate::simulate::stepper::Stepper;
use crate::simulate::{Blocked, Error, Policy};

/// Rows of probabilities, one of which holds for each node of a chain.
#[derive(Clone)]
pub(crate) struct Chances {
    pub(super) width: usize,
    /// In the last row, which is for games that have ended, the first move is certain. They then stay
    /// whole, without a rounding error at every step.
    pub(super) rows: Vec<f64>,
    by: RowBy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowBy {
    Nothing,
    /// Row 0 is for the first move, and the next four for the move after each roll.
    LastRoll,
    /// A row for each set of rolls that can be blocked, which are then drawn again.
    BlockedRolls,
    /// A row for each of a table's, which differ only in the moves that are blocked and drawn again.
    BlockedMoves,
    /// A row for each of a table's, as a user gave them.
    State,
}

impl Chances {
    pub(crate) fn of_rolls(draw: &Draw) -> Self {
        let (by, mut rows) = if draw.blocked == Blocked::Redraw {
            (RowBy::BlockedRolls, (0..16).flat_map(|mask| draw.chances_without(mask)).collect())
        } else if draw.never_reverses {
            let lasts = std::iter::once(None).chain(Roll::ALL.map(Some));
            (RowBy::LastRoll, lasts.flat_map(|last| draw.chances_after(last)).collect())
        } else {
            (RowBy::Nothing, draw.chances_after(None))
        };
        rows.extend([1.0, 0.0, 0.0, 0.0]);
        Self { width: 4, rows, by }
    }

    /// The chances of a `policy`, which is the `given` one but for the moves that are drawn again.
    pub(crate) fn of_policy(
        policy: &Policy,
        given: Option<&Policy>,
        width: usize,
    ) -> Result<Self, Error> {
        let mut rows = policy.chances()?;
        rows.try_reserve_exact(width)?;
        rows.extend((0..width).map(|column| f64::from(column == 0)));
        let by = if given.is_some_and(Policy::is_by_state) {
            RowBy::State
        } else if policy.is_by_state() {
            RowBy::BlockedMoves
        } else {
            RowBy::Nothing
        };
        Ok(Self { width, rows, by })
    }

    /// Whether the weights differ from one node to another, so that they can lead games round in a circle.
    pub(super) const fn can_steer(&self) -> bool {
        matches!(self.by, RowBy::LastRoll | RowBy::State)
    }

    /// Whether two states of one cell may move differently, though the rules ignore the die.
    pub(crate) fn may_see_the_die(&self) -> bool {
        self.by == RowBy::State
    }

    /// How many rows one state can move by.
    pub(super) fn rows_per_state(&self) -> usize {
        if self.by == RowBy::LastRoll { 1 + Roll::ALL.len() } else { 1 }
    }

    /// The row for a game that has ended.
    const fn ended(&self) -> u32 {
        (self.rows.len() / self.width - 1) as u32
    }

    /// The row for a game that stands `at` some place after the move `last`.
    #[inline(always)]
    pub(super) fn row_for<S: Stepper>(&self, on: &S, at: S::At, last: Option<Move>) -> u32 {
        match self.by {
            _ if S::has_ended(at) => self.ended(),
            RowBy::Nothing => 0,
            RowBy::LastRoll => last.map_or(0, |last| u32::from(last.0) + 1),
            RowBy::BlockedRolls => on.blocked_rolls(at).into(),
            // A table's slots are its rows, also where one row stands for a whole cell.
            RowBy::BlockedMoves | RowBy::State => on.slot(at) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &[f64] {
        &self.rows[row as usize * self.width..][..self.width]
    }

    /// Whether all the moves that can be drawn from a node are equally likely.
    pub(super) fn are_fair(&self) -> bool {
        self.rows.chunks(self.width).all(is_fair)
    }

    /// The least probability that any move has, of those that can be drawn.
    pub(super) fn rarest(&self) -> f64 {
        self.rows.iter().copied().filter(|&chance| chance > 0.0).fold(1.0, f64::min)
    }
}

/// Whether all the `chances` that are not 0 are the same.
pub(super) fn is_fair(chances: &[f64]) -> bool {
    let largest = chances.iter().copied().fold(0.0, f64::max);
    chances.iter().all(|&chance| chance == 0.0 || chance == largest)
}
