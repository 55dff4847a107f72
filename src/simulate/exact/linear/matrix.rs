//! The sparse matrix `I - Q` of a Markov chain.

use std::cell::OnceCell;

use super::rows::SparseMatrix;
use super::sums::{add_exactly, fold_sizes};
use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// A matrix with fewer rows is never taken as shallow, since it may be cheap to eliminate.
const LEAST_SHALLOW: usize = 4096;
/// A breadth-first search passes most rows of a shallow matrix within so many levels.
const SHALLOW_DEPTH: usize = 16;

/// Which system is meant: `A x = b`, or `Aᵀ x = b`.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Rows,
    Columns,
}

impl Side {
    /// The size of a residual, in the norm that bounds the error. It is infinite for a NaN.
    pub(super) fn norm(self, residual: &[f64]) -> f64 {
        let total = fold_sizes(residual, |a, b| a + b);
        match self {
            _ if !total.is_finite() => f64::INFINITY,
            Self::Rows => fold_sizes(residual, |a, b| if a > b { a } else { b }),
            Self::Columns => total,
        }
    }
}

/// Each entry off the diagonal is kept as the positive rate of a move. One on the diagonal is the sum
/// of the rates out of its row, and never 1 less the chance to stay, which would lose a rare move.
pub(crate) struct Matrix {
    pub(crate) rows: SparseMatrix,
    /// Empty until [`find_columns`](Self::find_columns), and then `None` if they are the rows.
    columns: OnceCell<Option<SparseMatrix>>,
    /// By row, the rate of the moves that leave the matrix.
    pub(crate) leaks: Vec<f64>,
    pub(crate) diagonal: Vec<f64>,
    /// Of the diagonal.
    reciprocals: Vec<f64>,
    /// Whether a few moves lead anywhere, as in a table whose moves are random. Such a matrix has no small
    /// separators, and a few sweeps carry a value to every row.
    pub(super) is_shallow: bool,
}

impl Matrix {
    pub(crate) fn new(rows: SparseMatrix, leaks: Vec<f64>) -> Result<Self, Error> {
        let len = leaks.len();
        let rate_out = |row: usize| rows.row(row).fold(leaks[row], |sum, (_, rate)| sum + rate);
        let diagonal = try_collect((0..len).map(rate_out))?;
        let reciprocals = try_collect(diagonal.iter().map(|rate| rate.recip()))?;
        let is_shallow = len >= LEAST_SHALLOW && rows.mean_lead() >= len / SHALLOW_DEPTH;
        Ok(Self { rows, columns: OnceCell::new(), leaks, diagonal, reciprocals, is_shallow })
    }

    /// Transposes the rows, unless that is done. It comes before any use of the columns. For a shallow
    /// matrix it takes as long as fifteen sweeps, and is often not needed.
    pub(super) fn find_columns(&self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        if self.columns.get().is_none() {
            let columns =
                if self.rows.is_symmetric() { None } else { Some(self.rows.transposed(reporter)?) };
            self.columns.get_or_init(|| columns);
        }
        Ok(())
    }

    #[inline(always)]
    fn own_columns(&self) -> Option<&SparseMatrix> {
        self.columns.get().expect("the columns are found before they are used").as_ref()
    }

    /// It is `false` until the columns are found.
    pub(super) fn is_symmetric(&self) -> bool {
        matches!(self.columns.get(), Some(None))
    }

    pub(crate) const fn len(&self) -> usize {
        self.leaks.len()
    }

    pub(super) fn rates(&self, side: Side) -> &SparseMatrix {
        match side {
            Side::Rows => &self.rows,
            Side::Columns => self.own_columns().unwrap_or(&self.rows),
        }
    }

    /// The rows that `row` has a rate to, and any others that have a rate to it.
    #[inline(always)]
    pub(super) fn neighbours(&self, row: usize) -> [&[u32]; 2] {
        [self.rows.columns(row), self.own_columns().map_or(&[], |all| all.columns(row))]
    }

    /// For each row, whether some moves lead out of the matrix.
    pub(crate) fn can_leave(&self, reporter: &mut Reporter<'_>) -> Result<Vec<bool>, Error> {
        self.leads_to(|row| self.leaks[row] > 0.0, reporter)
    }

    /// For each row, whether it is a target, or some moves lead to one.
    pub(crate) fn leads_to(
        &self,
        is_target: impl Fn(usize) -> bool,
        reporter: &mut Reporter<'_>,
    ) -> Result<Vec<bool>, Error> {
        let mut found = try_collect((0..self.len()).map(is_target))?;
        for _ in 0..if self.is_shallow { SHALLOW_DEPTH } else { 0 } {
            let mut has_grown = false;
            for row in (0..self.len()).rev() {
                if !found[row] {
                    let targets = self.rows.columns(row).iter();
                    found[row] = targets.fold(false, |any, &to| any | found[to as usize]);
                    has_grown |= found[row];
                }
            }
            if !has_grown {
                return Ok(found);
            }
            reporter.add_work(0, self.rows.entries() as u64)?;
        }
        self.find_columns(reporter)?;
        self.rates(Side::Columns).reached_from(found, reporter)
    }

    pub(super) fn multiply(&self, side: Side, vector: &[f64], product: &mut [f64]) {
        let (diagonal, product) = (&self.diagonal[..vector.len()], &mut product[..vector.len()]);
        self.rates(side).for_each_product(0..vector.len(), vector, |row, moved, vector| {
            product[row] = diagonal[row] * vector[row] - moved;
        });
    }

    /// Moves each entry of `solution` in turn `factor` times as far as would satisfy its row.
    ///
    /// Rows are in breadth-first order. Visits flow from the start, and further steps from the ends,
    /// so each side is swept the way that its values flow.
    pub(super) fn sweep(&self, side: Side, factor: f64, wanted: &[f64], solution: &mut [f64]) {
        let len = solution.len();
        let (reciprocals, wanted) = (&self.reciprocals[..len], &wanted[..len]);
        let relax = |row: usize, moved: f64, solution: &mut &mut [f64]| {
            let scale = factor * reciprocals[row];
            solution[row] = (1.0 - factor) * solution[row] + (wanted[row] + moved) * scale;
        };
        match side {
            Side::Rows => self.rows.for_each_product((0..len).rev(), solution, relax),
            Side::Columns => self.rates(side).for_each_product(0..len, solution, relax),
        }
    }

    /// Subtracts the product with `vector` from `residual`. Its rounding errors are those of slightly
    /// other rates, to which a solution is not sensitive, however near to singular the matrix is.
    pub(super) fn subtract_accurately(
        &self,
        side: Side,
        vector: &[f64],
        residual: &mut [f64],
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let mut lost = try_filled(0.0, self.len())?;
        for (from, &here) in vector.iter().enumerate() {
            add_exactly(&mut residual[from], &mut lost[from], -self.leaks[from] * here);
            reporter.add_work(0, 4 * self.rows.columns(from).len() as u64)?;
            for (to, rate) in self.rows.row(from) {
                match side {
                    Side::Rows => add_exactly(
                        &mut residual[from],
                        &mut lost[from],
                        rate * (vector[to] - here),
                    ),
                    // What leaves one row is exactly what enters the other.
                    Side::Columns => {
                        add_exactly(&mut residual[from], &mut lost[from], -rate * here);
                        add_exactly(&mut residual[to], &mut lost[to], rate * here);
                    }
                }
            }
        }
        residual.iter_mut().zip(lost).for_each(|(entry, lost)| *entry += lost);
        Ok(())
    }
}
