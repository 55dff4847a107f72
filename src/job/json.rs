//! JSON that is written as it is produced.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::numbers::NumberWriter;
use crate::board::Position;
use crate::die::Die;
use crate::group::Face;

/// An object on one line, written a field at a time.
#[derive(Debug)]
pub struct Object<'a, W> {
    out: &'a mut W,
    is_empty: bool,
}

impl<'a, W: Write> Object<'a, W> {
    pub const fn new(out: &'a mut W) -> Self {
        Self { out, is_empty: true }
    }

    /// Writes a key that needs no escapes, and lends the writer for its value.
    #[inline(always)]
    pub(super) fn key(&mut self, key: &str) -> io::Result<&mut W> {
        let opening: &[u8] = if std::mem::take(&mut self.is_empty) { b"{\"" } else { b",\"" };
        self.out.write_all(opening)?;
        self.out.write_all(key.as_bytes())?;
        self.out.write_all(b"\":")?;
        Ok(self.out)
    }

    #[inline(always)]
    pub(super) fn field(mut self, key: &str, value: impl Serialize) -> io::Result<Self> {
        serde_json::to_writer(self.key(key)?, &value)?;
        Ok(self)
    }

    /// A field that is left out if it has no value.
    pub(super) fn optional(self, key: &str, value: Option<impl Serialize>) -> io::Result<Self> {
        match value {
            Some(value) => self.field(key, value),
            None => Ok(self),
        }
    }

    /// The field `faces`, with each position's label.
    pub(super) fn faces(mut self, die: Die<&String>) -> io::Result<Self> {
        let mut faces = Object::new(self.key("faces")?);
        for face in Face::ALL {
            faces = faces.field(face.name(), die[face])?;
        }
        faces.close()?;
        Ok(self)
    }

    /// Closes an object that has at least one field.
    pub(super) fn close(self) -> io::Result<()> {
        self.out.write_all(b"}")
    }

    /// Closes it and ends the line.
    pub(super) fn end(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

/// An iterator as a list.
pub(super) struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Pairs as an object, in their order.
pub(super) struct Map<I>(pub I);

impl<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

pub(super) const fn pair(position: Position) -> [usize; 2] {
    [position.row, position.column]
}

/// A list of numbers that is written a part at a time.
pub(super) struct NumberList<'a, W> {
    out: &'a mut W,
    is_empty: bool,
}

impl<'a, W: Write> NumberList<'a, W> {
    pub(super) fn open(out: &'a mut W) -> io::Result<Self> {
        out.write_all(b"[")?;
        Ok(Self { out, is_empty: true })
    }

    pub(super) fn add(&mut self, numbers: &[i32]) -> io::Result<()> {
        thread_local!(static WRITER: RefCell<NumberWriter> = RefCell::new(NumberWriter::new(b',')));
        WRITER.with_borrow_mut(|writer| {
            // The writer keeps its buffer, so it gets a bounded part at a time.
            for part in numbers.chunks(1 << 12) {
                if !std::mem::take(&mut self.is_empty) {
                    self.out.write_all(b",")?;
                }
                let with_last_comma = writer.format(part);
                self.out.write_all(&with_last_comma[..with_last_comma.len() - 1])?;
            }
            Ok(())
        })
    }

    pub(super) fn close(self) -> io::Result<()> {
        self.out.write_all(b"]")
    }
}

/// serde_json's message without the line and column that it appends.
pub(super) fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}

/// How many bytes at the start of `text` stand between values and mean nothing: white space, the
/// byte-order marks of files that were joined end to end, Markdown fences and a Ctrl-Z.
pub(super) fn filler_len(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match rest.trim_ascii_start() {
            [0xEF, 0xBB, 0xBF, after @ ..] | [0x1A, after @ ..] => after,
            [b'`', b'`', b'`', after @ ..] => {
                &after[after.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..]
            }
            value => return text.len() - value.len(),
        };
    }
}
