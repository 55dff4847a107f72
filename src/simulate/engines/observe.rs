//! What visits and a series see of a game.

use crate::automaton::Move;
use crate::automaton::table::{Edge, Table};
use crate::board::Position;
use crate::group::{Face, Roll, Rotation};
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::rows::Standing;
use crate::simulate::walk::{Pose, Walk};

pub(crate) trait Observable: Stepper {
    /// The place whose visits are counted.
    fn visited(&self, at: Self::At) -> u32;

    /// How a game with this `score` stands.
    fn standing(&self, at: Self::At, score: i128) -> Standing;
}

impl Observable for Table {
    #[inline(always)]
    fn visited(&self, at: Edge) -> u32 {
        self.number(at).0
    }

    fn standing(&self, at: Edge, score: i128) -> Standing {
        Standing { top: None, is_finished: at.has_ended(), score, squared_distance: 0 }
    }
}

impl Observable for Walk {
    #[inline(always)]
    fn visited(&self, at: Pose) -> u32 {
        at.place
    }

    #[inline]
    fn standing(&self, at: Pose, score: i128) -> Standing {
        let (here, start) = (self.end(at).0, self.end(self.start()).0);
        let way = [here.row.abs_diff(start.row), here.column.abs_diff(start.column)];
        standing_at(at, way.map(|cells| cells as u64), score)
    }
}

fn standing_at(at: Pose, way: [u64; 2], score: i128) -> Standing {
    let squared_distance = way.into_iter().map(|cells| u128::from(cells).pow(2)).sum();
    let top = Some(at.orientation.face_at(Face::Top));
    Standing { top, is_finished: at.has_ended, score, squared_distance }
}

/// A walk on the floor that also knows how many rows and columns it is from its start.
pub(crate) struct Plane<'a>(pub(crate) &'a Walk);

impl Stepper for Plane<'_> {
    type At = (Pose, [i64; 2]);
    type End = (Position, Rotation);

    fn start(&self) -> Self::At {
        (self.0.start(), [0; 2])
    }

    #[inline(always)]
    fn step(&self, (pose, [row, column]): Self::At, chosen: Move) -> (Self::At, i64) {
        let (next, score) = self.0.step(pose, chosen);
        let (down, right) = Roll::from_low_bits(chosen.0).step();
        let rolls = i64::from(next.orientation != pose.orientation);
        ((next, [row + rolls * down as i64, column + rolls * right as i64]), score)
    }

    fn has_ended((pose, _): Self::At) -> bool {
        pose.has_ended
    }

    fn end(&self, (pose, _): Self::At) -> Self::End {
        self.0.end(pose)
    }

    fn blocked_rolls(&self, (pose, _): Self::At) -> u8 {
        self.0.blocked_rolls(pose)
    }

    fn slots(&self) -> usize {
        0
    }

    fn slot(&self, _at: Self::At) -> usize {
        0
    }

    fn may_end(&self) -> bool {
        self.0.may_end()
    }

    fn largest_score(&self) -> u64 {
        self.0.largest_score()
    }
}

impl Observable for Plane<'_> {
    fn visited(&self, (pose, _): Self::At) -> u32 {
        pose.place
    }

    fn standing(&self, (pose, way): Self::At, score: i128) -> Standing {
        standing_at(pose, way.map(i64::unsigned_abs), score)
    }
}
