//! Conversions to and from glam's types, and `*` on its vectors. The numbers stay as they are, so in a
//! world with y up, a turn about y is about the vertical.

use core::ops::Mul;

use glam::{
    Affine3, Affine3A, DAffine3, DMat3, DMat4, DQuat, DVec3, IVec3, Mat3, Mat4, Quat, Vec3, Vec3A,
};

use super::{matrix, quaternion};
use crate::group::{MatrixError, Motion, Rotation, Symmetry};
use crate::voxel::Placement;

/// How far from a whole number a shift may be, in cells.
const SHIFT_TOLERANCE: f64 = 1e-4;

macro_rules! convert {
    ($($float:ty: $matrix:ty, $quaternion:ty;)*) => {$(
        impl From<Symmetry> for $matrix {
            fn from(symmetry: Symmetry) -> Self {
                let rows = symmetry.matrix().map(|row| row.map(<$float>::from));
                Self::from_cols_array_2d(&rows).transpose()
            }
        }

        impl From<Rotation> for $matrix {
            fn from(rotation: Rotation) -> Self {
                Symmetry::from(rotation).into()
            }
        }

        /// The sign is fixed: the first of w, x, y and z that is not zero is positive.
        impl From<Rotation> for $quaternion {
            fn from(rotation: Rotation) -> Self {
                Self::from_array(quaternion::to_xyzw(rotation).map(|entry| entry as $float))
            }
        }

        /// Exact: an entry may be off by at most 1e-4. [`matrix::nearest_to_rows`] snaps any other.
        impl TryFrom<$matrix> for Symmetry {
            type Error = MatrixError;

            fn try_from(given: $matrix) -> Result<Self, MatrixError> {
                matrix::from_rows(given.transpose().to_cols_array_2d())
            }
        }

        /// Exact: an entry may be off by at most 1e-4. [`matrix::nearest_to_rows`] snaps any other.
        impl TryFrom<$matrix> for Rotation {
            type Error = MatrixError;

            fn try_from(given: $matrix) -> Result<Self, MatrixError> {
                Symmetry::try_from(given)?.try_into()
            }
        }

        /// Exact, as from its matrix. [`quaternion::nearest_to_xyzw`] snaps any other.
        impl TryFrom<$quaternion> for Rotation {
            type Error = MatrixError;

            fn try_from(given: $quaternion) -> Result<Self, MatrixError> {
                quaternion::from_xyzw(given.to_array())
            }
        }
    )*};
}

convert!(f32: Mat3, Quat; f64: DMat3, DQuat;);

macro_rules! multiply {
    ($type:ty: $($vector:ty)*) => {$(
        /// Moves the vector as `apply` moves an array.
        impl Mul<$vector> for $type {
            type Output = $vector;

            #[inline]
            fn mul(self, vector: $vector) -> $vector {
                self.apply(vector.to_array()).into()
            }
        }
    )*};
}

multiply!(Rotation: Vec3 Vec3A DVec3 IVec3);
multiply!(Symmetry: Vec3 Vec3A DVec3 IVec3);

/// Moves a cell, as [`Placement::apply`] does.
impl Mul<IVec3> for Placement {
    type Output = IVec3;

    #[inline]
    fn mul(self, cell: IVec3) -> IVec3 {
        self.apply(cell.to_array()).into()
    }
}

/// Moves a point, as [`Motion::apply`] does.
impl Mul<IVec3> for Motion {
    type Output = IVec3;

    #[inline]
    fn mul(self, point: IVec3) -> IVec3 {
        self.apply(point.to_array()).into()
    }
}

macro_rules! move_points {
    ($($float:ty: $vector:ty;)*) => {$(
        /// Moves a point, such as a vertex of a mesh. A point inside a cell goes where that cell does.
        impl Mul<$vector> for Placement {
            type Output = $vector;

            #[inline]
            fn mul(self, point: $vector) -> $vector {
                self.symmetry() * point + <$vector>::from(self.offset().map(|by| by as $float))
            }
        }

        /// Moves a point.
        impl Mul<$vector> for Motion {
            type Output = $vector;

            #[inline]
            fn mul(self, point: $vector) -> $vector {
                placement_of(self) * point
            }
        }
    )*};
}

move_points!(f32: Vec3; f32: Vec3A; f64: DVec3;);

macro_rules! into_transforms {
    ($float:ty, $matrix:ty: $($transform:ty)*) => {$(
        /// The transform of points, as for drawing a mesh. An `f32` holds a shift exactly up to 2^24.
        impl From<Placement> for $transform {
            fn from(placement: Placement) -> Self {
                let shift = placement.offset().map(|by| by as $float);
                Self::from_mat3_translation(<$matrix>::from(placement.symmetry()), shift.into())
            }
        }

        /// An `f32` holds a shift exactly up to 2^24.
        impl From<Motion> for $transform {
            fn from(motion: Motion) -> Self {
                placement_of(motion).into()
            }
        }
    )*};
}

into_transforms!(f32, Mat3: Affine3 Affine3A Mat4);
into_transforms!(f64, DMat3: DAffine3 DMat4);

macro_rules! from_affines {
    ($($affine:ty)*) => {$(
        /// Exact: an entry of the matrix or of the shift may be off by at most 1e-4.
        impl TryFrom<$affine> for Placement {
            type Error = MatrixError;

            fn try_from(given: $affine) -> Result<Self, MatrixError> {
                let symmetry = matrix::from_rows(given.matrix3.transpose().to_cols_array_2d())?;
                let [x, y, z] = given.translation.to_array().map(whole_cells);
                Ok(Self::new(symmetry, [x?, y?, z?]))
            }
        }

        /// Exact: an entry of the matrix or of the shift may be off by at most 1e-4.
        impl TryFrom<$affine> for Motion {
            type Error = MatrixError;

            fn try_from(given: $affine) -> Result<Self, MatrixError> {
                let placement = Placement::try_from(given)?;
                Ok(Self::new(placement.symmetry().try_into()?, placement.offset()))
            }
        }
    )*};
}

from_affines!(Affine3 Affine3A DAffine3);

/// The placement that moves points as `motion` does.
fn placement_of(motion: Motion) -> Placement {
    Placement::new(motion.rotation().into(), motion.offset())
}

fn whole_cells(shift: impl Into<f64>) -> Result<i32, MatrixError> {
    let shift = shift.into();
    if !shift.is_finite() {
        return Err(MatrixError::NotFinite);
    }
    // The cast saturates, so a shift that is too large is far from its result.
    let whole = libm::round(shift) as i32;
    let is_whole = (shift - f64::from(whole)).abs() <= SHIFT_TOLERANCE;
    if is_whole { Ok(whole) } else { Err(MatrixError::OffGrid) }
}
