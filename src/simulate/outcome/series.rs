//! How games stand after every so many steps.

use bytemuck::Zeroable;

use crate::simulate::Error;

/// The most rows of a series.
pub const MAX_SERIES_ROWS: u64 = 100_000;

/// How games stand after some steps, where a finished game stays as it ended. `T` is a number of games
/// or a probability.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeriesRow<T> {
    /// The steps so far.
    pub step: u64,
    /// The games by the face of the die that is on top, in the order of [`Face::ALL`](crate::Face::ALL).
    /// A table has no die, so there all are 0.
    pub tops: [T; 6],
    /// The games that have finished.
    pub finished: T,
    /// The mean of the scores so far.
    pub mean_score: f64,
    /// The mean of the squared straight distance from the start, in cells, where games have a place.
    pub mean_squared_distance: Option<f64>,
}

/// A row as sums of integers, which merge exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub(crate) struct RowSums {
    pub(crate) tops: [u64; 6],
    pub(crate) finished: u64,
    pub(crate) score: i128,
    pub(crate) squared_distance: u128,
}

impl RowSums {
    /// No sum overflows while there are fewer than 2^64 games, and fewer moves than can ever be played.
    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        self.tops.iter_mut().zip(other.tops).for_each(|(games, more)| *games += more);
        self.finished += other.finished;
        self.score += other.score;
        self.squared_distance = self.squared_distance.saturating_add(other.squared_distance);
    }
}

/// The rows for step `every`, twice that, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    pub(crate) every: u64,
    pub(crate) has_distance: bool,
    pub(crate) rows: Vec<RowSums>,
}

impl Series {
    pub(crate) fn means(&self, games: u64) -> impl Iterator<Item = SeriesRow<u64>> + Clone {
        self.rows.iter().zip(1..).map(move |(sums, number)| SeriesRow {
            step: number * self.every,
            tops: sums.tops,
            finished: sums.finished,
            mean_score: sums.score as f64 / games as f64,
            mean_squared_distance: self
                .has_distance
                .then(|| sums.squared_distance as f64 / games as f64),
        })
    }

    pub(crate) fn add(&mut self, other: &Self) -> Result<(), Error> {
        if (self.every, self.rows.len()) != (other.every, other.rows.len()) {
            return Err(Error::OtherRun);
        }
        self.rows.iter_mut().zip(&other.rows).for_each(|(sums, more)| sums.add(more));
        Ok(())
    }
}
