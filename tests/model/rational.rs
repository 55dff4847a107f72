//! Games in exact fractions, or where those would grow without end, to 600 binary places.

use std::collections::HashMap;
use std::hash::Hash;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

const PLACES: usize = 600;

/// A move that can be drawn: its weight, where it leads, whether that finishes the game, and its score.
pub type Step<S> = (u64, S, bool, i64);

/// The states that games can reach, from the start on. A game that has finished has no moves.
pub struct Game<S> {
    pub states: Vec<(S, bool)>,
    /// By state: each move's weight, the number of the next state, and the score.
    pub moves: Vec<Vec<(u64, usize, i64)>>,
}

/// What games come to. The vectors are by state.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub ends: Vec<f64>,
    pub finished: f64,
    pub unfinished: f64,
    /// Unless the mean length is infinite: that, and the mean score.
    pub means: Option<[f64; 2]>,
    pub length_sd: Option<f64>,
    pub visits: Option<Vec<f64>>,
}

/// `numerator / denominator`, which may both be far beyond a float.
fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let shift = (denominator.bits() + 64).saturating_sub(numerator.bits());
    libm::ldexp(((numerator << shift) / denominator).to_f64().unwrap(), -(shift as i32))
}

/// The solution of `matrix * x = wanted`, times the determinant, and that: Bareiss's elimination.
fn solved(matrix: &[Vec<BigInt>], wanted: Vec<BigInt>) -> (Vec<BigInt>, BigInt) {
    let len = matrix.len();
    let mut rows: Vec<Vec<BigInt>> =
        matrix.iter().zip(wanted).map(|(row, entry)| [&row[..], &[entry]].concat()).collect();
    let mut determinant = BigInt::from(1);
    for i in 0..len {
        let pivot = rows[i].clone();
        for row in &mut rows[i + 1..] {
            for j in i + 1..=len {
                row[j] = (&row[j] * &pivot[i] - &row[i] * &pivot[j]) / &determinant;
            }
        }
        determinant = pivot[i].clone();
    }
    let mut solution = vec![BigInt::zero(); len];
    for i in (0..len).rev() {
        let known: BigInt = (i + 1..len).map(|j| &rows[i][j] * &solution[j]).sum();
        solution[i] = (&rows[i][len] * &determinant - known) / &rows[i][i];
    }
    (solution, determinant)
}

fn transposed(matrix: &[Vec<BigInt>]) -> Vec<Vec<BigInt>> {
    (0..matrix.len()).map(|j| matrix.iter().map(|row| row[j].clone()).collect()).collect()
}

fn first_of(len: usize, value: BigInt) -> Vec<BigInt> {
    let mut vector = vec![BigInt::zero(); len];
    vector[0] = value;
    vector
}

/// `vector * matrix`, to so many [`PLACES`].
fn product(vector: &[BigInt], matrix: &[Vec<BigInt>]) -> Vec<BigInt> {
    let entry = |j: usize| vector.iter().zip(matrix).map(|(x, row)| x * &row[j]).sum::<BigInt>();
    (0..vector.len()).map(|j| entry(j) >> PLACES).collect()
}

impl<S: Copy + Eq + Hash> Game<S> {
    pub fn new(start: S, steps: impl Fn(S) -> Vec<Step<S>>) -> Self {
        let mut game = Self { states: vec![(start, false)], moves: Vec::new() };
        let mut numbers = HashMap::from([(game.states[0], 0)]);
        while let Some(&(state, has_ended)) = game.states.get(game.moves.len()) {
            let drawn = if has_ended { Vec::new() } else { steps(state) };
            let moves =
                drawn.into_iter().filter(|step| step.0 > 0).map(|(weight, to, ends, score)| {
                    let number = *numbers.entry((to, ends)).or_insert_with(|| {
                        game.states.push((to, ends));
                        game.states.len() - 1
                    });
                    (weight, number, score)
                });
            let moves = moves.collect();
            game.moves.push(moves);
        }
        game
    }

    pub fn total(&self, state: usize) -> u64 {
        self.moves[state].iter().map(|&(weight, ..)| weight).sum::<u64>().max(1)
    }

    /// The outcome where each state has been left `departures / scale` times for each unit of its weights.
    fn outcome(&self, departures: &[BigInt], scale: &BigInt) -> Outcome {
        let (mut visits, mut score) = (vec![BigInt::zero(); self.states.len()], BigInt::zero());
        for (moves, departures) in self.moves.iter().zip(departures) {
            for &(weight, to, gain) in moves {
                visits[to] += departures * weight;
                score += departures * weight * gain;
            }
        }
        let means = Some([ratio(&visits.iter().sum(), scale), ratio(&score, scale)]);
        let rounded = Some(visits.iter().map(|visits| ratio(visits, scale)).collect());
        Outcome { means, visits: rounded, ..Outcome::default() }
    }

