//! Why a simulation has no result.

use std::collections::TryReserveError;

use super::outcome::series::MAX_SERIES_ROWS;
use crate::automaton;

/// The most work of stepping to an exact answer, in updates of one state's probability: some tens
/// of seconds.
pub(super) const MAX_WORK: u64 = 1 << 33;
/// The most states for which an exact answer is solved.
pub(super) const MAX_SOLVED_STATES: usize = 1 << 23;

/// Why a simulation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A weight is negative or not finite, or all are 0.
    #[error("expected four weights, for east, west, north and south, from 0 up and not all 0")]
    BadWeights,
    /// The weights of a policy, in this row if it has several, are negative or not finite, or all 0.
    #[error("{}expected weights that are finite, from 0 up and not all 0", .0.map_or(String::new(), |row| format!("row {row} of the weights: ")))]
    BadPolicy(Option<usize>),
    /// A policy does not have a weight for each move of the table, or for each state and move.
    #[error("expected a weight for each move, or a row of them for each state")]
    PolicyShape,
    /// [`Weights`](super::Weights) or the ban on reversal met other moves than the four rolls, or a policy.
    #[error(
        "only the four rolls with one set of weights can be kept from reversing, or take `Weights`"
    )]
    NotRolls,
    /// A given game does not suit the table.
    #[error(transparent)]
    Table(#[from] automaton::Error),
    /// A walk has more states than its table may have.
    #[error(
        "the maze has more than the limit of {} states in a table",
        automaton::DEFAULT_MAX_STATES
    )]
    LargeTable,
    /// A game's score does not fit an `i64`.
    #[error("a game's score overflows 64 bits")]
    ScoreOverflow,
    /// An exact answer would take more than 2^33 updates of a state's probability.
    #[error(
        "an exact answer takes more than the limit of {MAX_WORK} units of work; take fewer steps, or sample games"
    )]
    TooMuchWork,
    /// Summaries that are merged have 2^64 games or more between them.
    #[error("the number of games overflows 64 bits")]
    TooManyGames,
    /// Summaries that are merged differ in the visits or the series that were asked for, or one that a
    /// run resumes has more games than the run.
    #[error("the games are from another run")]
    OtherRun,
    /// A series would have more than 100,000 rows.
    #[error("a series may have at most {MAX_SERIES_ROWS} rows")]
    TooManyRows,
    /// The options cannot be used together, or not for this kind of game, as the text says.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The GPU has too little memory for the table or the maze.
    #[error("the simulation is too large for the memory of the GPU")]
    DeviceOutOfMemory,
    /// The GPU was lost or reported an error. The device's `last_fault` has the driver's words.
    #[error("the GPU failed")]
    DeviceFailed,
    /// The work does not fit in memory.
    #[error("the simulation is too large for the memory available")]
    OutOfMemory,
    /// A callback asked to stop.
    #[error("the simulation was cancelled")]
    Cancelled,
    /// Games without a limit on their steps can reach more than 2^23 states.
    #[error(
        "games can reach more than the limit of {MAX_SOLVED_STATES} states for an exact answer"
    )]
    TooManyStates,
    /// An exact answer could not be shown to be right to 1e-9.
    #[error(
        "an exact answer cannot be trusted to 1e-9 here: games finish too rarely, or their scores cancel"
    )]
    Inaccurate,
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
