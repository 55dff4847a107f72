//! Any number of steps through a large chain, at the cost of one elimination and 48 solutions.
//!
//! Let `A` be the matrix of two steps, `M` the pairs of steps to make, and `R = (I + c (I - A))^-1` for
//! `c = M / 28`. Where `A` has the eigenvalue `x`, `R` has `z = 1 / (1 + c (1 - x))`, and `x^M` is near
//! `exp(28 - 28 / z)`, whatever `M` is. That function is smooth, so 40 Chebyshev polynomials in `R` give
//! `A^M` to 1e-14. The same polynomials give the sums over all the steps.
//!
//! This holds if the eigenvalues of `A` lie between 0 and 1, as they do where each move can be taken
//! back. Two steps are taken so that a period of 2 is no exception.

use std::f64::consts::PI;

use super::chain::Chain;
use super::linear::{
    Cost, Factors, Matrix, PRODUCTS_PER_WORK, Plan, Side, SparseMatrix, add_multiple, dot,
};
use super::moments::Moments;
use super::result::NEGLIGIBLE;
use super::score::Score;
use super::stepping::{Stepping, spread};
use crate::memory::try_filled;
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// The most rates of two steps. The factors of so many would hardly fit in memory.
const MAX_RATES: usize = 1 << 23;
/// Besides its elimination and solutions, a leap takes as long as so many updates of each node.
const WORK_PER_NODE: u64 = 512;
const TERMS: usize = 48;
/// The terms from this one on only show that the expansion has converged.
const NEEDED_TERMS: usize = 42;
/// The `28` above, with which the expansion converges soonest.
const SPAN: f64 = 28.0;
/// The most that the terms may be off by, in all.
const ERROR: f64 = 1e-13;

/// For some pairs of steps, where `w` of them are left after pair `j`: `A^M`, and the sums over `j` of
/// `A^j`, `w A^j` and `w² A^j`.
type Powers<T> = [T; 4];
type Expansion = (Powers<Vec<f64>>, Vec<f64>);

pub(super) enum Leap {
    Landed(Box<Landing>),
    /// The accuracy cannot be shown from here, but it may be after more single steps.
    Unsure,
    TooLarge,
}

/// What the steps of a leap come to.
pub(super) struct Landing {
    pub(super) probabilities: Vec<f64>,
    /// The lengths of all games that have finished, before the leap too.
    finished: Moments,
    score: Score,
    /// By node, the mean number of these steps that began there.
    departures: Vec<f64>,
}

impl Landing {
    /// Takes `games` to the end of their steps.
    pub(super) fn apply<S: Stepper>(
        self,
        games: &mut Stepping,
        chain: &Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        games.finished = self.finished;
        games.add_score(self.score.mean(), self.score.turnover);
        games.score.doubt += self.score.doubt;
        games.add_departures(1.0, &self.departures)?;
        games.replace_probabilities(self.probabilities, chain);
        games.spend(0, games.steps_left, reporter)
    }
}

/// Finds every node, and gives `true`, unless they are too many for a leap.
pub(super) fn complete<S: Stepper>(
    chain: &mut Chain<'_, S>,
    reporter: &mut Reporter<'_>,
) -> Result<bool, Error> {
    chain.grow_to(MAX_RATES / chain.chances.width.pow(2), reporter)
}

/// Computes the steps that `games` have left, which are even in number, if an elimination within `most`
/// can. The chain is [`complete`]. Only the work of `games` changes.
pub(super) fn attempt<S: Stepper>(
    games: &mut Stepping,
    chain: &Chain<'_, S>,
    most: Cost,
    reporter: &mut Reporter<'_>,
) -> Result<Leap, Error> {
    debug_assert!(games.steps_left.is_multiple_of(2) && chain.is_complete());
    let pairs = games.steps_left / 2;
    let scale = pairs as f64 / SPAN;
    let matrix = two_steps(chain, scale.recip(), reporter)?;
    let Some(plan) = Plan::within(&matrix, most, reporter)? else { return Ok(Leap::TooLarge) };
    let per_solution = plan.cost.entries as u64 / 4;
    let to_factor = (plan.cost.products / PRODUCTS_PER_WORK as f64) as u64;
    games.charge(to_factor + TERMS as u64 * per_solution + WORK_PER_NODE * chain.len() as u64);
    let mut factors = Factors::new(&matrix, plan, reporter)?;
    let mut smooth = |vector: &mut [f64]| {
        vector.iter_mut().for_each(|entry| *entry /= scale);
        factors.solve(Side::Columns, vector);
        reporter.add_work(0, per_solution)
    };
    // Every term has a factor `R`, so that rounding errors are those of a vector that is spread out.
    let mut first = try_filled(0.0, chain.len())?;
    for ((first, node), chance) in first.iter_mut().zip(&chain.nodes).zip(&games.probabilities) {
        *first = chance * f64::from(!node.has_ended);
    }
    smooth(&mut first)?;
    let Some((products, noise)) = expansion(&first, pairs, scale, smooth)? else {
        return Ok(Leap::Unsure);
    };
    let landing = land(games, chain, products, &noise)?;
    let is_accurate = is_accurate(&landing, games, chain, &noise);
    Ok(if is_accurate { Leap::Landed(Box::new(landing)) } else { Leap::Unsure })
}

