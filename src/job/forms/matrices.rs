//! A matrix or a transform, in the order that the user names or that its tool prints.

use std::array::from_fn;

use super::FormError;
use super::floats::Matrix;
use super::printed::Printed;
use crate::interop::itk;
use crate::interop::matrix::transposed;

/// Godot saves the rows and then the shift, and Roblox has the shift first. Both have y up.
const GODOT: [&str; 2] = ["Transform3D", "Transform"];
const GODOT_BASIS: &str = "Basis";
const ROBLOX: &str = "CFrame.new";

/// The places of the last four of sixteen numbers, and of every fourth.
const LAST_FOUR: [usize; 4] = [12, 13, 14, 15];
const EVERY_FOURTH: [usize; 4] = [3, 7, 11, 15];

/// The order that a form names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    /// By rows, unless the value itself says otherwise.
    Unnamed,
    Rows,
    Columns,
}

impl Printed {
    fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Whether it is printed by a system in which y is up.
    pub(super) fn implies_y_up(&self) -> bool {
        GODOT.contains(&self.name())
            || [GODOT_BASIS, ROBLOX].contains(&self.name())
            || !self.vectors.is_empty()
    }

    fn has_unit_at(&self, places: [usize; 4]) -> bool {
        let is_near = |(place, want): (usize, f64)| (self.numbers[place] - want).abs() <= 1e-4;
        self.numbers.len() == 16 && places.into_iter().zip([0.0, 0.0, 0.0, 1.0]).all(is_near)
    }

    /// Whether it is a transform whose shift shows that it is listed by columns.
    pub(super) fn has_shift_in_last_row(&self) -> bool {
        self.has_unit_at(EVERY_FOURTH) && !self.has_unit_at(LAST_FOUR)
    }

    /// The matrix of nine numbers or of a transform.
    pub(super) fn matrix(&self, listing: Listing) -> Result<Matrix, FormError> {
        if !self.labels.is_empty() {
            return Err(FormError::Labels);
        }
        if !self.vectors.is_empty() {
            let names = &['X', 'Y', 'Z', 'O'][..self.vectors.len().clamp(3, 4)];
            return match listing {
                _ if self.vectors != names || self.rows() != vec![3; names.len()] => {
                    Err(FormError::Vectors)
                }
                _ if self.numbers.len() != 3 * names.len() => Err(FormError::Vectors),
                Listing::Rows => Err(FormError::Columns),
                Listing::Unnamed | Listing::Columns => Ok(transposed(self.triples(0, 3))),
            };
        }
        match listing {
            Listing::Unnamed if self.names.iter().any(|name| lists_columns(name)) => {
                Err(FormError::Columns)
            }
            Listing::Unnamed if self.has_shift_in_last_row() => self.by_columns(),
            Listing::Unnamed | Listing::Rows => self.by_rows(),
            Listing::Columns => self.by_columns(),
        }
    }

    /// A direction matrix, or DICOM's first two columns.
    pub(super) fn direction(&self, listing: Listing) -> Result<Matrix, FormError> {
        self.exactly("6").map(itk::rows_from_dicom).or_else(|_| self.matrix(listing))
    }

    fn triples(&self, first: usize, pitch: usize) -> Matrix {
        from_fn(|triple| from_fn(|i| self.numbers[first + pitch * triple + i]))
    }

    fn by_rows(&self) -> Result<Matrix, FormError> {
        let is_flat = !self.has_inner_brackets();
        match self.numbers.len() {
            9 => Ok(self.triples(0, 3)),
            12 if is_flat && GODOT.contains(&self.name()) => Ok(self.triples(0, 3)),
            12 if is_flat && self.name() == ROBLOX => Ok(self.triples(3, 3)),
            12 if self.rows() == [4; 3] => Ok(self.triples(0, 4)),
            16 if self.has_unit_at(LAST_FOUR) => Ok(self.triples(0, 4)),
            _ => Err(self.misfit(EVERY_FOURTH)),
        }
    }

    fn by_columns(&self) -> Result<Matrix, FormError> {
        match self.numbers.len() {
            9 if self.name() == GODOT_BASIS && !self.has_inner_brackets() => Err(FormError::Rows),
            9 => Ok(transposed(self.triples(0, 3))),
            12 if self.rows() == [3; 4] && self.name() != ROBLOX => {
                Ok(transposed(self.triples(0, 3)))
            }
            12 if self.by_rows().is_ok() => Err(FormError::Rows),
            16 if self.has_unit_at(EVERY_FOURTH) => Ok(transposed(self.triples(0, 4))),
            _ => Err(self.misfit(LAST_FOUR)),
        }
    }

    /// Why it is no matrix. A transform in the other order has its 0 0 0 1 at these places.
    fn misfit(&self, other_order: [usize; 4]) -> FormError {
        match self.numbers.len() {
            12 => FormError::UnmarkedTwelve,
            16 if self.has_unit_at(other_order) => FormError::WrongOrder,
            16 => FormError::NoTransform,
            found => FormError::Count { found, expected: "9, or the 12 or 16 of a transform" },
        }
    }
}

/// The matrices of shading languages and of USD, and any that is made of vectors, are written by columns.
fn lists_columns(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let name = name.strip_prefix("glm.").unwrap_or(&name);
    ["mat3", "mat4", "dmat", "vec3", "vector3", "gf.matrix"]
        .iter()
        .any(|start| name.starts_with(start))
}
