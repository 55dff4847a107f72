//! The forms whose values are floats, each as a matrix by rows.

use std::array::from_fn;

use super::FormError;
use super::printed::Printed;
use crate::interop::matrix::{normalized, transposed};
use crate::interop::{euler, itk, quaternion};

pub(super) type Rows = [[f64; 3]; 3];

/// Godot saves the rows and then the shift, and Roblox has the shift first. Both have y up.
const GODOT: [&str; 2] = ["Transform3D", "Transform"];
const ROBLOX: &str = "CFrame.new";

/// Whether the value names a system in which y is up.
pub(super) fn implies_y_up(value: &str) -> bool {
    let names = Printed::read(value).map(|printed| printed.names).unwrap_or_default();
    names.first().is_some_and(|name| GODOT.contains(&name.as_str()) || name == ROBLOX)
}

/// The matrix of nine numbers or of a transform, and whether it had to be read by columns.
pub(super) fn matrix(printed: &Printed) -> Result<(Rows, bool), FormError> {
    let numbers = &printed.numbers;
    let name = printed.names.first().map_or("", String::as_str);
    let rows = |first: usize, pitch: usize| {
        from_fn(|row| from_fn(|column| numbers[first + pitch * row + column]))
    };
    let is_unit = |places: [usize; 4]| {
        places
            .into_iter()
            .zip([0.0, 0.0, 0.0, 1.0])
            .all(|(place, want)| (numbers[place] - want).abs() <= 1e-4)
    };
    let is_flat = !printed.has_inner_brackets();
    match numbers.len() {
        _ if !printed.labels.is_empty() => Err(FormError::Labels),
        _ if printed.names.iter().any(|name| lists_columns(name)) => Err(FormError::Columns),
        9 => Ok((rows(0, 3), false)),
        12 if is_flat && GODOT.contains(&name) => Ok((rows(0, 3), false)),
        12 if is_flat && name == ROBLOX => Ok((rows(3, 3), false)),
        12 if printed.rows() == [4, 4, 4] => Ok((rows(0, 4), false)),
        12 => Err(FormError::UnmarkedTwelve),
        16 if is_unit([12, 13, 14, 15]) => Ok((rows(0, 4), false)),
        16 if is_unit([3, 7, 11, 15]) => Ok((transposed(rows(0, 4)), true)),
        16 => Err(FormError::NoTransform),
        found => Err(FormError::Count { found, expected: "9, or the 12 or 16 of a transform" }),
    }
}

/// The matrices of shading languages, and any that is made of vectors, are written by columns.
fn lists_columns(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["mat3", "mat4", "dmat", "vec3", "vector3"].iter().any(|start| name.starts_with(start))
}

/// A direction matrix, or DICOM's first two columns, which it writes with backslashes between.
pub(super) fn direction(value: &str) -> Result<(Rows, bool), FormError> {
    let printed = Printed::read(&value.replace('\\', " "))?;
    match printed.exactly("6") {
        Ok(columns) => Ok((itk::rows_from_dicom(columns), false)),
        Err(_) => matrix(&printed),
    }
}

pub(super) fn quaternion(printed: &Printed) -> Result<Rows, FormError> {
    let part = |label: char| {
        printed.numbers.get(printed.labels.iter().position(|&known| known == label)?).copied()
    };
    let xyzw = match (printed.labels.len(), printed.numbers.len(), ['x', 'y', 'z', 'w'].map(part)) {
        (0, ..) => printed.exactly("4: x, y, z and w")?,
        (4, 4, [Some(x), Some(y), Some(z), Some(w)]) => [x, y, z, w],
        _ => return Err(FormError::Labels),
    };
    quaternion::rows(xyzw).map_err(|_| FormError::ZeroQuaternion)
}

pub(super) fn axis_and_angle(printed: &Printed) -> Result<Rows, FormError> {
    let [x, y, z, degrees] = printed.exactly("4: x, y, z and degrees")?;
    if [x, y, z] == [0.0; 3] {
        return Err(FormError::ZeroAxis);
    }
    turn_about(normalized([x, y, z]), degrees)
}

/// `ORDER:a,b,c`.
pub(super) fn euler_angles(value: &str) -> Result<Rows, FormError> {
    let (order, angles) = value.split_once(':').ok_or(FormError::NoOrder)?;
    let (is_own, axes) = euler::parse_axes(order.trim()).ok_or(FormError::NoOrder)?;
    let angles = Printed::read(angles)?;
    if angles.numbers.len() != order.trim().len() || !angles.labels.is_empty() {
        return Err(FormError::Count {
            found: angles.numbers.len(),
            expected: "a plain angle for each axis",
        });
    }
    let mut total = turn_about([1.0, 0.0, 0.0], 0.0)?;
    for (axis, &degrees) in axes.zip(&angles.numbers) {
        let turn = turn_about(from_fn(|i| f64::from(i == axis as usize)), degrees)?;
        total = if is_own { product(total, turn) } else { product(turn, total) };
    }
    Ok(total)
}

fn turn_about([x, y, z]: [f64; 3], degrees: f64) -> Result<Rows, FormError> {
    let (sine, cosine) = (degrees % 360.0 / 2.0).to_radians().sin_cos();
    Ok(quaternion::rows([sine * x, sine * y, sine * z, cosine])?)
}

pub(super) fn product(left: Rows, right: Rows) -> Rows {
    from_fn(|row| from_fn(|column| (0..3).map(|i| left[row][i] * right[i][column]).sum()))
}
