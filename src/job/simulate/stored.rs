//! One shard's JSON, in either format, read back and checked.

use num_bigint::Sign;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::identity::classified;
use super::outcome::{Asked, Cells, Ends, RulesDigest, Run, Sample, Tops};
use crate::board::Grid;
use crate::job::fault::ShardFault;
use crate::job::json::{Items, Pairs};
use crate::job::{Error, OptionValue, USUAL_DIE};
use crate::memory::{try_collect, try_filled};
use crate::simulate::{Histogram, Shard, Statistics, Summary};

/// An object of counts.
type Counts<K> = Pairs<K, u64>;

/// More than any sum of squares has.
const MAX_DIGITS: usize = 64;

/// A shard of format 1, in which unknown keys are skipped.
#[derive(Deserialize)]
pub(super) struct Format1 {
    shard: String,
    /// Must be there, even when it is `null`.
    #[serde(deserialize_with = "Option::deserialize")]
    board: Option<String>,
    games: u64,
    steps: u64,
    seed: u64,
    top: Counts<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "K: Deserialize<'de>")]
pub(super) struct Format2<K> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    shard: String,
    #[serde(deserialize_with = "Option::deserialize")]
    board: Option<String>,
    rules: String,
    games: u64,
    steps: u64,
    seed: u64,
    top: Option<Counts<K>>,
    finished: Option<u64>,
    #[serde(default, deserialize_with = "present")]
    length: Option<Option<StoredStatistics>>,
    #[serde(default, deserialize_with = "present")]
    score: Option<Option<StoredStatistics>>,
    cells: Option<Items<Items<u64>>>,
    walls: Option<Items<usize>>,
}

/// The mean and the deviation are there for other readers, and follow from the rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStatistics {
    #[serde(rename = "mean")]
    _mean: IgnoredAny,
    #[serde(rename = "sd")]
    _sd: IgnoredAny,
    min: i64,
    max: i64,
    counts: Option<Counts<i64>>,
    sum: String,
    squares: String,
}

/// Tells a key that is `null` from one that is absent.
fn present<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<Option<StoredStatistics>>, D::Error> {
    Option::deserialize(json).map(Some)
}

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(ShardFault::Inconsistent(otherwise).into()) }
}

fn digest(hex: &str) -> Result<u64, ShardFault> {
    u64::from_str_radix(hex, 16)
        .map_err(|_| ShardFault::Inconsistent("a digest is not hexadecimal"))
}

fn share(text: &str) -> Result<Option<Shard>, ShardFault> {
    Shard::from_text(text).map(Some).map_err(|_| ShardFault::Inconsistent("`shard` is not I/M"))
}

impl Format1 {
    pub(super) fn into_sample(self) -> Result<Sample, Error> {
        let Self { shard, board, games, steps, seed, top } = self;
        let board = board.as_deref().map(digest).transpose()?;
        let top = rising(top)?;
        let tops = if board.is_some() {
            Tops::Numbers(top)
        } else {
            let has_each = top.iter().map(|&(label, _)| label).eq(1..=6);
            ensure(has_each, "on the endless floor, `top` has the labels 1 to 6")?;
            Tops::by_label(&USUAL_DIE, std::array::from_fn(|face| top[face].1))
        };
        checked(Sample {
            run: Run { games, steps, seed, board, rules: RulesDigest::None },
            shard: share(&shard)?,
            asked: Asked::default(),
            summary: Summary { figures: Default::default(), details: Default::default() },
            ends: Ends::of_tops(tops),
        })
    }
}

/// What the keys of `top` are.
pub(super) trait TopKey: Sized {
    fn tops(counts: Counts<Self>) -> Result<Tops<u64>, Error>;
}

impl TopKey for i32 {
    fn tops(counts: Counts<Self>) -> Result<Tops<u64>, Error> {
        rising(counts).map(Tops::Numbers)
    }
}

impl TopKey for String {
    fn tops(Pairs(counts): Counts<Self>) -> Result<Tops<u64>, Error> {
        let is_new = |at: usize| counts[..at].iter().all(|(label, _)| *label != counts[at].0);
        ensure(
            counts.len() <= 6 && (0..counts.len()).all(is_new),
            "`top` is not the labels of a die",
        )?;
        Ok(Tops::Labels(counts))
    }
}

