//! Results as people see them: text layouts, colour on a terminal, and SVG.

mod file;
mod layout;
mod palette;
mod picture;
mod svg;
mod terminal;

pub use file::{check_size, with_picture};
pub use layout::{columns, histogram, net};
pub use picture::{Picture, Square};
pub use terminal::{fits_terminal, painted, route};
