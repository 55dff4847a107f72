//! An approximate inverse: algebraic multigrid by aggregation.
//!
//! A Gauss-Seidel sweep evens out an error between neighbours, but needs as many sweeps as a game has
//! steps to carry it across a maze. So states that are joined by likely moves are lumped together,
//! and the smooth part of the error is solved for on that smaller chain, and so on down. This needs
//! only the matrix, so it suits any rule.
//!
//! In a maze whose rules ignore the die, the first lumps are the cells. That smaller chain is then no
//! approximation, and what is left for the sweeps is how the orientations mix, which is quick.

use super::elimination::Factors;
use super::fronts::{Cost, Plan};
use super::matrix::{Matrix, Side};
use super::rows::SparseMatrix;
use crate::memory::{try_collect, try_filled};
use crate::search::numbering::Numbering;
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// A neighbour is lumped with a state only if their rate is at least this share of the state's best.
const STRONG: f64 = 0.25;
/// A level is the last if eliminating it costs at most this, for each unknown of the level above.
const CHEAP: Cost = Cost { entries: 16.0, products: 600.0 };
const UNASSIGNED: u32 = u32::MAX;

/// How a level's solution is used on the one above.
struct Tuning {
    overcorrection: f64,
    sweeps: usize,
    /// How far a sweep overshoots. Only a symmetric matrix is sure to gain: others may diverge.
    overrelaxation: f64,
}

/// Lumping makes a smooth error a staircase, which is stiffer, so its correction falls short.
const BY_RATES: Tuning = Tuning { overcorrection: 1.5, sweeps: 2, overrelaxation: 1.0 };
/// All that cells leave is for the sweeps to remove, and a sweep costs less than an iteration.
const BY_CELLS: Tuning = Tuning { overcorrection: 1.0, sweeps: 5, overrelaxation: 1.4 };
/// In a shallow matrix, only an error that is the same everywhere outlasts the sweeps.
const ALL_IN_ONE: Tuning = Tuning { overcorrection: 1.0, sweeps: 4, overrelaxation: 1.0 };

/// A smaller chain, and how the one above it maps to it.
struct Level {
    /// For each state above, its state here.
    lumps: Vec<u32>,
    matrix: Matrix,
    tuning: Tuning,
    /// How many cycles here make one correction of the level above.
    cycles: usize,
    wanted: Vec<f64>,
    residual: Vec<f64>,
    solution: Vec<f64>,
}

impl Level {
    fn new(lumps: Vec<u32>, matrix: Matrix, tuning: Tuning, cycles: usize) -> Result<Self, Error> {
        let zeros = || try_filled(0.0, matrix.len());
        let (wanted, residual, solution) = (zeros()?, zeros()?, zeros()?);
        Ok(Self { lumps, matrix, tuning, cycles, wanted, residual, solution })
    }
}

pub(super) struct Multigrid {
    /// There is at least one.
    levels: Vec<Level>,
    coarsest: Factors,
}

impl Multigrid {
    /// The last level is the first whose elimination is within `allowance`, or else is cheap.
    pub(super) fn new(
        finest: &Matrix,
        cells: &[u32],
        allowance: Option<Cost>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let mut levels: Vec<Level> = Vec::new();
        loop {
            let above = levels.last().map_or(finest, |level| &level.matrix);
            let is_by_cell = levels.is_empty() && !cells.is_empty();
            let (lumps, count) =
                if is_by_cell { lump_by_cell(cells)? } else { lump(above, reporter)? };
            let matrix = lumped(above, &lumps, count, reporter)?;
            let unknowns = above.len() as f64;
            let cheap = Cost {
                entries: (CHEAP.entries * unknowns).min(Cost::MOST.entries),
                products: CHEAP.products * unknowns,
            };
            let plan = Plan::within(&matrix, allowance.unwrap_or(cheap), reporter)?;
            let coarsest = plan.map(|plan| Factors::new(&matrix, plan, reporter)).transpose()?;
            let is_last = coarsest.is_some();
            // A level that is not much smaller gets one cycle, so that the work stays linear.
            let shrinkage = above.rows.entries() / matrix.rows.entries().max(1);
            let cycles = if is_last { 1 } else { (2 * shrinkage / 3).clamp(1, 3) };
            let tuning = if is_by_cell { BY_CELLS } else { BY_RATES };
            levels.push(Level::new(lumps, matrix, tuning, cycles)?);
            if let Some(coarsest) = coarsest {
                return Ok(Self { levels, coarsest });
            }
        }
    }

    /// All states in one lump, which takes no time to find and is enough for most shallow matrices.
    pub(super) fn of_one_lump(finest: &Matrix, reporter: &mut Reporter<'_>) -> Result<Self, Error> {
        let mut no_rates = SparseMatrix::with_capacity(1, 0)?;
        no_rates.end_row();
        let matrix = Matrix::new(no_rates, vec![finest.leaks.iter().sum()])?;
        let plan = Plan::within(&matrix, Cost::MOST, reporter)?.ok_or(Error::Inaccurate)?;
        let coarsest = Factors::new(&matrix, plan, reporter)?;
        let level = Level::new(try_filled(0, finest.len())?, matrix, ALL_IN_ONE, 1)?;
        Ok(Self { levels: vec![level], coarsest })
    }

    pub(super) const fn depth(&self) -> usize {
        self.levels.len()
    }

    /// Writes an approximate solution, which is linear in `wanted`.
    pub(super) fn apply(
        &mut self,
        finest: &Matrix,
        side: Side,
        wanted: &[f64],
        solution: &mut [f64],
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        solution.fill(0.0);
        let mut cycle = Cycle { coarsest: &mut self.coarsest, side, reporter };
        cycle.improve(finest, &mut self.levels, wanted, wanted, solution)
    }
}

