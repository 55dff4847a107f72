//! Counts of games by value, in at most 4,096 bins that merge exactly.
//!
//! A bin's width is the least power of two that keeps the range within the limit. The range of more
//! games only grows, so their bins are unions of the bins of fewer.

use super::counts::add_counts;
use crate::simulate::Error;

/// The bin of the largest value is less than so many above that of the smallest.
pub(crate) const MAX_BINS: u64 = 4096;

/// How many games had each value, or each range of values if those are far apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    pub(crate) width: u64,
    pub(crate) counts: Vec<(i64, u64)>,
}

impl Histogram {
    /// How many values fall in a bin: the least power of two with which the games span at most 4,096 bins.
    #[must_use]
    pub const fn width(&self) -> u64 {
        self.width
    }

    /// The lower edge and the number of games of each bin that has any, by rising edge.
    #[must_use]
    pub fn counts(&self) -> &[(i64, u64)] {
        &self.counts
    }

    /// The lower edge of the first bin up to which there are at least this `share` of the games. With a
    /// width of 1, that is the least value that at least this share does not exceed. It is `None` unless
    /// the share is from 0 to 1.
    #[must_use]
    pub fn quantile(&self, share: f64) -> Option<i64> {
        let games = self.games();
        let rank = ((share * games as f64).ceil() as u64).min(games);
        (0.0..=1.0).contains(&share).then(|| self.edge_at(if share == 1.0 { games } else { rank }))
    }

    /// The [`quantile`](Self::quantile) of so many `percent`, without the rounding of a float.
    #[cfg(feature = "job")]
    pub(crate) fn percentile(&self, percent: u8) -> i64 {
        self.edge_at((u128::from(self.games()) * u128::from(percent)).div_ceil(100) as u64)
    }

    fn games(&self) -> u64 {
        self.counts.iter().map(|&(_, games)| games).sum()
    }

    /// The bin of the game with this `rank`, from 1.
    fn edge_at(&self, rank: u64) -> i64 {
        let mut games = 0;
        let is_reached = |&&(_, more): &&(i64, u64)| {
            games += more;
            games >= rank
        };
        self.counts.iter().find(is_reached).map_or(0, |&(edge, _)| edge)
    }

    /// The width of the bins for values from `min` to `max`.
    pub(crate) const fn width_for(min: i64, max: i64) -> u64 {
        let mut shift = 0;
        while (max >> shift).abs_diff(min >> shift) >= MAX_BINS {
            shift += 1;
        }
        1 << shift
    }

    /// The histogram of `counts` by rising value, whose own bins are no wider than `width`.
    pub(crate) fn binned(mut counts: Vec<(i64, u64)>, width: u64) -> Self {
        if width > 1 {
            counts.iter_mut().for_each(|(value, _)| *value &= -(width as i64));
            super::counts::add_up_neighbours(&mut counts);
        }
        Self { width, counts }
    }

    /// Both together, in bins of a `width` that is at least that of either.
    pub(crate) fn joined(self, other: &Self, width: u64) -> Result<Self, Error> {
        Ok(Self::binned(add_counts(self.counts, &other.counts)?, width))
    }
}
