//! Snapping any matrix to the nearest orientation.

use nalgebra::{Matrix3, RealField, Scalar, Vector3};

use crate::group::{MatrixError, Rotation, Symmetry};

/// Scores closer than this differ only by rounding, and tie.
const TIE: f64 = 1e-12;

/// An orientation that something was snapped to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest<T> {
    /// The orientation.
    pub value: T,
    /// The angle between it and the input, with any scale or shear in the input left out.
    pub angle_radians: f64,
}

impl Rotation {
    /// The rotation nearest to a `Matrix3`, `Rotation3` or `UnitQuaternion` of `f32` or `f64`.
    ///
    /// It is the `R` that maximises the trace of `Rᵀ * input`, and on a tie the one with the lowest
    /// index. Rounding entries or Euler angles does not find it.
    ///
    /// ```
    /// use cuberoll::Rotation;
    /// use cuberoll::nalgebra::{UnitQuaternion, Vector3};
    ///
    /// let turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), 55_f32.to_radians());
    /// let nearest = Rotation::nearest(turn)?;
    /// assert_eq!(nearest.value, Rotation::IDENTITY.spin(1));
    /// assert_eq!(nearest.angle_radians.to_degrees().round(), 35.0);
    /// assert!(Rotation::try_from(turn).is_err());
    /// # Ok::<(), cuberoll::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input is not finite, is singular, or is mirrored.
    pub fn nearest<T: Scalar + Into<f64>>(
        input: impl Into<Matrix3<T>>,
    ) -> Result<Nearest<Self>, MatrixError> {
        let Nearest { value, angle_radians } = Symmetry::nearest(input)?;
        Ok(Nearest { value: value.try_into()?, angle_radians })
    }
}

impl Symmetry {
    /// Like [`Rotation::nearest`], among the symmetries of the same handedness as the input.
    ///
    /// # Errors
    ///
    /// If the input is not finite, or is singular.
    pub fn nearest<T: Scalar + Into<f64>>(
        input: impl Into<Matrix3<T>>,
    ) -> Result<Nearest<Self>, MatrixError> {
        nearest(input.into().map(Into::into))
    }
}

fn nearest(input: Matrix3<f64>) -> Result<Nearest<Symmetry>, MatrixError> {
    if !input.iter().all(|entry| entry.is_finite()) {
        return Err(MatrixError::NotFinite);
    }
    // Scaling changes no answer, and keeps the determinant from overflowing.
    let input = input / input.amax();
    let determinant = input.determinant();
    // Rounding alone can give a flat matrix a determinant this small, of either sign.
    let noise =
        16.0 * f64::EPSILON * input.column_iter().map(|column| column.amax()).product::<f64>();
    if determinant.is_nan() || determinant.abs() <= noise {
        return Err(MatrixError::Singular);
    }
    let score = |symmetry: Symmetry| Matrix3::<f64>::from(symmetry).dot(&input);
    let candidates = Rotation::ALL.map(|rotation| Symmetry::new(rotation, determinant < 0.0));
    let value = candidates.into_iter().fold(candidates[0], |best, next| {
        if score(next) > score(best) + TIE { next } else { best }
    });

    // The orthogonal factor of the polar decomposition is the input without its scale and shear.
    let svd = input.try_svd(true, true, f64::EPSILON, 1000).ok_or(MatrixError::Singular)?;
    let (u, v_t) = svd.u.zip(svd.v_t).ok_or(MatrixError::Singular)?;
    let rest = Matrix3::<f64>::from(value).transpose() * u * v_t;
    let skew = rest - rest.transpose();
    let twice_sine = Vector3::new(skew.m32, skew.m13, skew.m21).norm();
    Ok(Nearest { value, angle_radians: RealField::atan2(twice_sine, rest.trace() - 1.0) })
}
