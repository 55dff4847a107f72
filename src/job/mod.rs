//! A typed question and its typed answer for each command, and their JSON.
//!
//! The program, `batch` and the Python package are fronts on this module, so they cannot disagree.
//! **It is not part of the API**, and may change in any release.

pub mod batch;
mod csv;
mod error;
pub mod exchange;
mod faults;
mod grid;
mod json;
mod key;
mod maze;
mod moves;
mod numbers;
pub mod orient;
pub mod paint;
mod puzzle;
pub mod roll;
pub mod route;
pub mod simulate;
mod split;
pub mod table;
mod threads;
pub mod tour;

pub use crate::progress::{Progress, UNWATCHED};
pub use error::{Error, Fault};
pub use grid::GridText;
pub use json::Object;
pub use key::{Front, Key};
pub use maze::{CellMeaning, MazeOptions, STAR_NOTE};
pub use moves::Moves;
pub use puzzle::Puzzle;
pub use threads::thread_count;

// Kernels on plain numbers, which spare the arrays of NumPy a copy.
pub use crate::automaton::step::step_indices;
pub use crate::stream::algebra::{compose_indices, invert_indices};
pub use crate::stream::ragged::net_rotations;

pub use crate::text::orientation::{Form, parse_orientation};
pub use crate::text::scan::chars::{is_unprintable, printable};
pub use crate::text::values::Named;
pub use crate::text::values::labels::{
    Condition, Labels, PAINTERS_DIE, USUAL_DIE, Until, die_of, parse_die,
};
pub use crate::text::values::options::{
    ValueError, parse_count, parse_directions, parse_position, parse_shard, parse_weights,
};
