//! Answers as SVG, for the program and for notebooks.
//!
//! **This module is not part of the API**, and may change in any release.

mod abridge;
mod bars;
mod curves;
mod heat_map;
mod page;
mod palette;
mod path;
mod report;
mod svg;

pub use palette::{Colour, colour};
pub use path::PathPicture;
pub use report::{check_outcome, write_outcome, write_visits};
pub use svg::{Square, TooLarge, check_size};
