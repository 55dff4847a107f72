//! Why a question has no answer, and which part of it is to blame.

use std::collections::TryReserveError;
use std::{fmt, io};

use super::fault::{JobFault, ShardFault};
use super::{Fault, Front, Key, ValueError};
use crate::board::GridError;
use crate::board::paint::PaintError;
use crate::board::route::RouteError;
use crate::board::tour::TourError;
use crate::text::{self, Spot};
use crate::{automaton, simulate};

/// A fault, with the part of the question and the place in it that are to blame.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
    key: Option<String>,
    spot: Option<Spot>,
}

impl Error {
    /// Blames the error on `key`.
    #[must_use]
    pub fn in_key(self, key: Key) -> Self {
        self.in_option(key.0)
    }

    /// Blames the error on the option with this name.
    #[must_use]
    pub fn in_option(mut self, name: &str) -> Self {
        self.0.key = Some(name.to_owned());
        self
    }

    pub(super) fn at(mut self, spot: Option<Spot>) -> Self {
        self.0.spot = spot;
        self
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    pub fn spot(&self) -> Option<&Spot> {
        match self.fault() {
            Fault::Text(error) => error.spot(),
            _ => self.0.spot.as_ref(),
        }
    }

    /// Whether the options are wrong, whatever the input.
    pub fn is_usage(&self) -> bool {
        matches!(
            self.fault(),
            Fault::Option(_)
                | Fault::Value(_)
                | Fault::NoSuchLabel(_)
                | Fault::NotANumber(..)
                | Fault::Conflict(..)
                | Fault::ValueConflict(..)
                | Fault::Needs(..)
                | Fault::TooManyRows(_)
                | Fault::NothingToJudge
                | Fault::NoPlaces
                | Fault::Endless
                | Fault::Contradiction
                | Fault::UntilNever
                | Fault::WeightsInTour
        )
    }

    /// Whether it would have gone well with more memory.
    pub fn is_out_of_memory(&self) -> bool {
        match self.fault() {
            Fault::Text(error) => matches!(error.kind(), text::ErrorKind::OutOfMemory),
            fault => matches!(
                fault,
                Fault::OutOfMemory
                    | Fault::Paint(PaintError::OutOfMemory)
                    | Fault::Route(RouteError::OutOfMemory)
                    | Fault::Tour(TourError::OutOfMemory)
                    | Fault::Table(automaton::Error::OutOfMemory)
                    | Fault::Simulation(
                        simulate::Error::OutOfMemory | simulate::Error::DeviceOutOfMemory
                    )
            ),
        }
    }

    /// The key, the place and the cause. The program shows the place in its own way, and names
    /// the input by its file.
    pub fn message(&self, front: Front) -> String {
        let cause = self.fault().describe(front);
        let key = self.0.key.as_ref().map_or(String::new(), |key| front.spell_name(key) + ": ");
        match (front, self.spot()) {
            (Front::Program, _) if !self.is_usage() => cause,
            (Front::Program, _) | (_, None) => key + &cause,
            (_, Some(spot)) => format!("{key}{spot}: {cause}"),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(Box::new(Details { fault, key: None, spot: None }))
    }
}

macro_rules! faults {
    ($($variant:ident($cause:ty),)*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Fault::$variant(cause).into()
            }
        }
    )*};
}

faults! {
    Text(text::Error),
    Value(ValueError),
    Grid(GridError),
    Paint(PaintError),
    Route(RouteError),
    Tour(TourError),
    Table(automaton::Error),
    Simulation(simulate::Error),
    Shard(ShardFault),
    Job(JobFault),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Front::Batch))
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Fault::OutOfMemory.into()
    }
}

/// A failure to write. One in reading is a [`text::Error`].
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => Fault::OutOfMemory.into(),
            _ => Fault::Output(error).into(),
        }
    }
}
