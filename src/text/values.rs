//! Choices that are made by name, and the short values of options.

use crate::board::Position;
use crate::interop::Frame;
use crate::simulate::batch::Shard;

/// One of a few values, each with a name that users type.
pub trait Named: Copy + PartialEq + 'static {
    /// Each value, its name, and a line of help that may be empty.
    const NAMES: &[(Self, &str, &str)];

    /// Every value, in the order of help texts.
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::NAMES.iter().map(|&(value, ..)| value)
    }

    /// What users type.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, ..)| *value == self).map_or("", |&(_, name, _)| name)
    }

    /// The value with this name, in any letter case.
    fn from_name(name: &str) -> Result<Self, ValueError> {
        Self::all().find(|value| value.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::all().map(Self::name).collect();
            ValueError::UnknownName { found: super::chars::quoted(name), names }
        })
    }
}

impl Named for Frame {
    const NAMES: &[(Self, &str, &str)] =
        &[(Self::ZUp, "z-up", ""), (Self::YUp, "y-up", ""), (Self::YUpLeft, "y-up-left", "")];
}

/// Why the value of an option is not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("found {found}, expected one of {}", names.join(", "))]
    UnknownName { found: String, names: Vec<&'static str> },
    #[error("expected a row and a column, counted from 0, as 2,5")]
    NotAPosition,
    #[error("expected a shard I/M, with I from 1 to M")]
    NotAShard,
    #[error("expected FORM:VALUE, as rolls:EN or matrix:1,0,0,0,1,0,0,0,1")]
    NoForm,
}

/// `ROW,COLUMN`.
pub fn parse_position(text: &str) -> Result<Position, ValueError> {
    let position = text.split_once(',').and_then(|(row, column)| {
        Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
    });
    position.ok_or(ValueError::NotAPosition)
}

/// `I/M`.
pub fn parse_shard(text: &str) -> Result<Shard, ValueError> {
    let shard = text
        .split_once('/')
        .and_then(|(number, count)| Shard::new(number.parse().ok()?, count.parse().ok()?));
    shard.ok_or(ValueError::NotAShard)
}
