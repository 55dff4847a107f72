//! Plain 3x3 integer matrices: the model from which every table is computed.

use super::{Face, const_array};

/// Written by rows; acts on column vectors.
pub(crate) type Matrix = [[i8; 3]; 3];

/// Why a matrix does not stand for an orientation of the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatrixError {
    /// It does not take each axis to an axis of its own, at the same length.
    #[error("not one of the cube's orientations")]
    NotAligned,
    /// It is a mirror image, which takes a [`Symmetry`](super::Symmetry).
    #[error("a mirror image, not a rotation")]
    Mirrored,
    /// An entry is NaN or infinite.
    #[error("not finite")]
    NotFinite,
    /// It flattens space, so it has no handedness.
    #[error("singular, so it has no nearest orientation")]
    Singular,
    /// An affine transform shifts by a part of a cell, or further than `i32` reaches.
    #[error("its shift is not three whole numbers of 32 bits")]
    OffGrid,
}

pub(super) const fn product(left: Matrix, right: Matrix) -> Matrix {
    let columns = transpose(right);
    const_array!(3, |row| apply(columns, left[row]))
}

pub(crate) const fn transpose(matrix: Matrix) -> Matrix {
    const_array!(3, |i| [matrix[0][i], matrix[1][i], matrix[2][i]])
}

pub(crate) const fn apply(matrix: Matrix, [x, y, z]: [i8; 3]) -> [i8; 3] {
    const_array!(3, |row| matrix[row][0] * x + matrix[row][1] * y + matrix[row][2] * z)
}

/// Where a signed permutation matrix takes `face`.
pub(super) const fn image(matrix: Matrix, face: Face) -> Face {
    Face::from_normal(apply(matrix, face.normal())).expect("the matrix permutes the axes")
}
