//! The forms in which `orient` and `table` read and write an orientation.

mod read;
mod write;

use std::fmt;

use clap::ValueEnum;
use cuberoll::interop::Frame;

use crate::labels::Labels;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// 0 to 23
    Index,
    /// Moves from the identity
    Rolls,
    /// Two adjacent faces of --die, as top=3,south=1
    Faces,
    /// Nine numbers by rows
    Matrix,
    /// x,y,z,w
    Quat,
    /// Godot's GridMap index
    Godot,
    /// Luanti's facedir
    Luanti,
    /// MagicaVoxel's _r byte
    Vox,
    /// Three letters, as RAS
    Axcodes,
    /// Whole-cube turns, as x y' z2
    Cubing,
}

impl Form {
    /// Whether `--frame` sets its axes.
    pub const fn follows_frame(self) -> bool {
        matches!(self, Self::Matrix | Self::Quat)
    }

    /// The name of its system's frame, if that is not the default one.
    pub const fn foreign_frame(self) -> Option<&'static str> {
        match self {
            Self::Godot | Self::Cubing => Some("y-up"),
            Self::Luanti => Some("y-up-left"),
            _ => None,
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

/// The options on which a form's value depends.
#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub die: &'a Labels,
    pub frame: Frame,
}