/// What is the same on every level of a W-cycle.
struct Cycle<'a, 'r> {
    coarsest: &'a mut Factors,
    side: Side,
    reporter: &'a mut Reporter<'r>,
}

impl Cycle<'_, '_> {
    /// Improves `solution`, which leaves `residual` of `wanted`, by a W-cycle: some cycles on the level
    /// below, and then sweeps. With no sweep before them, the first cycle's residual costs nothing.
    fn improve(
        &mut self,
        matrix: &Matrix,
        below: &mut [Level],
        wanted: &[f64],
        residual: &[f64],
        solution: &mut [f64],
    ) -> Result<(), Error> {
        let side = self.side;
        let Some((next, further)) = below.split_first_mut() else {
            solution.copy_from_slice(wanted);
            self.coarsest.solve(side, solution);
            return Ok(());
        };
        let Level { lumps, matrix: lumped, tuning, cycles, .. } = next;
        next.wanted.fill(0.0);
        lumps.iter().zip(residual).for_each(|(&lump, entry)| next.wanted[lump as usize] += entry);
        next.solution.fill(0.0);
        next.residual.copy_from_slice(&next.wanted);
        for done in 0..*cycles {
            if done > 0 {
                lumped.multiply(side, &next.solution, &mut next.residual);
                next.residual
                    .iter_mut()
                    .zip(&next.wanted)
                    .for_each(|(entry, all)| *entry = all - *entry);
            }
            self.improve(lumped, further, &next.wanted, &next.residual, &mut next.solution)?;
        }
        for (entry, &lump) in solution.iter_mut().zip(&*lumps) {
            *entry += tuning.overcorrection * next.solution[lump as usize];
        }
        let factor = if matrix.is_symmetric() { tuning.overrelaxation } else { 1.0 };
        for _ in 0..tuning.sweeps {
            matrix.sweep(side, factor, wanted, solution);
            self.reporter.add_work(0, matrix.rows.entries() as u64)?;
        }
        Ok(())
    }
}

/// For each state its lump, and the number of lumps. They keep the order of the states, and so a
/// narrow band.
fn lump_by_cell(cells: &[u32]) -> Result<(Vec<u32>, usize), Error> {
    let mut numbering = Numbering::new();
    let mut lumps = try_filled(0, cells.len())?;
    for (lump, &cell) in lumps.iter_mut().zip(cells) {
        *lump = numbering.number(cell)?.0 as u32;
    }
    Ok((lumps, numbering.states.len()))
}

/// Lumps states by their rates alone. The matrix is connected, so with two states or
/// more every lump has at least two.
fn lump(matrix: &Matrix, reporter: &mut Reporter<'_>) -> Result<(Vec<u32>, usize), Error> {
    let neighbours =
        |state: usize| matrix.rows.row(state).chain(matrix.rates(Side::Columns).row(state));
    let mut lumps = try_filled(UNASSIGNED, matrix.len())?;
    let mut count = 0;
    // First, each state whose strong neighbours are all free starts a lump with them.
    for state in 0..matrix.len() {
        if lumps[state] != UNASSIGNED {
            continue;
        }
        reporter.add_work(0, 16 * matrix.rows.columns(state).len() as u64)?;
        let least = STRONG * neighbours(state).map(|(_, rate)| rate).fold(0.0, f64::max);
        let strong = neighbours(state).filter(|&(_, rate)| rate >= least).map(|(other, _)| other);
        if strong.clone().all(|other| lumps[other] == UNASSIGNED) {
            strong.chain([state]).for_each(|member| lumps[member] = count);
            count += 1;
        }
    }
    // Every other state has a neighbour in one of those, and joins the best.
    let mut joined = try_collect(lumps.iter().copied())?;
    for (state, lump) in joined.iter_mut().enumerate().filter(|(_, lump)| **lump == UNASSIGNED) {
        let lumped = neighbours(state).filter(|&(other, _)| lumps[other] != UNASSIGNED);
        *lump =
            lumped.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |best| lumps[best.0]);
        reporter.add_work(0, 16 * matrix.rows.columns(state).len() as u64)?;
    }
    Ok((joined, count as usize))
}

/// The rate between two lumps is the sum of those between their states.
fn lumped(
    matrix: &Matrix,
    lumps: &[u32],
    count: usize,
    reporter: &mut Reporter<'_>,
) -> Result<Matrix, Error> {
    let mut members = try_collect(lumps.iter().copied().zip(0_u32..))?;
    members.sort_unstable();
    let mut rows = SparseMatrix::with_capacity(count, matrix.rows.entries())?;
    let mut leaks = try_filled(0.0, count)?;
    let mut rates = try_filled(0.0, count)?;
    let mut touched = Vec::new();
    touched.try_reserve_exact(count)?;
    for members in members.chunk_by(|one, other| one.0 == other.0) {
        for &(lump, state) in members {
            reporter.add_work(0, 8 * matrix.rows.columns(state as usize).len() as u64)?;
            leaks[lump as usize] += matrix.leaks[state as usize];
            for (to, rate) in matrix.rows.row(state as usize).filter(|&(to, _)| lumps[to] != lump) {
                let to = lumps[to] as usize;
                if rates[to] == 0.0 {
                    touched.push(to);
                }
                rates[to] += rate;
            }
        }
        touched.drain(..).for_each(|to| rows.push(to, std::mem::take(&mut rates[to])));
        rows.end_row();
    }
    Matrix::new(rows, leaks)
}
