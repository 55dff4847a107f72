//! The six faces and the three axes.

/// A side of the cube, or the direction in which that side looks.
///
/// ```text
///           North
///    West    Top    East    Bottom
///           South
/// ```
///
/// The order is that of the labels 1 to 6 on the usual Western die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Face {
    /// Towards +z.
    Top,
    /// Towards -y.
    South,
    /// Towards +x.
    East,
    /// Towards -x.
    West,
    /// Towards +y.
    North,
    /// Towards -z.
    Bottom,
}

impl Face {
    /// The six faces in order, so `Face::ALL[face as usize] == face`.
    pub const ALL: [Self; 6] =
        [Self::Top, Self::South, Self::East, Self::West, Self::North, Self::Bottom];

    /// The face on the other side of the cube.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[5 - self as usize]
    }

    /// The outward unit vector.
    #[must_use]
    pub const fn normal(self) -> [i8; 3] {
        match self {
            Self::Top => [0, 0, 1],
            Self::South => [0, -1, 0],
            Self::East => [1, 0, 0],
            Self::West => [-1, 0, 0],
            Self::North => [0, 1, 0],
            Self::Bottom => [0, 0, -1],
        }
    }

    /// The face with this outward unit vector, if there is one.
    #[must_use]
    pub const fn from_normal(normal: [i8; 3]) -> Option<Self> {
        Some(match normal {
            [0, 0, 1] => Self::Top,
            [0, -1, 0] => Self::South,
            [1, 0, 0] => Self::East,
            [-1, 0, 0] => Self::West,
            [0, 1, 0] => Self::North,
            [0, 0, -1] => Self::Bottom,
            _ => return None,
        })
    }

    /// The axis that passes through this face.
    #[must_use]
    pub const fn axis(self) -> Axis {
        match self {
            Self::East | Self::West => Axis::X,
            Self::North | Self::South => Axis::Y,
            Self::Top | Self::Bottom => Axis::Z,
        }
    }
}

/// A coordinate axis of the right-handed frame. `axis as usize` indexes a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Axis {
    /// Points east.
    X,
    /// Points north.
    Y,
    /// Points up.
    Z,
}

impl Axis {
    /// The three axes in order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];
}
