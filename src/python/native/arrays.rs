//! Turning an array of any type, as bytes.

use bytemuck::Pod;
use cuberoll::Symmetry;
use cuberoll::voxel::{self, Layout};
use numpy::prelude::*;
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::prelude::*;

use crate::algebra::symmetry;
use crate::error::{Error, Result};
use crate::streams::{slice, slice_mut};

#[pyfunction]
pub fn turned_shape(index: u8, mut shape: Vec<usize>, axes: [usize; 3]) -> Result<Vec<usize>> {
    let by = symmetry(index)?;
    // Turning an empty array checks the axes.
    let nothing = vec![0; shape.len()];
    voxel::turn_into::<u8>(by, &[], Layout::row_major(&nothing).with_axes(axes), &mut [])
        .map_err(Error::value)?;
    for (axis, len) in axes.into_iter().zip(by.apply_to_size(axes.map(|axis| shape[axis]))) {
        shape[axis] = len;
    }
    Ok(shape)
}

/// `source` is every byte of `array`, from its lowest to its highest.
#[pyfunction]
pub fn turn(
    index: u8,
    array: &Bound<'_, PyUntypedArray>,
    axes: (usize, usize, usize),
    source: PyReadonlyArrayDyn<'_, u8>,
    mut target: PyReadwriteArrayDyn<'_, u8>,
) -> Result<()> {
    let by = symmetry(index)?;
    let (source, target) = (slice(&source)?, slice_mut(&mut target)?);
    let item_size = array.dtype().itemsize();
    let offsets = [item_size, source.as_ptr().addr(), target.as_ptr().addr()];
    let offsets = array.strides().iter().map(|stride| stride.unsigned_abs()).chain(offsets);
    // The widest word that every item is made of, and aligned to.
    let word_size: usize = 1 << offsets.fold(8, |all, offset| all | offset).trailing_zeros();
    let turn = match word_size {
        1 => in_words::<u8>,
        2 => in_words::<u16>,
        4 => in_words::<u32>,
        _ => in_words::<u64>,
    };
    // The words of an item are one more axis.
    let shape = [array.shape(), &[item_size / word_size]].concat();
    let strides = array.strides().iter().map(|stride| stride / word_size as isize);
    let strides: Vec<isize> = strides.chain([1]).collect();
    let layout = Layout::strided(&shape, &strides).with_axes(axes.into());
    array.py().detach(|| turn(by, source, layout, target))
}

fn in_words<T: Pod>(
    by: Symmetry,
    source: &[u8],
    layout: Layout<'_>,
    target: &mut [u8],
) -> Result<()> {
    let source: &[T] = bytemuck::try_cast_slice(source).map_err(Error::value)?;
    let target = bytemuck::try_cast_slice_mut(target).map_err(Error::value)?;
    voxel::turn_into(by, source, layout, target).map_err(Error::value)?;
    Ok(())
}