/// What the `products` with the games that are still on say. Each entry of the first is right to its
/// `noise`, and each of the others to that for every term of its sum.
fn land<S: Stepper>(
    games: &Stepping,
    chain: &Chain<'_, S>,
    [mut probabilities, mut sums @ ..]: Powers<Vec<f64>>,
    noise: &[f64],
) -> Result<Landing, Error> {
    let steps = games.steps_left as f64;
    for (node, &noise) in noise.iter().enumerate() {
        if probabilities[node] <= noise {
            probabilities[node] = 0.0;
        }
        if sums[0][node] <= noise * steps / 2.0 {
            sums.iter_mut().for_each(|sum| sum[node] = 0.0);
        }
    }
    let goals = || (0..chain.len()).filter(|&node| chain.nodes[node].has_ended);
    for node in goals() {
        probabilities[node] = games.probabilities.get(node).copied().unwrap_or(0.0);
    }

    // For each of the sums, the chance to finish on the first step of a pair, and on the second.
    let mut ending = [[0.0; 2]; 3];
    let (mut score, mut departures) = (Score::default(), try_filled(0.0, chain.len())?);
    for (power, mut visits) in sums.into_iter().enumerate() {
        for ending in &mut ending[power] {
            let mut moved = try_filled(0.0, chain.len())?;
            let gain = spread(chain, chain.chances.width, &visits, &mut moved);
            *ending = goals().map(|node| moved[node]).sum();
            if power == 0 {
                goals().for_each(|node| probabilities[node] += moved[node]);
                score.add(gain, dot(&visits, &chain.turnovers));
                add_multiple(&mut departures, 1.0, &visits);
            }
            visits = moved;
        }
    }
    score.doubt = ERROR * score.turnover + steps * dot(noise, &chain.turnovers);

    let [weight, left, squares] = ending.map(|[first, second]| first + second);
    let unused = 2.0 * left + ending[0][0];
    let unused_squares = 4.0 * (squares + ending[1][0]) + ending[0][0];
    let mut finished = games.finished;
    if weight > 0.0 {
        let mean = unused / weight;
        let variance = (unused_squares / weight - mean * mean).max(0.0);
        finished.add(Moments { weight, mean: games.steps as f64 - mean, variance });
    }
    Ok(Landing { probabilities, finished, score, departures })
}

/// Whether the errors of the expansion leave every mean as accurate as is promised.
fn is_accurate<S: Stepper>(
    landing: &Landing,
    games: &Stepping,
    chain: &Chain<'_, S>,
    noise: &[f64],
) -> bool {
    let steps = games.steps_left as f64;
    let mut length = landing.finished;
    length.add(Moments::point(games.steps as f64, chain.unfinished(&landing.probabilities)));
    let error = ERROR * (landing.finished.weight - games.finished.weight) * steps;
    let score = games.score.mean() + landing.score.mean();
    let keeps_visits = |(noise, visits): (&f64, &f64)| noise * steps <= 1e-9 * visits.max(1.0);
    error <= 1e-9 * length.mean
        && error * steps <= 1e-6 * length.sd().max(1.0).powi(2)
        && landing.score.doubt <= 5.0 * NEGLIGIBLE * score.abs().max(1.0)
        && (!games.counts_visits() || noise.iter().zip(&landing.departures).all(keeps_visits))
}

