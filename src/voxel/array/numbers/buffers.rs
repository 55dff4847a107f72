//! Transposing planes that are not in the cache.
//!
//! Squares touch many rows and little of each, which only the cache can bear. So a large array
//! goes through buffers, a block at a time, and its memory is read and written in whole runs.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::plane::{Plane, Runs};
use crate::simd::lanes::prefetch;
use crate::voxel::array::plan::{Stride, pieces, spans};

const LINE_BYTES: usize = 64;
/// An array of up to so many bytes stays in the cache.
const CACHED_BYTES: usize = 4 << 20;
/// Runs that are a multiple of this apart fall into one set of the first cache and evict each other.
const SET_PERIOD_BYTES: usize = 4096;
/// With such runs, an array of so many bytes already gains from buffers.
const CROWDED_BYTES: usize = 256 << 10;
/// A block has at most so many rows, and so many bytes in a run: half of a second cache.
const MAX_ROWS: usize = 256;
const MAX_RUN_BYTES: usize = 1024;
/// An odd number of lines apart, the runs of a buffer spread over the whole cache.
const PITCH: usize = MAX_RUN_BYTES + LINE_BYTES;
/// Runs lie too far apart for the hardware prefetcher, so each is prefetched this many runs early.
const RUNS_AHEAD: usize = 8;

/// Buffers are made of these, so that no access to them straddles two.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; LINE_BYTES]);

pub(super) struct Buffers {
    /// The runs of the source for one row of squares.
    strip: Vec<Line>,
    /// A block of the target.
    block: Vec<Line>,
    next_plane: Stride,
}

impl Buffers {
    /// For the planes of `cells` and `rows` in an array of `bytes`, if there is memory for them.
    pub(super) fn if_they_pay<S: Simd, V: SimdBase<S>>(
        cells: Stride,
        rows: Stride,
        next_plane: Stride,
        bytes: usize,
    ) -> Option<Self> {
        let size = Plane::<S, V>::CELL_BYTES;
        let pitches = [cells.source_stride.unsigned_abs(), rows.target_stride];
        let is_crowded =
            pitches.iter().any(|pitch| (pitch * size).is_multiple_of(SET_PERIOD_BYTES));
        let is_large = bytes > CACHED_BYTES || (is_crowded && bytes >= CROWDED_BYTES);
        if !is_large || cells.len.min(rows.len) * size < LINE_BYTES {
            return None;
        }
        let room = |runs: usize| {
            let (mut lines, len) = (Vec::new(), runs * PITCH / LINE_BYTES);
            lines.try_reserve_exact(len).ok()?;
            lines.resize(len, Line::zeroed());
            Some(lines)
        };
        Some(Self { strip: room(V::LEN)?, block: room(MAX_ROWS.min(rows.len))?, next_plane })
    }

    #[inline(always)]
    pub(super) fn copy<S: Simd, V: SimdBase<S>>(
        &mut self,
        simd: S,
        plane: Plane<S, V>,
        source: &[u8],
        target: &mut [u8],
    ) {
        let size = Plane::<S, V>::CELL_BYTES;
        for rows in pieces(plane.to.count, MAX_ROWS.min(MAX_RUN_BYTES / size)) {
            for cells in pieces(plane.from.count, MAX_RUN_BYTES / size) {
                self.copy_block(simd, plane.block(cells, rows.clone()), source, target);
            }
        }
    }

    #[inline(always)]
    fn copy_block<S: Simd, V: SimdBase<S>>(
        &mut self,
        simd: S,
        Plane { from, to, .. }: Plane<S, V>,
        source: &[u8],
        target: &mut [u8],
    ) {
        let size = Plane::<S, V>::CELL_BYTES;
        let (run_bytes, row_bytes) = (to.count * size, from.count * size);
        let strip: &mut [u8] = bytemuck::cast_slice_mut(&mut self.strip);
        let block: &mut [u8] = bytemuck::cast_slice_mut(&mut self.block);

        let next_plane = self.next_plane.source_stride * size as isize;
        for cells in spans(V::LEN, from.count) {
            for (run, cell) in cells.clone().enumerate() {
                prefetch_run(simd, source, ahead(from, cell, next_plane), run_bytes);
                strip[run * PITCH..][..run_bytes]
                    .copy_from_slice(&source[from.start(cell)..][..run_bytes]);
            }
            for rows in spans(V::LEN, to.count) {
                let corner = rows.start * PITCH + cells.start * size;
                Self::copy_square::<S, V>(simd, &strip[rows.start * size..], &mut block[corner..]);
            }
        }

        let next_plane = (self.next_plane.target_stride * size) as isize;
        for row in 0..to.count {
            prefetch_run(simd, target, ahead(to, row, next_plane), row_bytes);
            target[to.start(row)..][..row_bytes]
                .copy_from_slice(&block[row * PITCH..][..row_bytes]);
        }
    }

    /// With a constant pitch and length, each buffer needs one bounds check and one address.
    #[inline(always)]
    fn copy_square<S: Simd, V: SimdBase<S>>(simd: S, strip: &[u8], block: &mut [u8]) {
        let runs = Runs { first: 0, pitch: PITCH as isize, count: V::LEN };
        let len = (V::LEN - 1) * PITCH + V::ByteVector::LEN;
        Plane::<S, V>::between(runs, runs).copy_square(simd, &strip[..len], &mut block[..len]);
    }
}

/// Where the run to ask for during `run` starts. It may be in the plane `next_plane` bytes on.
#[inline(always)]
const fn ahead(runs: Runs, run: usize, next_plane: isize) -> usize {
    let later = run + RUNS_AHEAD;
    if later < runs.count {
        runs.start(later)
    } else {
        runs.start(later - runs.count).wrapping_add_signed(next_plane)
    }
}

#[inline(always)]
fn prefetch_run<S: Simd>(simd: S, array: &[u8], start: usize, len: usize) {
    // A run that is not aligned reaches into one more line.
    let len = array.len().min(len + LINE_BYTES - 1);
    prefetch(simd.level(), &array[..len], start as isize);
}
