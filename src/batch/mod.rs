//! Many independent games on rayon's threads: given ones, in order, and random ones, counted.
//!
//! Everything runs on the current rayon pool, so `ThreadPool::install` sets the number of threads.

#[cfg(feature = "nalgebra")]
mod exact;
mod ordered;
mod seed;
mod shard;
mod simulation;

#[cfg(feature = "nalgebra")]
pub use exact::exact_distribution;
pub use ordered::{net_rotations, play_exchanges};
pub use shard::{MergeError, Run, Shard, Tally};
pub use simulation::Simulation;