/// `leak * I + I - A`. A game that has ended has no rates, and none leads to it.
fn two_steps<S: Stepper>(
    chain: &Chain<'_, S>,
    leak: f64,
    reporter: &mut Reporter<'_>,
) -> Result<Matrix, Error> {
    let entries = chain.len() * chain.chances.width.pow(2);
    let mut rows = SparseMatrix::with_capacity(chain.len(), entries)?;
    let mut leaks = try_filled(leak, chain.len())?;
    for (node, leak) in leaks.iter_mut().enumerate() {
        for (between, first) in chain.moves(node) {
            for (next, second) in chain.moves(between) {
                if chain.nodes[next].has_ended {
                    *leak += first * second;
                } else if next != node && first * second > 0.0 {
                    rows.push(next, first * second);
                }
            }
        }
        rows.end_row();
        reporter.add_work(0, chain.chances.width.pow(2) as u64)?;
    }
    Matrix::new(rows, leaks)
}

/// The products of the [`Powers`] with a vector `p`, where `first` is `R p`, and `smooth` multiplies by
/// `R`; and for each node what the first product may be off by.
///
/// Under a drift the polynomials can grow faster than their coefficients fall, and there is `None`.
fn expansion(
    first: &[f64],
    pairs: u64,
    scale: f64,
    mut smooth: impl FnMut(&mut [f64]) -> Result<(), Error>,
) -> Result<Option<Expansion>, Error> {
    let least = (1.0 + scale).recip();
    let angles: [f64; TERMS] = std::array::from_fn(|i| PI * (i as f64 + 0.5) / TERMS as f64);
    let samples = angles.map(|angle| {
        let gap = (1.0 - least) * libm::sin(angle / 2.0).powi(2);
        powers(gap / (1.0 - gap) / scale, pairs).map(|value| value / (1.0 - gap))
    });
    let zeros = || try_filled(0.0, first.len());
    let mut sums = [zeros()?, zeros()?, zeros()?, zeros()?];
    let (mut previous, mut term, mut image) = (zeros()?, zeros()?, zeros()?);
    let mut noise = zeros()?;
    term.copy_from_slice(first);
    for degree in 0..TERMS {
        let weight = if degree == 0 { 1.0 } else { 2.0 };
        let cosines = angles.map(|angle| weight * libm::cos(degree as f64 * angle) / TERMS as f64);
        let coefficients = [0, 1, 2, 3].map(|i| dot(&cosines, &samples.map(|sample| sample[i])));
        let doubt = if degree < NEEDED_TERMS { f64::EPSILON } else { coefficients[0].abs() };
        let size: f64 = term.iter().map(|entry| entry.abs()).sum();
        if size.is_nan() || doubt * size > ERROR {
            return Ok(None);
        }
        noise.iter_mut().zip(&term).for_each(|(noise, entry)| *noise += 4.0 * doubt * entry.abs());
        sums.iter_mut().zip(coefficients).for_each(|(sum, c)| add_multiple(sum, c, &term));
        image.copy_from_slice(&term);
        smooth(&mut image)?;
        for ((previous, term), image) in previous.iter_mut().zip(&term).zip(&image) {
            *previous = weight * (2.0 * image - (1.0 + least) * term) / (1.0 - least) - *previous;
        }
        std::mem::swap(&mut previous, &mut term);
    }
    Ok(Some((sums, noise)))
}

/// The [`Powers`] of the eigenvalue `1 - gap`. They are built by doubling, in which nothing cancels.
fn powers(gap: f64, pairs: u64) -> Powers<f64> {
    let power = |count: f64| libm::exp(count * libm::log1p(-gap));
    let joined = |[a0, a1, a2]: [f64; 3], a: f64, [b0, b1, b2]: [f64; 3], b: f64| {
        let x = power(a);
        [a0 + x * b0, a1 + b * a0 + x * b1, a2 + 2.0 * b * a1 + b * b * a0 + x * b2]
    };
    let (mut sums, mut count) = ([0.0; 3], 0.0);
    for bit in (0..=pairs.ilog2()).rev() {
        (sums, count) = (joined(sums, count, sums, count), 2.0 * count);
        if pairs >> bit & 1 == 1 {
            (sums, count) = (joined(sums, count, [1.0, 0.0, 0.0], 1.0), count + 1.0);
        }
    }
    [power(count), sums[0], sums[1], sums[2]]
}
