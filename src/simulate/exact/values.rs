//! What a game comes to from every state, with no limit on its steps.
//!
//! Each value `v` solves `(I - Q) v = b` for what a step adds, `b`. If the residual is at most `r`
//! everywhere, `v` is right to `r` times the expected steps, which are therefore solved first.

use super::absorbing::{RAREST_MOVE, TOLERANCE, matrix, roundings, solver};
use super::chain::Chain;
use super::linear::{Matrix, Side, Solver};
use super::score::Score;
use crate::memory::{try_collect, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// What a game from each state comes to, by state number. A goal that is not the start has 1, 0 and 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Values {
    /// The chance to finish.
    pub finished: Vec<f64>,
    /// The mean number of steps. It is infinite where finishing is not certain.
    pub length: Vec<f64>,
    /// The mean score. It is not a number where finishing is not certain.
    pub score: Vec<f64>,
}

pub(super) fn solve<S: Stepper>(
    chain: &mut Chain<'_, S>,
    starts: impl Iterator<Item = S::At>,
    reporter: &mut Reporter<'_>,
) -> Result<Values, Error> {
    // Each start is explored before the next, so that neighbours get near numbers.
    let mut nodes = Vec::new();
    for start in starts {
        chain.complete(reporter)?;
        try_push(&mut nodes, chain.number(start, None)? as usize)?;
    }
    chain.complete(reporter)?;
    if chain.chances.rarest() < RAREST_MOVE {
        return Err(Error::Inaccurate);
    }
    let playing = try_collect((0..chain.len()).filter(|&node| !chain.nodes[node].has_ended))?;
    let whole = matrix(chain, &playing, reporter)?;
    let can_finish = whole.can_leave(reporter)?;
    let can_fail = whole.leads_to(|row| !can_finish[row], reporter)?;
    let among = |is_chosen: &dyn Fn(usize) -> bool| {
        try_collect((0..playing.len()).filter(|&row| is_chosen(row)).map(|row| playing[row]))
    };
    let certain = among(&|row| !can_fail[row])?;
    let in_doubt = among(&|row| can_fail[row] && can_finish[row])?;
    let whole = (certain.len() == playing.len()).then_some(whole);

    let all = |value: f64| try_filled(value, chain.len());
    let (mut finished, mut length, mut score) = (all(1.0)?, all(0.0)?, all(0.0)?);
    for node in among(&|row| can_fail[row])? {
        (finished[node], length[node], score[node]) = (0.0, f64::INFINITY, f64::NAN);
    }
    if !certain.is_empty() {
        let rates = whole.map_or_else(|| matrix(chain, &certain, reporter), Ok)?;
        let (mut solver, steps) = steps_among(chain, &certain, rates, reporter)?;
        let scores = scores(chain, &certain, &mut solver, &steps, reporter)?;
        for (row, &node) in certain.iter().enumerate() {
            (length[node], score[node]) = (steps[row], scores[row]);
        }
    }
    if !in_doubt.is_empty() {
        let rates = matrix(chain, &in_doubt, reporter)?;
        let (mut solver, steps) = steps_among(chain, &in_doubt, rates, reporter)?;
        let mut chances = solver.system(Side::Rows, |row| {
            let moves = chain.moves(in_doubt[row]);
            moves.filter(|&(next, _)| length[next].is_finite()).map(|(_, chance)| chance).sum()
        })?;
        let least = |chances: &[f64]| chances.iter().copied().fold(1.0, f64::min);
        let longest = steps.iter().copied().fold(1.0, f64::max);
        solver.refine(&mut chances, 2.0 * TOLERANCE / longest, reporter)?;
        let noise = solver.sharpen(&mut chances, longest, least, reporter)?;
        for (&node, &chance) in in_doubt.iter().zip(&chances.solution) {
            finished[node] = if chance > noise { chance.min(1.0) } else { 0.0 };
        }
    }
    let by_start = |values: Vec<f64>| try_collect(nodes.iter().map(|&node| values[node]));
    Ok(Values { finished: by_start(finished)?, length: by_start(length)?, score: by_start(score)? })
}

/// A solver for the `rates` among `unknowns`, and the expected steps from each until a game leaves them.
fn steps_among<S: Stepper>(
    chain: &Chain<'_, S>,
    unknowns: &[usize],
    rates: Matrix,
    reporter: &mut Reporter<'_>,
) -> Result<(Solver, Vec<f64>), Error> {
    let mut solver = solver(chain, unknowns, rates, reporter)?;
    let mut steps = solver.system(Side::Rows, |_| 1.0)?;
    solver.refine(&mut steps, TOLERANCE, reporter)?;
    Ok((solver, steps.solution))
}

/// The expected score from each of `unknowns`, which takes so many `steps`.
fn scores<S: Stepper>(
    chain: &Chain<'_, S>,
    unknowns: &[usize],
    solver: &mut Solver,
    steps: &[f64],
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    let mean = |row: usize| chain.nodes[unknowns[row]].mean_score;
    let turnover = |row: usize| chain.turnovers[unknowns[row]];
    if (0..unknowns.len()).all(|row| mean(row) == 1.0 && turnover(row) == 1.0) {
        return Ok(try_collect(steps.iter().copied())?);
    }
    // Gains and losses are solved apart, since no system may subtract.
    let mut gains = solver.system(Side::Rows, |row| (turnover(row) + mean(row)) / 2.0)?;
    let mut losses = solver.system(Side::Rows, |row| (turnover(row) - mean(row)) / 2.0)?;
    // The first tolerance suits scores that do not cancel. Each round shows what those that do need.
    let mut tolerance = TOLERANCE * chain.largest_score.max(1.0);
    loop {
        solver.refine(&mut gains, tolerance, reporter)?;
        solver.refine(&mut losses, tolerance, reporter)?;
        let size = |row: usize| (gains.solution[row] - losses.solution[row]).abs().max(1.0);
        let allowed = |row: usize| 2.0 * TOLERANCE * size(row) / steps[row];
        let needed = (0..unknowns.len()).map(allowed).fold(f64::INFINITY, f64::min);
        if tolerance <= needed {
            break;
        }
        tolerance = needed / 2.0;
    }
    let roundings = roundings(chain, steps.iter().copied().fold(1.0, f64::max));
    for (gain, &loss) in gains.solution.iter_mut().zip(&losses.solution) {
        let mut score = Score::default();
        score.add(*gain - loss, *gain + loss);
        *gain = score.trusted(roundings)?;
    }
    Ok(gains.solution)
}
