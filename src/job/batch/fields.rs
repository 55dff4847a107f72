//! The keys of one job. A key means the same in every kind of job, so one pass reads them all,
//! wherever `job` stands among them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::scalar::{Optional, Reader, Scalar, Seed};
use super::values::{Board, Conditions, DieText, GridRows, MoveList, Place};
use crate::board::{Grid, Position};
use crate::job::faults::JobFault;
use crate::job::route::CostBy;
use crate::job::{
    CellMeaning, Condition, Error, GridText, Key, Labels, MazeOptions, Named, Puzzle, USUAL_DIE,
    parse_die,
};
use crate::stream::Rolls;
use crate::text::scan::chars::{count_chars, quoted};

/// From this length, a line is first checked for the memory that serde_json would take for granted.
const LARGE_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Roll,
    Exchange,
    Paint,
    Route,
    Tour,
}

impl Named for Kind {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Roll, "roll", ""),
        (Self::Exchange, "exchange", ""),
        (Self::Paint, "paint", ""),
        (Self::Route, "route", ""),
        (Self::Tour, "tour", ""),
    ];
}

impl Kind {
    /// What it takes besides `id` and `job`.
    const fn keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Self::Roll => &[Moves, Die],
            Self::Exchange => &[Board, Start, Moves],
            Self::Paint => &[Grid, Die, Budget],
            Self::Tour => &[Grid, Die, From, To, Goal, Never, Cells, Count, Budget],
            Self::Route => {
                &[Grid, Die, From, To, Goal, Never, Cells, Cost, CountStart, Count, Only]
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Fields<'a> {
    pub(super) id: Option<&'a RawValue>,
    kind: Option<Kind>,
    pub(super) moves: Option<Rolls>,
    die: Option<String>,
    pub(super) board: Option<Grid<i32>>,
    pub(super) start: Option<Position>,
    pub(super) grid: Option<GridText>,
    pub(super) budget: Option<u64>,
    from: Option<Position>,
    to: Option<Position>,
    goal: Option<Vec<Condition>>,
    never: Option<Vec<Condition>>,
    cells: Option<CellMeaning>,
    pub(super) cost: Option<CostBy>,
    pub(super) count_start: Option<bool>,
    pub(super) count: Option<bool>,
    pub(super) only: Option<Rolls>,
    /// A bit for each key that has a value.
    given: u64,
    /// The key whose value is being read.
    reading: Option<Key>,
}

impl<'a> Fields<'a> {
    pub(super) fn read(&mut self, line: &'a [u8]) -> Result<(), Error> {
        if line.len() >= LARGE_LINE_BYTES && memchr::memchr(b'\\', line).is_some() {
            // A string with an escape is copied, into a buffer that doubles.
            Vec::<u8>::new().try_reserve_exact(2 * line.len())?;
        }
        // Text that is known to be UTF-8 spares a check of every string in it.
        let outcome = match str::from_utf8(line) {
            Ok(text) => self.read_object(serde_json::Deserializer::from_str(text)),
            Err(_) => self.read_object(serde_json::Deserializer::from_slice(line)),
        };
        outcome.map_err(|error| self.locate(line, error))
    }

    /// A line that is not JSON is named as that, whatever else is wrong earlier in it.
    fn locate(&self, line: &[u8], error: serde_json::Error) -> Error {
        let error = serde_json::from_slice::<IgnoredAny>(line).err().unwrap_or(error);
        if error.is_data() && line.trim_ascii_start().starts_with(b"{") {
            let error = Error::from(JobFault::Value(error));
            return if let Some(key) = self.reading { error.in_key(key) } else { error };
        }
        let column = count_chars(&line[..error.column().min(line.len())]).max(1);
        JobFault::NotJson { error, column }.into()
    }

    fn read_object<R: serde_json::de::Read<'a>>(
        &mut self,
        mut json: serde_json::Deserializer<R>,
    ) -> serde_json::Result<()> {
        json.deserialize_map(self)?;
        json.end()
    }

    /// The kind of job, once it is known to take every key that was given.
    pub(super) fn kind(&self) -> Result<Kind, Error> {
        let kind = required(self.kind, Key::Job)?;
        let taken =
            kind.keys().iter().fold(bit(Key::Id) | bit(Key::Job), |all, &key| all | bit(key));
        if self.given & !taken == 0 {
            return Ok(kind);
        }
        let stranger = Key::all().find(|&key| self.given & !taken & bit(key) != 0);
        Err(JobFault::UnknownKey(quoted(stranger.map_or("", Key::name))).into())
    }

