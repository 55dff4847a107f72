//! Why a value is no orientation, or an orientation has no such value.

use super::Form;
use crate::job::{Named, ValueError};
use crate::{DecodeError, MatrixError};

/// Why a value is no orientation, or an orientation has no such value.
#[derive(Debug, thiserror::Error)]
pub enum FormError {
    #[error(transparent)]
    Code(#[from] DecodeError),
    #[error(transparent)]
    Moves(#[from] crate::text::Error),
    #[error(transparent)]
    Faces(#[from] ValueError),
    #[error("this is {0}")]
    Matrix(#[from] MatrixError),
    #[error("no orientation of the die shows these faces")]
    NoPose,
    #[error(
        "{0} orientations of the die show these faces, expected two adjacent faces that identify one"
    )]
    SeveralPoses(usize),
    #[error("no two faces of this die identify the orientation")]
    NoIdentifyingFaces,
    #[error("found {0}, expected a finite number")]
    NotANumber(String),
    #[error("found {found} numbers, expected {expected}")]
    Count { found: usize, expected: &'static str },
    #[error("a quaternion of length 0 is no rotation")]
    ZeroQuaternion,
    #[error("an axis of length 0 has no direction")]
    ZeroAxis,
    #[error("only a quaternion has named parts, and then each of x, y, z and w once")]
    Labels,
    #[error(
        "this is written by columns, or may be; name its order, with `columns:` or `itk-columns:`"
    )]
    Columns,
    #[error("this is written by rows; name that order, with `rows:`")]
    Rows,
    #[error(
        "found 16 numbers whose last row, in this order, is not 0 0 0 1: are they in the other?"
    )]
    WrongOrder,
    #[error("expected the vectors X, Y and Z, and perhaps O, of three numbers each")]
    Vectors,
    #[error("{}", two_readings(*.0))]
    LooksLike(Form),
    #[error(
        "{name} belongs to another form; write {}",
        .forms.iter().map(|form| format!("`{}:`", form.name())).collect::<Vec<_>>().join(" or ")
    )]
    OtherConvention { name: String, forms: &'static [Form] },
    #[error(
        "{name} lists the angles as {axes}, and ORDER does not; give the bare angles, in the order of ORDER's axes"
    )]
    OtherAxes { name: String, axes: &'static str },
    #[error(
        "Unity's {0} lists x, y and z, but turns about z first; write `euler:zxy:z,x,y`, in the frame y-up-left"
    )]
    UnityAngles(String),
    #[error(
        "USD's {name} lists x, y and z, whichever turn is first; write `euler:{turns}:{}`",
        .turns.chars().map(String::from).collect::<Vec<_>>().join(",")
    )]
    UsdAngles { name: String, turns: &'static str },
    #[error(
        "{0} does not fit ORDER; write ORDER in capitals for intrinsic angles, and in lower case for extrinsic ones"
    )]
    OtherCase(String),
    #[error("found `'` after a bracket, which transposes; write the numbers that it gives")]
    Transposed,
    #[error("found the call {0}, which may change its numbers; write the numbers that it gives")]
    UnknownCall(String),
    #[error(
        "found an angle beyond 720 degrees, so it may be in another unit; flight controllers store tenths of a degree, and some count them clockwise"
    )]
    LargeAngle,
    #[error("an angle with pi is in radians, which `radians:` reads")]
    PiInDegrees,
    #[error(
        "twelve numbers could be three rows of four, or a matrix with its shift before or after it; mark the rows as three of four, or give the nine numbers of the matrix"
    )]
    UnmarkedTwelve,
    #[error("found 16 numbers of which neither the last row nor the last column is 0 0 0 1")]
    NoTransform,
    #[error(
        "expected ORDER:ANGLES, as xyz:0,90,180; ORDER is one to three axes in one letter case, none twice in a row"
    )]
    NoOrder,
    #[error("`axis` is a form for input only")]
    InputOnly,
    #[error("a mirror image has no `{}` form; it converts to matrix, remap, vox, axcodes and itk", .0.name())]
    Mirrored(Form),
}

/// What to write in place of a value that may also be meant in the form `other`.
const fn two_readings(other: Form) -> &'static str {
    match other {
        Form::Wxyz => {
            "w may be first, as in Blender, GLM, Eigen and pyquaternion, or last; write `wxyz:` or `xyzw:`"
        }
        Form::Columns => {
            "this may be listed by columns, as in glTF, Unity, glam, USD and CSS, or by rows; write `columns:` or `rows:`"
        }
        Form::ItkColumns => {
            "these may be columns, as in an NRRD header, or rows; write `itk-columns:`, or for rows give `itk:` the nine numbers alone"
        }
        Form::Itk => {
            "nine numbers in round brackets may be SimpleITK's, in LPS terms, or in RAS terms as NIfTI's are; write `itk:` or `rows:`"
        }
        _ => {
            "these are about quarter turns in radians, and next to nothing in degrees; write `radians:`, or else 0"
        }
    }
}
