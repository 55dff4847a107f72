//! One shard's JSON, in any format, read back and checked.

mod fields;
mod series;
mod statistics;

use std::num::NonZero;

pub(super) use fields::parse;
use fields::{Counts, ensure, present, rising, total};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use series::{StoredRow, series};
use statistics::{StoredStatistics, statistics};

use super::identity::classified;
use super::outcome::{Asked, Cells, Ends, RulesDigest, Run, Sample, Tops, Unstored};
use crate::board::Grid;
use crate::job::fault::ShardFault;
use crate::job::json::{Items, Pairs};
use crate::job::values::loose;
use crate::job::{Error, OptionValue, USUAL_DIE};
use crate::memory::{try_collect, try_filled};
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{Blocked, Shard};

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

/// A shard of format 2 or 3. What `top` and `visits` hold depends on the other keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored<'a> {
    format: u64,
    shard: String,
    #[serde(deserialize_with = "Option::deserialize")]
    board: Option<String>,
    rules: Option<String>,
    #[serde(default, deserialize_with = "loose")]
    blocked: Option<Blocked>,
    every: Option<NonZero<u64>>,
    games: u64,
    steps: u64,
    seed: u64,
    #[serde(borrow)]
    top: Option<&'a RawValue>,
    exact: Option<IgnoredAny>,
    finished: Option<u64>,
    #[serde(default, deserialize_with = "present")]
    length: Option<Option<StoredStatistics>>,
    #[serde(default, deserialize_with = "present")]
    score: Option<Option<StoredStatistics>>,
    cells: Option<Items<Items<u64>>>,
    #[serde(borrow)]
    visits: Option<&'a RawValue>,
    series: Option<Items<StoredRow>>,
    walls: Option<Items<usize>>,
}

fn digest(hex: &str) -> Result<u64, ShardFault> {
    u64::from_str_radix(hex, 16)
        .map_err(|_| ShardFault::Inconsistent("a digest is not hexadecimal"))
}

fn share(text: &str) -> Result<Option<Shard>, ShardFault> {
    Shard::from_text(text).map(Some).map_err(|_| ShardFault::Inconsistent("`shard` is not I/M"))
}

/// A sample that has only its ends, which must come to the shard's share of the games.
fn with_ends(run: Run, shard: &str, ends: Ends<u64>) -> Result<Sample, Error> {
    let mut sample = Sample {
        run,
        shard: share(shard)?,
        asked: Asked::default(),
        unstored: Unstored {
            counts_blocked_moves: ends.cells.is_some() && !run.redraws,
            ..Unstored::default()
        },
        figures: Figures::default(),
        ends,
        visits: None,
        series: None,
    };
    sample.figures.games = sample.games();
    let by_top = match &sample.ends.tops {
        Tops::Labels(tops) => Some(total(tops.iter().map(|&(_, count)| count))),
        Tops::Numbers(tops) => Some(total(tops.iter().map(|&(_, count)| count))),
        Tops::None => None,
    };
    let cells = sample.ends.cells.as_ref();
    let by_cell = cells.map(|cells| total(cells.amounts.iter().map(|&(_, count)| count)));
    let is_whole = by_top.into_iter().chain(by_cell).all(|games| games == sample.games().into());
    if is_whole { Ok(sample) } else { Err(ShardFault::Incomplete(sample.share()).into()) }
}

/// The tops of a run without rules.
fn plain_tops(top: Counts<i32>, has_board: bool) -> Result<Tops<u64>, Error> {
    let top = rising(top)?;
    if has_board {
        return Ok(Tops::Numbers(top));
    }
    let has_each = top.iter().map(|&(label, _)| label).eq(1..=6);
    ensure(has_each, "on the endless floor, `top` has the labels 1 to 6")?;
    Ok(Tops::by_label(&USUAL_DIE, std::array::from_fn(|face| top[face].1)))
}

fn labelled_tops(Pairs(counts): Counts<String>) -> Result<Tops<u64>, Error> {
    let is_new = |at: usize| counts[..at].iter().all(|(label, _)| *label != counts[at].0);
    ensure(counts.len() <= 6 && (0..counts.len()).all(is_new), "`top` is not the labels of a die")?;
    Ok(Tops::Labels(counts))
}

impl Format1 {
    pub(super) fn into_sample(self) -> Result<Sample, Error> {
        let Self { shard, board, games, steps, seed, top } = self;
        let board = board.as_deref().map(digest).transpose()?;
        let run = Run { games, steps, seed, board, rules: RulesDigest::None, redraws: false };
        with_ends(run, &shard, Ends::of_tops(plain_tops(top, board.is_some())?))
    }
}

