//! Turning an array of any layout.

mod batch;
mod copy;
mod field;
mod layout;
#[cfg(feature = "std")]
mod numbers;
mod plan;
#[cfg(feature = "std")]
mod prefetch;
mod runs;
mod strips;

use batch::Batch;
pub use field::turn_vectors;
pub use layout::{ArrayError, Layout};
pub(super) use plan::Part;
use plan::Plan;
#[cfg(feature = "std")]
pub(super) use plan::pieces;

use crate::group::Symmetry;

/// Writes `source`, turned, to `target`, and returns the new lengths along x, y and z.
///
/// The cell at `p` goes to `matrix * p`, shifted so that indices start at 0. Other axes stay.
///
/// Integers and floats of up to 64 bits turn fastest. To get that speed for a wrapper of one, cast
/// the slices first, as with `bytemuck::cast_slice`.
///
/// ```
/// use cuberoll::Rotation;
/// use cuberoll::voxel::{self, Layout};
///
/// // Two channels of 1 x 2 x 1 cells, as NumPy or ndarray would keep them.
/// let layout = Layout::row_major(&[2, 1, 2, 1]).with_axes([1, 2, 3]);
/// let mut turned = [0; 4];
/// let size = voxel::turn_into(Rotation::IDENTITY.spin(1), &[1, 2, 10, 20], layout, &mut turned)?;
/// assert_eq!((size, turned), ([2, 1, 1], [2, 1, 20, 10]));
/// # Ok::<(), voxel::ArrayError>(())
/// ```
///
/// # Errors
///
/// If the layout contradicts itself, or a slice does not have the length that it needs.
pub fn turn_into<T: Copy>(
    by: impl Into<Symmetry>,
    source: &[T],
    layout: Layout<'_>,
    target: &mut [T],
) -> Result<[usize; 3], ArrayError> {
    let by = by.into();
    let size = layout.check(source.len(), target.len())?;
    match Batch::of(layout) {
        _ if target.is_empty() => {}
        Some(batch) if batch.has_small_items(target) => {
            batch.turn(core::iter::repeat(by), source, target);
        }
        _ => copy::copy(&Plan::new(by, layout), source, target),
    }
    Ok(by.apply_to_size(size))
}

/// Writes `source`, turned, into part of a larger array, as when a prefab is stamped into a chunk.
///
/// `target` lies as that of [`turn_into`] does, but has the lengths `target_size` along x, y and z.
/// The first cell of the turned array goes to `corner`. What falls outside the target is left out, so
/// one call for each chunk stamps a prefab that straddles several. It returns the lengths of the
/// box that was written. Every other cell of the target stays as it is.
///
/// ```
/// use cuberoll::Rotation;
/// use cuberoll::voxel::{self, Layout};
///
/// let (rod, layout, quarter) = ([1, 2], Layout::row_major(&[1, 2, 1]), Rotation::IDENTITY.spin(1));
/// let mut chunk = [0; 9];
/// voxel::stamp_into(quarter, &rod, layout, &mut chunk, [3, 3, 1], [1, 1, 0])?;
/// assert_eq!(chunk, [0, 0, 0, 0, 2, 0, 0, 1, 0]);
/// // This rod begins in the chunk to the west.
/// let written = voxel::stamp_into(quarter, &rod, layout, &mut chunk, [3, 3, 1], [-1, 0, 0])?;
/// assert_eq!((written, chunk), ([1, 1, 1], [1, 0, 0, 0, 2, 0, 0, 1, 0]));
/// # Ok::<(), voxel::ArrayError>(())
/// ```
///
/// # Errors
///
/// If the layout contradicts itself, or a slice does not have the length that it needs.
pub fn stamp_into<T: Copy>(
    by: impl Into<Symmetry>,
    source: &[T],
    layout: Layout<'_>,
    target: &mut [T],
    target_size: [usize; 3],
    corner: [isize; 3],
) -> Result<[usize; 3], ArrayError> {
    let by = by.into();
    let turned_size = by.apply_to_size(layout.check_source(source.len())?);
    layout.check_target(target_size, target.len())?;
    let first = corner.map(|at| at.min(0).unsigned_abs());
    let at = corner.map(|at| at.max(0).unsigned_abs());
    let size = [0, 1, 2]
        .map(|i| turned_size[i].saturating_sub(first[i]).min(target_size[i].saturating_sub(at[i])));
    if target.is_empty() || size.contains(&0) {
        return Ok([0; 3]);
    }
    turn_part(by, source, layout, Part { first, size, target_size }, target, at);
    Ok(size)
}

/// Writes a part that is not empty, from the cell `at` of the target on. All is known to fit.
pub(super) fn turn_part<T: Copy>(
    by: Symmetry,
    source: &[T],
    layout: Layout<'_>,
    part: Part,
    target: &mut [T],
    at: [usize; 3],
) {
    let first = layout.target_offset(part.target_size, at);
    let last = layout.target_offset(part.target_size, [0, 1, 2].map(|i| at[i] + part.size[i] - 1));
    // The kernels judge by the target's length whether it is in the cache, so it ends with the part.
    let after_last =
        target.len() - layout.target_offset(part.target_size, part.target_size.map(|len| len - 1));
    copy::copy(&Plan::of_part(by, layout, part), source, &mut target[first..last + after_last]);
}

/// [`turn_into`] for a batch, with a turn for each item. The items lie along the slowest axis of the
/// target: the first, or the last if the layout is column-major.
///
/// ```
/// use cuberoll::Symmetry;
/// use cuberoll::voxel::{self, Layout};
///
/// let layout = Layout::row_major(&[2, 2, 1, 1]).with_axes([1, 2, 3]);
/// let mut turned = [0; 4];
/// voxel::turn_each_into(&[Symmetry::IDENTITY, Symmetry::MIRROR], &[1, 2, 3, 4], layout, &mut turned)?;
/// assert_eq!(turned, [1, 2, 4, 3]);
/// # Ok::<(), voxel::ArrayError>(())
/// ```
///
/// # Errors
///
/// As [`turn_into`], if the turns are not one for each item, or if the items would differ in shape.
pub fn turn_each_into<T: Copy>(
    by: &[Symmetry],
    source: &[T],
    layout: Layout<'_>,
    target: &mut [T],
) -> Result<[usize; 3], ArrayError> {
    let size = layout.check(source.len(), target.len())?;
    let batch = Batch::of(layout).filter(|batch| batch.len == by.len()).ok_or(ArrayError::Items)?;
    let turned_size = by.first().map_or(size, |first| first.apply_to_size(size));
    if let Some(item) = by.iter().position(|turn| turn.apply_to_size(size) != turned_size) {
        return Err(ArrayError::ItemShape(item));
    }
    if !target.is_empty() {
        batch.turn(by.iter().copied(), source, target);
    }
    Ok(turned_size)
}
