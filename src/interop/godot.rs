//! The orientation index of a cell in Godot's `GridMap`.
//!
//! In Godot's frame, [`Frame::YUp`], index `4k + j` is one of six tilts and then `j` quarter turns
//! about z. The `godot_voxel` module gives the same numbers to the inverse rotations.

use super::Frame;
use super::numbering::invert;
use crate::group::{Axis, DecodeError, Rotation, const_array};

const ROTATIONS: [Rotation; 24] = const_array!(24, |index| {
    let tilt = match index / 4 {
        k @ 0..4 => Rotation::from_quarter_turns(Axis::X, k as i32),
        4 => Rotation::from_quarter_turns(Axis::Y, 1),
        _ => Rotation::from_quarter_turns(Axis::Y, -1).turn_about_world_axis(Axis::Z, 2),
    };
    tilt.turn_about_world_axis(Axis::Z, index as i32 % 4).out_of_frame(Frame::YUp)
});

/// The rotation with this index.
///
/// # Errors
///
/// From 24 up.
pub const fn decode(index: u8) -> Result<Rotation, DecodeError> {
    if index < 24 {
        Ok(ROTATIONS[index as usize])
    } else {
        Err(DecodeError { expected: "a GridMap index from 0 to 23" })
    }
}

/// The index of `rotation`.
#[must_use]
pub const fn encode(rotation: Rotation) -> u8 {
    const INDICES: [u8; 24] = invert(ROTATIONS);
    INDICES[rotation.slot()]
}
