//! Any number of steps through a small chain, by doubling.
//!
//! If `P` is the matrix of some steps and `g` what they add up from each node, then twice as many
//! have `P * P` and `g + P * g`.
//!
//! The product is written out because it skips zeros, of which a chain that only moves on has
//! many, and because it fuses no multiplication with an addition, so that every processor rounds
//! alike.

use super::chain::Chain;
use super::linear::{add_multiple, dot};
use super::moments::Moments;
use super::stepping::{Stepping, TINY};
use crate::memory::try_filled;
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;
use crate::vectorized::vectorized;

/// The most nodes: two matrices of 32 MiB. Any question about the endless floor has fewer.
const MAX_NODES: usize = 2048;
/// So many multiplications in a row take about as long as one update of a node.
const PRODUCTS_PER_UPDATE: usize = 8;

pub(super) const fn fits(nodes: usize) -> bool {
    nodes <= MAX_NODES
}

/// Whether to give up single steps, which may soon have left no game that matters.
pub(super) fn pays<S: Stepper>(chain: &Chain<'_, S>, games: &Stepping) -> bool {
    let steps_per_squaring = (chain.len() as u64).pow(2) / 64;
    chain.is_complete()
        && fits(chain.len())
        && !games.counts_lengths()
        && games.steps_done() >= steps_per_squaring
        && games.steps_left > 16 * steps_per_squaring
}

/// Whether so many more `legs` of so many `steps` each are quicker by the matrix of a whole leg. Games may
/// end soon, so it is made only once the legs so far have taken a part of that time.
pub(super) fn pays_for_legs<S: Stepper>(
    chain: &Chain<'_, S>,
    games: &Stepping,
    steps: u64,
    legs: u64,
) -> bool {
    let by_matrix = (chain.len() as f64).powi(2) / PRODUCTS_PER_UPDATE as f64;
    let to_make = by_matrix * chain.len() as f64 * f64::from(steps.ilog2() + 1);
    let so_far = games.work_done as f64 * steps as f64 / games.steps as f64;
    chain.is_complete()
        && fits(chain.len())
        && games.work_done as f64 > to_make / 8.0
        && (so_far - by_matrix) * legs as f64 > to_make
}

/// What some number of steps does, from each node.
pub(super) struct Power {
    steps: u64,
    /// By rows, each the probabilities from one node.
    matrix: Vec<f64>,
    /// The lengths of the games that finish within these steps, and had not before.
    lengths: Vec<Moments>,
    scores: Vec<f64>,
    /// The sum of the sizes of the terms of each score.
    turnovers: Vec<f64>,
}

impl Power {
    fn of_one_step<S: Stepper>(chain: &Chain<'_, S>) -> Result<Self, Error> {
        let len = chain.len();
        let mut matrix = try_filled(0.0, len * len)?;
        let mut lengths = vec![Moments::default(); len];
        for (node, (row, length)) in matrix.chunks_exact_mut(len).zip(&mut lengths).enumerate() {
            for (next, probability) in chain.moves(node) {
                row[next] += probability;
                if chain.nodes[next].has_ended && !chain.nodes[node].has_ended {
                    length.add(Moments::point(1.0, probability));
                }
            }
        }
        let scores = chain.nodes.iter().map(|node| node.mean_score).collect();
        Ok(Self { steps: 1, matrix, lengths, scores, turnovers: chain.turnovers.clone() })
    }

    /// The power for at least one step, whose work `games` pay for.
    pub(super) fn of_steps<S: Stepper>(
        steps: u64,
        chain: &Chain<'_, S>,
        games: &mut Stepping,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let (one, mut power) = (Self::of_one_step(chain)?, Self::of_one_step(chain)?);
        for bit in (0..steps.ilog2()).rev() {
            power = power.then(&power, games, reporter)?;
            if steps >> bit & 1 == 1 {
                power = one.then(&power, games, reporter)?;
            }
        }
        Ok(power)
    }

