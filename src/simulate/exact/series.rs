//! The outcome after every so many steps.
//!
//! Games go from one row to the next in a leg, which is made as any steps are. A small chain gets the
//! matrix of a whole leg instead. The legs end early if no game is left, or once they change nothing.

use std::num::NonZero;

use super::advance;
use super::chain::Chain;
use super::observed::Observed;
use super::result::NEGLIGIBLE;
use super::score::{self, Score};
use super::squaring::{self, Power};
use super::stepping::{LISTED_STEPS, Stepping, distance};
use super::unlimited::Unlimited;
use crate::memory::try_push;
use crate::simulate::progress::Reporter;
use crate::simulate::{Error, SeriesRow};

type Row = SeriesRow<f64>;

/// Whether games have come to rest is asked about once in so many steps, since it takes as long as a few.
const STEPS_PER_LOOK: u64 = 64;

/// The rows up to `steps`. They are counted as progress, and nothing after them is.
pub(super) fn rows<S: Observed>(
    chain: &mut Chain<'_, S>,
    steps: u64,
    every: NonZero<u64>,
    max_work: u64,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<Row>, Error> {
    let (every, count) = (every.get(), (steps / every) as usize);
    let mut series = Series { rows: Vec::new(), count, every, marks: Vec::new() };
    series.rows.try_reserve_exact(count)?;
    let mut games = Stepping::in_legs(steps - steps % every, max_work);
    series.fill(chain, &mut games, reporter)?;
    reporter.skip(steps - games.steps_done());
    reporter.stop_counting();
    Ok(series.rows)
}

struct Series {
    rows: Vec<Row>,
    count: usize,
    every: u64,
    /// By node, as far as games have come.
    marks: Vec<Mark>,
}

/// What a row needs to know of a state.
#[derive(Clone, Copy)]
struct Mark {
    /// The face on top, or 6 if there is no die.
    top: u8,
    has_ended: bool,
    squared_distance: f64,
}

impl Mark {
    fn of<S: Observed>(on: &S, end: S::End, has_ended: bool) -> Self {
        let squared_distance = on.squared_distance(end).unwrap_or(0.0);
        Self { top: S::top(end).map_or(6, |face| face as u8), has_ended, squared_distance }
    }
}

/// The games at a row, to compare with those two rows later, when a period of 2 has come round.
struct Snapshot {
    distribution: Vec<f64>,
    score: Score,
    work_done: u64,
}

impl Series {
    fn fill<S: Observed>(
        &mut self,
        chain: &mut Chain<'_, S>,
        games: &mut Stepping,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let mut unlimited = Unlimited::new(false);
        if self.step(self.count) >= LISTED_STEPS {
            unlimited.solve(chain, reporter)?;
        }
        let (mut leg, mut earlier) = (None::<Power>, None::<Snapshot>);
        let rows_per_look = 2 * (STEPS_PER_LOOK / 2).div_ceil(self.every) as usize;
        while self.rows.len() < self.count {
            let step = self.step(self.rows.len() + 1);
            if let Some(solved) = unlimited.take_if_same_as(step, chain) {
                let ends = solved.exact.ends.iter();
                let marks = ends.map(|&(end, chance)| (Mark::of(chain.on, end, true), chance));
                self.end_with(row(chain.on, step, marks, solved.exact.mean_score));
                break;
            }
            games.begin_leg(self.every);
            match &leg {
                Some(leg) => leg.apply(games, chain, reporter)?,
                None => advance::remaining_steps(chain, games, unlimited.horizon(), reporter)?,
            }
            games.drop_unfollowed(chain);
            let row = self.observe(chain, games, reporter)?;
            if games.unfinished == 0.0 {
                self.end_with(row);
                break;
            }
            self.rows.push(row);
            let looks = self.rows.len().is_multiple_of(rows_per_look);
            let looks_soon = (self.rows.len() + 2).is_multiple_of(rows_per_look);
            if chain.is_complete() && (looks || looks_soon) {
                let (score, work_done) = (games.score, games.work_done);
                let now = Snapshot { distribution: games.distribution()?, score, work_done };
                if let Some(earlier) = earlier.take() {
                    self.repeat_if_at_rest(&earlier, &now, chain);
                    self.refuse_if_out_of_reach(&earlier, &now, games, unlimited.horizon())?;
                }
                earlier = looks_soon.then_some(now);
            }
            let legs_left = (self.count - self.rows.len()) as u64;
            if leg.is_none() && squaring::pays_for_legs(chain, games, self.every, legs_left) {
                leg = Some(Power::of_steps(self.every, chain, games, reporter)?);
            }
        }
        Ok(())
    }

    /// The step of a row, of which the first is number 1.
    const fn step(&self, number: usize) -> u64 {
        number as u64 * self.every
    }

    fn observe<S: Observed>(
        &mut self,
        chain: &Chain<'_, S>,
        games: &mut Stepping,
        reporter: &mut Reporter<'_>,
    ) -> Result<Row, Error> {
        for node in self.marks.len()..games.reach() {
            let mark = Mark::of(chain.on, chain.end(node), chain.nodes[node].has_ended);
            try_push(&mut self.marks, mark)?;
        }
        games.spend(games.reach() as u64, 0, reporter)?;
        let marks = self.marks.iter().copied().zip(games.probabilities.iter().copied());
        Ok(row(chain.on, games.steps, marks, games.mean_score(chain)?))
    }

    /// Adds a row in which every game has finished, and all those after it.
    fn end_with(&mut self, row: Row) {
        for number in self.rows.len() + 1..=self.count {
            self.rows.push(Row { step: self.step(number), ..row });
        }
    }

    /// Adds all the other rows, if the last two legs changed so little that the rest only repeat them.
    ///
    /// A step never moves two distributions further apart. So no later pair of legs moves games further
    /// than the last did.
    fn repeat_if_at_rest<S: Observed>(
        &mut self,
        earlier: &Snapshot,
        now: &Snapshot,
        chain: &Chain<'_, S>,
    ) {
        let (known, moved) = (self.rows.len(), distance(&earlier.distribution, &now.distribution));
        let pairs_left = (self.count - known).div_ceil(2) as f64;
        if moved * pairs_left > 2.0 * NEGLIGIBLE {
            return;
        }
        let farthest = self.marks.iter().map(|mark| mark.squared_distance).fold(0.0, f64::max);
        let gain = now.score.mean() - earlier.score.mean();
        let turnover = now.score.turnover - earlier.score.turnover;
        let doubt = now.score.doubt - earlier.score.doubt;
        let repeated = |ahead: usize| {
            let (pairs, like) = ((ahead / 2 + 1) as f64, self.rows[known - 2 + ahead % 2]);
            let (step, drift) = (self.step(known + ahead + 1), moved * pairs);
            let mut score = now.score;
            score.add(like.mean_score - now.score.mean() + pairs * gain, pairs * turnover);
            score.doubt += pairs * (doubt + drift * self.every as f64 * chain.largest_score);
            let mean_score = score.trusted(score::roundings(step as f64, chain.len())).ok()?;
            let spread = like.mean_squared_distance.unwrap_or(0.0).max(1.0);
            let keeps_distance = drift * farthest <= 8.0 * NEGLIGIBLE * spread;
            keeps_distance.then_some(Row { step, mean_score, ..like })
        };
        // The last row is the likeliest to fail.
        let rest: Option<Vec<Row>> = (0..self.count - known).rev().map(repeated).collect();
        self.rows.extend(rest.into_iter().flatten().rev());
    }

    /// Refuses once it is plain that the other legs take too much work, and will not come to rest first.
    fn refuse_if_out_of_reach(
        &self,
        earlier: &Snapshot,
        now: &Snapshot,
        games: &Stepping,
        horizon: f64,
    ) -> Result<(), Error> {
        let legs_left =
            (horizon / self.every as f64).min(self.count as f64) - self.rows.len() as f64;
        let work_needed = legs_left / 2.0 * (now.work_done - earlier.work_done) as f64;
        let is_hopeless = work_needed > games.work_left() as f64;
        if is_hopeless && games.work_done > games.work_left() / 2 {
            return Err(Error::TooMuchWork);
        }
        Ok(())
    }
}

/// The row for games that are in some states with these chances.
fn row<S: Observed>(
    on: &S,
    step: u64,
    states: impl Iterator<Item = (Mark, f64)>,
    mean_score: f64,
) -> Row {
    let (mut tops, mut finished, mut squared_distance) = ([0.0; 7], 0.0, 0.0);
    for (mark, chance) in states {
        tops[usize::from(mark.top)] += chance;
        finished += chance * f64::from(mark.has_ended);
        squared_distance += chance * mark.squared_distance;
    }
    let total: f64 = tops.iter().sum();
    let has_distances = on.squared_distance(on.end(on.start())).is_some();
    Row {
        step,
        tops: std::array::from_fn(|face| tops[face] / total),
        finished: (finished / total).min(1.0),
        mean_score,
        mean_squared_distance: has_distances.then_some(squared_distance / total),
    }
}
