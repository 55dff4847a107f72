//! Results as people see them: text layouts, colour on a terminal, and picture files.

mod file;
mod layout;
mod outcome;
mod recognize;
mod terminal;

pub use file::{check_target, with_picture};
pub use layout::{columns, net};
pub use outcome::outcome;
pub use terminal::{painted, route_on_terminal};
