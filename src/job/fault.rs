//! Every cause for which a question has no answer.

use std::io;

use super::Key;
use super::forms::{Form, FormError};
use super::values::ValueError;
use super::values::labels::Condition;
use crate::board::GridError;
use crate::board::paint::PaintError;
use crate::board::route::RouteError;
use crate::board::tour::TourError;
use crate::simulate::{self, Outlook, Precision, Shard};
use crate::{automaton, text};

pub(super) const MAX_LINE_BYTES: usize = 64 << 20;
pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

/// What went wrong.
#[derive(Debug)]
pub enum Fault {
    Text(text::Error),
    Value(ValueError),
    /// The value of an option was refused with this message.
    Option(String),
    /// An orientation cannot be read from these values, or cannot be written.
    Form(Option<String>, FormError),
    /// Coordinates are asked for, and nothing says where their axes point.
    NoFrame,
    /// Numbers in unknown axes meet this form, which has axes of its own.
    UnframedNumbers(Form),
    Grid(GridError),
    Paint(PaintError),
    Route(RouteError),
    Tour(TourError),
    Table(automaton::Error),
    Simulation(simulate::Error),
    Shard(ShardFault),
    Job(JobFault),
    /// The first option cannot be used with the second.
    Conflict(Key, Key),
    /// The first option cannot be used without the second.
    Needs(Key, Key),
    /// A game is to end on a cell, and there is no maze.
    NoPlaces,
    /// Games have a score, and neither a number of steps nor a condition ends them.
    Endless,
    /// The first option cannot be used with the second, when the first has this value.
    ValueConflict(Key, String, Key),
    /// A series would have so many rows.
    TooManyRows(u64),
    /// A precision is asked for, and games neither finish nor score.
    NothingToJudge,
    /// So many games were too few for this precision.
    Imprecise(u64, Precision, Option<Outlook>),
    /// The build has no GPU engine.
    NoGpuEngine,
    #[cfg(feature = "gpu")]
    Device(simulate::DeviceError),
    /// The GPU failed, in the driver's words.
    #[cfg(feature = "gpu")]
    DeviceFailed(String),
    /// The die lacks the label of this condition.
    NoSuchLabel(Condition),
    /// A label must be a whole number in this range.
    NotANumber(String, std::ops::RangeInclusive<i128>),
    /// The board has numbers, and the question does not say which of these they mean.
    UnexplainedNumbers(&'static str),
    /// No orientation meets all the conditions of an option.
    Contradiction,
    /// `never` forbids every orientation that would finish a game.
    UntilNever,
    /// The board has a `*` among cells that are matched.
    Star,
    /// The board's numbers are to be matched, and no label of the die is one.
    NothingToMatch,
    /// A tour has no costs for weights to multiply.
    WeightsInTour,
    /// The board lacks the mark that this key would stand in for.
    NoMark(Key),
    SecondMark(Key),
    OutOfMemory,
    /// The answer could not be written.
    Output(io::Error),
}

/// Why a text is not a shard, or shards are not one whole run.
#[derive(Debug, thiserror::Error)]
pub enum ShardFault {
    #[error("found nothing, expected a shard: was its run cut short?")]
    Nothing,
    #[error("over the limit of {MAX_FILE_BYTES} bytes in a file of shards")]
    TooLong,
    #[error("not a whole shard from `simulate --shard I/M --json`: it is cut short")]
    CutShort,
    #[error("not a shard of any format: {}", without_place(.0))]
    NotJson(serde_json::Error),
    #[error("not a shard of format {}: {}", .0, without_place(.1))]
    Json(u64, serde_json::Error),
    #[error(
        "not a shard: it has no format version, so it was not made as one share of a run, with --shard"
    )]
    NoFormat,
    #[error("found shard format {0}, expected 1, 2 or 3: a later cuberoll may read it")]
    LaterFormat(u64),
    #[error("not a shard: {0}")]
    Inconsistent(&'static str),
    #[error("the counts of shard {0} do not add up to its share of the games")]
    Incomplete(Shard),
    #[error("there is no shard to merge")]
    NoShards,
    #[error(
        "shard {0} is from another run than the first: games, steps, seed, board, rules, visits, series and number of shards must all agree"
    )]
    OtherRun(Shard),
    #[error(
        "these games are from another run: steps, seed, board, rules, visits and series must all agree"
    )]
    OtherGames,
    #[error("shard {0} does not hold the first games of its run")]
    NotFirst(Shard),
    #[error("found {0} games, which are more than the {1} that are to be played")]
    MoreGames(u64, u64),
    #[error("shard {0} is repeated")]
    Repeated(Shard),
    #[error("shard {0} is missing")]
    Missing(Shard),
}

/// What is wrong with a line of a batch, as opposed to the question on it.
#[derive(Debug, thiserror::Error)]
pub enum JobFault {
    #[error("the line is over the limit of {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("not a JSON job: {} at column {column}", without_place(error))]
    NotJson { error: serde_json::Error, column: usize },
    #[error("{}", without_place(.0))]
    Value(serde_json::Error),
    #[error("found a JSON array, expected one job a line (JSON Lines); `jq -c '.[]'` converts it")]
    Array,
    #[error("give either `games` or `\"exact\": true`")]
    NoMethod,
    #[error("the key `{}` is missing", .0.0)]
    Missing(Key),
    #[error("the key {0} is unknown or repeated")]
    UnknownKey(String),
}

/// serde_json's message without the line and column that it appends.
fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}
