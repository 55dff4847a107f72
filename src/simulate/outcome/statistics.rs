//! Statistics from exact integer sums, so that they are the same however the games were shared.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::histogram::Histogram;
use super::interval::Estimate;
use crate::simulate::Error;

/// What is known of one or more games' lengths or scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    pub(crate) games: u64,
    /// 2^64 values of 64 bits fit.
    pub(crate) sum: i128,
    pub(crate) squares: BigUint,
    pub(crate) min: i64,
    pub(crate) max: i64,
    /// Only a stored shard can lack it.
    pub(crate) histogram: Option<Histogram>,
}

impl Statistics {
    /// How many games there were.
    #[must_use]
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// The mean.
    #[must_use]
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.games as f64
    }

    /// The standard deviation, which divides by the number of games.
    #[must_use]
    pub fn sd(&self) -> f64 {
        self.scaled_variance().to_f64().unwrap_or(f64::NAN).sqrt() / self.games as f64
    }

    /// The smallest value.
    #[must_use]
    pub const fn min(&self) -> i64 {
        self.min
    }

    /// The largest value.
    #[must_use]
    pub const fn max(&self) -> i64 {
        self.max
    }

    /// Each value that occurred and its number of games, by rising value. `None` if the largest is
    /// 4,096 or more above the smallest.
    #[must_use]
    pub fn counts(&self) -> Option<&[(i64, u64)]> {
        self.histogram().filter(|bins| bins.width == 1).map(Histogram::counts)
    }

    /// The games by their values, in bins if those are far apart, and with that their quantiles. Games
    /// that were played always have one.
    #[must_use]
    pub const fn histogram(&self) -> Option<&Histogram> {
        self.histogram.as_ref()
    }

    /// The mean with its 95% interval, by Student's t. It is `None` if all the values are equal, since
    /// they then say nothing of how far off the mean may be.
    #[must_use]
    pub fn estimate(&self) -> Option<Estimate> {
        (self.min < self.max).then(|| Estimate::of_mean(self.mean(), self.sd(), self.games))
    }

    /// The variance times the square of the number of games, which is whole.
    pub(crate) fn scaled_variance(&self) -> BigInt {
        BigInt::from(&self.squares * self.games) - BigInt::from(self.sum).pow(2)
    }

    /// The statistics of counts by rising value, or `None` if there are none or too many games.
    pub(crate) fn from_counts(counts: Vec<(i64, u64)>) -> Option<Self> {
        let (min, max) = (counts.first()?.0, counts.last()?.0);
        // Most sums fit 128 bits, and a large number for each term would take longer than a short run.
        let small = counts.iter().try_fold(0_u128, |sum, &(value, count)| {
            sum.checked_add(square(value).checked_mul(count.into())?)
        });
        let large = |&(value, count): &(i64, u64)| BigUint::from(square(value)) * count;
        Some(Self {
            games: counts.iter().try_fold(0_u64, |games, &(_, count)| games.checked_add(count))?,
            sum: counts.iter().map(|&(value, count)| i128::from(value) * i128::from(count)).sum(),
            squares: small.map_or_else(|| counts.iter().map(large).sum(), BigUint::from),
            min,
            max,
            histogram: Some(Histogram::binned(counts, Histogram::width_for(min, max))),
        })
    }

    /// The statistics of two sets of games together, of which there are fewer than 2^64.
    pub(crate) fn joined(one: Option<Self>, other: Option<Self>) -> Result<Option<Self>, Error> {
        let (one, other) = match (one, other) {
            (Some(one), Some(other)) => (one, other),
            (one, other) => return Ok(one.or(other)),
        };
        let (min, max) = (one.min.min(other.min), one.max.max(other.max));
        let both = one.histogram.zip(other.histogram);
        let histogram = both.map(|(one, other)| one.joined(&other, Histogram::width_for(min, max)));
        Ok(Some(Self {
            games: one.games + other.games,
            sum: one.sum + other.sum,
            squares: one.squares + other.squares,
            min,
            max,
            histogram: histogram.transpose()?,
        }))
    }
}

pub(super) fn square(value: i64) -> u128 {
    u128::from(value.unsigned_abs()).pow(2)
}
