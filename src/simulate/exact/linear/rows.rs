//! Sparse rows, and their products with a vector.

use std::collections::TryReserveError;

use crate::memory::{try_collect, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// A square matrix in compressed sparse rows. A row may have a column more than once.
pub(crate) struct SparseMatrix {
    /// Where each row begins, and where the last ends.
    starts: Vec<u32>,
    columns: Vec<u32>,
    values: Vec<f64>,
    /// Whether every row has four entries, as those of a chain have: one for each move.
    has_fours: bool,
}

impl SparseMatrix {
    /// With room for all that will be pushed.
    pub(crate) fn with_capacity(rows: usize, entries: usize) -> Result<Self, TryReserveError> {
        let mut all =
            Self { starts: vec![0], columns: Vec::new(), values: Vec::new(), has_fours: true };
        all.starts.try_reserve_exact(rows)?;
        all.columns.try_reserve_exact(entries)?;
        all.values.try_reserve_exact(entries)?;
        Ok(all)
    }

    #[inline]
    pub(crate) fn push(&mut self, column: usize, value: f64) {
        debug_assert!(self.columns.len() < self.columns.capacity());
        self.columns.push(column as u32);
        self.values.push(value);
    }

    pub(crate) fn end_row(&mut self) {
        self.has_fours &= self.columns.len() == 4 * self.starts.len();
        self.starts.push(self.columns.len() as u32);
    }

    pub(super) const fn entries(&self) -> usize {
        self.columns.len()
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let span = self.starts[row] as usize..self.starts[row + 1] as usize;
        let entries = self.columns[span.clone()].iter().zip(&self.values[span]);
        entries.map(|(&column, &value)| (column as usize, value))
    }

    #[inline(always)]
    pub(super) fn columns(&self, row: usize) -> &[u32] {
        &self.columns[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// How far the greatest column so far is ahead of a row, on average. For rows in breadth-first order,
    /// that is the width of a level. There must be a row.
    pub(super) fn mean_lead(&self) -> usize {
        let (len, mut greatest, mut total) = (self.starts.len() - 1, 0, 0_u64);
        for row in 0..len {
            greatest = self.columns(row).iter().copied().fold(greatest, u32::max);
            total += u64::from(greatest.saturating_sub(row as u32));
        }
        (total / len as u64) as usize
    }

    /// For each of `rows`, gives `take` its number, its product with `vector`, and `vector` to change.
    #[inline(always)]
    pub(super) fn for_each_product<V: AsRef<[f64]>>(
        &self,
        rows: impl Iterator<Item = usize>,
        mut vector: V,
        mut take: impl FnMut(usize, f64, &mut V),
    ) {
        let len = vector.as_ref().len();
        if self.has_fours {
            let columns = &self.columns.as_chunks::<4>().0[..len];
            let values = &self.values.as_chunks::<4>().0[..len];
            for row in rows {
                let term = |i: usize| values[row][i] * vector.as_ref()[columns[row][i] as usize];
                take(row, term(0) + term(1) + (term(2) + term(3)), &mut vector);
            }
        } else {
            for row in rows {
                let terms = self.row(row).map(|(column, value)| value * vector.as_ref()[column]);
                take(row, terms.sum(), &mut vector);
            }
        }
    }

    /// For each row, whether it is `found`, or the entries of one that is lead to it in any number of steps.
    pub(super) fn reached_from(
        &self,
        mut found: Vec<bool>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Vec<bool>, Error> {
        // In a queue, unlike a stack, no row waits for the one before it to come from memory.
        let mut queue = try_collect((0..found.len() as u32).filter(|&row| found[row as usize]))?;
        let mut done = 0;
        while let Some(&row) = queue.get(done) {
            let columns = self.columns(row as usize);
            for &next in columns {
                if !std::mem::replace(&mut found[next as usize], true) {
                    try_push(&mut queue, next)?;
                }
            }
            reporter.add_work(0, 8 + 4 * columns.len() as u64)?;
            done += 1;
        }
        Ok(found)
    }

    pub(super) fn transposed(&self, reporter: &mut Reporter<'_>) -> Result<Self, Error> {
        let len = self.starts.len() - 1;
        // Each first holds where its row ends, and falls to where it begins as the row is filled.
        let mut starts = try_filled(0_u32, len + 1)?;
        for columns in self.columns.chunks(1 << 16) {
            columns.iter().for_each(|&column| starts[column as usize] += 1);
            reporter.add_work(0, columns.len() as u64)?;
        }
        (0..len).for_each(|row| starts[row + 1] += starts[row]);
        let (mut columns, mut values) =
            (try_filled(0, self.entries())?, try_filled(0.0, self.entries())?);
        for row in (0..len).rev() {
            for (column, value) in self.row(row) {
                starts[column] -= 1;
                columns[starts[column] as usize] = row as u32;
                values[starts[column] as usize] = value;
            }
            reporter.add_work(0, 8 * self.columns(row).len() as u64)?;
        }
        let has_fours = starts.windows(2).all(|pair| pair[1] - pair[0] == 4);
        Ok(Self { starts, columns, values, has_fours })
    }

    /// It is `false` unless all rows have four entries, since long ones would take quadratic time.
    pub(super) fn is_symmetric(&self) -> bool {
        let (columns, values) = (self.columns.as_chunks::<4>().0, self.values.as_chunks::<4>().0);
        let entry = |row: u32, column: u32| {
            let (columns, values) = (columns[row as usize], values[row as usize]);
            (0..4).map(|i| values[i] * f64::from(columns[i] == column)).sum::<f64>()
        };
        self.has_fours
            && (0..).zip(columns).all(|(row, columns)| {
                columns.iter().all(|&column| entry(row, column) == entry(column, row))
            })
    }
}
