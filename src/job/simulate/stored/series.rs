//! The series of a shard, read back and checked.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::{Counts, ensure, total};
use crate::job::Error;
use crate::job::json::Pairs;
use crate::job::simulate::Sample;
use crate::simulate::outcome::series::{RowSums, Series};

/// The means are there for other readers, and follow from the sums.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredRow {
    step: u64,
    top: Option<Counts<String>>,
    finished: Option<u64>,
    #[serde(rename = "score")]
    _score: Option<IgnoredAny>,
    #[serde(rename = "squared_distance")]
    _squared_distance: Option<IgnoredAny>,
    score_sum: Option<String>,
    squared_distance_sum: Option<String>,
}

/// The series of a `sample` that has all else.
pub(super) fn series(stored: &[StoredRow], every: u64, sample: &Sample) -> Result<Series, Error> {
    const UNSOUND: &str = "its series does not fit its games";
    ensure(stored.len() as u64 == sample.run.steps / every && sample.run.board.is_none(), UNSOUND)?;
    let labels = sample.ends.tops.sorted_labels();
    let mut rows = Vec::new();
    rows.try_reserve_exact(stored.len())?;
    for (row, number) in stored.iter().zip(1..) {
        let sums = row.sums(&labels, sample).filter(|_| row.step == number * every);
        ensure(sums.is_some(), UNSOUND)?;
        rows.extend(sums);
    }
    Ok(Series { every, has_distance: !labels.is_empty(), rows })
}

impl StoredRow {
    /// `None` unless it has just the keys that apply, with values that the games can have.
    fn sums(&self, labels: &[&str], sample: &Sample) -> Option<RowSums> {
        let (games, has_die) = (sample.games(), !labels.is_empty());
        let keys = [&self.score_sum, &self.squared_distance_sum].map(Option::is_some);
        let given = self.top.as_ref().map_or(&[][..], |Pairs(counts)| counts);
        let mut tops = [0; 6];
        for (top, label) in tops.iter_mut().zip(labels) {
            *top = given.iter().find(|(known, _)| known == label)?.1;
        }
        let sums = RowSums {
            tops,
            finished: self.finished.unwrap_or(0),
            score: self.score_sum.as_deref().unwrap_or("0").parse().ok()?,
            squared_distance: self.squared_distance_sum.as_deref().unwrap_or("0").parse().ok()?,
        };
        let is_sound = keys == [sample.asked.score, has_die]
            && self.finished.is_some() == sample.asked.length
            && given.len() == labels.len()
            && (!has_die || total(tops) == games.into())
            && sums.finished <= sample.figures.finished
            && sums.score.unsigned_abs() <= u128::from(games) << 63;
        is_sound.then_some(sums)
    }
}
