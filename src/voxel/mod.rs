//! What a turn does to things on the grid.

mod array;

pub use array::ArraySizeError;
