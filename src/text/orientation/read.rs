//! From a form's value to the orientation.

use crate::interop::{axcodes, cubing, godot, luanti, vox};
use crate::nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector4};
use crate::{DecodeError, Rolls, Rotation, Symmetry};

use super::FormError;
use super::{Form, Spelling};
use crate::text::chars::quoted;
use crate::text::labels;

impl Spelling<'_> {
    /// The orientation and, if it was snapped, the degrees that it moved by.
    pub(crate) fn read(
        self,
        form: Form,
        value: &str,
        snap: bool,
    ) -> Result<(Symmetry, Option<f64>), FormError> {
        let value = value.trim();
        let byte = || {
            value
                .parse::<u8>()
                .map_err(|_| DecodeError { expected: "a whole number from 0 to 255" })
        };
        let exact: Symmetry = match form {
            Form::Matrix => {
                return self.align(Matrix3::from_row_slice(&numbers::<9>(value)?), snap);
            }
            Form::Quat => return self.align(quaternion_matrix(numbers(value)?.into())?, snap),
            Form::Index => byte()
                .ok()
                .and_then(Rotation::from_index)
                .ok_or(DecodeError { expected: "an index from 0 to 23" })?
                .into(),
            Form::Rolls => value.parse::<Rolls>()?.net_rotation().into(),
            Form::Faces => self.pose(value)?.into(),
            Form::Godot => godot::decode(byte().unwrap_or(u8::MAX))?.into(),
            Form::Luanti => luanti::decode(byte()?).into(),
            Form::Vox => vox::decode(byte()?)?,
            Form::Axcodes => axcodes::decode(value)?,
            Form::Cubing => cubing::decode(value)?.into(),
        };
        Ok((exact, None))
    }

    fn pose(self, value: &str) -> Result<Rotation, FormError> {
        let named = labels::parse_named_faces(value)?;
        let poses = labels::poses(self.die, &named);
        poses.only_member().ok_or(match poses.len() {
            0 => FormError::NoPose,
            count => FormError::SeveralPoses(count),
        })
    }

    fn align(
        self,
        in_frame: Matrix3<f64>,
        snap: bool,
    ) -> Result<(Symmetry, Option<f64>), FormError> {
        // A tie goes to the lowest index, which is a matter of the library's frame.
        let basis = Matrix3::<f64>::from(self.frame.change_of_basis());
        let matrix = basis.transpose() * in_frame * basis;
        let aligned = if snap {
            Symmetry::nearest(matrix)
                .map(|nearest| (nearest.value, Some(nearest.angle_radians.to_degrees())))
        } else {
            Symmetry::try_from(matrix).map(|exact| (exact, None))
        };
        Ok(aligned?)
    }
}

/// Brackets are ignored, so a matrix can be pasted as rows.
fn numbers<const N: usize>(value: &str) -> Result<[f64; N], FormError> {
    let parse = |part: &str| {
        let part = part.trim_matches(|c: char| c.is_whitespace() || "[]()".contains(c));
        part.parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| FormError::NotANumber(quoted(part)))
    };
    let numbers = value.split(',').map(parse).collect::<Result<Vec<f64>, FormError>>()?;
    numbers.try_into().map_err(|numbers: Vec<f64>| FormError::Count {
        found: numbers.len(),
        expected: if N == 9 { "9" } else { "4" },
    })
}

fn quaternion_matrix(xyzw: Vector4<f64>) -> Result<Matrix3<f64>, FormError> {
    // Dividing by the largest entry first keeps the length from overflowing or vanishing.
    match xyzw.amax() {
        0.0 => Err(FormError::ZeroQuaternion),
        largest => Ok(UnitQuaternion::from_quaternion(Quaternion::from(xyzw / largest)).into()),
    }
}
