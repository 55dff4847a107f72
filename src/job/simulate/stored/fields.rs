//! What the readers of a shard's parts share.

use serde::{Deserialize, Deserializer};

use crate::job::Error;
use crate::job::fault::ShardFault;
use crate::job::json::Pairs;

/// An object of counts.
pub(super) type Counts<K> = Pairs<K, u64>;

/// Reads a shard of this `format`, or a part of one.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8], format: u64) -> Result<T, ShardFault> {
    serde_json::from_slice(json).map_err(|error| ShardFault::Json(format, error))
}

/// Tells a key that is `null` from one that is absent.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    json: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(json).map(Some)
}

pub(super) fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(ShardFault::Inconsistent(otherwise).into()) }
}

pub(super) fn total(counts: impl IntoIterator<Item = u64>) -> u128 {
    counts.into_iter().map(u128::from).sum()
}

pub(super) fn rising<K: Copy + Ord>(Pairs(mut counts): Counts<K>) -> Result<Vec<(K, u64)>, Error> {
    counts.sort_unstable();
    ensure(counts.is_sorted_by(|a, b| a.0 < b.0), "a value is counted twice")?;
    Ok(counts)
}
