//! Gaussian elimination as Grassmann, Taksar and Heyman do it, which subtracts nothing.
//!
//! To eliminate a state, a move into it becomes the moves out of it. A pivot is the sum of the rates
//! that leave its row, so every result is right to a few rounding errors, however rare a move is.

use super::fronts::{FrontalMatrix, Plan};
use super::matrix::{Matrix, Side};
use super::sums::{Octet, add_four, add_multiple, dot};
use crate::memory::try_filled;
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::vectorized::vectorized;

/// So many multiplications in a row take about as long as one move of a game is counted for.
pub(crate) const PRODUCTS_PER_WORK: usize = 8;

/// A matrix after elimination, which solves a system in the time that it takes to read its entries.
pub(crate) struct Factors {
    plan: Plan,
    /// By rank: the pivot, the shares that go on to the later members of its front, and their rates to it.
    entries: Vec<f64>,
    by_rank: Vec<f64>,
    /// The values of one front's members.
    local: Vec<f64>,
}

impl Factors {
    pub(crate) fn new(
        matrix: &Matrix,
        plan: Plan,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let (mut entries, mut shares, mut pivots) = (Vec::new(), Vec::new(), Vec::new());
        entries.try_reserve_exact(plan.cost.entries as usize)?;
        let add_leak = |row: usize, leak: &mut [f64]| leak[0] += matrix.leaks[row];
        plan.for_each_front::<1>(
            matrix,
            |_, _| 0,
            1,
            add_leak,
            |front| {
                let (octets, len) = (front.octets_per_row, front.rows.len() / front.octets_per_row);
                shares.clear();
                shares.try_reserve(front.pivots.next_multiple_of(4) * octets)?;
                shares.resize(front.pivots.next_multiple_of(4) * octets, Octet::default());
                pivots.clear();
                let FrontalMatrix { rows, pivots: count, .. } = front;
                vectorized!(eliminate(rows, octets, count, &mut shares, &mut pivots, reporter))?;
                let (rows, shares): (&[f64], &[f64]) =
                    (bytemuck::cast_slice(rows), bytemuck::cast_slice(&shares));
                for (done, &pivot) in pivots.iter().enumerate() {
                    entries.push(pivot);
                    entries.extend(&shares[8 * octets * done..][done + 1..len]);
                    entries.extend((done + 1..len).map(|row| rows[8 * octets * row + done]));
                }
                Ok(())
            },
        )?;
        let widest = plan.fronts().map(|(members, _)| members.len()).fold(0, usize::max);
        let (by_rank, local) = (try_filled(0.0, matrix.len())?, try_filled(0.0, widest)?);
        Ok(Self { plan, entries, by_rank, local })
    }

    /// Replaces a right-hand side by its solution.
    pub(crate) fn solve(&mut self, side: Side, vector: &mut [f64]) {
        for (value, &row) in self.by_rank.iter_mut().zip(&self.plan.rows) {
            *value = vector[row as usize];
        }
        vectorized!(self.substitute(side));
        self.by_rank.iter().zip(&self.plan.rows).for_each(|(&v, &row)| vector[row as usize] = v);
    }

    #[inline(always)]
    fn substitute(&mut self, side: Side) {
        let Self { plan, entries, by_rank, local } = self;
        let mut at = 0;
        for (members, pivots) in plan.fronts() {
            local.iter_mut().zip(members).for_each(|(v, &rank)| *v = by_rank[rank as usize]);
            for done in 0..pivots {
                let later = members.len() - done - 1;
                let (shares, rates) = entries[at + 1..][..2 * later].split_at(later);
                let (value, onward) = match side {
                    Side::Rows => (local[done] / entries[at], rates),
                    Side::Columns => (local[done], shares),
                };
                local[done] = value;
                add_multiple(&mut local[done + 1..], value, onward);
                at += 2 * later + 1;
            }
            local.iter().zip(members).for_each(|(&v, &rank)| by_rank[rank as usize] = v);
        }
        for (members, pivots) in plan.fronts().rev() {
            local.iter_mut().zip(members).for_each(|(v, &rank)| *v = by_rank[rank as usize]);
            for done in (0..pivots).rev() {
                let later = members.len() - done - 1;
                at -= 2 * later + 1;
                let (shares, rates) = entries[at + 1..][..2 * later].split_at(later);
                local[done] = match side {
                    Side::Rows => local[done] + dot(shares, &local[done + 1..]),
                    Side::Columns => (local[done] + dot(rates, &local[done + 1..])) / entries[at],
                };
                by_rank[members[done] as usize] = local[done];
            }
        }
    }
}

/// Takes the first `count` rows out of the others, four at a time.
///
/// Each of them gets a row of `shares`, which is 0 up to its own column. So adding a multiple of it
/// leaves that multiple in place, where the factors need it.
#[inline(always)]
fn eliminate(
    rows: &mut [Octet],
    octets: usize,
    count: usize,
    shares: &mut [Octet],
    pivots: &mut Vec<f64>,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    for (number, row) in rows.chunks_exact_mut(octets).enumerate() {
        for first in (0..number.min(count)).step_by(4) {
            let (head, four) = (first / 8, &shares[first * octets..][..4 * octets]);
            let mut rates = [0.0; 4];
            for (i, rate) in rates.iter_mut().enumerate() {
                *rate = row[head].0[first % 8 + i];
                add_multiple(&mut row[head].0, *rate, &four[i * octets + head].0);
            }
            add_four(&mut row[head + 1..], rates, four);
        }
        if number < count {
            let onward = &bytemuck::cast_slice::<_, f64>(row)[number + 1..];
            let pivot: f64 = onward.iter().sum();
            let own = bytemuck::cast_slice_mut::<_, f64>(&mut shares[number * octets..]);
            own[number + 1..]
                .iter_mut()
                .zip(onward)
                .for_each(|(share, rate)| *share = rate / pivot);
            pivots.push(pivot);
        }
        reporter.add_work(0, (8 * octets * number.min(count) / PRODUCTS_PER_WORK) as u64)?;
    }
    Ok(())
}
