//! `simulate` and `merge`: random games on the floor, in a maze, on a board or by a user's rule.

mod device;
mod digest;
mod experiment;
mod identity;
mod json;
mod merger;
mod options;
mod outcome;
mod plain_tops;
mod played_on;
mod replay;
mod report;
mod rows;
mod sampling;
mod series;
mod shard;
mod shown;
mod steered;
mod stored;
mod summary;

pub use device::{Device, DeviceEntry, OpenDevice, devices};
pub use experiment::{Control, Experiment};
pub use merger::Merger;
pub use options::Options;
pub use outcome::{Probabilities, Sample};
pub use replay::Way;
pub use report::{Bar, Chart, Curve, Curves, Map, MapKind, Panel, Report, Section};
pub use rows::Column;
pub use series::SeriesTable;
pub use shard::read_shards;
pub use shown::Outcome;
pub use steered::Steered;
pub use summary::Quantity;
