//! Transposing one plane, a square at a time in registers.
//!
//! A perfect shuffle interleaves the first half of some vectors with the second. Done `log2(n)`
//! times to `n` vectors of `n` cells, it transposes them: `ab cd` becomes `ac bd`. A last square
//! that overlaps its neighbour needs no scalar remainder.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u32x4, u64x2};

use crate::voxel::array::plan::{Stride, spans};

pub(super) const VECTOR_BYTES: usize = 16;

/// Equally spaced runs of bytes.
#[derive(Clone, Copy)]
pub(super) struct Runs {
    pub(super) first: usize,
    pub(super) pitch: isize,
    pub(super) count: usize,
}

impl Runs {
    #[inline(always)]
    pub(super) const fn start(self, run: usize) -> usize {
        self.first.wrapping_add_signed(self.pitch.wrapping_mul(run as isize))
    }

    /// Some of the runs, without their first `skipped` bytes.
    #[inline(always)]
    pub(super) const fn part(self, runs: Range<usize>, skipped: usize) -> Self {
        Self { first: self.start(runs.start) + skipped, count: runs.end - runs.start, ..self }
    }
}

/// Cell `i` of run `j` of the source is cell `j` of run `i` of the target.
///
/// A vector holds `N` cells of `SIZE` bytes, and each side has at least `N` runs.
#[derive(Clone, Copy)]
pub(super) struct Plane<const SIZE: usize, const N: usize> {
    pub(super) from: Runs,
    pub(super) to: Runs,
}

impl<const SIZE: usize, const N: usize> Plane<SIZE, N> {
    /// The plane whose first cell is cell `from` of the source and cell `to` of the target.
    #[inline(always)]
    pub(super) const fn new(cells: Stride, rows: Stride, mut from: usize, mut to: usize) -> Self {
        let cell_pitch = cells.source_stride * SIZE as isize;
        let mut row_pitch = (rows.target_stride * SIZE) as isize;
        // Runs that would be read backwards are read forwards, into the rows from the last up.
        if rows.source_stride < 0 {
            from -= rows.len - 1;
            to += (rows.len - 1) * rows.target_stride;
            row_pitch = -row_pitch;
        }
        Self {
            from: Runs { first: from * SIZE, pitch: cell_pitch, count: cells.len },
            to: Runs { first: to * SIZE, pitch: row_pitch, count: rows.len },
        }
    }

    /// Some cells of some of the target's rows.
    #[inline(always)]
    pub(super) const fn block(self, cells: Range<usize>, rows: Range<usize>) -> Self {
        let (first_cell, first_row) = (cells.start, rows.start);
        Self {
            from: self.from.part(cells, first_row * SIZE),
            to: self.to.part(rows, first_cell * SIZE),
        }
    }

    #[inline(always)]
    pub(super) fn copy<S: Simd>(self, simd: S, source: &[u8], target: &mut [u8]) {
        for rows in spans::<N>(self.to.count) {
            for cells in spans::<N>(self.from.count) {
                self.block(cells, rows.clone()).copy_square(simd, source, target);
            }
        }
    }

    #[inline(always)]
    pub(super) fn copy_square<S: Simd>(self, simd: S, source: &[u8], target: &mut [u8]) {
        // Against the last place that a vector can begin, a bounds check is one comparison.
        assert!(source.len() >= VECTOR_BYTES && target.len() >= VECTOR_BYTES);
        let mut vectors = [u8x16::splat(simd, 0); N];
        for (run, vector) in vectors.iter_mut().enumerate() {
            let start = self.from.start(run);
            assert!(start <= source.len() - VECTOR_BYTES);
            *vector = u8x16::from_slice(simd, &source[start..start + VECTOR_BYTES]);
        }
        // Written out, since a loop would keep the vectors in memory.
        vectors = Self::shuffle(vectors);
        if N > 2 {
            vectors = Self::shuffle(vectors);
        }
        if N > 4 {
            vectors = Self::shuffle(vectors);
        }
        if N > 8 {
            vectors = Self::shuffle(vectors);
        }
        for (run, vector) in vectors.iter().enumerate() {
            let start = self.to.start(run);
            assert!(start <= target.len() - VECTOR_BYTES);
            vector.store_slice(&mut target[start..start + VECTOR_BYTES]);
        }
    }

    #[inline(always)]
    fn shuffle<S: Simd>(before: [u8x16<S>; N]) -> [u8x16<S>; N] {
        macro_rules! interleave {
            ($cells:ident, $a:ident, $b:ident) => {{
                let (first, second) =
                    $a.bitcast::<$cells<S>>().interleave($b.bitcast::<$cells<S>>());
                (first.bitcast(), second.bitcast())
            }};
        }
        let mut after = before;
        for i in 0..N / 2 {
            let (a, b) = (before[i], before[i + N / 2]);
            (after[2 * i], after[2 * i + 1]) = match SIZE {
                1 => a.interleave(b),
                2 => interleave!(u16x8, a, b),
                4 => interleave!(u32x4, a, b),
                _ => interleave!(u64x2, a, b),
            };
        }
        after
    }
}
