//! The `_r` byte of a MagicaVoxel `.vox` file. Half of its 48 values are mirror images.
//!
//! Bits 0 and 1 give the column of the first row's entry, and bits 2 and 3 that of the second
//! row's. Bits 4, 5 and 6 make the three rows negative. The frame is the library's.

use crate::group::permutation::SignedPermutation;
use crate::group::{DecodeError, Symmetry, const_for};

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
