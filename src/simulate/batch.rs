//! Many independent games on rayon's threads: given ones, in order, and random ones, counted.
//!
//! Everything runs on the current rayon pool, so `ThreadPool::install` sets the number of threads.

#[cfg(feature = "nalgebra")]
pub use super::exact::exact_distribution;
pub use super::ordered::{net_rotations, play_exchanges};
pub use super::shard::{MergeError, Run, Shard, Tally};
pub use super::simulation::Simulation;
