//! The forms in which `orient` and `table` read and write an orientation.

mod codes;
mod error;
mod floats;
mod lookalikes;
mod matrices;
mod names;
mod origin;
mod printed;
mod read;
mod write;

pub use error::FormError;
pub use origin::Origin;
pub use read::parse_orientation;

use serde::Deserialize;

#[cfg(feature = "cli")]
use super::OptionValue;
use super::values::loose;
use super::{Labels, Named, USUAL_DIE};
use crate::interop::Frame;
use crate::interop::euler::Order;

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
    Euler,
    Itk,
    Mavlink,
    Roblox,
    Axis,
    Wxyz,
    Xyzw,
    Rows,
    Columns,
    ItkColumns,
    Radians,
    Remap,
    Facing,
    AxcodesFrom,
}

impl Named for Form {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Index, "index", "0 to 23"),
        (Self::Rolls, "rolls", "Moves from the identity"),
        (Self::Faces, "faces", "Two adjacent faces of the die, as top=3,south=1"),
        (Self::Matrix, "matrix", "Nine numbers by rows"),
        (Self::Quat, "quat", "x,y,z,w"),
        (Self::Godot, "godot", "Godot's GridMap index"),
        (Self::Luanti, "luanti", "Luanti's facedir"),
        (Self::Vox, "vox", "MagicaVoxel's _r byte"),
        (Self::Axcodes, "axcodes", "Three letters, as RAS"),
        (Self::Cubing, "cubing", "Whole-cube turns, as x y' z2"),
        (
            Self::Euler,
            "euler",
            "ORDER:a,b,c in degrees; xyz is about the world's axes and XYZ about the cube's",
        ),
        (Self::Itk, "itk", "An ITK or DICOM direction matrix"),
        (Self::Mavlink, "mavlink", "A MAV_SENSOR_ORIENTATION number"),
        (Self::Roblox, "roblox", "The rotation id of a CFrame"),
        (Self::Axis, "axis", "x,y,z,degrees; input only"),
        (Self::Wxyz, "wxyz", "quat, with w first"),
        (Self::Xyzw, "xyzw", "quat, with w last"),
        (Self::Rows, "rows", "matrix, listed by rows"),
        (Self::Columns, "columns", "matrix, listed by columns"),
        (Self::ItkColumns, "itk-columns", "itk, listed by columns"),
        (Self::Radians, "radians", "euler or axis, in radians"),
        (Self::Remap, "remap", "The new x, y and z in terms of the old, as -y,x,z"),
        (
            Self::Facing,
            "facing",
            "Where the north face points and where the top does, as down,north",
        ),
        (Self::AxcodesFrom, "axcodes-from", "axcodes that name the side each axis comes from"),
    ];
}

impl Form {
    /// The forms that are printed first, and those that come after all else.
    pub(crate) const FIRST: [Self; 10] = [
        Self::Index,
        Self::Rolls,
        Self::Faces,
        Self::Matrix,
        Self::Quat,
        Self::Godot,
        Self::Luanti,
        Self::Vox,
        Self::Axcodes,
        Self::Cubing,
    ];
    pub(crate) const LATER: [Self; 4] = [Self::Euler, Self::Itk, Self::Mavlink, Self::Roblox];

    /// The form that it stands for, if it only names an order or a unit, and otherwise itself.
    pub(crate) const fn base(self) -> Self {
        match self {
            Self::Wxyz | Self::Xyzw => Self::Quat,
            Self::Rows | Self::Columns => Self::Matrix,
            Self::ItkColumns => Self::Itk,
            Self::Radians => Self::Euler,
            Self::AxcodesFrom => Self::Axcodes,
            other => other,
        }
    }

    /// Whether the frame sets its axes.
    pub(crate) const fn follows_frame(self) -> bool {
        matches!(self.base(), Self::Matrix | Self::Quat | Self::Euler | Self::Axis | Self::Remap)
    }

    /// Whether its system has axes other than the library's, which it converts by itself.
    pub(crate) const fn has_own_axes(self) -> bool {
        matches!(self, Self::Godot | Self::Luanti | Self::Cubing | Self::Roblox | Self::Mavlink)
    }
}

/// The options on which the value of a form depends.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None))]
pub struct Options {
    /// The axes of matrix, quat, euler, axis and remap: z-up, y-up, y-up-left, ned, or where x, y and z point, as FLU
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long))]
    pub frame: Option<Frame>,
    /// The three axes of the printed euler: in lower case the world's, in upper case the cube's own
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ORDER", default_value_t))]
    pub euler: Order,
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, help = crate::job::values::DIE_HELP))]
    #[cfg_attr(feature = "cli", arg(value_parser = Labels::from_text, allow_hyphen_values = true))]
    pub die: Option<Labels>,
}

impl Options {
    pub(super) fn spelling(&self) -> Spelling<'_> {
        let die = self.die.as_ref().unwrap_or(&USUAL_DIE);
        Spelling { die, frame: self.frame.unwrap_or_default(), euler: self.euler }
    }
}

/// [`Options`] with their defaults filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling<'a> {
    pub(crate) die: &'a Labels,
    pub(crate) frame: Frame,
    pub(crate) euler: Order,
}
