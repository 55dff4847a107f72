//! Rigid motions of the integer grid.

use core::ops::Mul;

use super::Rotation;
use super::const_array;
use super::permutation::SignedPermutation;

/// A rotation about the origin and then a shift, on the grid of `i32` points.
///
/// Coordinates wrap at the ends of `i32`, so the group laws hold for every value. For voxels, which
/// are cells and not points, see [`Placement`](crate::voxel::Placement).
///
/// ```
/// use cuberoll::{Axis, Motion, Rotation};
///
/// let place = Motion::new(Rotation::from_quarter_turns(Axis::Z, 1), [10, 0, 0]);
/// assert_eq!(place.apply([1, 2, 3]), [8, 1, 3]);
/// assert_eq!(place.inverse().apply([8, 1, 3]), [1, 2, 3]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    rotation: Rotation,
    offset: [i32; 3],
}

impl Motion {
    /// The motion that moves nothing.
    pub const IDENTITY: Self = Self::new(Rotation::IDENTITY, [0; 3]);

    /// Turns by `rotation` and then adds `offset`.
    #[must_use]
    pub const fn new(rotation: Rotation, offset: [i32; 3]) -> Self {
        Self { rotation, offset }
    }

    /// The turn.
    #[must_use]
    pub const fn rotation(self) -> Rotation {
        self.rotation
    }

    /// The shift, which is where the origin goes.
    #[must_use]
    pub const fn offset(self) -> [i32; 3] {
        self.offset
    }

    /// The image of a point.
    #[must_use]
    #[inline]
    pub const fn apply(self, point: [i32; 3]) -> [i32; 3] {
        SignedPermutation::OF[self.rotation.slot()].move_point(point, self.offset)
    }

    /// This motion and then `later`: `later * self`.
    #[must_use]
    pub const fn then(self, later: Self) -> Self {
        Self::new(self.rotation.then(later.rotation), later.apply(self.offset))
    }

    /// The motion that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        let shift_back =
            Self::new(Rotation::IDENTITY, const_array!(3, |i| self.offset[i].wrapping_neg()));
        shift_back.then(Self::new(self.rotation.inverse(), [0; 3]))
    }
}

impl From<Rotation> for Motion {
    fn from(rotation: Rotation) -> Self {
        Self::new(rotation, [0; 3])
    }
}

impl Mul for Motion {
    type Output = Self;

    fn mul(self, earlier: Self) -> Self {
        earlier.then(self)
    }
}
