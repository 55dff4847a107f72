//! Finding the shards in a text.

use std::borrow::Cow;
use std::io::Read;

use serde::Deserialize;

use super::stored::{Format1, Stored, parse};
use super::{Merger, Sample};
use crate::job::Error;
use crate::job::fault::{MAX_FILE_BYTES, ShardFault};
use crate::job::filler::{count_chars, filler_len};
use crate::text::{self, Spot};

/// What must be known of a shard to read the rest.
#[derive(Deserialize)]
#[serde(expecting = "a shard")]
struct Version {
    format: Option<u64>,
}

impl Sample {
    /// The first shard of `json`, and its length in bytes.
    pub fn read_shard(json: &[u8]) -> Result<(Self, usize), Error> {
        let mut values = serde_json::Deserializer::from_slice(json).into_iter::<Version>();
        let version = values.next().ok_or(ShardFault::Nothing)?;
        let version = version.map_err(|error| {
            if error.is_eof() { ShardFault::CutShort } else { ShardFault::NotJson(error) }
        })?;
        let json = &json[..values.byte_offset()];
        let sample = match version.format {
            Some(1) => parse::<Format1>(json, 1)?.into_sample(),
            Some(format @ (2 | 3)) => parse::<Stored<'_>>(json, format)?.into_sample(),
            Some(later) => Err(ShardFault::LaterFormat(later).into()),
            None => Err(ShardFault::NoFormat.into()),
        };
        Ok((sample?, json.len()))
    }
}

/// Adds the shards that stand one after another in a file. There is at least one.
pub fn read_shards(reader: impl Read, merger: &mut Merger) -> Result<(), Error> {
    let mut text = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut text).map_err(text::Error::from)?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(ShardFault::TooLong.into());
    }
    let mut offset = filler_len(&text);
    loop {
        let here = |error: Error| error.at(Some(spot_at(&text, offset)));
        let (sample, len) = Sample::read_shard(&text[offset..]).map_err(here)?;
        merger.add(Cow::Owned(sample)).map_err(here)?;
        offset += len + filler_len(&text[offset + len..]);
        if offset == text.len() {
            return Ok(());
        }
    }
}

/// The spot of the character at `offset`.
fn spot_at(text: &[u8], offset: usize) -> Spot {
    let before = &text[..offset];
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
    let line = memchr::memchr_iter(b'\n', before).count() + 1;
    let column = count_chars(&before[line_start..]) + 1;
    Spot::new(line as u64, column as u64, text, offset..offset)
}
