//! How far a sampled figure may be from the true one.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A normal variable is within so many deviations of its mean 95 times in 100.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// From so many degrees of freedom on, two terms of a series give Student's t to eight digits.
const MANY_DEGREES: f64 = 1e4;

/// A sampled figure, and an interval that holds the true one in about 95 runs of 100.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean or the share of the games that were played.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The share of `hits` among `games`, with Wilson's interval, which has a width even if there are no
    /// hits or no misses. It is `None` if there are no games, or fewer than hits.
    ///
    /// ```
    /// let unseen = cuberoll::simulate::Estimate::of_share(0, 1000).unwrap();
    /// assert_eq!((unseen.low, (unseen.high * 1e4).round()), (0.0, 38.0));
    /// ```
    #[must_use]
    pub fn of_share(hits: u64, games: u64) -> Option<Self> {
        let misses = games.checked_sub(hits).filter(|_| games > 0)?;
        let (hits, misses, games) = (hits as f64, misses as f64, games as f64);
        let squared = Z_95 * Z_95;
        let upper = hits + squared / 2.0 + Z_95 * (hits * misses / games + squared / 4.0).sqrt();
        // The product of the two ends is known, which gives the lower without a subtraction.
        let low = hits * hits / games / upper;
        let high = if misses == 0.0 { 1.0 } else { upper / (games + squared) };
        Some(Self { value: hits / games, low, high })
    }

    /// The `mean` of two or more `games`, whose deviation `sd` divides by their number.
    pub(crate) fn of_mean(mean: f64, sd: f64, games: u64) -> Self {
        let degrees = (games - 1) as f64;
        let margin = student_95(degrees) * sd / degrees.sqrt();
        Self { value: mean, low: mean - margin, high: mean + margin }
    }

    /// The distance to the further end of the interval.
    pub(crate) fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

fn student_95(degrees: f64) -> f64 {
    if degrees >= MANY_DEGREES {
        return Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * degrees);
    }
    StudentsT::new(0.0, 1.0, degrees).map_or(f64::NAN, |student| student.inverse_cdf(0.975))
}
