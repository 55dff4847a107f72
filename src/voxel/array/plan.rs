//! A turn of an array as a strided copy: the target's axes, and how each runs through the source.

use core::ops::Range;

use super::layout::{Layout, Order};
use crate::group::Symmetry;
use crate::group::permutation::SignedPermutation;

/// Every axis of a plan but the fastest has at least two cells, so no array has more.
const MAX_AXES: usize = usize::BITS as usize;

/// One axis of the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub(super) len: usize,
    /// Negative if the source is read backwards.
    pub(super) source_stride: isize,
    pub(super) target_stride: usize,
}

impl Stride {
    pub(super) const SINGLE: Self = Self { len: 1, source_stride: 1, target_stride: 1 };

    /// The source offset `steps` along this axis from `offset`.
    #[inline(always)]
    pub(super) const fn advance(self, offset: usize, steps: usize) -> usize {
        offset.wrapping_add_signed(self.source_stride.wrapping_mul(steps as isize))
    }
}

#[derive(Clone)]
pub(super) struct Plan {
    /// The fastest first. Those from `rank` on are single.
    axes: [Stride; MAX_AXES],
    rank: usize,
    /// Where in the source the target's first cell is.
    pub(super) origin: usize,
    /// Whether the array is one small item of a large batch, and the next follows it in memory.
    pub(super) is_item: bool,
}

/// A box of a turned array, and the lengths of the target that it goes into. All are along x, y and z.
#[derive(Clone, Copy)]
pub(in crate::voxel) struct Part {
    /// The box's first cell, in the turned array.
    pub(in crate::voxel) first: [usize; 3],
    pub(in crate::voxel) size: [usize; 3],
    pub(in crate::voxel) target_size: [usize; 3],
}

impl Plan {
    const EMPTY: Self =
        Self { axes: [Stride::SINGLE; MAX_AXES], rank: 0, origin: 0, is_item: false };

    /// For a layout that has been checked, and is not empty.
    pub(super) fn new(by: Symmetry, layout: Layout<'_>) -> Self {
        let size = by.apply_to_size(layout.axes.map(|axis| layout.shape[axis]));
        Self::of_part(by, layout, Part { first: [0; 3], size, target_size: size })
    }

    /// For a part that is not empty. The target begins at the cell where the part does.
    pub(super) fn of_part(by: Symmetry, layout: Layout<'_>, part: Part) -> Self {
        let Layout { shape, order, axes } = layout;
        let source_stride = |axis: usize| match order {
            Order::RowMajor => shape[axis + 1..].iter().product::<usize>() as isize,
            Order::ColumnMajor => shape[..axis].iter().product::<usize>() as isize,
            Order::Strided(strides) => strides[axis],
        };
        let SignedPermutation { sources, signs } = SignedPermutation::OF[usize::from(by.index())];
        let (mut plan, mut target_stride) = (Self::EMPTY, 1);
        for axis in layout.fastest_first() {
            let role = layout.role(axis);
            let (from, sign) = role.map_or((axis, 1), |i| (axes[sources[i] as usize], signs[i]));
            let (first, len, target_len) = role.map_or((0, shape[axis], shape[axis]), |i| {
                (part.first[i], part.size[i], part.target_size[i])
            });
            let source_stride = source_stride(from).wrapping_mul(sign.into());
            let steps_from_lowest = if source_stride < 0 { shape[from] - 1 - first } else { first };
            plan.origin += steps_from_lowest * source_stride.unsigned_abs();
            plan.push(Stride { len, source_stride, target_stride });
            target_stride *= target_len;
        }
        plan
    }

    /// Adds a slower axis. One that goes on where the last left off only makes that longer.
    fn push(&mut self, axis: Stride) {
        if axis.len == 1 {
            return;
        }
        // The kernels write the fastest axis as a run, so cells that lie apart are runs of one.
        if self.rank == 0 && axis.target_stride != 1 {
            self.rank = 1;
        }
        let last = self.slowest();
        let goes_on = last.source_stride.checked_mul(last.len as isize) == Some(axis.source_stride)
            && last.target_stride.checked_mul(last.len) == Some(axis.target_stride);
        if self.rank > 0 && goes_on {
            self.axes[self.rank - 1].len *= axis.len;
        } else {
            self.axes[self.rank] = axis;
            self.rank += 1;
        }
    }

    /// There is at least one.
    pub(super) fn axes(&self) -> &[Stride] {
        &self.axes[..self.rank.max(1)]
    }

    const fn slowest(&self) -> Stride {
        self.axes[self.rank.saturating_sub(1)]
    }

    /// If the fastest axis is `size` cells that stay together, as a pixel's channels do, the plan
    /// in which they are one cell.
    pub(super) fn in_groups(&self, size: usize) -> Option<Self> {
        let (group, rest) = self.axes().split_first()?;
        let is_whole = |offset: usize| offset.is_multiple_of(size);
        let fits = (group.len, group.source_stride) == (size, 1)
            && is_whole(self.origin)
            && rest.iter().all(|axis| is_whole(axis.source_stride.unsigned_abs()))
            && rest.iter().all(|axis| is_whole(axis.target_stride));
        fits.then(|| {
            let mut plan =
                Self { origin: self.origin / size, is_item: self.is_item, ..Self::EMPTY };
            for axis in rest {
                let source_stride = axis.source_stride / size as isize;
                plan.push(Stride {
                    source_stride,
                    target_stride: axis.target_stride / size,
                    ..*axis
                });
            }
            plan
        })
    }

    /// Gives `visit` the source and target offsets of every place along the axes but the fastest
    /// and the one at `skipped`.
    #[inline(always)]
    pub(super) fn for_each_plane(&self, skipped: usize, mut visit: impl FnMut(usize, usize)) {
        let mut counts = [0; MAX_AXES];
        let (mut from, mut to) = (self.origin, 0);
        'planes: loop {
            visit(from, to);
            for (place, axis) in
                self.axes().iter().enumerate().skip(1).filter(|&(place, _)| place != skipped)
            {
                counts[place] += 1;
                if counts[place] < axis.len {
                    (from, to) = (axis.advance(from, 1), to + axis.target_stride);
                    continue 'planes;
                }
                counts[place] = 0;
                from = axis.advance(from, (axis.len - 1).wrapping_neg());
                to -= (axis.len - 1) * axis.target_stride;
            }
            return;
        }
    }
}

/// `0..len`, `step` at a time. The last span may overlap the one before.
#[inline(always)]
pub(super) fn spans(step: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len.div_ceil(step))
        .map(move |i| (i * step).min(len - step))
        .map(move |first| first..first + step)
}

/// `0..len` in even pieces of at most `most`.
#[cfg(feature = "std")]
pub(in crate::voxel) fn pieces(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let count = len.div_ceil(most);
    let start = move |i: usize| i * (len / count) + i.min(len % count);
    (0..count).map(move |i| start(i)..start(i + 1))
}
