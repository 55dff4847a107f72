//! The options of each question, its typed answer, and that answer's JSON.
//!
//! The program, `batch` and the Python package are fronts on this module, so they cannot disagree.
//! The doc comments of the fields of each `Options` are the text of `--help`.
//!
//! **This module is not part of the API**, and may change in any release.

pub mod batch;
mod buffer;
mod csv;
mod error;
pub mod exchange;
mod fault;
mod figures;
mod filler;
mod forms;
mod json;
mod key;
mod machine;
mod message;
mod moves;
mod numbers;
mod options;
pub mod orient;
pub mod paint;
mod puzzle;
pub mod roll;
pub mod route;
pub mod simulate;
mod split;
pub mod table;
pub mod tour;
mod values;

pub use buffer::Buffer;
pub use error::Error;
pub use fault::Fault;
pub use figures::describe_outlook;
pub use forms::{Form, parse_orientation};
pub use json::write_json;
pub use key::{Front, Key};
pub use machine::{check_vector_level, thread_count};
pub use message::printable;
pub use moves::Moves;
pub use options::read_options;
pub use values::labels::{Labels, USUAL_DIE, Until};
pub use values::{Named, OptionValue, ValueError};