impl<K: TopKey> Format2<K> {
    pub(super) fn into_sample(self) -> Result<Sample, Error> {
        let board = self.board.as_deref().map(digest).transpose()?;
        let rules = classified(digest(&self.rules)?, board.is_some())?;
        ensure(
            self.finished.is_some() == self.length.is_some(),
            "`finished` and `length` go together",
        )?;
        ensure(self.cells.is_some() == self.walls.is_some(), "`cells` and `walls` go together")?;
        ensure(self.top.is_some() || self.score.is_some(), "it has no result")?;
        let cells = self.cells.zip(self.walls).map(|(rows, walls)| cells(&rows, &walls));
        let mut sample = Sample {
            run: Run { games: self.games, steps: self.steps, seed: self.seed, board, rules },
            shard: share(&self.shard)?,
            asked: Asked { length: self.length.is_some(), score: self.score.is_some() },
            summary: Summary { figures: Default::default(), details: Default::default() },
            ends: Ends {
                tops: self.top.map_or(Ok(Tops::None), K::tops)?,
                cells: cells.transpose()?,
            },
        };
        sample.summary.figures.finished = self.finished.unwrap_or(0);
        sample.summary.figures.length = statistics(self.length, sample.games())?;
        sample.summary.figures.score = statistics(self.score, sample.games())?;
        checked(sample)
    }
}

/// Every count must come to the shard's share of the games.
fn checked(mut sample: Sample) -> Result<Sample, Error> {
    let played = sample.games();
    sample.summary.figures.games = played;
    let is_all = |counts: &mut dyn Iterator<Item = u64>| {
        counts.map(u128::from).sum::<u128>() == played.into()
    };
    let has_all_tops = match &sample.ends.tops {
        Tops::Labels(tops) => is_all(&mut tops.iter().map(|&(_, count)| count)),
        Tops::Numbers(tops) => is_all(&mut tops.iter().map(|&(_, count)| count)),
        Tops::None => true,
    };
    let cells = sample.ends.cells.as_ref();
    let has_all_cells =
        cells.is_none_or(|cells| is_all(&mut cells.amounts.iter().map(|&(_, count)| count)));
    if has_all_tops && has_all_cells && sample.summary.finished() <= played {
        return Ok(sample);
    }
    Err(ShardFault::Incomplete(sample.share()).into())
}

fn cells(
    Items(rows): &Items<Items<u64>>,
    Items(walls): &Items<usize>,
) -> Result<Cells<u64>, Error> {
    let width = rows.first().map_or(0, |row| row.0.len());
    ensure(width > 0 && rows.iter().all(|row| row.0.len() == width), "`cells` is not a rectangle")?;
    let mut is_wall = try_filled(false, rows.len() * width)?;
    for &wall in walls {
        let is_empty = is_wall.get(wall) == Some(&false) && rows[wall / width].0[wall % width] == 0;
        ensure(is_empty, "a wall is not an empty cell")?;
        is_wall[wall] = true;
    }
    let walls = Grid::new(width, is_wall)?;
    let counts = walls.positions().zip(rows.iter().flat_map(|row| &row.0).copied());
    Ok(Cells { amounts: try_collect(counts.filter(|&(_, count)| count > 0))?, walls })
}

fn statistics(
    stored: Option<Option<StoredStatistics>>,
    games: u64,
) -> Result<Option<Statistics>, Error> {
    const UNSOUND: &str = "its statistics do not fit together";
    let Some(stored) = stored else { return Ok(None) };
    ensure(stored.is_some() == (games > 0), UNSOUND)?;
    let Some(StoredStatistics { min, max, counts, sum, squares, .. }) = stored else {
        return Ok(None);
    };
    ensure(squares.len() <= MAX_DIGITS, UNSOUND)?;
    let (sum, squares) =
        sum.parse().ok().zip(squares.parse().ok()).ok_or(ShardFault::Inconsistent(UNSOUND))?;
    let counts = counts.map(rising).transpose()?;
    let histogram = counts.clone().map(|counts| Histogram::binned(counts, 1));
    let statistics = Statistics { games, sum, squares, min, max, histogram };
    let is_sound = match &counts {
        Some(counts) => {
            counts.iter().all(|&(_, count)| count > 0)
                && Statistics::from_counts(counts.clone()).as_ref() == Some(&statistics)
        }
        None => {
            let times_games = |value: i64| i128::from(value) * i128::from(games);
            Histogram::width_for(min, max) > 1
                && (times_games(min)..=times_games(max)).contains(&sum)
                && statistics.scaled_variance().sign() == Sign::Plus
        }
    };
    ensure(is_sound, UNSOUND)?;
    Ok(Some(statistics))
}

fn rising<K: Copy + Ord>(Pairs(mut counts): Counts<K>) -> Result<Vec<(K, u64)>, Error> {
    counts.sort_unstable();
    ensure(counts.is_sorted_by(|a, b| a.0 < b.0), "a value is counted twice")?;
    Ok(counts)
}
