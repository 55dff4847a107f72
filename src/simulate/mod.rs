//! Drawing moves, playing games in lock step, statistics, exact answers, and shards.

mod abreast;
pub mod batch;
#[cfg(feature = "nalgebra")]
mod exact;
mod ordered;
mod seed;
mod shard;
mod simulation;
#[cfg(test)]
mod tests;
