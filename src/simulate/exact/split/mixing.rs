//! How the die lies, by following only the games that still remember how it began.
//!
//! Where a cell has each of its twelve orientations with a chance of at least `m`, a share of `12 m`
//! is mixed: a move only permutes orientations, so that share stays even for ever, and the chain of
//! cells says all about it. It is set aside at each step. What is left shrinks with every loop that a
//! die can go round, and on an open board is gone after a few hundred steps.

use std::collections::BTreeMap;
use std::num::NonZero;

use super::cells::{ByTurn, Cells, FOLLOWED, turns};
use crate::board::parity::BY_RANK;
use crate::group::{Face, Rotation};
use crate::memory::{try_collect, try_push};
use crate::simulate::exact::advance::TRIAL_WORK;
use crate::simulate::exact::chain::Chain;
use crate::simulate::exact::linear::{add_multiple, dot};
use crate::simulate::exact::result::NEGLIGIBLE;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;
use crate::simulate::{Error, SeriesRow};

/// Moving a cell's twelve chances takes about as long as so many updates of a node.
const WORK_PER_CELL: u64 = 12;
/// A cell is no longer followed once it holds this share of the chance that may be neglected.
const FAINT: f64 = 1e-6;
/// On an open board of any size, a die has mixed after about so many moves of a cell.
const WORK_TO_MIX: u64 = 1 << 19;
/// From this number of cells to the power 1.5, an elimination takes longer than that mixing.
const SIZE_TO_MIX: u64 = 1 << 16;

/// How far to follow games.
pub(crate) struct Following<'a> {
    steps: u64,
    /// The chance of all the games that may be taken as mixed, though they are not.
    negligible: f64,
    /// The most moves of a cell: a part of what the next method would take.
    most: u64,
    /// The steps from one row of a series to the next.
    every: Option<NonZero<u64>>,
    /// By node, whether games stop there. If it is empty, they stop only where they cannot move.
    stops: &'a [bool],
}

impl<'a> Following<'a> {
    /// For an outcome whose score on the cells is `mean_score`. It has a `longest_mean` if it was solved
    /// without a limit on the steps, so that the next method is an elimination of the cells.
    pub(crate) fn for_outcome(
        chain: &Chain<'_, Cells<'_>>,
        steps: Option<u64>,
        longest_mean: Option<f64>,
        mean_score: f64,
        max_work: u64,
    ) -> Self {
        let steps = steps.unwrap_or(u64::MAX);
        let negligible = negligible(chain, longest_mean.unwrap_or(steps as f64), mean_score);
        let size = size(chain.len());
        let most = match longest_mean {
            Some(_) => 3 * size / 2 + if size > SIZE_TO_MIX { WORK_TO_MIX } else { 0 },
            None => 64 * size + TRIAL_WORK,
        };
        Self { steps, negligible, most: most.min(max_work / 64), every: None, stops: &[] }
    }

    /// For a series that has these `rows` on the cells.
    pub(crate) fn for_series(
        chain: &Chain<'_, Cells<'_>>,
        rows: &[SeriesRow<f64>],
        every: NonZero<u64>,
        max_work: u64,
    ) -> Self {
        let steps = rows.last().map_or(0, |row| row.step);
        let each = rows.iter().map(|row| negligible(chain, row.step as f64, row.mean_score));
        Self {
            negligible: each.fold(NEGLIGIBLE, f64::min),
            every: Some(every),
            ..Self::for_outcome(chain, Some(steps), None, f64::NAN, max_work)
        }
    }

    /// Until games come to a node that is one of the `stops`, and without regard to their scores.
    pub(crate) fn until(stops: &'a [bool], max_work: u64) -> Self {
        let most = (64 * size(stops.len()) + TRIAL_WORK).min(max_work / 64);
        Self { steps: u64::MAX, negligible: NEGLIGIBLE, most, every: None, stops }
    }
}

/// How the time of an elimination grows with the `cells`.
fn size(cells: usize) -> u64 {
    (cells as f64).powf(1.5) as u64
}

/// A game that is wrongly taken as mixed may score wrongly for the rest of its `steps`.
fn negligible(chain: &Chain<'_, Cells<'_>>, steps: f64, mean_score: f64) -> f64 {
    let leverage = 2.0 * chain.largest_score * steps / mean_score.abs().max(1.0);
    NEGLIGIBLE / if mean_score.is_nan() { 1.0 } else { leverage.max(1.0) }
}

/// What the games that never mixed change, from the answer for a die whose orientations are all alike.
pub(crate) struct Unmixed {
    /// The nodes where they end or stop, with the chance of each orientation.
    pub(super) ends: Vec<(usize, ByTurn)>,
    /// At the end, and at each row of a series until then.
    pub(crate) excess: Excess,
    pub(super) rows: Vec<Excess>,
    /// The chance of the games that were taken as mixed, though they were not.
    pub(super) neglected: f64,
}

/// What is to be added to the chance of each top, and to the score.
#[derive(Clone, Copy, Default)]
pub(crate) struct Excess {
    pub(super) tops: [f64; 6],
    pub(super) score: f64,
    /// The sum of the sizes of the terms of `score`.
    turnover: f64,
}

