//! What many games come to.

use super::counts::{add_counts, grouped};
use super::series::Series;
use crate::memory::try_collect;
use crate::simulate::{Error, SeriesRow, Statistics};

/// Many games, added up. `K` is what their ends are counted by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary<K> {
    pub(crate) figures: Figures,
    pub(crate) details: Details<K>,
}

/// The part of a summary whose size does not depend on what games are played on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Figures {
    pub(crate) games: u64,
    pub(crate) finished: u64,
    pub(crate) length: Option<Statistics>,
    pub(crate) score: Option<Statistics>,
}

/// The part of a summary that grows with the states or the rows, and is gathered only when it is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details<K> {
    pub(crate) ends: Vec<(K, u64)>,
    pub(crate) visits: Option<Vec<u64>>,
    pub(crate) series: Option<Series>,
}

impl Figures {
    pub(crate) fn joined(self, other: Self) -> Result<Self, Error> {
        Ok(Self {
            games: self.games.checked_add(other.games).ok_or(Error::TooManyGames)?,
            finished: self.finished + other.finished,
            length: Statistics::joined(self.length, other.length)?,
            score: Statistics::joined(self.score, other.score)?,
        })
    }
}

impl<K> Default for Details<K> {
    fn default() -> Self {
        Self { ends: Vec::new(), visits: None, series: None }
    }
}

impl<K: Copy + Ord> Details<K> {
    pub(crate) fn of_ends(ends: Vec<(K, u64)>) -> Self {
        Self { ends, ..Self::default() }
    }

    /// Both together. What only one of them has is kept as it is.
    pub(crate) fn joined(self, other: Self) -> Result<Self, Error> {
        let has_no_ends = self.ends.is_empty();
        Ok(Self {
            ends: if has_no_ends { other.ends } else { add_counts(self.ends, &other.ends)? },
            visits: either_or_both(self.visits, other.visits, |all, more| add_visits(all, more))?,
            series: either_or_both(self.series, other.series, Series::add)?,
        })
    }

    pub(crate) fn grouped_by<L: Copy + Ord>(
        self,
        key: impl Fn(K) -> L,
    ) -> Result<Details<L>, Error> {
        let Self { ends, visits, series } = self;
        let ends = grouped(try_collect(ends.into_iter().map(|(end, games)| (key(end), games)))?);
        Ok(Details { ends, visits, series })
    }
}

fn either_or_both<T>(
    one: Option<T>,
    other: Option<T>,
    add: impl FnOnce(&mut T, &T) -> Result<(), Error>,
) -> Result<Option<T>, Error> {
    match (one, other) {
        (Some(mut one), Some(other)) => add(&mut one, &other).map(|()| Some(one)),
        (one, other) => Ok(one.or(other)),
    }
}

pub(crate) fn add_visits(total: &mut [u64], more: &[u64]) -> Result<(), Error> {
    if total.len() != more.len() {
        return Err(Error::OtherRun);
    }
    // The pages of cells that no game came near are never written, and so take no memory.
    for (total, &more) in total.iter_mut().zip(more).filter(|&(_, &more)| more > 0) {
        *total = total.checked_add(more).ok_or(Error::TooManyGames)?;
    }
    Ok(())
}

impl<K: Copy + Ord> Summary<K> {
    /// How many games there were.
    #[must_use]
    pub const fn games(&self) -> u64 {
        self.figures.games
    }

    /// How many games reached a goal.
    #[must_use]
    pub const fn finished(&self) -> u64 {
        self.figures.finished
    }

    /// The steps that the games played, or `None` if there was no game. A game that is cut off counts
    /// with all of its steps, so this is how long games take only if all are [`finished`](Self::finished).
    #[must_use]
    pub const fn length(&self) -> Option<&Statistics> {
        self.figures.length.as_ref()
    }

    /// The games' scores, or `None` if there was no game.
    #[must_use]
    pub const fn score(&self) -> Option<&Statistics> {
        self.figures.score.as_ref()
    }

    /// Each end that occurred and its number of games, in rising order of the ends.
    #[must_use]
    pub fn ends(&self) -> &[(K, u64)] {
        &self.details.ends
    }

    /// How many steps of all games ended on each state of a table, or on each cell of a maze, row by
    /// row. It is `None` unless [`with_visits`](super::super::RandomPlay::with_visits) asked for it.
    #[must_use]
    pub fn visits(&self) -> Option<&[u64]> {
        self.details.visits.as_deref()
    }

    /// The rows that [`with_series`](super::super::RandomPlay::with_series) asked for, or none.
    pub fn series(&self) -> impl Iterator<Item = SeriesRow<u64>> + Clone {
        self.details.series.iter().flat_map(|series| series.means(self.games()))
    }

    /// Counts the ends by `key`, such as a walk's by their cell alone.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn grouped_by<L: Copy + Ord>(self, key: impl Fn(K) -> L) -> Result<Summary<L>, Error> {
        Ok(Summary { figures: self.figures, details: self.details.grouped_by(key)? })
    }

    /// The summary of these games and of `others` together, exactly as one run would give it.
    ///
    /// # Errors
    ///
    /// If memory runs out, there would be 2^64 games or more, or the two differ in the visits or the
    /// series that were asked for.
    pub fn merge(self, others: Self) -> Result<Self, Error> {
        let kinds = |of: &Self| (of.details.visits.is_some(), of.details.series.is_some());
        if kinds(&self) != kinds(&others) {
            return Err(Error::OtherRun);
        }
        Ok(Self {
            figures: self.figures.joined(others.figures)?,
            details: self.details.joined(others.details)?,
        })
    }
}
