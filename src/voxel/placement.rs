//! Putting cells in their places.

use core::ops::Mul;

use crate::group::permutation::SignedPermutation;
use crate::group::{Symmetry, const_array};

/// A symmetry about the origin and then a shift, for the cells of the `i32` grid.
///
/// Cell `[x, y, z]` is the unit cube whose least corner is that point. So a mirror takes cell 0
/// to cell -1, where a [`Motion`](crate::Motion), which moves points, leaves point 0 in place.
/// Coordinates wrap at the ends of `i32`, so the group laws hold for every value.
///
/// With the feature `glam`, `*` moves an `IVec3` as a cell and a `Vec3` as a point, and a placement
/// converts to and from glam's affine types.
///
/// ```
/// use cuberoll::voxel::Placement;
/// use cuberoll::{Rotation, Symmetry};
///
/// let child = Placement::new(Symmetry::MIRROR, [0, 0, 0]);
/// let parent = Placement::new(Rotation::IDENTITY.spin(1).into(), [10, 0, 0]);
/// assert_eq!(child.apply([0, 2, 3]), [-1, 2, 3]);
/// assert_eq!((parent * child).apply([0, 2, 3]), [7, -1, 3]);
/// assert_eq!(parent.inverse().apply([7, -1, 3]), [-1, 2, 3]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    symmetry: Symmetry,
    offset: [i32; 3],
}

impl Placement {
    /// The placement that moves nothing.
    pub const IDENTITY: Self = Self::new(Symmetry::IDENTITY, [0; 3]);

    /// Turns by `symmetry` and then adds `offset`.
    #[must_use]
    pub const fn new(symmetry: Symmetry, offset: [i32; 3]) -> Self {
        Self { symmetry, offset }
    }

    /// The turn.
    #[must_use]
    pub const fn symmetry(self) -> Symmetry {
        self.symmetry
    }

    /// The shift, which is where the origin goes.
    #[must_use]
    pub const fn offset(self) -> [i32; 3] {
        self.offset
    }

    /// The image of a cell.
    #[must_use]
    #[inline]
    pub const fn apply(self, cell: [i32; 3]) -> [i32; 3] {
        let axes = SignedPermutation::OF[self.symmetry.index() as usize];
        let corner = axes.move_point(cell, self.offset);
        // Along a reversed axis, the least corner has become the greatest.
        const_array!(3, |i| corner[i].wrapping_sub((axes.signs[i] < 0) as i32))
    }

    /// This placement and then `later`: `later * self`.
    #[must_use]
    pub const fn then(self, later: Self) -> Self {
        let offset = SignedPermutation::OF[later.symmetry.index() as usize]
            .move_point(self.offset, later.offset);
        Self::new(self.symmetry.then(later.symmetry), offset)
    }

    /// The placement that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        let shift_back =
            Self::new(Symmetry::IDENTITY, const_array!(3, |i| self.offset[i].wrapping_neg()));
        shift_back.then(Self::new(self.symmetry.inverse(), [0; 3]))
    }
}

impl Mul for Placement {
    type Output = Self;

    fn mul(self, earlier: Self) -> Self {
        earlier.then(self)
    }
}
