//! Values that are printed just as another tool prints a value in another order or unit.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Form;
use super::printed::Printed;

/// How near to a quarter turn an angle in radians is, when it has been rounded or measured.
const SLACK: f64 = 0.15;

impl Form {
    /// The other form in which `value` may be meant, if there is one.
    pub(super) fn lookalike(self, value: &str) -> Option<Self> {
        let numbers = if self == Self::Euler { value.split_once(':')?.1 } else { value };
        let printed = Printed::read(numbers).ok()?;
        match self {
            Self::Quat if printed.may_have_w_first() => Some(Self::Wxyz),
            Self::Matrix if printed.may_list_columns() => Some(Self::Columns),
            Self::Itk if printed.may_list_columns() || printed.is_in_round_brackets(&[3; 3]) => {
                Some(Self::ItkColumns)
            }
            Self::Euler if may_be_radians(&printed.numbers) => Some(Self::Radians),
            Self::Axis if may_be_radians(printed.numbers.get(3..)?) => Some(Self::Radians),
            _ => None,
        }
    }

    /// Whether `value` may be SimpleITK's direction matrix, which only matters to axis codes.
    pub(crate) fn may_be_itk(self, value: &str) -> bool {
        let is_tuple =
            |printed: Printed| printed.names.is_empty() && printed.is_in_round_brackets(&[9]);
        self == Self::Matrix && Printed::read(value).is_ok_and(is_tuple)
    }
}

impl Printed {
    /// Whether it is four plain numbers in the name of a type that may well have w first.
    fn may_have_w_first(&self) -> bool {
        let around_all = self.brackets.iter().filter(|bracket| bracket.numbers.len() == 4);
        let mut names =
            around_all.filter_map(|bracket| Some(self.names[bracket.name?].to_lowercase()));
        self.labels.is_empty()
            && names.any(|name| !name.ends_with("array") && !name.ends_with("tensor"))
    }

    /// Whether it is sixteen numbers that are not known to be rows, or is made of vectors or of a SIMD type.
    fn may_list_columns(&self) -> bool {
        let is_vector = |name: &String| {
            let name = name.to_lowercase();
            ["vec", "simd", "float3x", "float4"].iter().any(|part| name.contains(part))
                || name.ends_with("float3")
        };
        self.numbers.len() == 16 && !self.is_known_to_be_four_rows()
            || self.names.iter().any(is_vector)
    }

    /// Whether it is four plain lines, or as NumPy, PyTorch or MATLAB write four rows. Other
    /// brackets tell nothing, since glam and USD put them around columns.
    fn is_known_to_be_four_rows(&self) -> bool {
        let is_array =
            |name: &String| name.ends_with("array") || name.ends_with("tensor") || name == "matrix";
        let is_known = if self.has_inner_brackets() {
            let are_square = self.brackets.iter().all(|bracket| bracket.opening == '[');
            self.names.first().is_some_and(is_array) || are_square && !self.has_commas
        } else {
            self.brackets.is_empty() || self.has_semicolons
        };
        is_known && self.rows() == [4; 4]
    }

    /// Whether it is just groups of so many numbers, each in round brackets.
    fn is_in_round_brackets(&self, groups: &[usize]) -> bool {
        let found = self.brackets.iter().map(|bracket| (bracket.opening, bracket.numbers.len()));
        found.eq(groups.iter().map(|&len| ('(', len)))
            && self.numbers.len() == groups.iter().sum::<usize>()
    }
}

/// Whether the angles are near quarter turns in radians, and not all near 0.
fn may_be_radians(angles: &[f64]) -> bool {
    let is_quarters = |angle: &f64| {
        angle.abs() <= TAU + SLACK
            && (angle - (angle / FRAC_PI_2).round() * FRAC_PI_2).abs() <= SLACK
    };
    angles.iter().all(is_quarters) && angles.iter().any(|angle| angle.abs() > SLACK)
}