    /// These steps and then the `later` ones, whose work `games` pay for.
    fn then(
        &self,
        later: &Self,
        games: &mut Stepping,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let len = self.scores.len();
        let rows = || self.matrix.chunks_exact(len);
        let mut matrix = try_filled(0.0, len * len)?;
        for (row, product) in rows().zip(matrix.chunks_exact_mut(len)) {
            games.spend(multiply(row, &later.matrix, product), 0, reporter)?;
        }
        let lengths =
            rows().zip(&self.lengths).map(|(row, &own)| later.lengths_after(own, row, self.steps));
        let both = |own: &[f64], more: &[f64]| {
            rows().zip(own).map(|(row, own)| own + dot(row, more)).collect()
        };
        Ok(Self {
            steps: self.steps + later.steps,
            matrix,
            lengths: lengths.collect(),
            scores: both(&self.scores, &later.scores),
            turnovers: both(&self.turnovers, &later.turnovers),
        })
    }

    /// `earlier`, and the lengths of the games that finish in these steps, if they begin them with
    /// these `probabilities` after so many others.
    fn lengths_after(&self, mut earlier: Moments, probabilities: &[f64], steps: u64) -> Moments {
        for (&probability, length) in probabilities.iter().zip(&self.lengths) {
            earlier.add(length.shifted(steps as f64, probability));
        }
        earlier
    }

    /// Lets `games` make these steps. It does not count their visits.
    pub(super) fn apply<S: Stepper>(
        &self,
        games: &mut Stepping,
        chain: &Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let mut after = vec![0.0; chain.len()];
        let work = multiply(&games.probabilities, &self.matrix, &mut after);
        let before = &games.probabilities;
        games.finished = self.lengths_after(games.finished, before, games.steps_done());
        games.add_score(dot(before, &self.scores), dot(before, &self.turnovers));
        games.replace_probabilities(after, chain);
        games.spend(work, self.steps, reporter)
    }

    /// Where games are on average, over these steps and so many `more`. They begin the former with the
    /// `first` probabilities on average, and would begin the latter with the `second` if those came first.
    fn mean_of(&self, first: &[f64], more: u64, second: &[f64]) -> Vec<f64> {
        let (mut moved, mut mean) = (vec![0.0; first.len()], vec![0.0; first.len()]);
        multiply(second, &self.matrix, &mut moved);
        let all = self.steps as f64 + more as f64;
        add_multiple(&mut mean, self.steps as f64 / all, first);
        add_multiple(&mut mean, more as f64 / all, &moved);
        mean
    }
}

/// Makes all the steps that `games` have left, unless all have finished before.
pub(super) fn advance<S: Stepper>(
    games: &mut Stepping,
    chain: &Chain<'_, S>,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    let (mut power, first_step) = (Power::of_one_step(chain)?, games.steps_done());
    games.probabilities.resize(chain.len(), 0.0);
    // From the first step on, the mean probabilities over the steps of `power`, and over all that are made.
    let (mut over_power, mut over_all) = (games.probabilities.clone(), games.probabilities.clone());
    loop {
        if games.steps_left & power.steps != 0 {
            over_all = power.mean_of(&over_power, games.steps_done() - first_step, &over_all);
            power.apply(games, chain, reporter)?;
        }
        if !games.goes_on(chain) {
            return games.add_departures((games.steps_done() - first_step) as f64, &over_all);
        }
        over_power = power.mean_of(&over_power, power.steps, &over_power);
        power = power.then(&power, games, reporter)?;
    }
}

/// Writes `before * matrix` to `after`, and gives the work that it took.
fn multiply(before: &[f64], matrix: &[f64], after: &mut [f64]) -> u64 {
    after.fill(0.0);
    let mut products = 0;
    for (&probability, row) in before.iter().zip(matrix.chunks_exact(after.len())) {
        if probability > TINY {
            vectorized!(add_multiple(after, probability, row));
            products += row.len();
        }
    }
    // An error in the total would double with every squaring.
    let total: f64 = after.iter().sum();
    after.iter_mut().for_each(|entry| *entry = if *entry > TINY { *entry / total } else { 0.0 });
    (products / PRODUCTS_PER_UPDATE) as u64
}
