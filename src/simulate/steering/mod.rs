//! Runs that go on in rounds, to stop when they know enough or to be saved on the way.

pub(crate) mod possible;
mod precision;
mod run;

pub use precision::{Figure, Outlook, Precision};
pub use run::Run;
