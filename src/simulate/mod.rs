//! Random play on an [`Automaton`](crate::automaton::Automaton), of a [`Walk`] on the floor or in a
//! maze, or on an exchange board: sampled in lock step, or computed exactly.
//!
//! ```
//! use cuberoll::automaton::{Automaton, Rule};
//! use cuberoll::simulate::RandomPlay;
//! use cuberoll::{Face, Roll, Rotation};
//!
//! struct UntilSix;
//!
//! impl Rule for UntilSix {
//!     type State = Rotation;
//!
//!     fn start(&self) -> Rotation {
//!         Rotation::IDENTITY
//!     }
//!     fn step(&self, die: &Rotation, roll: Roll) -> Option<Rotation> {
//!         Some(die.roll(roll))
//!     }
//!     fn is_goal(&self, die: &Rotation) -> bool {
//!         die.face_at(Face::Top) == Face::Bottom
//!     }
//! }
//!
//! let table = Automaton::new(&UntilSix)?;
//! let play = RandomPlay::new(&table, 1000).with_seed(7);
//! let sampled = play.summarize(0..100_000)?.length().unwrap().mean();
//! let exact = play.exact()?.mean_length();
//! assert!((exact - 6.0).abs() < 1e-9 && (sampled - exact).abs() < 0.05);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "gpu")]
pub(crate) mod device;
pub(crate) mod draw;
mod engines;
mod error;
mod exact;
mod given;
#[cfg(feature = "gpu")]
mod gpu;
pub(crate) mod outcome;
mod play;
mod progress;
mod shard;
pub(crate) mod steering;
pub(crate) mod stepper;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod walk;
mod walk_table;
mod walls;

#[cfg(feature = "gpu")]
pub use device::{DeviceError, DeviceInfo, Gpu};
pub use draw::blocked::Blocked;
pub use draw::policy::Policy;
pub use draw::weights::Weights;
pub use engines::exchange::ExchangeEnd;
pub use engines::workers::useful_threads;
pub use error::Error;
pub use exact::{Distribution, Exact, Values};
pub use outcome::histogram::Histogram;
pub use outcome::interval::Estimate;
pub use outcome::record::Record;
pub use outcome::series::{MAX_SERIES_ROWS, SeriesRow};
pub use outcome::statistics::Statistics;
pub use outcome::summary::Summary;
pub use play::RandomPlay;
pub use progress::SharedProgress;
pub use shard::Shard;
pub use steering::{Figure, Outlook, Precision, Run};
pub use walk::{Pose, Walk};
