//! A walk in which no rule reads a face, as a chain with one state for each cell.
//!
//! Each cell meets only the orientations of one parity. They are `h.then(base)`, where `base` is the
//! first of them and `h` is one of the twelve even rotations. A move changes `h` to `h.then(g)`, for an
//! even `g` that depends on the move and the parity alone. Even rotations are named by their [`rank`].

use crate::automaton::Move;
use crate::board::Position;
use crate::board::parity::{BY_RANK, rank};
use crate::group::{Roll, Rotation, const_array};
use crate::simulate::exact::chain::Chain;
use crate::simulate::exact::observed::Observed;
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{Pose, Walk};

/// A number for each of the twelve `h`.
pub(super) type ByTurn = [f64; 12];

/// `FOLLOWED[g][h]` is `h.then(g)`.
pub(super) const FOLLOWED: [[u8; 12]; 12] =
    const_array!(12, |g| const_array!(12, |h| rank(BY_RANK[0][h].then(BY_RANK[0][g])) as u8));

/// The die of a state lies at its cell's `base`, and a roll scores the mean of the labels.
pub(crate) struct Cells<'a>(pub(super) &'a Walk);

const fn base(orientation: Rotation) -> Rotation {
    BY_RANK[!orientation.is_even() as usize][0]
}

impl<'a> Cells<'a> {
    pub(crate) fn of(walk: &'a Walk) -> Option<Self> {
        walk.ignores_the_die().then_some(Self(walk))
    }

    /// The points of each `h`, on a cell with this `base`.
    pub(super) fn points(&self, base: Rotation) -> ByTurn {
        BY_RANK[0].map(|h| f64::from(self.0.points[h.then(base).slot()]))
    }
}

/// A move that can be drawn.
pub(super) struct Turn {
    pub(super) next: usize,
    pub(super) chance: f64,
    pub(super) g: usize,
    /// What the points of the cell that it lands on are multiplied by. It is 0 if it is blocked.
    pub(super) weight: f64,
}

#[inline(always)]
pub(super) fn turns(chain: &Chain<'_, Cells<'_>>, node: usize) -> impl Iterator<Item = Turn> {
    /// The `g` of each roll, from an even cell and from an odd one.
    const OF_ROLL: [[u8; 4]; 2] = const_array!(2, |parity| const_array!(4, |roll| {
        let rolled = BY_RANK[parity][0].roll(Roll::ALL[roll]);
        rank(rolled.then(base(rolled).inverse())) as u8
    }));
    let from = chain.at(node);
    let moves = chain.moves_among(node, 4).zip(OF_ROLL[usize::from(!from.orientation.is_even())]);
    moves.filter(|((_, chance), _)| *chance > 0.0).map(move |((next, chance), g)| {
        match chain.at(next).place {
            place if place == from.place => Turn { next, chance, g: 0, weight: 0.0 },
            place => {
                Turn { next, chance, g: g.into(), weight: chain.on.0.multiplier_at(place).into() }
            }
        }
    })
}

impl Stepper for Cells<'_> {
    type At = Pose;
    type End = (Position, Rotation);

    fn start(&self) -> Pose {
        self.0.start()
    }

    fn step(&self, at: Pose, chosen: Move) -> (Pose, i64) {
        match self.0.attempt(at, Roll::from_low_bits(chosen.0)) {
            (to, true) => (
                Pose { orientation: base(to.orientation), ..to },
                self.0.multiplier_at(to.place).into(),
            ),
            (_, false) => (at, 0),
        }
    }

    fn has_ended(at: Pose) -> bool {
        at.has_ended
    }

    fn end(&self, at: Pose) -> Self::End {
        self.0.end(at)
    }

    fn slots(&self) -> usize {
        self.0.tiles.len()
    }

    /// Whether a game has ended follows from its cell, except at the start. The first tile is a wall.
    fn slot(&self, at: Pose) -> usize {
        if at == self.start() { 0 } else { at.place as usize }
    }

    fn blocked_rolls(&self, at: Pose) -> u8 {
        self.0.blocked_rolls(at)
    }

    fn may_end(&self) -> bool {
        self.0.may_end()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn largest_score(&self) -> u64 {
        self.0.largest_score()
    }

    fn score_unit(&self) -> f64 {
        self.points(Rotation::IDENTITY).iter().sum::<f64>() / 12.0
    }
}

impl Observed for Cells<'_> {
    fn sites(&self) -> Option<usize> {
        self.0.sites()
    }

    fn site(&self, end: Self::End) -> usize {
        self.0.site(end)
    }

    fn squared_distance(&self, end: Self::End) -> Option<f64> {
        self.0.squared_distance(end)
    }
}
