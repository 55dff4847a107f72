//! The `_r` byte of a MagicaVoxel `.vox` file. Half of its 48 values are mirror images.
//!
//! Bits 0 and 1 give the column of the first row's entry, and bits 2 and 3 that of the second
//! row's. Bits 4, 5 and 6 make the three rows negative. The frame is the library's.

use crate::group::permutation::SignedPermutation;
use crate::group::{DecodeError, Symmetry, const_array, const_for};
use crate::voxel::Placement;

/// The symmetry with this byte. The identity is 4.
///
/// # Errors
///
/// If the byte does not name two different columns, or has its top bit set.
pub const fn decode(byte: u8) -> Result<Symmetry, DecodeError> {
    const SYMMETRIES: [Option<Symmetry>; 256] = {
        let mut symmetries = [None; 256];
        const_for!(i in 0..48 => {
            symmetries[encode(Symmetry::ALL[i]) as usize] = Some(Symmetry::ALL[i]);
        });
        symmetries
    };
    match SYMMETRIES[byte as usize] {
        Some(symmetry) => Ok(symmetry),
        None => {
            Err(DecodeError { expected: "one of the 48 `_r` bytes, such as 4 for the identity" })
        }
    }
}

/// The byte of `symmetry`.
#[must_use]
pub const fn encode(symmetry: Symmetry) -> u8 {
    let SignedPermutation { sources, signs } = SignedPermutation::OF[symmetry.index() as usize];
    let mut byte = sources[0] as u8 | (sources[1] as u8) << 2;
    const_for!(row in 0..3 => {
        byte |= ((signs[row] < 0) as u8) << (4 + row);
    });
    byte
}

/// Where the voxels of a model of `size` lie in the scene.
///
/// `transform` is the product of the transform nodes above the model, the root's on the left, each
/// with its `_r` and `_t`. It turns the model about a pivot that is half its size, rounded down.
/// That is a corner of a voxel, as ogt_vox describes it.
///
/// ```
/// use cuberoll::interop::vox;
/// use cuberoll::voxel::Placement;
///
/// let mirrored = Placement::new(vox::decode(20)?, [10, 0, 0]);
/// let model = vox::place_model(mirrored, [3, 4, 1]);
/// assert_eq!([0, 2].map(|x| model.apply([x, 0, 0])), [[10, -2, 0], [8, -2, 0]]);
/// # Ok::<(), cuberoll::DecodeError>(())
/// ```
#[must_use]
pub const fn place_model(transform: Placement, size: [u32; 3]) -> Placement {
    Placement::new(Symmetry::IDENTITY, const_array!(3, |i| -((size[i] / 2) as i32))).then(transform)
}
