//! The rotation id of a `CFrame` in Roblox's binary files, as the rbx-dom project specifies it.
//!
//! In [`Frame::YUp`] it is `6a + b + 1`, where `a` and `b` number the images of x and y
//! in the order +x, +y, +z, -x, -y, -z.

use super::Frame;
use crate::group::{DecodeError, Rotation, const_for};

/// The rotation with this id.
///
/// # Errors
///
/// Unless it is one of the 24.
pub const fn decode(id: u8) -> Result<Rotation, DecodeError> {
    const_for!(i in 0..24 => {
        if encode(Rotation::ALL[i]) == id {
            return Ok(Rotation::ALL[i]);
        }
    });
    Err(DecodeError { expected: "one of the 24 rotation ids, such as 2 for the identity" })
}

/// The id of `rotation`.
#[must_use]
pub const fn encode(rotation: Rotation) -> u8 {
    let [x, y, _] = crate::group::matrix::transpose(rotation.into_frame(Frame::YUp).matrix());
    6 * number(x) + number(y) + 1
}

const fn number([x, y, z]: [i8; 3]) -> u8 {
    y.unsigned_abs() + 2 * z.unsigned_abs() + if x + y + z < 0 { 3 } else { 0 }
}
