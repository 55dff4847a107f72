//! All that an engine is told of a run.

use std::ops::Range;

use fearless_simd::Level;

use super::workers::Workers;
use crate::simulate::draw::moves::Draw;
use crate::simulate::progress::RunControl;
use crate::simulate::tally::track::Tracking;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) draw: Draw,
    pub(crate) steps: u64,
    /// How many games there will be at the most, which says what preparation repays its time.
    pub(crate) games: u64,
    pub(crate) tracking: Tracking,
    pub(crate) control: RunControl<'a>,
    pub(crate) level: Option<Level>,
}

impl<'a> Plan<'a> {
    pub(crate) fn workers(&self, games: Range<u64>) -> Workers<'a> {
        Workers::new(games, self.steps, self.control)
    }

    /// The most moves that the games can make.
    pub(crate) const fn moves(&self) -> u64 {
        self.games.saturating_mul(self.steps)
    }
}
