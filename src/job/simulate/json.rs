//! An outcome as JSON. With a shard, that is a stored format.

use std::num::NonZero;

use serde::ser::Error as _;
use serde::{Serialize, Serializer};

use super::SeriesTable;
use super::outcome::{Cells, Horizon, Probabilities, RulesDigest, Sample, Tops};
use crate::job::json::{List, Map};
use crate::job::{Error, Named};
use crate::simulate::outcome::series::RowSums;
use crate::simulate::{Blocked, Histogram, Shard, Statistics};

/// The keys that only a shard has, and has first.
#[derive(Serialize)]
struct ShardHeader {
    format: u8,
    shard: String,
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<NonZero<u64>>,
}

/// The keys that samples and probabilities share. `None` is left out, and `Some(None)` is `null`.
#[derive(Serialize)]
struct OutcomeJson<'a, T: Serialize + Copy, L, S, C, V> {
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<&'a Tops<T>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<Map<[(usize, f64); 6]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Option<L>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<L>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Option<S>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<Option<V>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<SeriesJson<'a, T>>,
}

#[derive(Serialize)]
struct SampleJson<O, W> {
    #[serde(flatten)]
    header: Option<ShardHeader>,
    games: u64,
    steps: u64,
    seed: u64,
    #[serde(flatten)]
    outcome: O,
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<W>,
}

#[derive(Serialize)]
struct StatisticsJson<C> {
    mean: f64,
    sd: f64,
    min: i64,
    max: i64,
    #[serde(flatten)]
    quantiles: Option<Map<[(&'static str, i64); 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bins: Option<BinsJson<C>>,
    #[serde(flatten)]
    sums: Option<Sums>,
}

/// Exact integers, which only a shard has. They are strings, since readers of JSON round large numbers.
type Sums = Map<Vec<(&'static str, String)>>;

#[derive(Serialize)]
struct BinsJson<C> {
    width: u64,
    counts: C,
}

#[derive(Serialize)]
struct RowJson<T, M> {
    step: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<M>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    squared_distance: Option<f64>,
    #[serde(flatten)]
    sums: Option<Sums>,
}

/// A series, unless memory ran out, and in a shard its sums.
struct SeriesJson<'a, T>(Result<SeriesTable<T>, Error>, Option<&'a [RowSums]>);

/// Visits, in rows of this width in a maze.
struct VisitsJson<'a, T>(&'a [T], Option<usize>);

#[derive(Serialize)]
struct ProbabilitiesJson<O> {
    steps: Option<u64>,
    #[serde(flatten)]
    outcome: O,
}

#[derive(Serialize)]
struct ExactLengthJson<C> {
    mean: f64,
    sd: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<C>,
}

impl Sample {
    pub fn json(&self) -> impl Serialize {
        self.json_as(self.shard, self.cells().map(rows), self.visits_json())
    }

    /// The JSON with `null` for `cells` and `visits`, for a caller that takes them as they are.
    pub fn json_without_grids(&self) -> impl Serialize {
        self.json_as(self.shard, self.cells().map(drop), self.visits().map(drop))
    }

    /// The JSON of a shard, which holds all of the sample, even if that is the whole run.
    pub fn shard_json(&self) -> impl Serialize {
        self.json_as(Some(self.share()), self.cells().map(rows), self.visits_json())
    }

    /// In a maze, the games that end on each cell, row by row.
    pub fn cells(&self) -> Option<impl Iterator<Item = impl Iterator<Item = u64> + Clone> + Clone> {
        self.ends.cells.as_ref().map(Cells::rows)
    }

    fn visits_json(&self) -> Option<VisitsJson<'_, u64>> {
        Some(VisitsJson(self.visits()?, self.ends.maze_size().map(|(_, width)| width)))
    }

    /// The first format that can hold the sample, so that older programs read all that they can.
    fn format(&self) -> u8 {
        let mut statistics = self.figures.length.iter().chain(&self.figures.score);
        let has_bins = statistics.any(|values| bins_of(values).is_some());
        match self.run.rules {
            _ if has_bins || self.visits.is_some() || self.series.is_some() => 3,
            RulesDigest::None => 1,
            RulesDigest::Default(_) | RulesDigest::Other(_) => 2,
        }
    }

    fn header(&self, shard: Shard) -> ShardHeader {
        let hex = |digest: u64| format!("{digest:016x}");
        ShardHeader {
            format: self.format(),
            shard: shard.to_string(),
            board: self.run.board.map(hex),
            rules: match self.run.rules {
                RulesDigest::None => None,
                RulesDigest::Default(digest) | RulesDigest::Other(digest) => Some(hex(digest)),
            },
            blocked: self.run.redraws.then(|| Blocked::Redraw.name()),
            every: self.asked.every,
        }
    }

