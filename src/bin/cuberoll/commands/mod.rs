//! One thin file a command: read the input, fill in the question, write the answer.

pub mod batch;
pub mod completions;
pub mod devices;
pub mod exchange;
pub mod merge;
pub mod orient;
pub mod paint;
pub mod roll;
pub mod route;
pub mod simulate;
pub mod table;
pub mod tour;
