//! Exact conversions to and from nalgebra's types, and `*` on its vectors and points.

use core::ops::Mul;

use nalgebra::{Matrix3, Point3, Quaternion, Rotation3, Scalar, UnitQuaternion, Vector3};

use crate::group::{Coordinate, MatrixError, Rotation, Symmetry};

/// How far a float entry may be from a whole number and still be taken for it.
const TOLERANCE: f64 = 1e-4;

impl<T: Scalar + From<i8>> From<Symmetry> for Matrix3<T> {
    fn from(symmetry: Symmetry) -> Self {
        let rows = symmetry.matrix();
        Self::from_fn(|row, column| rows[row][column].into())
    }
}

impl<T: Scalar + From<i8>> From<Rotation> for Matrix3<T> {
    fn from(rotation: Rotation) -> Self {
        Symmetry::from(rotation).into()
    }
}

/// The symmetry with this matrix, to within [`TOLERANCE`].
fn exact(matrix: Matrix3<f64>) -> Result<Symmetry, MatrixError> {
    if !matrix.iter().all(|entry| entry.is_finite()) {
        return Err(MatrixError::NotFinite);
    }
    // Anything else becomes 2, which no symmetry has.
    let whole = |entry: f64| {
        [-1, 0, 1]
            .into_iter()
            .find(|&whole| (entry - f64::from(whole)).abs() <= TOLERANCE)
            .unwrap_or(2)
    };
    Symmetry::from_matrix(core::array::from_fn(|row| {
        core::array::from_fn(|column| whole(matrix[(row, column)]))
    }))
}

macro_rules! from_matrix {
    ($($number:ty)*) => {$(
        /// Exact: a float entry may be off by at most 1e-4. For any other matrix see `nearest`.
        impl TryFrom<Matrix3<$number>> for Symmetry {
            type Error = MatrixError;

            fn try_from(matrix: Matrix3<$number>) -> Result<Self, MatrixError> {
                exact(matrix.map(|entry| entry as f64))
            }
        }

        /// Exact: a float entry may be off by at most 1e-4. For any other matrix see `nearest`.
        impl TryFrom<Matrix3<$number>> for Rotation {
            type Error = MatrixError;

            fn try_from(matrix: Matrix3<$number>) -> Result<Self, MatrixError> {
                Symmetry::try_from(matrix)?.try_into()
            }
        }
    )*};
}

from_matrix!(i8 i16 i32 i64 f32 f64);

/// `[x, y, z, w]`, each correctly rounded.
fn quaternion(rotation: Rotation) -> [f64; 4] {
    const HALF_ROOT: f64 = core::f64::consts::FRAC_1_SQRT_2;
    let axis = rotation.axis().unwrap_or_default();
    let (along_axis, w) = match (rotation.order(), rotation.is_even()) {
        (1, _) => (0.0, 1.0),
        (2, true) => (1.0, 0.0),
        (2, false) => (HALF_ROOT, 0.0),
        (3, _) => (0.5, 0.5),
        _ => (HALF_ROOT, HALF_ROOT),
    };
    let [x, y, z] = axis.map(|entry| f64::from(entry) * along_axis);
    [x, y, z, w]
}

macro_rules! float_rotations {
    ($($float:ty)*) => {$(
        impl From<Rotation> for Rotation3<$float> {
            fn from(rotation: Rotation) -> Self {
                Self::from_matrix_unchecked(rotation.into())
            }
        }

        /// The sign is fixed: the first of w, x, y and z that is not zero is positive.
        impl From<Rotation> for UnitQuaternion<$float> {
            fn from(rotation: Rotation) -> Self {
                let xyzw = quaternion(rotation).map(|entry| entry as $float);
                Self::new_unchecked(Quaternion::from(xyzw))
            }
        }

        /// Exact, as from its matrix.
        impl TryFrom<Rotation3<$float>> for Rotation {
            type Error = MatrixError;

            fn try_from(rotation: Rotation3<$float>) -> Result<Self, MatrixError> {
                rotation.into_inner().try_into()
            }
        }

        /// Exact, as from its matrix.
        impl TryFrom<UnitQuaternion<$float>> for Rotation {
            type Error = MatrixError;

            fn try_from(quaternion: UnitQuaternion<$float>) -> Result<Self, MatrixError> {
                quaternion.to_rotation_matrix().try_into()
            }
        }
    )*};
}

float_rotations!(f32 f64);

macro_rules! multiply {
    ($($type:ident * $operand:ident),*) => {$(
        /// The same as `apply`.
        impl<T: Scalar + Coordinate> Mul<$operand<T>> for $type {
            type Output = $operand<T>;

            #[inline]
            fn mul(self, operand: $operand<T>) -> $operand<T> {
                self.apply(operand.into()).into()
            }
        }
    )*};
}

multiply!(Rotation * Vector3, Rotation * Point3, Symmetry * Vector3, Symmetry * Point3);
