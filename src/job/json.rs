//! What JSON needs beyond serde's derive: long lists without a copy, and memory that may run out.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::NumberWriter;
use super::{Error, Fault};
use crate::board::Path;
use crate::memory::try_push;
use crate::{Die, Face};

/// Writes `answer` as one line.
pub fn write_json(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    out.write_all(b"\n")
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

/// An object with the label at each position.
pub(super) fn faces<T: Serialize + Copy>(die: Die<T>) -> impl Serialize {
    Map(Face::ALL.map(|face| (face.name(), die[face])))
}

/// `[row, column]` for each cell of a path.
pub(super) fn cells(path: &Path) -> impl Serialize {
    List(path.poses().map(|(cell, _)| [cell.row, cell.column]))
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

/// A list that is being read. Running out of memory is an error.
pub(super) struct Items<T>(pub(super) Vec<T>);

/// An object that is being read, in its order. Running out of memory is an error.
pub(super) struct Pairs<K, V>(pub(super) Vec<(K, V)>);

struct ItemsVisitor<T>(PhantomData<T>);

fn push<T, E: de::Error>(items: &mut Vec<T>, item: T) -> Result<(), E> {
    try_push(items, item).map_err(|_| E::custom(Error::from(Fault::OutOfMemory)))
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Items<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(ItemsVisitor(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ItemsVisitor<T> {
    type Value = Items<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Items<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            push(&mut items, item)?;
        }
        Ok(Items(items))
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let mut pairs = Self(Vec::new());
        json.deserialize_map(&mut pairs).map(|()| pairs)
    }
}

/// The pairs before an error are kept.
impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for &mut Pairs<K, V> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(pair) = map.next_entry()? {
            push(&mut self.0, pair)?;
        }
        Ok(())
    }
}
