//! From a form's value to the orientation.

use cuberoll::interop::{axcodes, cubing, godot, luanti, vox};
use cuberoll::nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector4};
use cuberoll::{MatrixError, Rolls, Rotation, Symmetry};

use super::{Form, Forms};
use crate::labels;

impl Forms<'_> {
    /// The orientation and, if it was snapped, the degrees that it moved by.
    pub fn read(
        self,
        form: Form,
        value: &str,
        snap: bool,
    ) -> Result<(Symmetry, Option<f64>), String> {
        let value = value.trim();
        let byte =
            || value.parse::<u8>().map_err(|_| "expected a whole number from 0 to 255".to_owned());
        let text = |error: cuberoll::DecodeError| error.to_string();
        let exact: Symmetry = match form {
            Form::Matrix => {
                return self.align(Matrix3::from_row_slice(&numbers::<9>(value)?), snap);
            }
            Form::Quat => return self.align(quaternion_matrix(numbers(value)?.into())?, snap),
            Form::Index => byte()
                .ok()
                .and_then(Rotation::from_index)
                .ok_or("expected an index from 0 to 23")?
                .into(),
            Form::Rolls => {
                value.parse::<Rolls>().map_err(|error| error.to_string())?.net_rotation().into()
            }
            Form::Faces => self.pose(value)?.into(),
            Form::Godot => godot::decode(byte().unwrap_or(u8::MAX)).map_err(text)?.into(),
            Form::Luanti => luanti::decode(byte()?).into(),
            Form::Vox => vox::decode(byte()?).map_err(text)?,
            Form::Axcodes => axcodes::decode(value).map_err(text)?,
            Form::Cubing => cubing::decode(value).map_err(text)?.into(),
        };
        Ok((exact, None))
    }

    fn pose(self, value: &str) -> Result<Rotation, String> {
        let named = labels::parse_named_faces(value)?;
        labels::only_pose(self.die, &named).ok_or_else(|| match labels::poses(self.die, &named).len() {
            0 => "no orientation of the die shows these faces".into(),
            count => format!("{count} orientations of the die show these faces, expected two adjacent faces that identify one"),
        })
    }

    fn align(self, in_frame: Matrix3<f64>, snap: bool) -> Result<(Symmetry, Option<f64>), String> {
        // A tie goes to the lowest index, which is a matter of the library's frame.
        let basis = Matrix3::<f64>::from(self.frame.change_of_basis());
        let matrix = basis.transpose() * in_frame * basis;
        let aligned = if snap {
            Symmetry::nearest(matrix)
                .map(|nearest| (nearest.value, Some(nearest.angle_radians.to_degrees())))
        } else {
            Symmetry::try_from(matrix).map(|exact| (exact, None))
        };
        aligned.map_err(|error| match error {
            MatrixError::NotAligned => {
                format!("this is {error}, to within 1e-4; --snap takes the nearest")
            }
            _ => format!("this is {error}"),
        })
    }
}

/// Brackets are ignored, so a matrix can be pasted as rows.
fn numbers<const N: usize>(value: &str) -> Result<[f64; N], String> {
    let parse = |part: &str| {
        let part = part.trim_matches(|c: char| c.is_whitespace() || "[]()".contains(c));
        part.parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("found `{part}`, expected a finite number"))
    };
    let numbers = value.split(',').map(parse).collect::<Result<Vec<f64>, String>>()?;
    numbers.try_into().map_err(|numbers: Vec<f64>| {
        format!("found {} numbers, expected {N} with commas between", numbers.len())
    })
}

fn quaternion_matrix(xyzw: Vector4<f64>) -> Result<Matrix3<f64>, &'static str> {
    // Dividing by the largest entry first keeps the length from overflowing or vanishing.
    match xyzw.amax() {
        0.0 => Err("a quaternion of length 0 is no rotation"),
        largest => Ok(UnitQuaternion::from_quaternion(Quaternion::from(xyzw / largest)).into()),
    }
}