impl Excess {
    /// Whether the score stays accurate when that of the cells, `even`, is corrected.
    pub(crate) fn keeps_digits(&self, even: f64) -> bool {
        even.is_nan()
            || even.abs() + 1e-4 * self.turnover <= 2.0 * (even + self.score).abs().max(1.0)
    }

    /// With the tops of these unmixed `games`.
    pub(super) fn with_tops<'a>(
        self,
        games: impl Iterator<Item = (usize, &'a ByTurn)>,
        chain: &Chain<'_, Cells<'_>>,
    ) -> Self {
        let mut tops = [0.0; 6];
        for (node, chances) in games {
            let (base, mean) = (chain.at(node).orientation, chances.iter().sum::<f64>() / 12.0);
            let top = |h: Rotation| h.then(base).face_at(Face::Top) as usize;
            BY_RANK[0]
                .into_iter()
                .zip(chances)
                .for_each(|(h, chance)| tops[top(h)] += chance - mean);
        }
        Self { tops, ..self }
    }
}

/// Follows games until they have mixed.
///
/// It gives `None` if that takes too long, or if no game ever mixes. Some orientations are then
/// impossible, which this method could show only to within its accuracy.
pub(crate) fn follow(
    chain: &mut Chain<'_, Cells<'_>>,
    &Following { steps, negligible, most, every, stops }: &Following<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Unmixed>, Error> {
    let (mut found, mut rows) = (Excess::default(), Vec::new());
    let mean = chain.on.score_unit();
    // By the parity of the cell that is landed on, by `g` and by `h`: the points above their mean.
    let excess = BY_RANK.map(|class| chain.on.points(class[0])).map(|points| {
        FOLLOWED.map(|turned| turned.map(|turned| points[usize::from(turned)] - mean))
    });
    let largest_excess =
        excess.as_flattened().as_flattened().iter().fold(0.0, |a, b| b.abs().max(a));
    let mut live = vec![(0, std::array::from_fn(|h| f64::from(h == 0)))];
    // The games after the next step, and for each node one more than its place among them.
    let (mut after, mut places) = (Vec::<(usize, ByTurn)>::new(), Vec::<u32>::new());
    let mut stopped = BTreeMap::<usize, ByTurn>::new();
    let (mut work, mut neglected, mut has_mixed) = (0, 0.0, false);
    for step in 1..=steps {
        let reach = chain.reach(step, reporter)?;
        places.try_reserve(reach - places.len())?;
        places.resize(reach, 0);
        for &(node, ref chances) in &live {
            let is_stuck = chain.moves_among(node, 4).all(|(next, _)| next == node);
            if is_stuck || stops.get(node) == Some(&true) {
                add_multiple(stopped.entry(node).or_default(), 1.0, chances);
                continue;
            }
            let excess = &excess[usize::from(chain.at(node).orientation.is_even())];
            let at_stake = largest_excess * chances.iter().sum::<f64>();
            for turn in turns(chain, node) {
                if places[turn.next] == 0 {
                    try_push(&mut after, (turn.next, [0.0; 12]))?;
                    places[turn.next] = after.len() as u32;
                }
                let sums = &mut after[places[turn.next] as usize - 1].1;
                for (&turned, chance) in FOLLOWED[turn.g].iter().zip(chances) {
                    sums[usize::from(turned)] += turn.chance * chance;
                }
                if chain.largest_score > 0.0 {
                    let weight = turn.chance * turn.weight;
                    found.score += weight * dot(chances, &excess[turn.g]);
                    found.turnover += weight * at_stake;
                }
            }
        }
        work += live.len() as u64;
        reporter.add_work(0, WORK_PER_CELL * live.len() as u64)?;
        after.retain_mut(|(node, chances)| {
            places[*node] = 0;
            let mixed = chances.iter().fold(1.0, |least, &c| if c < least { c } else { least });
            has_mixed |= mixed > 0.0;
            chances.iter_mut().for_each(|chance| *chance -= mixed);
            let rest: f64 = chances.iter().sum();
            let is_followed = rest > FAINT * negligible;
            neglected += if is_followed { 0.0 } else { rest };
            is_followed
        });
        std::mem::swap(&mut live, &mut after);
        after.clear();
        if neglected > negligible || work > if has_mixed { most } else { most / 16 } {
            return Ok(None);
        }
        if every.is_some_and(|every| step % every == 0) {
            let live = live.iter().map(|(node, chances)| (*node, chances));
            let games = stopped.iter().map(|(&node, chances)| (node, chances)).chain(live);
            try_push(&mut rows, found.with_tops(games, chain))?;
        }
        if live.is_empty() {
            break;
        }
    }
    let ends = try_collect(stopped.into_iter().chain(live))?;
    let excess = found.with_tops(ends.iter().map(|(node, chances)| (*node, chances)), chain);
    Ok(has_mixed.then_some(Unmixed { ends, excess, rows, neglected }))
}
