//! Games that go on until they finish, as two linear systems.
//!
//! Let `Q` be the moves among the nodes from which a game can still finish. The expected visits `x`
//! solve `(I - Q)ᵀ x = start`, and give the mean length `Σx`, the mean score and the chance of each
//! end. The expected further steps `t` solve `(I - Q) t = 1`, and the mean square of the length is
//! `2 x·t - Σx`.
//!
//! No entry of the inverse of `I - Q` is negative, so a residual bounds the error. If that of `t` is
//! at most `r` everywhere, each `t` is right to `r` of its size. If that of `x` adds up to `r`, each
//! chance is right to `r`, and `Σx` to `r * max(t)`.

use super::chain::Chain;
use super::linear::{Matrix, Side, Solver, SparseMatrix, System, sum};
use super::observed::Observed;
use super::result::Exact;
use super::score::{self, FEW_ROUNDINGS, Score};
use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// What probabilities and means are solved to. They are promised to 1e-9.
pub(super) const TOLERANCE: f64 = 1e-10;
/// What the further steps are first solved to. The deviation is promised to 1e-6.
const SPREAD_TOLERANCE: f64 = 1e-8;
/// A solution that is refined as far as is any use, and the relative error that it may still have.
const FINEST: f64 = 1e-15;
const ROUNDING: f64 = 1e-13;
/// A rarer move may have lost digits on its way to being a probability.
pub(super) const RAREST_MOVE: f64 = 1e-300;

pub(super) struct Solved<End> {
    pub(super) exact: Exact<(End, f64)>,
    /// The most further steps that are expected from any node. It may be infinite.
    pub(super) longest_mean: f64,
}

pub(super) fn solve<S: Observed>(
    chain: &mut Chain<'_, S>,
    counts_visits: bool,
    reporter: &mut Reporter<'_>,
) -> Result<Solved<S::End>, Error> {
    let mut solved = Solved { exact: Exact::endless(), longest_mean: f64::INFINITY };
    if !chain.on.may_end() {
        return Ok(solved);
    }
    chain.complete(reporter)?;
    let mut unknowns = try_collect((0..chain.len()).filter(|&node| !chain.nodes[node].has_ended))?;
    let mut rates = matrix(chain, &unknowns, reporter)?;
    let can_finish = rates.can_leave(reporter)?;
    if !can_finish[0] {
        return Ok(solved);
    }
    if chain.chances.rarest() < RAREST_MOVE {
        return Err(Error::Inaccurate);
    }
    // A game leaves the unknowns to a node where it has finished, or is lost.
    let lost = chain.len();
    let mut ways_out =
        try_collect((0..lost).map(|node| chain.nodes[node].has_ended.then_some(node as u32)))?;
    let always_finishes = !can_finish.contains(&false);
    if !always_finishes {
        drop(rates);
        for (&node, _) in unknowns.iter().zip(can_finish).filter(|&(_, can_finish)| !can_finish) {
            ways_out[node] = Some(lost as u32);
        }
        unknowns.retain(|&node| ways_out[node].is_none());
        rates = matrix(chain, &unknowns, reporter)?;
    }
    let exits = Exits::new(chain, &unknowns, |node| ways_out[node].map(|way| way as usize))?;
    drop(ways_out);
    let mut solver = solver(chain, &unknowns, rates, reporter)?;
    let mut visits = solver.system(Side::Columns, |unknown| f64::from(unknown == 0))?;
    if always_finishes {
        solved = means(chain, &unknowns, &mut solver, &mut visits, reporter)?;
    }
    if always_finishes && counts_visits {
        solver.refine(&mut visits, 5.0 * TOLERANCE / solved.longest_mean, reporter)?;
        let departures = unknowns.iter().copied().zip(visits.solution.iter().copied());
        solved.exact.visits = Some(chain.visits(departures)?);
    }
    solver.refine(&mut visits, TOLERANCE, reporter)?;
    let chances = exits.chances(lost + 1, &mut solver, &mut visits, reporter)?;
    let finished =
        if always_finishes { 1.0 } else { sum(chances[..lost].iter().copied()).min(1.0) };
    let (ends, unfinished) = (chain.ends(&chances[..lost])?, chances[lost]);
    Ok(Solved { exact: Exact { ends, finished, unfinished, ..solved.exact }, ..solved })
}

