//! The keys of one job, each with its value still unread, since `job` may stand anywhere among them.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::job::fault::JobFault;
use crate::job::filler::count_chars;
use crate::job::json::Pairs;
use crate::job::{Error, Key, read_options};
use crate::text::quoted;

/// From this length, a line is first checked for the memory that serde_json would take for granted.
const LARGE_LINE_BYTES: usize = 1 << 20;

/// A JSON string, which is copied only if it has an escape.
#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

pub(super) struct Entries<'a>(Pairs<Text<'a>, &'a RawValue>);

impl<'a> Entries<'a> {
    pub(super) fn new() -> Self {
        Self(Pairs(Vec::with_capacity(8)))
    }

    /// Reads the object on `line`. After an error, the entries before it are still there.
    pub(super) fn read(&mut self, line: &'a [u8]) -> Result<(), Error> {
        if line.trim_ascii_start().starts_with(b"[") {
            return Err(JobFault::Array.into());
        }
        if line.len() >= LARGE_LINE_BYTES && memchr::memchr(b'\\', line).is_some() {
            // A string with an escape is decoded in a buffer that doubles, and then copied.
            Vec::<u8>::new().try_reserve_exact(3 * line.len())?;
        }
        // Text that is known to be UTF-8 spares a check of every string in it.
        let read = match str::from_utf8(line) {
            Ok(text) => self.read_object(serde_json::Deserializer::from_str(text)),
            Err(_) => self.read_object(serde_json::Deserializer::from_slice(line)),
        };
        read.map_err(|error| {
            let column = count_chars(&line[..error.column().min(line.len())]).max(1);
            JobFault::NotJson { error, column }.into()
        })
    }

    fn read_object<R: serde_json::de::Read<'a>>(
        &mut self,
        mut json: serde_json::Deserializer<R>,
    ) -> serde_json::Result<()> {
        json.deserialize_map(&mut self.0)?;
        json.end()
    }

    /// Removes the first `id`, which may be `null`.
    pub(super) fn take_id(&mut self) -> Option<&'a RawValue> {
        let place = self.0.0.iter().position(|(name, _)| name.0 == "id")?;
        Some(self.0.0.remove(place).1)
    }

    /// Removes the entry of `key`, and gives what `read` makes of it.
    pub(super) fn take<T>(
        &mut self,
        key: Key,
        read: impl FnOnce(&'a RawValue) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.take_if_given(key, read)?.ok_or_else(|| JobFault::Missing(key).into())
    }

    pub(super) fn take_if_given<T>(
        &mut self,
        key: Key,
        read: impl FnOnce(&'a RawValue) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let place = self.0.0.iter().position(|(known, value)| known.0 == key.0 && is_given(value));
        place
            .map(|place| read(self.0.0.remove(place).1).map_err(|error| error.in_key(key)))
            .transpose()
    }

    /// Reads all entries that are left as the options of a question.
    pub(super) fn into_options<T: DeserializeOwned>(self) -> Result<T, Error> {
        let given = self.0.0.into_iter().filter(|(_, value)| is_given(value));
        read_options(given.map(|(Text(name), value)| match option_value(value) {
            Ok(value) => Ok((name, value)),
            Err(error) => Err(error.in_option(&name)),
        }))
    }
}

/// Of a key that an object has twice, a [`Value`] would keep only the last.
fn option_value(value: &RawValue) -> Result<Value, Error> {
    if !value.get().starts_with('{') {
        return parse(value);
    }
    let Pairs::<String, Value>(pairs) = parse(value)?;
    let mut object = Map::new();
    for (key, value) in pairs {
        if object.contains_key(&key) {
            return Err(JobFault::UnknownKey(quoted(&key)).into());
        }
        object.insert(key, value);
    }
    Ok(object.into())
}

fn is_given(value: &RawValue) -> bool {
    value.get() != "null"
}

pub(super) fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, Error> {
    T::deserialize(value).map_err(|error| JobFault::Value(error).into())
}
