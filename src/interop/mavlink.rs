//! MAVLink's `MAV_SENSOR_ORIENTATION`: how a sensor is mounted, as the turn from it to the body.
//!
//! In [`Frame::Ned`], each number names a roll about x, then a pitch about y, then a yaw about z.

use super::Frame;
use crate::group::{Axis, DecodeError, Rotation, const_array, const_for};

/// Each number whose angles are quarter turns, with its roll, pitch and yaw. The others turn by 45
/// degrees or the like, and those above 40 differ between firmwares.
#[rustfmt::skip]
const ANGLES: [(u8, [i32; 3]); 26] = [
    (0, [0, 0, 0]), (2, [0, 0, 1]), (4, [0, 0, 2]), (6, [0, 0, 3]),
    (8, [2, 0, 0]), (10, [2, 0, 1]), (12, [0, 2, 0]), (14, [2, 0, 3]),
    (16, [1, 0, 0]), (18, [1, 0, 1]), (20, [3, 0, 0]), (22, [3, 0, 1]),
    (24, [0, 1, 0]), (25, [0, 3, 0]), (26, [0, 2, 1]), (27, [0, 2, 3]),
    (28, [1, 1, 0]), (29, [2, 1, 0]), (30, [3, 1, 0]), (31, [1, 2, 0]),
    (32, [3, 2, 0]), (33, [1, 3, 0]), (34, [2, 3, 0]), (35, [3, 3, 0]),
    (36, [1, 2, 1]), (37, [1, 0, 3]),
];

const ROTATIONS: [Rotation; 26] = const_array!(26, |i| {
    let [roll, pitch, yaw] = ANGLES[i].1;
    let tilted = Rotation::from_quarter_turns(Axis::X, roll).turn_about_world_axis(Axis::Y, pitch);
    tilted.turn_about_world_axis(Axis::Z, yaw).out_of_frame(Frame::Ned)
});

/// The rotation with this number.
///
/// # Errors
///
/// Unless it is one of the numbers that are made of quarter turns.
pub const fn decode(number: u8) -> Result<Rotation, DecodeError> {
    const_for!(i in 0..ANGLES.len() => {
        if ANGLES[i].0 == number {
            return Ok(ROTATIONS[i]);
        }
    });
    Err(DecodeError {
        expected: "a sensor orientation of quarter turns: an even number up to 22, or 24 to 37",
    })
}

/// The lowest number of `rotation`.
#[must_use]
pub const fn encode(rotation: Rotation) -> u8 {
    const NUMBERS: [u8; 24] = {
        let mut numbers = [0; 24];
        const_for!(i in 0..ANGLES.len() => {
            let from_highest = ANGLES.len() - 1 - i;
            numbers[ROTATIONS[from_highest].slot()] = ANGLES[from_highest].0;
        });
        numbers
    };
    NUMBERS[rotation.slot()]
}
