//! Luanti's facedir.
//!
//! In Luanti's frame, [`Frame::YUpLeft`], facedir `4k + j` is `j` quarter turns about y, and then
//! the tilt that takes +y to +y, +z, -z, +x, -x or -y.

use super::Frame;
use super::numbering::invert;
use crate::group::{Axis, Rotation, const_array};

const TILTS: [(Axis, i32); 6] =
    [(Axis::X, 0), (Axis::X, 1), (Axis::X, -1), (Axis::Z, -1), (Axis::Z, 1), (Axis::Z, 2)];

const ROTATIONS: [Rotation; 24] = const_array!(24, |facedir| {
    let (axis, turns) = TILTS[facedir / 4];
    let turned = Rotation::from_quarter_turns(Axis::Y, facedir as i32 % 4);
    turned.turn_about_world_axis(axis, turns).out_of_frame(Frame::YUpLeft)
});

/// The rotation of a `facedir` or `colorfacedir` node with this `param2`. Other kinds of node,
/// such as `wallmounted` and `4dir`, give the byte another meaning.
///
/// As in Luanti, the top three bits, which hold a colour, are dropped, and 24 to 31 wrap round to
/// 0 to 7.
#[must_use]
pub const fn decode(param2: u8) -> Rotation {
    ROTATIONS[param2 as usize % 32 % 24]
}

/// The facedir of `rotation`, from 0 to 23.
#[must_use]
pub const fn encode(rotation: Rotation) -> u8 {
    const FACEDIRS: [u8; 24] = invert(ROTATIONS);
    FACEDIRS[rotation.slot()]
}
