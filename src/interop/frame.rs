//! Which way the coordinate axes point.

use crate::group::{Rotation, Symmetry};

/// A choice of axes. In all of them x points east.
///
/// ```
/// use cuberoll::{Axis, Rotation, interop::Frame};
///
/// let spin = Rotation::IDENTITY.spin(1);
/// assert_eq!(spin.into_frame(Frame::YUp), Rotation::from_quarter_turns(Axis::Y, 1));
/// assert_eq!(spin.into_frame(Frame::YUpLeft), Rotation::from_quarter_turns(Axis::Y, -1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Frame {
    /// y north and z up: the library's own.
    #[default]
    ZUp,
    /// y up and z south, as in Godot and OpenGL.
    YUp,
    /// y up and z north, which is left-handed, as in Luanti.
    YUpLeft,
}

impl Frame {
    /// Takes a vector from the library's coordinates to this frame's.
    #[must_use]
    pub const fn change_of_basis(self) -> Symmetry {
        const fn with_z(z: [i8; 3]) -> Symmetry {
            match Symmetry::from_matrix([[1, 0, 0], [0, 0, 1], z]) {
                Ok(symmetry) => symmetry,
                Err(_) => panic!("z runs north or south"),
            }
        }
        match self {
            Self::ZUp => Symmetry::IDENTITY,
            Self::YUp => const { with_z([0, -1, 0]) },
            Self::YUpLeft => const { with_z([0, 1, 0]) },
        }
    }
}

impl Symmetry {
    /// The value whose matrix makes the same physical change in the coordinates of `frame`.
    #[must_use]
    pub const fn into_frame(self, frame: Frame) -> Self {
        frame.change_of_basis().inverse().then(self).then(frame.change_of_basis())
    }

    /// The inverse of [`into_frame`](Self::into_frame): takes a matrix as written in `frame`.
    #[must_use]
    pub const fn out_of_frame(self, frame: Frame) -> Self {
        frame.change_of_basis().then(self).then(frame.change_of_basis().inverse())
    }
}

impl Rotation {
    /// The value whose matrix makes the same physical turn in the coordinates of `frame`.
    #[must_use]
    pub const fn into_frame(self, frame: Frame) -> Self {
        Symmetry::new(self, false).into_frame(frame).rotation()
    }

    /// The inverse of [`into_frame`](Self::into_frame): takes a matrix as written in `frame`.
    #[must_use]
    pub const fn out_of_frame(self, frame: Frame) -> Self {
        Symmetry::new(self, false).out_of_frame(frame).rotation()
    }
}
