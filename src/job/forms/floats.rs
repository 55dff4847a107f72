//! Quaternions and angles, each as a matrix by rows.

use std::array::from_fn;

use super::FormError;
use super::printed::Printed;
use crate::interop::matrix::normalized;
use crate::interop::{euler, quaternion};

/// A matrix by rows.
pub(crate) type Matrix = [[f64; 3]; 3];

/// Parts that have names keep them, whichever order is asked for.
pub(super) fn quaternion(printed: &Printed, is_w_first: bool) -> Result<Matrix, FormError> {
    // Godot and Blender also make a quaternion of an axis and an angle.
    if printed.has_pi {
        return Err(FormError::PiInDegrees);
    }
    let part = |label: char| {
        printed.numbers.get(printed.labels.iter().position(|&known| known == label)?).copied()
    };
    let xyzw = match (printed.labels.len(), printed.numbers.len(), ['x', 'y', 'z', 'w'].map(part)) {
        (0, ..) if is_w_first => {
            let [w, x, y, z] = printed.exactly("4: w, x, y and z")?;
            [x, y, z, w]
        }
        (0, ..) => printed.exactly("4: x, y, z and w")?,
        (4, 4, [Some(x), Some(y), Some(z), Some(w)]) => [x, y, z, w],
        _ => return Err(FormError::Labels),
    };
    quaternion::rows(xyzw).map_err(|_| FormError::ZeroQuaternion)
}

/// `x,y,z,angle`.
pub(super) fn axis_and_angle(printed: &Printed, is_radians: bool) -> Result<Matrix, FormError> {
    let [x, y, z, angle] = printed.exactly("4: x, y, z and an angle")?;
    if [x, y, z] == [0.0; 3] {
        return Err(FormError::ZeroAxis);
    }
    turn_about(normalized([x, y, z]), in_degrees(angle, is_radians, printed)?)
}

/// `ORDER:a,b,c`.
pub(super) fn euler_angles(value: &str, are_radians: bool) -> Result<Matrix, FormError> {
    let (order, angles) = value.split_once(':').ok_or(FormError::NoOrder)?;
    let (is_own, axes) = euler::parse_axes(order.trim()).ok_or(FormError::NoOrder)?;
    let angles = Printed::read(angles)?;
    if angles.numbers.len() != order.trim().len()
        || !angles.labels.is_empty()
        || !angles.vectors.is_empty()
    {
        return Err(FormError::Count {
            found: angles.numbers.len(),
            expected: "a plain angle for each axis",
        });
    }
    let mut total = turn_about([1.0, 0.0, 0.0], 0.0)?;
    for (axis, &angle) in axes.zip(&angles.numbers) {
        let degrees = in_degrees(angle, are_radians, &angles)?;
        let turn = turn_about(from_fn(|i| f64::from(i == axis as usize)), degrees)?;
        total = if is_own { product(total, turn) } else { product(turn, total) };
    }
    Ok(total)
}

fn in_degrees(angle: f64, is_radians: bool, among: &Printed) -> Result<f64, FormError> {
    /// Two whole turns, and room for rounded radians.
    const MOST_DEGREES: [f64; 2] = [720.0, 720.5];
    if among.has_pi && !is_radians {
        return Err(FormError::PiInDegrees);
    }
    let degrees = if is_radians { angle.to_degrees() } else { angle };
    if degrees.abs() > MOST_DEGREES[usize::from(is_radians)] {
        Err(FormError::LargeAngle)
    } else {
        Ok(degrees)
    }
}

fn turn_about([x, y, z]: [f64; 3], degrees: f64) -> Result<Matrix, FormError> {
    let (sine, cosine) = (degrees % 360.0 / 2.0).to_radians().sin_cos();
    Ok(quaternion::rows([sine * x, sine * y, sine * z, cosine])?)
}

pub(super) fn product(left: Matrix, right: Matrix) -> Matrix {
    from_fn(|row| from_fn(|column| (0..3).map(|i| left[row][i] * right[i][column]).sum()))
}
