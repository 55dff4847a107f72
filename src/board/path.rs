//! A way across a board.

use std::iter;

use super::Position;
use crate::group::Rotation;
use crate::stream::Rolls;

/// A starting cell and the rolls that lead on from it, all within one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    start: Position,
    rolls: Rolls,
}

impl Path {
    pub(crate) const fn new(start: Position, rolls: Rolls) -> Self {
        Self { start, rolls }
    }

    /// The first cell.
    #[must_use]
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The rolls.
    #[must_use]
    pub const fn rolls(&self) -> &Rolls {
        &self.rolls
    }

    /// Each cell in turn, the first too, and how the die has turned by the time it is there.
    pub fn poses(&self) -> impl Iterator<Item = (Position, Rotation)> + Clone {
        let first = (self.start, Rotation::IDENTITY);
        iter::once(first).chain(self.rolls.iter().scan(first, |pose, roll| {
            *pose = (pose.0.stepped(roll), pose.1.roll(roll));
            Some(*pose)
        }))
    }

    /// The first cell that two paths from one start leave in different directions.
    pub(super) fn parting(&self, other: &Self) -> Option<Position> {
        let shared = self.rolls.iter().zip(other.rolls.iter()).position(|(a, b)| a != b)?;
        self.poses().nth(shared).map(|(position, _)| position)
    }
}
