//! The corners and the edges of a block.

use crate::group::{Axis, Symmetry, const_array};

/// One of the eight corners of a block.
///
/// Its index has a bit for each axis, set at the positive end: 1 for x, 2 for y and 4 for z.
///
/// ```text
///       6--------7
///      /|       /|        z  y
///     4--------5 |        | /
///     | 2------|-3        |/
///     |/       |/         +--- x
///     0--------1
/// ```
///
/// ```
/// use cuberoll::{Rotation, voxel::Corner};
///
/// assert_eq!(Corner::ALL[0].turned(Rotation::IDENTITY.spin(1)), Corner::ALL[1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner(u8);

impl Corner {
    /// All eight, in [index](Self::index) order.
    pub const ALL: [Self; 8] = const_array!(8, |i| Self(i as u8));

    /// A number from 0 to 7 that is safe to store.
    #[must_use]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The way from the block's centre, with entries -1 and 1.
    #[must_use]
    pub const fn direction(self) -> [i8; 3] {
        const_array!(3, |axis| end(self.0, axis))
    }

    /// Where it goes.
    #[must_use]
    #[inline]
    pub fn turned(self, by: impl Into<Symmetry>) -> Self {
        static IMAGES: [[Corner; 8]; 48] = const_array!(48, |by| const_array!(8, |corner| {
            let [x, y, z] = image(Symmetry::ALL[by], Corner::ALL[corner].direction());
            Corner(bit(x) | bit(y) << 1 | bit(z) << 2)
        }));
        IMAGES[usize::from(by.into().index())][usize::from(self.0)]
    }
}

/// One of the twelve edges of a block.
///
/// Edges 0 to 3 run along x, 4 to 7 along y, and 8 to 11 along z. Within each four they are in
/// the order of their [`corners`](Self::corners).
///
/// ```text
///       +---3----+
///      6|       7|        z  y
///     +----2---+ 11       | /
///     8 10--1--9-+        |/
///     |4       |5         +--- x
///     +----0---+
/// ```
///
/// ```
/// use cuberoll::{Rotation, voxel::Edge};
///
/// assert_eq!(Edge::ALL[0].turned(Rotation::IDENTITY.spin(1)), Edge::ALL[5]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u8);

impl Edge {
    /// All twelve, in [index](Self::index) order.
    pub const ALL: [Self; 12] = const_array!(12, |i| Self(i as u8));

    /// A number from 0 to 11 that is safe to store.
    #[must_use]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The axis that it runs along.
    #[must_use]
    pub const fn axis(self) -> Axis {
        Axis::ALL[self.0 as usize / 4]
    }

    /// The way from the block's centre to its middle: 0 along its axis, and else -1 or 1.
    #[must_use]
    pub const fn direction(self) -> [i8; 3] {
        let (first, second) = (end(self.0, 0), end(self.0, 1));
        match self.axis() {
            Axis::X => [0, first, second],
            Axis::Y => [first, 0, second],
            Axis::Z => [first, second, 0],
        }
    }

    /// Its two ends, the lower first.
    #[must_use]
    pub const fn corners(self) -> [Corner; 2] {
        let [x, y, z] = self.direction();
        let lower = bit(x) | bit(y) << 1 | bit(z) << 2;
        [Corner(lower), Corner(lower | 1 << self.axis() as u8)]
    }

    /// Where it goes.
    #[must_use]
    #[inline]
    pub fn turned(self, by: impl Into<Symmetry>) -> Self {
        static IMAGES: [[Edge; 12]; 48] = const_array!(48, |by| const_array!(12, |edge| {
            match image(Symmetry::ALL[by], Edge::ALL[edge].direction()) {
                [0, y, z] => Edge(bit(y) | bit(z) << 1),
                [x, 0, z] => Edge(4 | bit(x) | bit(z) << 1),
                [x, y, _] => Edge(8 | bit(x) | bit(y) << 1),
            }
        }));
        IMAGES[usize::from(by.into().index())][usize::from(self.0)]
    }
}

/// -1 or 1, by a bit of `index`.
const fn end(index: u8, bit: usize) -> i8 {
    if index >> bit & 1 == 0 { -1 } else { 1 }
}

const fn bit(entry: i8) -> u8 {
    (entry > 0) as u8
}

pub(super) const fn image(by: Symmetry, direction: [i8; 3]) -> [i8; 3] {
    crate::group::matrix::apply(by.matrix(), direction)
}
