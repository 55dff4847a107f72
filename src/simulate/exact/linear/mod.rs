//! Linear systems of a Markov chain, solved to a residual that is checked.
//!
//! A matrix with small separators is eliminated, which is accurate for any probabilities. Any other is
//! solved by BiCGSTAB with a multigrid preconditioner. If that stalls, as it does under a strong
//! drift, it is eliminated after all, or at least its largest coarse level that can be. A large, shallow matrix
//! first gets a trial without coarse levels, which would take longer to build than it takes to solve.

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
use krylov::Patience;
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
const PATIENT: Patience = Patience { iterations: 30, gain: 2.0 };
/// A trial is given up at the first run that slows down before it has lowered the residual by so much.
const IMPATIENT: Patience = Patience { iterations: 2, gain: 16.0 };
const TRIAL_REDUCTION: f64 = 1e-5;
/// Iteration finds a chance to 1e-9 of its size if it is at least this.
const LEAST_ITERATED: f64 = 1e-12;
/// Up to so many unknowns, a matrix is eliminated for the sake of a smaller chance.
const ALWAYS_ELIMINATED: usize = 1024;

enum Method {
    Elimination(Factors),
    Iteration(Multigrid),
    /// Iteration with one lump, for as long as it converges quickly.
    Trial(Multigrid),
}

impl Method {
    /// Elimination if it is cheap, and otherwise iteration.
    fn usual(matrix: &Matrix, cells: &[u32], reporter: &mut Reporter<'_>) -> Result<Self, Error> {
        // Iteration takes longer for each unknown as they outgrow the caches.
        let len = matrix.len() as f64;
        let cheap = ((CHEAP_PER_UNKNOWN + len / 64.0) * len).min(Cost::MOST.products);
        Ok(match Plan::within(matrix, Cost { products: cheap, ..Cost::MOST }, reporter)? {
            Some(plan) => Self::Elimination(Factors::new(matrix, plan, reporter)?),
            None => Self::Iteration(Multigrid::new(matrix, cells, None, reporter)?),
        })
    }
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
    /// `cells` is empty, or has for each unknown its cell, on which alone its next cell depends. On a board,
    /// games take long to spread even if the matrix looks shallow.
    pub(super) fn new(
        matrix: Matrix,
        cells: Vec<u32>,
        is_on_a_board: bool,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        reporter.add_work(0, 8 * matrix.len() as u64)?;
        let method = if matrix.is_shallow && !is_on_a_board && matrix.len() > ALWAYS_ELIMINATED {
            Method::Trial(Multigrid::of_one_lump(&matrix, reporter)?)
        } else {
            Method::usual(&matrix, &cells, reporter)?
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
        if matches!(self.method, Method::Trial(_)) {
            return Method::usual(&self.matrix, &self.cells, reporter);
        }
        if let Some(plan) = Plan::within(&self.matrix, Cost::MOST, reporter)? {
            return Ok(Method::Elimination(Factors::new(&self.matrix, plan, reporter)?));
        }
        if let Method::Iteration(stalled) = &self.method
            && stalled.depth() > 1
        {
            let fewer = Multigrid::new(&self.matrix, &self.cells, Some(Cost::MOST), reporter)?;
            if fewer.depth() < stalled.depth() {
                return Ok(Method::Iteration(fewer));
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
            let before = error;
            let has_failed = match &mut self.method {
                Method::Elimination(factors) => return system.substitute(factors),
                Method::Iteration(multigrid) => {
                    error = system.iterate(
                        &self.matrix,
                        multigrid,
                        tolerance / error,
                        PATIENT,
                        reporter,
                    )?;
                    stalls += u32::from(error > before / 10.0);
                    stalls >= MAX_STALLS || error == f64::INFINITY
                }
                Method::Trial(multigrid) => {
                    error = system.iterate(
                        &self.matrix,
                        multigrid,
                        tolerance / error,
                        IMPATIENT,
                        reporter,
                    )?;
                    error > before * TRIAL_REDUCTION
                }
            };
            if has_failed && error > tolerance {
                self.method = self.sturdier_method(reporter)?;
                system.solution.fill(0.0);
                system.residual.copy_from_slice(&system.wanted);
                (stalls, error) = (0, system.side.norm(&system.residual));
            }
        }
        Ok(())
    }
}

impl System {
    /// Solves by `factors`. They subtract nothing, so every entry is right to a few rounding errors.
    fn substitute(&mut self, factors: &mut Factors) -> Result<(), Error> {
        self.solution.copy_from_slice(&self.wanted);
        factors.solve(self.side, &mut self.solution);
        self.residual.fill(0.0);
        let is_finite = self.solution.iter().sum::<f64>().is_finite();
        if is_finite { Ok(()) } else { Err(Error::Inaccurate) }
    }

    /// Makes one run towards this `reduction` of the residual, and gives the size of the true residual after it.
    fn iterate(
        &mut self,
        matrix: &Matrix,
        multigrid: &mut Multigrid,
        reduction: f64,
        patience: Patience,
        reporter: &mut Reporter<'_>,
    ) -> Result<f64, Error> {
        let Self { side, solution, residual, .. } = self;
        if matches!(side, Side::Columns) {
            matrix.find_columns(reporter)?;
        }
        let correction =
            krylov::solve(matrix, multigrid, *side, residual, reduction, patience, reporter)?;
        matrix.subtract_accurately(*side, &correction, residual, reporter)?;
        add_multiple(solution, 1.0, &correction);
        Ok(side.norm(residual))
    }
}