/// The lengths and the score, where every game finishes. It refines the `visits` as far as they need.
fn means<S: Stepper>(
    chain: &Chain<'_, S>,
    unknowns: &[usize],
    solver: &mut Solver,
    visits: &mut System,
    reporter: &mut Reporter<'_>,
) -> Result<Solved<S::End>, Error> {
    let mut further = solver.system(Side::Rows, |_| 1.0)?;
    solver.refine(&mut further, SPREAD_TOLERANCE, reporter)?;
    let longest_mean = further.solution.iter().copied().fold(1.0, f64::max);
    // An error in the visits weighs most where games last longest.
    let leverage = longest_mean / further.solution[0];
    solver.refine(visits, TOLERANCE.min(SPREAD_TOLERANCE / leverage) / leverage, reporter)?;

    let score_of = |visits: &[f64]| {
        let mut score = Score::default();
        for (&node, visits) in unknowns.iter().zip(visits) {
            score.add(visits * chain.nodes[node].mean_score, visits.abs() * chain.turnovers[node]);
        }
        score
    };
    // The first estimate of a score that cancels may be all error, and so ask for too little.
    for _ in 0..2 {
        let size = score_of(&visits.solution).mean().abs().max(1.0);
        let tolerance = 5.0 * TOLERANCE * size / (longest_mean * chain.largest_score);
        solver.refine(visits, tolerance, reporter)?;
    }
    let mean_length = sum(visits.solution.iter().copied());
    let mean_score = score_of(&visits.solution).trusted(roundings(chain, mean_length))?;

    let mut sd = sd_by_moments(&visits.solution, &further.solution, SPREAD_TOLERANCE);
    if sd.is_none() {
        solver.refine(&mut further, FINEST, reporter)?;
        solver.refine(visits, FINEST / (leverage * leverage), reporter)?;
        sd = sd_by_moments(&visits.solution, &further.solution, ROUNDING)
            .or_else(|| sd_by_martingale(solver.matrix(), &visits.solution, &further.solution));
    }
    let length_sd = sd.ok_or(Error::Inaccurate)?;
    // Visits too rare for a float would still count in the variance, if games lasted long enough there.
    let is_lost = |(&visits, &further): (&f64, &f64)| {
        visits < RAREST_MOVE && further * RAREST_MOVE.sqrt() > 1e-6 * length_sd.max(1.0)
    };
    if visits.solution.iter().zip(&further.solution).any(is_lost) {
        return Err(Error::Inaccurate);
    }
    Ok(Solved {
        exact: Exact { mean_length, length_sd, mean_score, ..Exact::endless() },
        longest_mean,
    })
}

/// How many rounding errors the solution for games of so many `steps` may have. Equal chances are
/// rounded alike, which changes no proportion.
pub(super) fn roundings<S: Stepper>(chain: &Chain<'_, S>, steps: f64) -> f64 {
    if chain.chances.are_fair() { FEW_ROUNDINGS } else { score::roundings(steps, chain.len()) }
}

/// The moves that leave the unknowns of a system, which every game does in the end.
pub(super) struct Exits {
    /// The unknown that each begins on, the way out that it takes, and its chance.
    moves: Vec<(u32, u32, f64)>,
}

impl Exits {
    /// `way_out` numbers the ways out by the nodes that they lead to, and is `None` for an unknown.
    pub(super) fn new<S: Stepper>(
        chain: &Chain<'_, S>,
        unknowns: &[usize],
        way_out: impl Fn(usize) -> Option<usize>,
    ) -> Result<Self, Error> {
        let way_out = &way_out;
        let moves = unknowns.iter().zip(0..).flat_map(|(&node, row)| {
            let exit = move |(next, chance)| Some((row, way_out(next)? as u32, chance));
            chain.moves(node).filter_map(exit)
        });
        Ok(Self { moves: try_collect(moves)? })
    }

