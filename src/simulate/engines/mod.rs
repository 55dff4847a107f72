//! The ways to play many games, and the threads that they run on.

pub(crate) mod choice;
pub(crate) mod dice;
pub(crate) mod exchange;
pub(crate) mod floor;
pub(crate) mod floor_series;
pub(crate) mod interleaved;
pub(crate) mod kernel;
pub(crate) mod lockstep;
pub(crate) mod maze;
pub(crate) mod observe;
pub(crate) mod on_table;
pub(crate) mod on_walk;
pub(crate) mod plain;
pub(crate) mod plan;
pub(crate) mod round;
pub(crate) mod sampler;
pub(crate) mod table;
pub(crate) mod traced;
pub(crate) mod workers;
