//! The lengths or the scores of a shard, read back and checked.

use num_bigint::Sign;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::{Counts, ensure, rising, total};
use crate::job::Error;
use crate::job::fault::ShardFault;
use crate::simulate::{Histogram, Statistics};

/// More than any sum of squares has.
const MAX_DIGITS: usize = 64;
const UNSOUND: &str = "its statistics do not fit together";

/// The mean and the deviation are there for other readers, and follow from the rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredStatistics {
    #[serde(rename = "mean")]
    _mean: IgnoredAny,
    #[serde(rename = "sd")]
    _sd: IgnoredAny,
    min: i64,
    max: i64,
    counts: Option<Counts<i64>>,
    pub(super) bins: Option<Bins>,
    sum: String,
    squares: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bins {
    width: u64,
    counts: Counts<i64>,
}

/// The statistics of so many `games`, from a key that may be absent or `null`.
pub(super) fn statistics(
    stored: Option<Option<StoredStatistics>>,
    games: u64,
) -> Result<Option<Statistics>, Error> {
    let Some(stored) = stored else { return Ok(None) };
    ensure(stored.is_some() == (games > 0), UNSOUND)?;
    let Some(StoredStatistics { min, max, counts, bins, sum, squares, .. }) = stored else {
        return Ok(None);
    };
    ensure(squares.len() <= MAX_DIGITS && min <= max, UNSOUND)?;
    let (sum, squares) =
        sum.parse().ok().zip(squares.parse().ok()).ok_or(ShardFault::Inconsistent(UNSOUND))?;
    let histogram = match (counts, bins) {
        (Some(counts), None) => Some(Histogram { width: 1, counts: rising(counts)? }),
        (None, Some(Bins { width, counts })) => Some(Histogram { width, counts: rising(counts)? }),
        // Format 2 has no histogram of a wide spread, and nor has what is merged with such a shard.
        (None, None) => None,
        (Some(_), Some(_)) => return Err(ShardFault::Inconsistent(UNSOUND).into()),
    };
    let statistics = Statistics { games, sum, squares, min, max, histogram };
    ensure(is_sound(&statistics), UNSOUND)?;
    Ok(Some(statistics))
}

fn is_sound(statistics: &Statistics) -> bool {
    let &Statistics { games, sum, min, max, ref histogram, .. } = statistics;
    let width = Histogram::width_for(min, max);
    let edge = |value: i64| value & -width.cast_signed();
    let fits = |bins: &Histogram| {
        let edges = || bins.counts.iter().map(|&(edge, _)| edge);
        bins.width == width
            && total(bins.counts.iter().map(|&(_, count)| count)) == games.into()
            && bins.counts.iter().all(|&(value, count)| count > 0 && edge(value) == value)
            && (edges().next(), edges().next_back()) == (Some(edge(min)), Some(edge(max)))
    };
    if !histogram.as_ref().is_none_or(fits) {
        return false;
    }
    if let Some(counts) = statistics.counts() {
        return Statistics::from_counts(counts.to_vec()).as_ref() == Some(statistics);
    }
    let times_games = |value: i64| i128::from(value) * i128::from(games);
    width > 1
        && (times_games(min)..=times_games(max)).contains(&sum)
        && statistics.scaled_variance().sign() == Sign::Plus
}
