//! What the numberings of the 24 rotations have in common.

use crate::group::{Rotation, const_for};

/// Each rotation's number, by index, given each number's rotation.
pub(super) const fn invert(rotations: [Rotation; 24]) -> [u8; 24] {
    let mut numbers = [0; 24];
    const_for!(number in 0..24 => {
        numbers[rotations[number].slot()] = number as u8;
    });
    numbers
}
