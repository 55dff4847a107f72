//! Turning a dense 3D array.
//!
//! If the x axis stays the x axis, rows are copied whole. Otherwise each plane is transposed a
//! tile at a time, so that both arrays are still read and written in runs.

use core::fmt;

use crate::group::permutation::SignedPermutation;
use crate::group::{Axis, Rotation, Symmetry};

/// A slice's length is not the number of cells in the size given with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArraySizeError;

impl fmt::Display for ArraySizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array's length is not the product of its size")
    }
}

impl core::error::Error for ArraySizeError {}

macro_rules! dense_arrays {
    ($($type:ident)*) => {$(
        impl $type {
            /// Writes a dense 3D array of `size`, turned, to `target`, and returns its new size.
            ///
            /// In both arrays x varies fastest: a cell is at `x + size[0] * (y + size[1] * z)`.
            ///
            /// # Errors
            ///
            /// If either slice does not have exactly the cells of `size`.
            pub fn apply_to_array<T: Copy>(
                self,
                source: &[T],
                size: [usize; 3],
                target: &mut [T],
            ) -> Result<[usize; 3], ArraySizeError> {
                turn(SignedPermutation::OF[self.index() as usize], source, size, target)
            }
        }
    )*};
}

dense_arrays!(Rotation Symmetry);

/// One axis of the target, and the same axis as it runs through the source.
#[derive(Clone, Copy)]
struct Stride {
    len: usize,
    reversed: bool,
    source_stride: usize,
    target_stride: usize,
}

impl Stride {
    /// The source and target offsets of the source's `i`th cell along this axis.
    fn offsets(self, i: usize) -> (usize, usize) {
        let image = if self.reversed { self.len - 1 - i } else { i };
        (i * self.source_stride, image * self.target_stride)
    }
}

fn turn<T: Copy>(
    axes: SignedPermutation,
    source: &[T],
    size: [usize; 3],
    target: &mut [T],
) -> Result<[usize; 3], ArraySizeError> {
    let cells =
        if size.contains(&0) { Some(0) } else { size.into_iter().try_fold(1, usize::checked_mul) };
    if cells != Some(source.len()) || cells != Some(target.len()) {
        return Err(ArraySizeError);
    }
    let turned = axes.permute(size);
    if source.is_empty() {
        return Ok(turned);
    }
    let strides = |[x, y, _]: [usize; 3]| [1, x, x * y];
    let [x, y, z] = core::array::from_fn(|i| Stride {
        len: turned[i],
        reversed: axes.signs[i] < 0,
        source_stride: axes.permute(strides(size))[i],
        target_stride: strides(turned)[i],
    });
    let (source_x, planes) = match axes.sources {
        [Axis::X, _, _] => {
            copy_rows([x, y, z], source, target);
            return Ok(turned);
        }
        [_, Axis::X, _] => (y, z),
        _ => (z, y),
    };
    for plane in 0..planes.len {
        let (from, to) = planes.offsets(plane);
        // Tiles live on the stack, so their side shrinks as the cells grow.
        let transpose = match size_of::<T>() {
            0..=2 => transpose::<T, 64>,
            3..=32 => transpose::<T, 16>,
            _ => transpose::<T, 1>,
        };
        transpose(x, source_x, &source[from..], &mut target[to..]);
    }
    Ok(turned)
}

fn copy_rows<T: Copy>([x, y, z]: [Stride; 3], source: &[T], target: &mut [T]) {
    for (z_from, z_to) in (0..z.len).map(|i| z.offsets(i)) {
        for (y_from, y_to) in (0..y.len).map(|i| y.offsets(i)) {
            let from = &source[z_from + y_from..][..x.len];
            let to = &mut target[z_to + y_to..][..x.len];
            if x.reversed {
                to.iter_mut().zip(from.iter().rev()).for_each(|(to, from)| *to = *from);
            } else {
                to.copy_from_slice(from);
            }
        }
    }
}

/// Turns one plane. `target_x` is contiguous in the target and `source_x` in the source.
#[inline(never)]
fn transpose<T: Copy, const SIDE: usize>(
    target_x: Stride,
    source_x: Stride,
    source: &[T],
    target: &mut [T],
) {
    let (whole_rows, whole_columns) = (target_x.len / SIDE * SIDE, source_x.len / SIDE * SIDE);
    for first_row in (0..whole_rows).step_by(SIDE) {
        let mut tiles = [[[source[0]; SIDE]; SIDE]; 2];
        for first_column in (0..whole_columns).step_by(SIDE) {
            let [tile, spare] = &mut tiles;
            // Taking the rows in the target's order spares a reversal of every row written.
            let row_at = |i: usize| first_row + if target_x.reversed { SIDE - 1 - i } else { i };
            for (i, row) in tile.iter_mut().enumerate() {
                row.copy_from_slice(
                    &source[target_x.offsets(row_at(i)).0 + first_column..][..SIDE],
                );
            }
            // A perfect shuffle rotates the bits of each index by one, and compiles to vector code.
            for _ in 0..SIDE.ilog2() / 2 {
                shuffle(tile.as_flattened(), spare.as_flattened_mut());
                shuffle(spare.as_flattened(), tile.as_flattened_mut());
            }
            let start = target_x.offsets(row_at(0)).1;
            for (i, row) in tile.iter().enumerate() {
                target[start + source_x.offsets(first_column + i).1..][..SIDE].copy_from_slice(row);
            }
        }
    }
    for row in 0..target_x.len {
        let (row_from, row_to) = target_x.offsets(row);
        for column in if row < whole_rows { whole_columns } else { 0 }..source_x.len {
            let (from, to) = source_x.offsets(column);
            target[row_to + to] = source[row_from + from];
        }
    }
}

#[inline(always)]
fn shuffle<T: Copy>(from: &[T], to: &mut [T]) {
    let (first, second) = from.split_at(from.len() / 2);
    for (pair, (a, b)) in to.as_chunks_mut().0.iter_mut().zip(first.iter().zip(second)) {
        *pair = [*a, *b];
    }
}
