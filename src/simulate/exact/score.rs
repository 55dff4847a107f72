//! A mean score, and whether rounding has left its promised digits.
//!
//! Gains and losses are each right to some rounding errors of their own size. Where they cancel, that
//! may be more than their difference allows.

use super::linear::add_exactly;
use crate::simulate::Error;

/// The rounding errors in any one term of a mean.
pub(super) const FEW_ROUNDINGS: f64 = 4.0;

/// A sum of gains and losses.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    total: f64,
    /// The rounding error of `total`.
    lost: f64,
    /// The sum of the sizes of the terms.
    pub(super) turnover: f64,
    /// What an approximation may have added to the error.
    pub(super) doubt: f64,
}

impl Score {
    /// Adds a `gain` whose own terms have sizes that add up to `turnover`.
    pub(super) fn add(&mut self, gain: f64, turnover: f64) {
        add_exactly(&mut self.total, &mut self.lost, gain);
        self.turnover += turnover;
    }

    pub(super) fn mean(&self) -> f64 {
        self.total + self.lost
    }

    /// The mean, unless so many `roundings` of each term could change it by more than is promised.
    pub(super) fn trusted(&self, roundings: f64) -> Result<f64, Error> {
        let (mean, error) = (self.mean(), roundings * f64::EPSILON * self.turnover + self.doubt);
        let is_accurate = mean.is_finite() && error <= 1e-9 * mean.abs().max(1.0);
        if is_accurate { Ok(mean) } else { Err(Error::Inaccurate) }
    }
}

/// How many rounding errors a probability may have after so many `steps` among so many `nodes`.
///
/// Each move's chance is rounded. The effects of that add up as a random walk does, and no path without a
/// loop has more moves than there are nodes. The cap leaves room for a score in which nothing cancels.
pub(super) fn roundings(steps: f64, nodes: usize) -> f64 {
    FEW_ROUNDINGS + steps.sqrt().min(nodes.min(1 << 16) as f64)
}
