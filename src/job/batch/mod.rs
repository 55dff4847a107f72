//! One JSON job a line in, one JSON result a line out. Jobs are a stored format.

mod cores;
mod entries;
mod inputs;
mod lines;
mod pipeline;
mod plain_board;
mod results;

pub use pipeline::run;
pub use results::Totals;
