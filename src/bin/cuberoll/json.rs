//! The JSON results, shared by `--json` and `batch`. They are written as they are produced.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use cuberoll::board::exchange::Game;
use cuberoll::board::route::Route;
use cuberoll::board::{Grid, Path, Position};
use cuberoll::{Die, Face, Rotation};
use serde::{Serialize, Serializer};

use crate::labels::Labels;
use crate::numbers::NumberWriter;

/// An object on one line, written a field at a time.
pub struct Object<'a, W> {
    out: &'a mut W,
    is_empty: bool,
}

impl<'a, W: Write> Object<'a, W> {
    pub const fn new(out: &'a mut W) -> Self {
        Self { out, is_empty: true }
    }

    /// Writes a key that needs no escapes, and lends the writer for its value.
    pub fn key(&mut self, key: &str) -> io::Result<&mut W> {
        let opening: &[u8] = if std::mem::take(&mut self.is_empty) { b"{\"" } else { b",\"" };
        [opening, key.as_bytes(), b"\":"]
            .into_iter()
            .try_for_each(|part| self.out.write_all(part))?;
        Ok(self.out)
    }

    pub fn field(mut self, key: &str, value: impl Serialize) -> io::Result<Self> {
        serde_json::to_writer(self.key(key)?, &value)?;
        Ok(self)
    }

    /// Closes an object that has at least one field.
    pub fn close(self) -> io::Result<()> {
        self.out.write_all(b"}")
    }

    /// Closes it and ends the line.
    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

/// An iterator as a list.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Pairs as an object, in their order.
pub struct Map<I>(pub I);

impl<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// Each face's label as a string.
pub fn faces<T: Display>(die: Die<&T>) -> Map<[(Face, String); 6]> {
    Map(Face::ALL.map(|face| (face, die[face].to_string())))
}

const fn pair(position: Position) -> [usize; 2] {
    [position.row, position.column]
}

pub fn roll<W: Write>(
    object: Object<'_, W>,
    count: u64,
    net: Rotation,
    die: &Labels,
) -> io::Result<()> {
    object
        .field("rolls", count)?
        .field("matrix", net.matrix())?
        .field("faces", faces(die.each_ref().rotated(net)))?
        .end()
}

/// A list of numbers that is written a part at a time.
pub struct Numbers<'a, W> {
    out: &'a mut W,
    is_empty: bool,
}

impl<'a, W: Write> Numbers<'a, W> {
    pub fn open(out: &'a mut W) -> io::Result<Self> {
        out.write_all(b"[")?;
        Ok(Self { out, is_empty: true })
    }

    pub fn add(&mut self, numbers: &[i32]) -> io::Result<()> {
        thread_local!(static WRITER: RefCell<NumberWriter> = RefCell::new(NumberWriter::new(b',')));
        WRITER.with_borrow_mut(|writer| {
            // A list has no comma at its end, so each is held back until more numbers come.
            let Some((_comma, list)) = writer.format(numbers).split_last() else { return Ok(()) };
            if !std::mem::take(&mut self.is_empty) {
                self.out.write_all(b",")?;
            }
            self.out.write_all(list)
        })
    }

    pub fn close(self) -> io::Result<()> {
        self.out.write_all(b"]")
    }

    pub fn whole(out: &'a mut W, numbers: &[i32]) -> io::Result<()> {
        let mut list = Self::open(out)?;
        numbers.chunks(1 << 16).try_for_each(|part| list.add(part))?;
        list.close()
    }
}

/// The fields that follow `tops`.
pub fn exchange_end<W: Write>(object: Object<'_, W>, game: &Game) -> io::Result<()> {
    let mut object = object
        .field("position", pair(game.position()))?
        .field("faces", faces(game.die().each_ref()))?;
    let out = object.key("board")?;
    for (index, row) in game.board().rows().enumerate() {
        out.write_all(if index == 0 { b"[" } else { b"," })?;
        Numbers::whole(out, row)?;
    }
    out.write_all(b"]")?;
    object.end()
}

pub fn paint<W: Write>(
    object: Object<'_, W>,
    path: &Path,
    painted: &Grid<Option<Face>>,
    die: &Labels,
) -> io::Result<()> {
    let rows = painted.rows().map(|row| List(row.iter().map(|face| face.map(|face| &die[face]))));
    object.field("moves", path.rolls())?.field("grid", List(rows))?.end()
}

pub fn route<W: Write>(object: Object<'_, W>, route: &Route) -> io::Result<()> {
    let cells = List(route.path.poses().map(|(position, _)| pair(position)));
    object
        .field("moves", route.path.rolls())?
        .field("cost", route.cost)?
        .field("cells", cells)?
        .end()
}

/// serde_json's message without the line and column that it appends.
pub fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}
