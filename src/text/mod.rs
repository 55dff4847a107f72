//! Streaming readers for moves and boards, with errors that point at the spot.
//!
//! Input is UTF-8 as people save it. A byte-order mark, any line ending, unusual spaces and
//! full-width characters all read as their plain forms. Memory follows the data that has arrived.
//! `docs/formats.md` describes each format.
//!
//! ```
//! let error = "NE\nSWX".parse::<cuberoll::Rolls>().unwrap_err();
//! let spot = error.spot().unwrap();
//! assert_eq!((spot.line(), spot.column()), (2, 3));
//! ```

mod alphabet;
mod cases;
mod cells;
pub(crate) mod chars;
pub(crate) mod drawing;
pub(crate) mod error;
mod exchange;
#[cfg(feature = "cli")]
pub(crate) mod labels;
mod limits;
mod line;
mod list;
pub(crate) mod maze;
pub(crate) mod moves;
mod number;
#[cfg(feature = "cli")]
#[allow(missing_docs, reason = "public only through the hidden `job`")]
pub(crate) mod orientation;
mod plain_numbers;
mod preamble;
mod rows;
mod runs;
mod scanner;
mod spot;
#[cfg(test)]
mod tests;
mod title;
#[cfg(feature = "cli")]
#[allow(missing_docs, reason = "public only through the hidden `job`")]
pub(crate) mod values;
mod words;
mod wrapping;

pub use alphabet::Alphabet;
pub use drawing::{Drawing, read_drawing};
pub use error::{Error, ErrorKind, Note};
pub use exchange::read_exchange;
pub use maze::{Maze, read_maze};
pub use moves::{MoveReader, read_moves};
pub(crate) use rows::Source;
pub use spot::Spot;
