//! Turning an array of any type, as bytes.

use bytemuck::Pod;
use cuberoll::Symmetry;
use cuberoll::voxel::{self, Layout};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::algebra::symmetry;
use crate::error::{Error, Result};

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

/// The shape, the strides in bytes, the size of an item and the turned axes.
#[derive(FromPyObject)]
pub struct Geometry(Vec<usize>, Vec<isize>, usize, [usize; 3]);

/// `source` runs from the array's lowest byte to its highest.
#[pyfunction]
pub fn turn(
    py: Python<'_>,
    index: u8,
    source: PyReadonlyArray1<'_, u8>,
    geometry: Geometry,
    mut target: PyReadwriteArray1<'_, u8>,
) -> Result<()> {
    let by = symmetry(index)?;
    let source = source.as_slice().map_err(Error::passing)?;
    let target = target.as_slice_mut().map_err(Error::passing)?;
    let Geometry(_, strides, item_size, _) = &geometry;
    let offsets = [*item_size, source.as_ptr().addr(), target.as_ptr().addr()];
    let offsets = strides.iter().map(|stride| stride.unsigned_abs()).chain(offsets);
    // The widest word that every item is made of, and aligned to.
    let turn = match offsets.fold(8, |all, offset| all | offset).trailing_zeros() {
        0 => in_words::<u8>,
        1 => in_words::<u16>,
        2 => in_words::<u32>,
        _ => in_words::<u64>,
    };
    py.detach(|| turn(by, source, geometry, target))
}

fn in_words<T: Pod>(
    by: Symmetry,
    source: &[u8],
    geometry: Geometry,
    target: &mut [u8],
) -> Result<()> {
    let Geometry(mut shape, mut strides, item_size, axes) = geometry;
    strides.iter_mut().for_each(|stride| *stride /= size_of::<T>() as isize);
    // The words of an item are one more axis.
    shape.push(item_size / size_of::<T>());
    strides.push(1);
    let source: &[T] = bytemuck::try_cast_slice(source).map_err(Error::value)?;
    let target = bytemuck::try_cast_slice_mut(target).map_err(Error::value)?;
    voxel::turn_into(by, source, Layout::strided(&shape, &strides).with_axes(axes), target)
        .map_err(Error::value)?;
    Ok(())
}
