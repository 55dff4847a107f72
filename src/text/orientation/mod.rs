//! The forms in which `orient` and `table` read and write an orientation.

mod read;
mod write;

use super::labels::{LabelError, Labels};
use super::values::Named;
use crate::group::{DecodeError, MatrixError};
use crate::interop::Frame;

/// A way to write an orientation down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Index,
    Rolls,
    Faces,
    Matrix,
    Quat,
    Godot,
    Luanti,
    Vox,
    Axcodes,
    Cubing,
}

impl Named for Form {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Index, "index", "0 to 23"),
        (Self::Rolls, "rolls", "Moves from the identity"),
        (Self::Faces, "faces", "Two adjacent faces of --die, as top=3,south=1"),
        (Self::Matrix, "matrix", "Nine numbers by rows"),
        (Self::Quat, "quat", "x,y,z,w"),
        (Self::Godot, "godot", "Godot's GridMap index"),
        (Self::Luanti, "luanti", "Luanti's facedir"),
        (Self::Vox, "vox", "MagicaVoxel's _r byte"),
        (Self::Axcodes, "axcodes", "Three letters, as RAS"),
        (Self::Cubing, "cubing", "Whole-cube turns, as x y' z2"),
    ];
}

impl Form {
    /// Whether `--frame` sets its axes.
    pub(crate) const fn follows_frame(self) -> bool {
        matches!(self, Self::Matrix | Self::Quat)
    }

    /// Its system's frame, if that is not the default one.
    pub(crate) const fn foreign_frame(self) -> Option<Frame> {
        match self {
            Self::Godot | Self::Cubing => Some(Frame::YUp),
            Self::Luanti => Some(Frame::YUpLeft),
            _ => None,
        }
    }
}

/// Why a value is no orientation, or an orientation has no such value.
#[derive(Debug, thiserror::Error)]
pub enum FormError {
    #[error(transparent)]
    Code(#[from] DecodeError),
    #[error(transparent)]
    Moves(#[from] super::Error),
    #[error(transparent)]
    Faces(#[from] LabelError),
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
    #[error("a mirror image has no `{}` form; it converts to matrix, vox and axcodes", .0.name())]
    Mirrored(Form),
}

/// The options on which a form's value depends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling<'a> {
    pub(crate) die: &'a Labels,
    pub(crate) frame: Frame,
}
