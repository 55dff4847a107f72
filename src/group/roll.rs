//! The four ways to tip a cube over an edge.

use super::{Axis, Face};

/// A quarter turn that tips the top face towards a compass direction.
///
/// Rolls turn about world axes. `roll as u8` is its two-bit code in a packed stream: the high
/// bit picks the axis and the low bit reverses the direction.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    bytemuck::CheckedBitPattern,
    bytemuck::NoUninit,
)]
#[repr(u8)]
pub enum Roll {
    /// The top face goes to the east side.
    East,
    /// The top face goes to the west side.
    West,
    /// The top face goes to the north side.
    North,
    /// The top face goes to the south side.
    South,
}

impl Roll {
    /// The four rolls in order, so `Roll::ALL[roll as usize] == roll`.
    pub const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    /// The roll that undoes this one.
    #[must_use]
    #[inline]
    pub const fn inverse(self) -> Self {
        Self::from_low_bits(self as u8 ^ 1)
    }

    /// The side towards which the cube moves, and on which its top face ends.
    #[must_use]
    pub const fn direction(self) -> Face {
        match self {
            Self::East => Face::East,
            Self::West => Face::West,
            Self::North => Face::North,
            Self::South => Face::South,
        }
    }

    /// The axis that the cube turns about: anticlockwise for east and south, seen from its tip.
    #[must_use]
    pub const fn axis(self) -> Axis {
        if matches!(self, Self::East | Self::West) { Axis::Y } else { Axis::X }
    }

    /// What it adds to a board's row and column. Rows count towards the south.
    #[must_use]
    #[inline]
    pub const fn step(self) -> (isize, isize) {
        const STEPS: [(isize, isize); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];
        STEPS[self as usize]
    }

    /// The direction after quarter turns, anticlockwise seen from above: east spins to north.
    #[must_use]
    pub const fn spin(self, turns: i32) -> Self {
        const ANTICLOCKWISE: [Roll; 4] = [Roll::East, Roll::North, Roll::West, Roll::South];
        let quarters = match self {
            Self::East => 0,
            Self::North => 1,
            Self::West => 2,
            Self::South => 3,
        };
        ANTICLOCKWISE[(quarters + turns.rem_euclid(4) as usize) % 4]
    }

    /// The compass letter.
    #[cfg(feature = "std")]
    pub(crate) const fn letter(self) -> u8 {
        b"EWNS"[self as usize]
    }

    /// The roll coded in the two low bits; the others are ignored.
    #[inline]
    pub(crate) const fn from_low_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::East,
            1 => Self::West,
            2 => Self::North,
            _ => Self::South,
        }
    }
}
