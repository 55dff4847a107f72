//! Statistics that take in one value at a time.

use num_bigint::BigUint;

use super::counts::grouped;
use super::histogram::{Histogram, MAX_BINS};
use super::statistics::square;
use crate::memory::try_filled;
use crate::simulate::{Error, Statistics};

/// Twice the bins of a histogram, so that any values that fit one fit around the first of them.
const WINDOW: i64 = 2 * MAX_BINS as i64;
const FEW_GAMES: u64 = 256;

/// Takes in values at one increment each, while they stay near the first.
pub(crate) struct Accumulator {
    /// The value that `window` begins with, once there has been one.
    base: Option<i64>,
    /// It is empty for a few games, which would take longer to clear and read it than to be sorted.
    window: Vec<u64>,
    few: Vec<(i64, u64)>,
    outliers: Option<Box<Outliers>>,
}

impl Accumulator {
    /// An accumulator for at most so many `games`.
    pub(crate) fn new(games: u64) -> Result<Self, Error> {
        let (window, few) = match games {
            ..=FEW_GAMES => (Vec::new(), Vec::with_capacity(games as usize)),
            _ => (try_filled(0, WINDOW as usize)?, Vec::new()),
        };
        Ok(Self { base: None, window, few, outliers: None })
    }

    #[inline]
    pub(crate) fn add(&mut self, value: i64) {
        let place = value.wrapping_sub(*self.base.get_or_insert_with(|| around(value))) as u64;
        if place < self.window.len() as u64 {
            self.window[place as usize] += 1;
        } else if self.window.is_empty() {
            match self.few.last_mut() {
                Some((last, games)) if *last == value => *games += 1,
                _ => self.few.push((value, 1)),
            }
        } else {
            self.outliers.get_or_insert_with(|| Outliers::new(value)).add(value);
        }
    }

    pub(crate) fn finish(self) -> Result<Option<Statistics>, Error> {
        let Some(base) = self.base.filter(|_| !self.window.is_empty()) else {
            return Ok(Statistics::from_counts(grouped(self.few)));
        };
        let inside = Statistics::from_counts(occurring(&self.window, base).collect());
        Statistics::joined(inside, self.outliers.map(|outliers| outliers.finish()))
    }
}

/// The start of a window with `value` in its middle.
fn around(value: i64) -> i64 {
    value.saturating_sub(WINDOW / 2).min(i64::MAX - WINDOW + 1)
}

fn occurring(window: &[u64], base: i64) -> impl Iterator<Item = (i64, u64)> {
    let counted = window.iter().enumerate().filter(|&(_, &count)| count > 0);
    counted.map(move |(place, &count)| (base + place as i64, count))
}

/// The values outside of an accumulator's window, in bins that widen as they come.
struct Outliers {
    games: u64,
    sum: i128,
    squares: u128,
    /// How often `squares` has wrapped.
    carries: u64,
    min: i64,
    max: i64,
    /// A value is counted at `(value >> shift) - base`.
    shift: u32,
    base: i64,
    bins: Vec<u64>,
}

impl Outliers {
    #[cold]
    fn new(first: i64) -> Box<Self> {
        let (min, max, base, bins) = (first, first, around(first), vec![0; WINDOW as usize]);
        Box::new(Self { games: 0, sum: 0, squares: 0, carries: 0, min, max, shift: 0, base, bins })
    }

    fn add(&mut self, value: i64) {
        let (squares, has_wrapped) = self.squares.overflowing_add(square(value));
        self.squares = squares;
        self.carries += u64::from(has_wrapped);
        self.games += 1;
        self.sum += i128::from(value);
        self.min = self.min.min(value);
        self.max = self.max.max(value);
        if self.place(value) >= self.bins.len() {
            self.cover_range();
        }
        let place = self.place(value);
        self.bins[place] += 1;
    }

    fn place(&self, value: i64) -> usize {
        usize::try_from((value >> self.shift).wrapping_sub(self.base)).unwrap_or(usize::MAX)
    }

    fn counts(&self) -> Vec<(i64, u64)> {
        occurring(&self.bins, self.base).map(|(bin, games)| (bin << self.shift, games)).collect()
    }

    #[cold]
    fn cover_range(&mut self) {
        let counts = self.counts();
        self.shift = Histogram::width_for(self.min, self.max).ilog2();
        self.base = around(self.min.midpoint(self.max) >> self.shift);
        self.bins.fill(0);
        for (edge, games) in counts {
            let place = self.place(edge);
            self.bins[place] += games;
        }
    }

    fn finish(self) -> Statistics {
        let Self { games, sum, squares, carries, min, max, .. } = self;
        let squares = (BigUint::from(carries) << u128::BITS) + squares;
        let histogram = Some(Histogram::binned(self.counts(), Histogram::width_for(min, max)));
        Statistics { games, sum, squares, min, max, histogram }
    }
}