    fn json_as(
        &self,
        shard: Option<Shard>,
        cells: Option<impl Serialize>,
        visits: Option<impl Serialize>,
    ) -> impl Serialize {
        let is_stored = shard.is_some();
        let spelled = |values| statistics(values, is_stored);
        let played = self.figures.length.as_ref();
        // In a shard, `length` is the steps played, as it has been stored.
        let length = if is_stored { played } else { self.length() };
        let sums = self.series.as_ref().filter(|_| is_stored).map(|series| &series.rows[..]);
        let outcome = OutcomeJson {
            top: self.ends.tops.if_any(),
            exact: self
                .exact_tops()
                .map(|tops| Map(std::array::from_fn(|face| (face + 1, tops[face])))),
            finished: self.finished(),
            played: (self.asked.length && !is_stored).then(|| played.map(spelled)),
            length: self.asked.length.then(|| length.map(spelled)),
            score: self.asked.score.then(|| self.figures.score.as_ref().map(spelled)),
            cells,
            visits: visits.map(Some),
            series: self.series().transpose().map(|table| SeriesJson(table, sums)),
        };
        let walls = shard.and(self.ends.cells.as_ref()).map(|cells| {
            let walls = cells.walls.cells().iter().enumerate().filter(|&(_, &is_wall)| is_wall);
            List(walls.map(|(offset, _)| offset))
        });
        SampleJson {
            header: shard.map(|shard| self.header(shard)),
            games: self.run.games,
            steps: self.run.steps,
            seed: self.run.seed,
            outcome,
            walls,
        }
    }
}

impl Probabilities {
    pub fn json(&self) -> impl Serialize {
        let played = || {
            self.with_means().map(|exact| ExactLengthJson {
                mean: exact.mean_length(),
                sd: exact.length_sd(),
                counts: exact.lengths().map(|lengths| Map(lengths.iter().copied())),
            })
        };
        let score = self.with_means().map(|exact| Map([("mean", exact.mean_score())]));
        let width = self.ends.maze_size().map(|(_, width)| width);
        let visits = self.exact.visits().map(|visits| VisitsJson(visits, width));
        let outcome = OutcomeJson {
            top: self.ends.tops.if_any(),
            exact: None,
            finished: self.finished(),
            played: self.asked.length.then(played),
            length: self.asked.length.then(|| played().filter(|_| !self.exact.is_cut_off())),
            score: self.asked.score.then_some(score),
            cells: self.ends.cells.as_ref().map(Cells::rows).map(rows),
            visits: self.asked.visits.then_some(visits),
            series: self.series().transpose().map(|table| SeriesJson(table, None)),
        };
        let steps = if let Horizon::Steps(steps) = self.horizon { Some(steps) } else { None };
        ProbabilitiesJson { steps, outcome }
    }
}

impl<T> Tops<T> {
    const fn if_any(&self) -> Option<&Self> {
        if matches!(self, Self::None) { None } else { Some(self) }
    }
}

impl<T: Serialize + Copy> Serialize for Tops<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Labels(tops) => {
                serializer.collect_map(tops.iter().map(|(label, amount)| (label, amount)))
            }
            Self::Numbers(tops) => serializer.collect_map(tops.iter().copied()),
            Self::None => serializer.serialize_none(),
        }
    }
}

impl<T: Serialize> Serialize for VisitsJson<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(visits, Some(width)) => serializer.collect_seq(visits.chunks(width)),
            Self(visits, None) => serializer.collect_seq(visits),
        }
    }
}

impl<T: Serialize + Copy> Serialize for SeriesJson<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let table = self.0.as_ref().map_err(S::Error::custom)?;
        let sums = |sums: &RowSums| {
            let score = table.has_score.then(|| ("score_sum", sums.score.to_string()));
            let distance = || ("squared_distance_sum", sums.squared_distance.to_string());
            Map(score.into_iter().chain(table.has_distance.then(distance)).collect())
        };
        serializer.collect_seq(table.rows.iter().enumerate().map(|(number, row)| RowJson {
            step: row.step,
            top: (!table.labels.is_empty()).then(|| Map(table.labels.iter().zip(row.tops))),
            finished: table.has_finished.then_some(row.finished),
            score: table.has_score.then_some(row.mean_score),
            squared_distance: row.mean_squared_distance,
            sums: self.1.map(|all| sums(&all[number])),
        }))
    }
}

fn rows(rows: impl Iterator<Item: Iterator<Item: Serialize> + Clone> + Clone) -> impl Serialize {
    List(rows.map(List))
}

/// The histogram, if it does not count each value by itself.
fn bins_of(values: &Statistics) -> Option<&Histogram> {
    values.histogram().filter(|bins| bins.width() > 1)
}

fn statistics<'a>(values: &'a Statistics, is_stored: bool) -> impl Serialize {
    let counts = |counts: &'a [(i64, u64)]| Map(counts.iter().copied());
    let quantiles = |of: &Histogram| {
        Map([("median", 50), ("p90", 90), ("p99", 99)]
            .map(|(key, percent)| (key, of.percentile(percent))))
    };
    let sums = || vec![("sum", values.sum.to_string()), ("squares", values.squares.to_string())];
    StatisticsJson {
        mean: values.mean(),
        sd: values.sd(),
        min: values.min(),
        max: values.max(),
        quantiles: values.histogram().filter(|_| !is_stored).map(quantiles),
        counts: values.counts().map(counts),
        bins: bins_of(values)
            .map(|bins| BinsJson { width: bins.width(), counts: counts(bins.counts()) }),
        sums: is_stored.then(|| Map(sums())),
    }
}
