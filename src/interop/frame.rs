//! Which way the coordinate axes point.

use crate::group::{Face, Rotation, Symmetry};

/// A choice of axes. Unless it says otherwise, x points east.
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
    /// x north, y east and z down, as in aircraft and MAVLink.
    Ned,
}

impl Frame {
    /// Takes a vector from the library's coordinates to this frame's.
    #[must_use]
    pub const fn change_of_basis(self) -> Symmetry {
        const fn with_axes(x: Face, y: Face, z: Face) -> Symmetry {
            match Symmetry::from_matrix([x.normal(), y.normal(), z.normal()]) {
                Ok(symmetry) => symmetry,
                Err(_) => panic!("the axes are at right angles"),
            }
        }
        match self {
            Self::ZUp => Symmetry::IDENTITY,
            Self::YUp => const { with_axes(Face::East, Face::Top, Face::South) },
            Self::YUpLeft => const { with_axes(Face::East, Face::Top, Face::North) },
            Self::Ned => const { with_axes(Face::North, Face::East, Face::Bottom) },
        }
    }
}

impl Face {
    /// The outward unit vector in the coordinates of `frame`.
    ///
    /// ```
    /// use cuberoll::{Face, interop::Frame};
    ///
    /// assert_eq!(Face::North.normal_in(Frame::YUp), [0, 0, -1]);
    /// assert_eq!(Face::from_normal_in([0, 1, 0], Frame::YUp), Some(Face::Top));
    /// ```
    #[must_use]
    pub const fn normal_in(self, frame: Frame) -> [i8; 3] {
        frame.change_of_basis().position_of(self).normal()
    }

    /// The face with this outward unit vector in the coordinates of `frame`, if there is one.
    #[must_use]
    pub const fn from_normal_in(normal: [i8; 3], frame: Frame) -> Option<Self> {
        match Self::from_normal(normal) {
            Some(face) => Some(frame.change_of_basis().face_at(face)),
            None => None,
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
