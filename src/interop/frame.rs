//! Which way the coordinate axes point.

use core::fmt;
use core::str::FromStr;

use crate::group::{DecodeError, Face, Rotation, Symmetry, pad};
use crate::voxel::{FaceMask, TextureTurn};

/// The letters of the faces, in [`Face`] order: by the compass, and as a body has them.
const ALPHABETS: [[u8; 6]; 2] = [*b"USEWND", *b"UBRLFD"];
const NAMES: [(Frame, &str); 4] = [
    (Frame::ZUp, "z-up"),
    (Frame::YUp, "y-up"),
    (Frame::YUpLeft, "y-up-left"),
    (Frame::Ned, "ned"),
];

/// A choice of axes: one of the 48 ways for x, y and z to point. In the named ones but `Ned`, x is east.
///
/// It parses from its name, or from a letter for each axis: `E W N S U D`, or `R L F B U D` with right
/// east and forward north. So a ROS body is `FLU`, and a camera's optical frame is `RDF`.
///
/// ```
/// use cuberoll::{Axis, Rotation, interop::Frame};
///
/// let spin = Rotation::IDENTITY.spin(1);
/// assert_eq!(spin.into_frame(Frame::YUp), Rotation::from_quarter_turns(Axis::Y, 1));
/// assert_eq!(spin.into_frame(Frame::YUpLeft), Rotation::from_quarter_turns(Axis::Y, -1));
/// assert_eq!("RUB".parse(), Ok(Frame::YUp));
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
    /// Any frame without a name, as [`Frame::from_axes`] makes it.
    #[non_exhaustive]
    Other(Symmetry),
}

impl Frame {
    /// The frame whose x, y and z point at these faces, or `None` unless they are at right angles.
    #[must_use]
    pub fn from_axes([x, y, z]: [Face; 3]) -> Option<Self> {
        let basis = Symmetry::from_matrix([x.normal(), y.normal(), z.normal()]).ok()?;
        let named = NAMES.into_iter().find(|(frame, _)| frame.change_of_basis() == basis);
        Some(named.map_or(Self::Other(basis), |(frame, _)| frame))
    }

    /// The faces at which x, y and z point.
    #[must_use]
    pub fn axes(self) -> [Face; 3] {
        [Face::East, Face::North, Face::Top].map(|end| self.change_of_basis().face_at(end))
    }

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
            Self::Other(basis) => basis,
        }
    }
}

/// A name, or three letters of one alphabet, in either case.
impl FromStr for Frame {
    type Err = DecodeError;

    fn from_str(text: &str) -> Result<Self, DecodeError> {
        let by_letters = |alphabet: [u8; 6]| {
            let letters: [u8; 3] = text.as_bytes().try_into().ok()?;
            let [x, y, z] = letters.map(|letter| {
                alphabet.iter().position(|known| known.eq_ignore_ascii_case(&letter))
            });
            Self::from_axes([x?, y?, z?].map(|face| Face::ALL[face]))
        };
        let named = NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let frame =
            named.map(|(frame, _)| frame).or_else(|| ALPHABETS.into_iter().find_map(by_letters));
        frame.ok_or(DecodeError {
            expected: "z-up, y-up, y-up-left, ned, or where x, y and z point, as FLU: three different axes out of E W N S U D or out of R L F B U D",
        })
    }
}

/// The frame's name, or else its compass letters.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.axes().map(|face| char::from(ALPHABETS[0][face as usize]));
        match NAMES.iter().find(|(frame, _)| frame == self) {
            Some((_, name)) => f.pad(name),
            None => pad(f, format_args!("{x}{y}{z}")),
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

impl FaceMask {
    /// Where the members go, by a turn whose matrix is in the coordinates of `frame`.
    ///
    /// ```
    /// use cuberoll::{Axis, Face, Rotation, interop::Frame, voxel::FaceMask};
    ///
    /// let about_the_vertical = Rotation::from_quarter_turns(Axis::Y, 1);
    /// let elbow = FaceMask::from_iter([Face::Top, Face::East]);
    /// assert!(elbow.turned_in(about_the_vertical, Frame::YUp).iter().eq([Face::Top, Face::North]));
    /// ```
    #[must_use]
    #[inline]
    pub fn turned_in(self, by: impl Into<Symmetry>, frame: Frame) -> Self {
        self.turned(by.into().out_of_frame(frame))
    }
}

impl TextureTurn {
    /// What becomes of an upright texture on `face`, by a turn whose matrix is in the coordinates
    /// of `frame`.
    ///
    /// ```
    /// use cuberoll::{Axis, Face, Rotation, interop::Frame, voxel::TextureTurn};
    ///
    /// let about_the_vertical = Rotation::from_quarter_turns(Axis::Y, 1);
    /// let lid = TextureTurn::of_in(Face::Top, about_the_vertical, Frame::YUp);
    /// assert_eq!((lid.position, lid.quarter_turns), (Face::Top, 1));
    /// ```
    #[must_use]
    pub fn of_in(face: Face, by: impl Into<Symmetry>, frame: Frame) -> Self {
        Self::of(face, by.into().out_of_frame(frame))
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
