//! The keys of one job, taken one at a time so that whatever is left over is unknown.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::json::without_place;

/// More than any job has, so that a line of junk cannot make the list long.
const MAX_KEYS: usize = 32;

#[derive(Debug, Default)]
pub struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Fields<'a> {
    /// Reads a JSON object. The keys that came before an error are kept, and `id` may be one.
    pub fn read(&mut self, line: &'a [u8]) -> Result<(), String> {
        let mut deserializer = serde_json::Deserializer::from_slice(line);
        let outcome = deserializer.deserialize_map(&mut *self).and_then(|()| deserializer.end());
        outcome.map_err(|error| {
            let column =
                String::from_utf8_lossy(&line[..error.column().min(line.len())]).chars().count();
            format!("not a JSON job: {} at column {}", without_place(&error), column.max(1))
        })
    }

    pub fn raw(&mut self, key: &str) -> Option<&'a RawValue> {
        let index = self.0.iter().position(|(name, _)| name == key)?;
        Some(self.0.remove(index).1)
    }

    /// A key that may be left out, or `null`.
    pub fn optional<T: Deserialize<'a>>(&mut self, key: &str) -> Result<Option<T>, String> {
        let Some(raw) = self.raw(key) else { return Ok(None) };
        serde_json::from_str(raw.get())
            .map_err(|error| format!("`{key}`: {}", without_place(&error)))
    }

    pub fn required<T: Deserialize<'a>>(&mut self, key: &str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("the key `{key}` is missing"))
    }

    pub fn finish(&self) -> Result<(), String> {
        self.0
            .first()
            .map_or(Ok(()), |(key, _)| Err(format!("the key `{key}` is unknown or repeated")))
    }
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(entry) = map.next_entry::<String, _>()? {
            if self.0.len() < MAX_KEYS {
                self.0.push(entry);
            }
        }
        Ok(())
    }
}
