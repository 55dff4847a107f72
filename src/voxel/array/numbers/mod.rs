//! Transposing planes of plain numbers, which can be treated as bytes and held in vectors.
//!
//! ```text
//! for row in 0..rows.len { for cell in 0..cells.len { target[row][cell] = source[cell][row] } }
//! ```

mod buffers;
mod plane;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::buffers::Buffers;
use self::plane::Plane;
use super::plan::{Plan, Stride};
use crate::simd::dispatch;

/// Carries out `plan` and says so, if the cells are numbers and it transposes planes of them.
pub(super) fn transpose<T>(level: Level, plan: &Plan, source: &[T], target: &mut [T]) -> bool {
    macro_rules! as_one_of {
        ($($number:ty)*) => {$(
            if let Ok(source) = castaway::cast!(source, &[$number])
                && let Ok(target) = castaway::cast!(&mut *target, &mut [$number])
            {
                let source = bytemuck::cast_slice(source);
                let target = bytemuck::cast_slice_mut(target);
                return transpose_bytes(level, plan, size_of::<T>(), source, target);
            }
        )*};
    }
    as_one_of!(u8 i8 u16 i16 u32 i32 f32 u64 i64 f64);
    false
}

fn transpose_bytes(
    level: Level,
    plan: &Plan,
    size: usize,
    source: &[u8],
    target: &mut [u8],
) -> bool {
    // Channels that stay together are one wider cell.
    let channels = plan.axes()[0].len;
    let grouped = plan.in_groups(channels);
    let (plan, size) = grouped.as_ref().map_or((plan, size), |plan| (plan, size * channels));
    match size {
        1 => transpose_cells::<1, 16>(level, plan, source, target),
        2 => transpose_cells::<2, 8>(level, plan, source, target),
        4 => transpose_cells::<4, 4>(level, plan, source, target),
        8 => transpose_cells::<8, 2>(level, plan, source, target),
        _ => false,
    }
}

/// A vector holds `N` cells of `SIZE` bytes.
fn transpose_cells<const SIZE: usize, const N: usize>(
    level: Level,
    plan: &Plan,
    source: &[u8],
    target: &mut [u8],
) -> bool {
    let axes = plan.axes();
    let Some(place) = axes.iter().position(|axis| axis.source_stride.unsigned_abs() == 1) else {
        return false;
    };
    let (cells, rows) = (axes[0], axes[place]);
    if place == 0 || cells.len < N || rows.len < N {
        return false;
    }
    let next_plane = axes.get(if place == 1 { 2 } else { 1 }).copied().unwrap_or(Stride::SINGLE);
    let mut buffers = Buffers::if_they_pay(cells, rows, next_plane, target.len());
    dispatch!(level, simd => plan.for_each_plane(
        place,
        #[inline(always)]
        |from, to| {
            let plane = Plane::<SIZE, N>::new(cells, rows, from, to);
            match &mut buffers {
                Some(buffers) => buffers.copy(simd, plane, source, target),
                None => plane.copy(simd, source, target),
            }
        }
    ));
    true
}
