//! Euler angles that are whole quarter turns, in any of the 24 orders.
//!
//! Angles are about the library's axes. For another system's, go through a [`Frame`](super::Frame).
//!
//! ```
//! use cuberoll::interop::euler::{self, Order};
//! use cuberoll::{Roll, Rotation};
//!
//! let yaw_pitch_roll: Order = "ZYX".parse()?;
//! let turn = euler::decode(yaw_pitch_roll, [0, 1, 0]);
//! assert_eq!(turn, Rotation::from(Roll::East));
//! assert_eq!(euler::encode("zxz".parse()?, turn), [-1, 1, 1]);
//! # Ok::<(), cuberoll::DecodeError>(())
//! ```

use core::fmt;
use core::str::FromStr;

use crate::group::{Axis, DecodeError, Rotation, pad};

/// Three axes to turn about, one after another.
///
/// It is written as in scipy: `xyz` turns about the world's axes, and `XYZ` about the cube's own.
/// The default is `xyz`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    axes: [Axis; 3],
    is_own: bool,
}

impl Default for Order {
    fn default() -> Self {
        Self { axes: Axis::ALL, is_own: false }
    }
}

/// Whether one to three letters name the cube's own axes, and the axes.
pub(crate) fn parse_axes(text: &str) -> Option<(bool, impl Iterator<Item = Axis>)> {
    let bytes = text.as_bytes();
    let is_own = bytes.first()?.is_ascii_uppercase();
    let x = if is_own { b'X' } else { b'x' };
    let is_sound = bytes.len() <= 3
        && bytes.iter().all(|letter| (x..x + 3).contains(letter))
        && bytes.windows(2).all(|pair| pair[0] != pair[1]);
    is_sound.then(|| (is_own, bytes.iter().map(move |letter| Axis::ALL[usize::from(letter - x)])))
}

impl FromStr for Order {
    type Err = DecodeError;

    fn from_str(text: &str) -> Result<Self, DecodeError> {
        let order = parse_axes(text).and_then(|(is_own, mut axes)| {
            Some(Self { axes: [axes.next()?, axes.next()?, axes.next()?], is_own })
        });
        order.ok_or(DecodeError {
            expected: "three axes in one letter case, none twice in a row, as xyz or ZXZ",
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] =
            self.axes.map(|axis| char::from(axis as u8 + if self.is_own { b'X' } else { b'x' }));
        pad(f, format_args!("{a}{b}{c}"))
    }
}

/// The rotation that these quarter turns come to.
#[must_use]
pub const fn decode(order: Order, quarter_turns: [i32; 3]) -> Rotation {
    let first = Rotation::from_quarter_turns(order.axes[0], quarter_turns[0]);
    let second = Rotation::from_quarter_turns(order.axes[1], quarter_turns[1]);
    let third = Rotation::from_quarter_turns(order.axes[2], quarter_turns[2]);
    if order.is_own { third.then(second).then(first) } else { first.then(second).then(third) }
}

/// Quarter turns from -1 to 2 that make `rotation`.
///
/// The middle one is from -1 to 1, or from 0 to 2 if the first axis is also the last. The last one
/// is 0 where there is a choice.
#[must_use]
pub fn encode(order: Order, rotation: Rotation) -> [i32; 3] {
    const ANY: [i32; 4] = [0, 1, 2, -1];
    let middles = if order.axes[0] == order.axes[2] { [0, 1, 2] } else { [0, 1, -1] };
    let with_last = |last: i32| {
        middles.into_iter().flat_map(move |middle| ANY.map(|first| [first, middle, last]))
    };
    let mut all = ANY.into_iter().flat_map(with_last);
    all.find(|&turns| decode(order, turns) == rotation).expect("Euler angles reach every rotation")
}
