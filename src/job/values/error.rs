//! Why the value of an option is not understood.

use crate::{DecodeError, Face, simulate};

pub(super) const MAX_LABEL_CHARS: usize = 1024;

/// Why the value of an option is not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("found {found}, expected {expected}")]
    Unexpected { found: String, expected: String },
    #[error("expected a row and a column, counted from 0, as 2,5")]
    NotAPosition,
    #[error("expected a shard I/M, with I from 1 to M")]
    NotAShard,
    #[error("expected a whole number from 0 to {}, as 1000, 1_000 or 1e3", u64::MAX)]
    NotACount,
    #[error("found 0, expected at least 1")]
    Zero,
    #[error("expected a share between 0 and 1, as 0.001 or 0.1%")]
    NotAPrecision,
    #[error("expected cpu, gpu or gpu:N")]
    NotADevice,
    #[error("{}", simulate::Error::BadWeights)]
    NotWeights,
    #[error("expected at least one direction, as ES")]
    NoDirections,
    #[error("expected FORM:VALUE, as rolls:EN or matrix:1,0,0,0,1,0,0,0,1")]
    NoForm,
    #[error("a label is empty")]
    EmptyLabel,
    #[error("a label cannot hold `=` or `,`")]
    ReservedInLabel,
    #[error("a label is over the limit of {MAX_LABEL_CHARS} characters")]
    LongLabel,
    #[error(
        "expected six labels, for top, south, east, west, north and bottom, or named faces such as top=1,north=2,east=3"
    )]
    NotSix,
    #[error(
        "these faces do not make a die: name all six, or at least two adjacent ones of a die with 1 to 6 whose opposite faces add up to 7"
    )]
    NotADie,
    #[error("expected FACE=LABEL, as top=1")]
    NotACondition,
    #[error("expected FACE=LABEL, all-tops, goal or home")]
    NotAStop,
    #[error(transparent)]
    Code(#[from] DecodeError),
    #[error("{0} is named twice")]
    NamedTwice(Face),
}