    pub(super) fn die(&self, default: &'static Labels) -> Result<Cow<'static, Labels>, Error> {
        let Some(text) = &self.die else { return Ok(Cow::Borrowed(default)) };
        parse_die(text, default)
            .map(Cow::Owned)
            .map_err(|error| Error::from(error).in_key(Key::Die))
    }

    pub(super) fn take_puzzle(&mut self) -> Result<Puzzle<'static>, Error> {
        Ok(Puzzle {
            die: self.die(&USUAL_DIE)?,
            maze: MazeOptions { from: self.from, to: self.to, cells: self.cells },
            goal: self.goal.take().unwrap_or_default(),
            never: self.never.take().unwrap_or_default(),
        })
    }

    /// Reads the value of `key`, and says whether it is more than `null`.
    fn read_value<A: MapAccess<'a>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error> {
        match key {
            Key::Id => map.next_value().map(|id| self.id.replace(id).is_none()),
            Key::Job => fill(map, &mut self.kind, |value: Scalar<'_>| value.name()),
            Key::Moves => fill(map, &mut self.moves, MoveList),
            Key::Die => fill(map, &mut self.die, DieText),
            Key::Board => fill(map, &mut self.board, Board),
            Key::Start => fill(map, &mut self.start, Place),
            Key::Grid => fill(map, &mut self.grid, GridRows),
            Key::Budget => fill(map, &mut self.budget, |value: Scalar<'_>| value.count()),
            Key::From => fill(map, &mut self.from, Place),
            Key::To => fill(map, &mut self.to, Place),
            Key::Goal => fill(map, &mut self.goal, Conditions),
            Key::Never => fill(map, &mut self.never, Conditions),
            Key::Cells => fill(map, &mut self.cells, |value: Scalar<'_>| value.name()),
            Key::Cost => fill(map, &mut self.cost, |value: Scalar<'_>| value.name()),
            Key::CountStart => fill(map, &mut self.count_start, |value: Scalar<'_>| value.flag()),
            Key::Count => fill(map, &mut self.count, |value: Scalar<'_>| value.flag()),
            Key::Only => fill(map, &mut self.only, MoveList),
            // No job takes the rest, as `kind` will say.
            _ => map.next_value().map(|IgnoredAny| true),
        }
    }
}

const fn bit(key: Key) -> u64 {
    1 << key as u8
}

fn fill<'a, A: MapAccess<'a>, R: Reader>(
    map: &mut A,
    field: &mut Option<R::Value>,
    reader: R,
) -> Result<bool, A::Error> {
    *field = map.next_value_seed(Seed(Optional(reader)))?;
    Ok(field.is_some())
}

fn known_key(name: Scalar<'_>) -> Result<Key, Error> {
    let name = name.text()?;
    let found = Key::NAMES.iter().find(|(_, known, _)| *known == name);
    found.map(|&(key, ..)| key).ok_or_else(|| JobFault::UnknownKey(quoted(name)).into())
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key_seed(Seed(known_key))? {
            if self.given & bit(key) != 0 {
                return Err(A::Error::custom(JobFault::UnknownKey(quoted(key.name()))));
            }
            self.reading = Some(key);
            if self.read_value(key, &mut map)? {
                self.given |= bit(key);
            }
            self.reading = None;
        }
        Ok(())
    }
}

/// The `id` of a bad job, which may stand after its fault. Only such a line is read twice.
pub(super) fn find_id(line: &[u8]) -> Option<&RawValue> {
    let mut search = IdSearch(None);
    // The search ends at the id or at the first thing that is not JSON, and either will do.
    let _ = serde_json::Deserializer::from_slice(line).deserialize_map(&mut search);
    search.0
}

struct IdSearch<'a>(Option<&'a RawValue>);

impl<'a> Visitor<'a> for &mut IdSearch<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let is_id = |name: Scalar<'_>| Ok(name.text()? == Key::Id.name());
        while map.next_key_seed(Seed(is_id))? == Some(false) {
            map.next_value::<IgnoredAny>()?;
        }
        self.0 = Some(map.next_value()?);
        Ok(())
    }
}

pub(super) fn required<T>(value: Option<T>, key: Key) -> Result<T, Error> {
    value.ok_or_else(|| JobFault::Missing(key).into())
}