impl Stored<'_> {
    pub(super) fn into_sample(self) -> Result<Sample, Error> {
        self.check_keys()?;
        let run = self.run()?;
        let tops = match self.top.map(|top| top.get().as_bytes()) {
            None => Tops::None,
            Some(top) if run.board.is_some() || run.rules == RulesDigest::None => {
                plain_tops(parse(top, self.format)?, run.board.is_some())?
            }
            Some(top) => labelled_tops(parse(top, self.format)?)?,
        };
        let cells = self.cells.zip(self.walls).map(|(rows, walls)| cells(&rows, &walls));
        let mut sample = with_ends(run, &self.shard, Ends { tops, cells: cells.transpose()? })?;
        sample.asked = Asked {
            length: self.length.is_some(),
            score: self.score.is_some(),
            visits: self.visits.is_some(),
            every: self.every,
        };
        sample.figures.finished = self.finished.unwrap_or(0);
        sample.figures.length = statistics(self.length, sample.games())?;
        sample.figures.score = statistics(self.score, sample.games())?;
        if sample.figures.finished > sample.games() {
            return Err(ShardFault::Incomplete(sample.share()).into());
        }
        sample.visits = self.visits.map(|stored| visits(stored, &sample)).transpose()?;
        let rows = self.series.zip(self.every);
        sample.series =
            rows.map(|(rows, every)| series(&rows.0, every.get(), &sample)).transpose()?;
        Ok(sample)
    }

    fn check_keys(&self) -> Result<(), Error> {
        let has_bins = self.length.iter().chain(&self.score).flatten().any(|of| of.bins.is_some());
        let needs_format_3 = has_bins || self.visits.is_some() || self.series.is_some();
        ensure(self.format == 3 || !needs_format_3, "visits, a series and bins need format 3")?;
        let is_plain = self.series.is_some()
            && self.length.is_none()
            && self.score.is_none()
            && self.cells.is_none();
        ensure(
            self.rules.is_some() || is_plain,
            "from format 2 on, its result needs the key `rules`",
        )?;
        ensure(self.rules.is_none() || self.exact.is_none(), "a run with `rules` has no `exact`")?;
        ensure(
            self.finished.is_some() == self.length.is_some(),
            "`finished` and `length` go together",
        )?;
        ensure(self.cells.is_some() == self.walls.is_some(), "`cells` and `walls` go together")?;
        ensure(self.series.is_some() == self.every.is_some(), "`series` and `every` go together")?;
        ensure(self.top.is_some() || self.score.is_some(), "it has no result")
    }

    fn run(&self) -> Result<Run, Error> {
        let board = self.board.as_deref().map(digest).transpose()?;
        let rules = match &self.rules {
            Some(rules) => classified(digest(rules)?, board.is_some())?,
            None => RulesDigest::None,
        };
        let redraws = self.blocked == Some(Blocked::Redraw);
        Ok(Run { games: self.games, steps: self.steps, seed: self.seed, board, rules, redraws })
    }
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

/// The visits of a `sample` that has its ends and its statistics.
fn visits(stored: &RawValue, sample: &Sample) -> Result<Vec<u64>, Error> {
    const UNSOUND: &str = "its visits do not fit its games";
    let json = stored.get().as_bytes();
    let visits = if let Some(Cells { walls, .. }) = &sample.ends.cells {
        let Items::<Items<u64>>(rows) = parse(json, 3)?;
        let is_like_cells = rows.iter().all(|row| row.0.len() == walls.width());
        ensure(is_like_cells && rows.len() == walls.height(), UNSOUND)?;
        let visits = try_collect(rows.into_iter().flat_map(|row| row.0))?;
        let is_on_wall = |(&is_wall, &visits): (&bool, &u64)| is_wall && visits > 0;
        ensure(!walls.cells().iter().zip(&visits).any(is_on_wall), UNSOUND)?;
        visits
    } else {
        ensure(sample.ends.tops == Tops::None, UNSOUND)?;
        parse::<Items<u64>>(json, 3)?.0
    };
    let all_steps = u128::from(sample.games()) * u128::from(sample.run.steps);
    let played = sample.figures.length.as_ref().map_or(all_steps, |of| of.sum.cast_unsigned());
    ensure(total(visits.iter().copied()) == played, UNSOUND)?;
    Ok(visits)
}
