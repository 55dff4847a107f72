//! Linear systems of a Markov chain, solved to a residual that is checked.
//!
//! A matrix with small separators is eliminated, which is accurate for any probabilities. Any other is
//! solved by BiCGSTAB with a multigrid preconditioner. If that stalls, as it does under a strong
//! drift, it is eliminated after all, or at least its largest coarse level that can be.

mod dissection;
mod elimination;
mod fronts;
mod krylov;
mod matrix;
mod multigrid;
mod rows;
mod sums;

pub(super) use elimination::{Factors, PRODUCTS_PER_WORK};
pub(super) use fronts::{Cost, FrontalMatrix, Plan};
pub(super) use matrix::{Matrix, Side};
use multigrid::Multigrid;
pub(super) use rows::SparseMatrix;
pub(super) use sums::{Octet, add_exactly, add_four, add_multiple, dot, sum};

use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// Elimination comes first if it takes at most so many multiplications for each unknown.
const CHEAP_PER_UNKNOWN: f64 = 4000.0;
/// So many rounds of refinement may fail to lower the residual tenfold.
const MAX_STALLS: u32 = 3;
/// Iteration finds a chance to 1e-9 of its size if it is at least this.
const LEAST_ITERATED: f64 = 1e-12;
/// Up to so many unknowns, a matrix is eliminated for the sake of a smaller chance.
const ALWAYS_ELIMINATED: usize = 1024;

enum Method {
    Elimination(Factors),
    Iteration(Multigrid),
}

pub(super) struct Solver {
    matrix: Matrix,
    cells: Vec<u32>,
    method: Method,
}

/// A right-hand side, and the solution so far.
pub(super) struct System {
    side: Side,
    wanted: Vec<f64>,
    pub(super) solution: Vec<f64>,
    /// The residual of the exact sum of the corrections, which `solution` rounds. So it can fall
    /// below the rounding error of a large solution.
    residual: Vec<f64>,
}

impl Solver {
    /// `cells` is empty, or has for each unknown its cell, on which alone its next cell depends.
    pub(super) fn new(
        matrix: Matrix,
        cells: Vec<u32>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        // Iteration takes longer for each unknown as they outgrow the caches.
        let len = matrix.len() as f64;
        let cheap = ((CHEAP_PER_UNKNOWN + len / 64.0) * len).min(Cost::MOST.products);
        let method = match Plan::within(&matrix, Cost { products: cheap, ..Cost::MOST }, reporter)?
        {
            Some(plan) => Method::Elimination(Factors::new(&matrix, plan, reporter)?),
            None => Method::Iteration(Multigrid::new(&matrix, &cells, None, reporter)?),
        };
        Ok(Self { matrix, cells, method })
    }

    pub(super) const fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// No entry of the right-hand side is negative.
    pub(super) fn system(&self, side: Side, entry: impl Fn(usize) -> f64) -> Result<System, Error> {
        let entries = || try_collect((0..self.matrix.len()).map(&entry));
        Ok(System {
            side,
            wanted: entries()?,
            solution: try_filled(0.0, self.matrix.len())?,
            residual: entries()?,
        })
    }

    fn sturdier_method(&self, reporter: &mut Reporter<'_>) -> Result<Method, Error> {
        if let Some(plan) = Plan::within(&self.matrix, Cost::MOST, reporter)? {
            return Ok(Method::Elimination(Factors::new(&self.matrix, plan, reporter)?));
        }
        if let Method::Iteration(stalled) = &self.method
            && stalled.depth() > 1
        {
            let shallow = Multigrid::new(&self.matrix, &self.cells, Some(Cost::MOST), reporter)?;
            if shallow.depth() < stalled.depth() {
                return Ok(Method::Iteration(shallow));
            }
        }
        Err(Error::Inaccurate)
    }

    /// Improves the solution until the chances that follow from it are right to 1e-9 of their size, as far
    /// as that is cheap. It gives the size below which such a chance may be nothing but error.
    ///
    /// Each chance is right to `leverage` times the residual, and `least` gives the least of them.
    pub(super) fn sharpen(
        &mut self,
        system: &mut System,
        leverage: f64,
        mut least: impl FnMut(&[f64]) -> f64,
        reporter: &mut Reporter<'_>,
    ) -> Result<f64, Error> {
        loop {
            let error = leverage * system.side.norm(&system.residual);
            if error == 0.0 {
                return Ok(0.0);
            }
            let least = least(&system.solution);
            if least < LEAST_ITERATED
                && self.matrix.len() <= ALWAYS_ELIMINATED
                && let Some(plan) = Plan::within(&self.matrix, Cost::MOST, reporter)?
            {
                self.method = Method::Elimination(Factors::new(&self.matrix, plan, reporter)?);
                return self.refine(system, 0.0, reporter).map(|()| 0.0);
            }
            let allowed = 5e-10 * least.max(LEAST_ITERATED);
            if error <= allowed {
                return Ok(100.0 * error);
            }
            self.refine(system, allowed / 2.0 / leverage, reporter)?;
        }
    }

    /// Improves the solution until the residual is within `tolerance`.
    pub(super) fn refine(
        &mut self,
        system: &mut System,
        tolerance: f64,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let mut stalls = 0;
        let mut error = system.side.norm(&system.residual);
        while error > tolerance {
            match &mut self.method {
                Method::Elimination(factors) => {
                    // It subtracts nothing, so every entry is right to a few rounding errors.
                    system.solution.copy_from_slice(&system.wanted);
                    factors.solve(system.side, &mut system.solution);
                    system.residual.fill(0.0);
                    let is_finite = system.solution.iter().sum::<f64>().is_finite();
                    return if is_finite { Ok(()) } else { Err(Error::Inaccurate) };
                }
                Method::Iteration(_) if stalls >= MAX_STALLS || error == f64::INFINITY => {
                    self.method = self.sturdier_method(reporter)?;
                    system.solution.fill(0.0);
                    system.residual.copy_from_slice(&system.wanted);
                    (stalls, error) = (0, system.side.norm(&system.residual));
                }
                Method::Iteration(multigrid) => {
                    let reduction = tolerance / error;
                    let correction = krylov::solve(
                        &self.matrix,
                        multigrid,
                        system.side,
                        &system.residual,
                        reduction,
                        reporter,
                    )?;
                    self.matrix.subtract_accurately(
                        system.side,
                        &correction,
                        &mut system.residual,
                    )?;
                    system
                        .solution
                        .iter_mut()
                        .zip(&correction)
                        .for_each(|(total, more)| *total += more);
                    let before = std::mem::replace(&mut error, system.side.norm(&system.residual));
                    stalls += u32::from(error > before / 10.0);
                }
            }
        }
        Ok(())
    }
}