    /// `outcome`, for games that end with the chances `ends / scale`.
    fn ending(&self, ends: &[BigInt], scale: &BigInt, outcome: Outcome) -> Outcome {
        let chance = |has_ended: bool| {
            let such = ends.iter().zip(&self.states).filter(|(_, state)| state.1 == has_ended);
            ratio(&such.map(|(chance, _)| chance).sum(), scale)
        };
        let ends = ends.iter().map(|chance| ratio(chance, scale)).collect();
        Outcome { ends, finished: chance(true), unfinished: chance(false), ..outcome }
    }

    /// Games without a limit on their steps.
    pub fn unlimited(&self) -> Outcome {
        let len = self.states.len();
        let mut can_finish: Vec<bool> = self.states.iter().map(|state| state.1).collect();
        for state in (0..len).cycle().take(len * len) {
            can_finish[state] |= self.moves[state].iter().any(|&(_, to, _)| can_finish[to]);
        }
        // `I - Q` with each row multiplied by its weights. Where games are over or lost, nothing moves on.
        let mut matrix = vec![vec![BigInt::zero(); len]; len];
        for (from, row) in matrix.iter_mut().enumerate() {
            row[from] += self.total(from);
            let moves = self.moves[from].iter().filter(|_| can_finish[from]);
            moves.for_each(|&(weight, to, _)| row[to] -= weight);
        }
        let (departures, determinant) = solved(&transposed(&matrix), first_of(len, 1.into()));
        let is_out = |state: usize| self.states[state].1 || !can_finish[state];
        let ends: Vec<_> =
            (0..len).map(|i| &departures[i] * self.total(i) * u8::from(is_out(i))).collect();
        if can_finish.contains(&false) {
            let mut outcome = self.ending(&ends, &determinant, Outcome::default());
            (0..len)
                .filter(|&state| !can_finish[state])
                .for_each(|state| outcome.ends[state] = 0.0);
            return outcome;
        }
        let steps: Vec<BigInt> =
            (0..len).map(|i| (self.total(i) * u64::from(!is_out(i))).into()).collect();
        let further = solved(&matrix, steps.clone()).0;
        let products: BigInt = (0..len).map(|i| &departures[i] * &steps[i] * &further[i]).sum();
        let variance = 2 * products - &further[0] * &determinant - &further[0] * &further[0];
        let length_sd = Some(ratio(&variance, &(&determinant * &determinant)).sqrt());
        let outcome = Outcome { length_sd, ..self.outcome(&departures, &determinant) };
        self.ending(&ends, &determinant, outcome)
    }

    /// The shares of time: where a game is when it stops, if it does so once in 2^1200 steps.
    pub fn long_run(&self) -> Outcome {
        let (len, steps) = (self.states.len(), BigInt::from(1) << (2 * PLACES));
        let mut matrix = vec![vec![BigInt::zero(); len]; len];
        for (from, row) in matrix.iter_mut().enumerate() {
            row[from] += self.total(from);
            for &(weight, to, _) in &self.moves[from] {
                row[from] += &steps * weight;
                row[to] -= &steps * weight;
            }
        }
        let (shares, determinant) = solved(&transposed(&matrix), first_of(len, 1.into()));
        let ends: Vec<_> = (0..len).map(|state| &shares[state] * self.total(state)).collect();
        self.ending(&ends, &determinant, Outcome::default())
    }

    /// Games of up to so many `steps`.
    pub fn after(&self, steps: u64) -> Outcome {
        let (len, one) = (self.states.len(), BigInt::from(1) << PLACES);
        let mut power = vec![vec![BigInt::zero(); len]; len];
        for (from, row) in power.iter_mut().enumerate() {
            row[from] += &one * u8::from(self.states[from].1);
            for &(weight, to, _) in &self.moves[from] {
                row[to] += &one * weight / self.total(from);
            }
        }
        let added = |one: &[BigInt], other: Vec<BigInt>| -> Vec<BigInt> {
            one.iter().zip(other).map(|(a, b)| a + b).collect()
        };
        // The sums of the chances before each step: of those of `power`, and of all so far.
        let (mut chances, mut over_power) =
            (first_of(len, one.clone()), first_of(len, one.clone()));
        let mut stays = vec![BigInt::zero(); len];
        for bit in 0..u64::BITS - steps.leading_zeros() {
            if steps >> bit & 1 == 1 {
                chances = product(&chances, &power);
                stays = added(&over_power, product(&stays, &power));
            }
            over_power = added(&over_power, product(&over_power, &power));
            power = power.iter().map(|row| product(row, &power)).collect();
        }
        let departures: Vec<_> = (0..len).map(|state| &stays[state] / self.total(state)).collect();
        self.ending(&chances, &one, self.outcome(&departures, &one))
    }
}
