//! From values in their forms to the one orientation that they come to.

use super::floats::{self, Matrix, product};
use super::matrices::Listing;
use super::names::{check_conventions, without_assignment};
use super::printed::Printed;
use super::{Form, FormError, Spelling, codes};
use crate::interop::matrix::{self, normalized, transposed};
use crate::interop::{Frame, axcodes, axcodes_from, cubing, godot, itk, luanti, roblox, vox};
use crate::job::values::labels;
use crate::job::{Fault, Named, OptionValue, ValueError};
use crate::{DecodeError, MatrixError, Rolls, Rotation, Symmetry};

impl Form {
    /// The frame that a value names by the way it is printed, if it does.
    pub(crate) fn implied_frame(self, value: &str) -> Option<Frame> {
        let is_y_up =
            self.base() == Self::Matrix && Printed::read(value).is_ok_and(|all| all.implies_y_up());
        is_y_up.then_some(Frame::YUp)
    }

    /// Whether `value` is read by columns because only that order fits it.
    pub(crate) fn is_found_by_columns(self, value: &str) -> bool {
        matches!(self, Self::Matrix | Self::Itk)
            && Printed::read(value).is_ok_and(|printed| printed.has_shift_in_last_row())
    }

    /// Whether its values may lie between the orientations.
    const fn has_fractions(self) -> bool {
        matches!(self.base(), Self::Matrix | Self::Quat | Self::Euler | Self::Axis | Self::Itk)
    }
}

impl Spelling<'_> {
    /// What `values` come to, the first first, and by how many degrees their product was snapped.
    pub(crate) fn read(
        self,
        values: &[(Form, String)],
        snap: bool,
    ) -> Result<(Symmetry, Option<f64>), Fault> {
        let blame = |values: &[(Form, String)], error: FormError| {
            let spelled = values.iter().map(|(form, value)| format!("{}:{value}", form.name()));
            let spelled = spelled.collect::<Vec<String>>().join(" ");
            Fault::Form(Some(spelled.split_whitespace().collect::<Vec<&str>>().join(" ")), error)
        };
        let mut factors = Vec::new();
        for (place, (form, value)) in values.iter().enumerate() {
            let factor = check_conventions(*form, value).and_then(|()| self.matrix(*form, value));
            factors.push(factor.map_err(|error| blame(&values[place..=place], error))?);
        }
        let nearest = nearest_to_product(&factors);
        let exact = matrix::from_rows(in_time_order(factors.iter().copied()));
        for (place, (form, value)) in values.iter().enumerate() {
            let Some(other) = form.lookalike(value) else { continue };
            let Ok(other_reading) = self.matrix(other, value) else { continue };
            let mut others = factors.clone();
            others[place] = other_reading;
            let is_in_doubt = match other {
                // Snapping would make a few degrees vanish.
                Form::Radians => snap || exact.is_err(),
                _ => {
                    nearest_to_product(&others).map(|other| other.value)
                        != nearest.map(|own| own.value)
                }
            };
            if is_in_doubt {
                return Err(blame(&values[place..=place], FormError::LooksLike(other)));
            }
        }
        let found = if snap && values.iter().any(|(form, _)| form.has_fractions()) {
            nearest.map(|nearest| (nearest.value, Some(nearest.angle_radians.to_degrees())))
        } else {
            // The message for a matrix that is not aligned offers to snap, so snapping must work.
            exact.map(|symmetry| (symmetry, None)).map_err(|error| nearest.err().unwrap_or(error))
        };
        found.map_err(|error| blame(values, error.into()))
    }

    /// The matrix of one value, as it is, in the library's axes. Ties of snapping depend on those.
    fn matrix(self, form: Form, value: &str) -> Result<Matrix, FormError> {
        let is_named = matches!(form, Form::Faces | Form::Facing);
        let value = if is_named { value } else { without_assignment(value) }.trim();
        let printed = || Printed::read(value);
        let given = match form {
            Form::Matrix => printed()?.matrix(Listing::Unnamed)?,
            Form::Rows => printed()?.matrix(Listing::Rows)?,
            Form::Columns => printed()?.matrix(Listing::Columns)?,
            Form::Itk => itk::out_of_lps(printed()?.direction(Listing::Unnamed)?),
            Form::ItkColumns => itk::out_of_lps(printed()?.direction(Listing::Columns)?),
            Form::Quat | Form::Xyzw | Form::Wxyz => {
                floats::quaternion(&printed()?, form == Form::Wxyz)?
            }
            Form::Axis => floats::axis_and_angle(&printed()?, false)?,
            Form::Radians if !value.contains(':') => floats::axis_and_angle(&printed()?, true)?,
            Form::Euler | Form::Radians => floats::euler_angles(value, form == Form::Radians)?,
            Form::Remap => matrix::to_rows(codes::axis_map(value)?),
            Form::Vox => matrix::to_rows(vox::decode(codes::byte_or_hex(value)?)?),
            Form::Axcodes => {
                matrix::to_rows(axcodes::decode(&codes::bare(value).replace(' ', ""))?)
            }
            Form::AxcodesFrom => {
                matrix::to_rows(axcodes_from::decode(&codes::bare(value).replace(' ', ""))?)
            }
            Form::Rolls => matrix::to_rows(value.parse::<Rolls>()?.net_rotation()),
            Form::Faces => matrix::to_rows(self.pose(value)?),
            Form::Facing => matrix::to_rows(codes::facing(value)?),
            Form::Cubing => matrix::to_rows(cubing::decode(value)?),
            Form::Luanti => matrix::to_rows(luanti::decode(codes::byte(value)?)),
            Form::Mavlink => matrix::to_rows(codes::sensor_orientation(value)?),
            // Their own errors say more than a byte's.
            Form::Godot => matrix::to_rows(godot::decode(codes::byte(value).unwrap_or(u8::MAX))?),
            Form::Roblox => {
                matrix::to_rows(roblox::decode(codes::byte_or_hex(value).unwrap_or(u8::MAX))?)
            }
            Form::Index => {
                let rotation = codes::byte(value).ok().and_then(Rotation::from_index);
                matrix::to_rows(rotation.ok_or(DecodeError { expected: "an index from 0 to 23" })?)
            }
        };
        let basis =
            if form.follows_frame() { self.frame.change_of_basis() } else { Symmetry::IDENTITY };
        Ok(product(matrix::to_rows(basis.inverse()), product(given, matrix::to_rows(basis))))
    }

    fn pose(self, value: &str) -> Result<Rotation, FormError> {
        let poses = labels::poses(self.die, &labels::named_faces(&value.into())?);
        poses.only_member().ok_or(match poses.len() {
            0 => FormError::NoPose,
            count => FormError::SeveralPoses(count),
        })
    }
}

fn in_time_order(factors: impl IntoIterator<Item = Matrix>) -> Matrix {
    factors.into_iter().fold(matrix::to_rows(Symmetry::IDENTITY), |done, next| product(next, done))
}

/// The length of each factor's columns is left out, so the size of a voxel never changes the answer.
fn nearest_to_product(factors: &[Matrix]) -> Result<matrix::Nearest<Symmetry>, MatrixError> {
    let unit = |column: [f64; 3]| if column == [0.0; 3] { column } else { normalized(column) };
    matrix::nearest_to_rows(in_time_order(
        factors.iter().map(|&rows| transposed(transposed(rows).map(unit))),
    ))
}

/// `FORM:VALUE`.
pub fn parse_orientation(text: &str) -> Result<(Form, String), ValueError> {
    let (form, value) = text.split_once(':').ok_or(ValueError::NoForm)?;
    Ok((Form::from_text(form)?, value.to_owned()))
}