    /// The chance of each of so many `ways` out. It refines the `visits` until the small ones are right too.
    pub(super) fn chances(
        &self,
        ways: usize,
        solver: &mut Solver,
        visits: &mut System,
        reporter: &mut Reporter<'_>,
    ) -> Result<Vec<f64>, Error> {
        let mut chances = try_filled(0.0, ways)?;
        let mut least_chance = |visits: &[f64]| {
            chances.fill(0.0);
            for &(row, way, chance) in &self.moves {
                chances[way as usize] += visits[row as usize] * chance;
            }
            self.moves.iter().map(|&(_, way, _)| chances[way as usize]).fold(1.0, f64::min)
        };
        let noise = solver.sharpen(visits, 1.0, &mut least_chance, reporter)?;
        least_chance(&visits.solution);
        let total = sum(chances.iter().copied());
        if total.is_nan() || (total - 1.0).abs() > 10.0 * TOLERANCE {
            return Err(Error::Inaccurate);
        }
        for chance in &mut chances {
            *chance = if *chance > noise { *chance / total } else { 0.0 };
        }
        Ok(chances)
    }
}

/// A solver for the [`matrix`] of these `unknowns`.
pub(super) fn solver<S: Stepper>(
    chain: &Chain<'_, S>,
    unknowns: &[usize],
    matrix: Matrix,
    reporter: &mut Reporter<'_>,
) -> Result<Solver, Error> {
    let cells = try_collect(unknowns.iter().map_while(|&node| chain.cell(node)))?;
    let is_on_a_board = !cells.is_empty() || chain.on.is_reversible();
    Solver::new(matrix, cells, is_on_a_board, reporter)
}

/// `I - Q`. A move to any other node leaks out of it. Such a move, and one that stays, is an entry
/// of 0, so that all rows are equally long.
pub(super) fn matrix<S: Stepper>(
    chain: &Chain<'_, S>,
    unknowns: &[usize],
    reporter: &mut Reporter<'_>,
) -> Result<Matrix, Error> {
    const OUTSIDE: u32 = u32::MAX;
    let mut numbers = try_filled(OUTSIDE, chain.len())?;
    unknowns.iter().zip(0_u32..).for_each(|(&node, number)| numbers[node] = number);
    let mut rows =
        SparseMatrix::with_capacity(unknowns.len(), chain.chances.width * unknowns.len())?;
    let mut leaks = try_filled(0.0, unknowns.len())?;
    for (row, (&node, leak)) in unknowns.iter().zip(&mut leaks).enumerate() {
        for (next, probability) in chain.moves(node) {
            // Choices of values, not branches, so that many of these loads are under way at once.
            let number = numbers[next];
            let is_entry = number != OUTSIDE && next != node;
            let (column, rate) = if is_entry { (number as usize, probability) } else { (row, 0.0) };
            rows.push(column, rate);
            *leak += probability * f64::from(number == OUTSIDE);
        }
        rows.end_row();
        reporter.add_work(0, 4 * chain.chances.width as u64)?;
    }
    Matrix::new(rows, leaks)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    sum(one.iter().zip(other).map(|(a, b)| a * b))
}

/// The deviation from the mean square, unless subtracting the square of the mean would magnify the
/// relative `error` of the solutions too much. All is in units of the mean, which may be 1e200.
fn sd_by_moments(visits: &[f64], further: &[f64], error: f64) -> Option<f64> {
    let mean = sum(visits.iter().copied());
    let square = 2.0 * sum(visits.iter().zip(further).map(|(x, t)| (x / mean) * (t / mean)));
    let variance = square - 1.0 / mean - 1.0;
    (variance.is_finite() && 2.0 * error * square <= 1e-6 * variance)
        .then(|| mean * variance.sqrt())
}

/// The deviation of a length that hardly varies. The expected length is a martingale, so the
/// variance is the sum of the squares of its increments, in which nothing cancels.
fn sd_by_martingale(matrix: &Matrix, visits: &[f64], further: &[f64]) -> Option<f64> {
    let variance = sum(visits.iter().enumerate().map(|(from, visits)| {
        let squared_increment = |after: f64| (after - further[from] + 1.0).powi(2);
        let moved: f64 =
            matrix.rows.row(from).map(|(to, p)| p * squared_increment(further[to])).sum();
        let stays = (1.0 - matrix.diagonal[from]).max(0.0);
        visits * (moved + stays + matrix.leaks[from] * squared_increment(0.0))
    }));
    let sd = variance.max(0.0).sqrt();
    // Each increment is off by the rounding of two solutions.
    let noise = dot(visits, further).sqrt() * further[0].sqrt() * f64::EPSILON;
    (noise <= 1e-6 * sd.max(1.0)).then_some(sd)
}
