//! What games come to exactly.

use crate::simulate::SeriesRow;
use crate::simulate::stepper::Stepper;

/// What a probability may be off by for any one reason. It is promised to 1e-9.
pub(super) const NEGLIGIBLE: f64 = 1e-10;

/// Each end that is possible, with its probability. An end may be there several times.
pub(super) type Found<S> = Exact<(<S as Stepper>::End, f64)>;

/// What games come to in the limit of many. `E` is an entry of its [`ends`](Self::ends).
#[derive(Clone, Debug, PartialEq)]
pub struct Exact<E = f64> {
    pub(crate) ends: Vec<E>,
    pub(super) finished: f64,
    pub(super) unfinished: f64,
    pub(super) mean_length: f64,
    pub(super) length_sd: f64,
    pub(super) lengths: Option<Vec<(u64, f64)>>,
    pub(super) mean_score: f64,
    pub(super) is_cut_off: bool,
    pub(super) visits: Option<Vec<f64>>,
    pub(super) series: Vec<SeriesRow<f64>>,
}

impl<E> Exact<E> {
    /// The outcome of games that never finish.
    pub(super) const fn endless() -> Self {
        Self {
            ends: Vec::new(),
            finished: 0.0,
            unfinished: 1.0,
            mean_length: f64::INFINITY,
            length_sd: f64::INFINITY,
            lengths: None,
            mean_score: f64::NAN,
            is_cut_off: false,
            visits: None,
            series: Vec::new(),
        }
    }

    /// The probability that a game ends there: by state number, or for a walk by cell and
    /// orientation. Without a limit on the steps, these add up to [`finished`](Self::finished).
    /// In the long run they are the shares of time, and add up to 1.
    #[must_use]
    pub fn ends(&self) -> &[E] {
        &self.ends
    }

    /// The probability that a game reaches a goal.
    #[must_use]
    pub const fn finished(&self) -> f64 {
        self.finished
    }

    /// The probability that a game is cut off or, without a limit on the steps, never finishes.
    ///
    /// It has its own digits, which `1.0 - finished()` loses. Below 1e-10 it may be given as 0, so only
    /// [`is_cut_off`](Self::is_cut_off) says whether such games matter.
    #[must_use]
    pub const fn unfinished(&self) -> f64 {
        self.unfinished
    }

    /// Whether the limit on the steps may change the lengths by more than their promised accuracy. They
    /// are then the steps played, and not how long a game takes.
    #[must_use]
    pub const fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// The mean number of steps. An unfinished game takes them all, so without a limit the mean is
    /// infinite if, and only if, some games never finish. In the long run it is always infinite.
    #[must_use]
    pub const fn mean_length(&self) -> f64 {
        self.mean_length
    }

    /// The standard deviation of the number of steps, to within 1e-6. It is infinite if the mean is.
    #[must_use]
    pub const fn length_sd(&self) -> f64 {
        self.length_sd
    }

    /// Each length that is possible and its probability, by rising length. `None` unless games are
    /// limited to fewer than 4,096 steps.
    #[must_use]
    pub fn lengths(&self) -> Option<&[(u64, f64)]> {
        self.lengths.as_deref()
    }

    /// The mean score. It is not a number if the mean length is infinite.
    #[must_use]
    pub const fn mean_score(&self) -> f64 {
        self.mean_score
    }

    /// The mean number of a game's steps that end on each state, blocked ones too: by state number, or in
    /// a maze by cell, row after row. They add up to the [`mean_length`](Self::mean_length).
    ///
    /// It is `None` unless [`with_visits`](crate::simulate::RandomPlay::with_visits) asked for them, on
    /// the floor, and where the mean length is infinite.
    #[must_use]
    pub fn visits(&self) -> Option<&[f64]> {
        self.visits.as_deref()
    }

    /// The outcome after every so many steps. It is empty unless
    /// [`with_series`](crate::simulate::RandomPlay::with_series) asked for it, and the steps have a limit.
    #[must_use]
    pub fn series(&self) -> &[SeriesRow<f64>] {
        &self.series
    }

    pub(crate) fn with_ends<F>(self, ends: Vec<F>) -> Exact<F> {
        Exact {
            ends,
            finished: self.finished,
            unfinished: self.unfinished,
            mean_length: self.mean_length,
            length_sd: self.length_sd,
            lengths: self.lengths,
            mean_score: self.mean_score,
            is_cut_off: self.is_cut_off,
            visits: self.visits,
            series: self.series,
        }
    }
}
