//! The sparse matrix `I - Q` of a Markov chain.

use super::rows::SparseMatrix;
use super::sums::{add_exactly, fold_sizes};
use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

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
    /// `None` if they are the rows.
    columns: Option<SparseMatrix>,
    /// By row, the rate of the moves that leave the matrix.
    pub(crate) leaks: Vec<f64>,
    pub(crate) diagonal: Vec<f64>,
    /// Of the diagonal.
    reciprocals: Vec<f64>,
}

impl Matrix {
    pub(crate) fn new(
        rows: SparseMatrix,
        leaks: Vec<f64>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let rate_out = |row: usize| rows.row(row).fold(leaks[row], |sum, (_, rate)| sum + rate);
        let diagonal = try_collect((0..leaks.len()).map(rate_out))?;
        let columns = if rows.is_symmetric() { None } else { Some(rows.transposed(reporter)?) };
        let reciprocals = try_collect(diagonal.iter().map(|rate| rate.recip()))?;
        Ok(Self { rows, columns, leaks, diagonal, reciprocals })
    }

    pub(super) const fn is_symmetric(&self) -> bool {
        self.columns.is_none()
    }

    pub(crate) const fn len(&self) -> usize {
        self.leaks.len()
    }

    pub(super) const fn rates(&self, side: Side) -> &SparseMatrix {
        match (side, &self.columns) {
            (Side::Columns, Some(columns)) => columns,
            _ => &self.rows,
        }
    }

    /// The rows that `row` has a rate to, and any others that have a rate to it.
    #[inline(always)]
    pub(super) fn neighbours(&self, row: usize) -> [&[u32]; 2] {
        [self.rows.columns(row), self.columns.as_ref().map_or(&[], |all| all.columns(row))]
    }

    /// For each row, whether some moves lead out of the matrix: a search backwards from the leaks.
    pub(crate) fn can_leave(&self, reporter: &mut Reporter<'_>) -> Result<Vec<bool>, Error> {
        self.rates(Side::Columns).reached_from(|row| self.leaks[row] > 0.0, reporter)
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
    ) -> Result<(), Error> {
        let mut lost = try_filled(0.0, self.len())?;
        for (from, &here) in vector.iter().enumerate() {
            add_exactly(&mut residual[from], &mut lost[from], -self.leaks[from] * here);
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
