//! A tally as JSON. With `--shard` that is a stored format, which `merge` reads back.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{Map, Object, without_place};
use super::{Error, parse_shard};
use crate::group::{Face, Rotation};
use crate::simulate::batch::{Run, Tally, exact_distribution};
use crate::text::Spot;

const FORMAT: u64 = 1;

/// Why a text is not a shard.
#[derive(Debug, thiserror::Error)]
pub enum ShardFault {
    #[error("found nothing, expected a shard: was its run cut short?")]
    Nothing,
    #[error("not a whole shard from `simulate --shard I/M --json`: it is cut short")]
    CutShort,
    #[error("not a shard: {}", without_place(.0))]
    Json(serde_json::Error),
    #[error("not a shard: it has no format version, so it was not made with --shard")]
    NoFormat,
    #[error("found shard format {0}, expected {FORMAT}: a later cuberoll may read it")]
    LaterFormat(u64),
    #[error("not a shard: {0}")]
    Inconsistent(&'static str),
}

/// On the endless floor, the probability of each top label from 1 to 6.
pub fn exact_tops(run: Run) -> Option<[f64; 6]> {
    run.board_digest.is_none().then(|| {
        let mut tops = [0.0; 6];
        for (end, probability) in Rotation::ALL.into_iter().zip(exact_distribution(run.steps)) {
            tops[end.face_at(Face::Top) as usize] += probability;
        }
        tops
    })
}

pub fn write(out: &mut impl Write, tally: &Tally, as_shard: bool) -> io::Result<()> {
    let (run, mut object) = (tally.run(), Object::new(out));
    if as_shard {
        let board = run.board_digest.map(|digest| format!("{digest:016x}"));
        object = object
            .field("format", FORMAT)?
            .field("shard", tally.shard().to_string())?
            .field("board", board)?;
    }
    object = object
        .field("games", run.games)?
        .field("steps", run.steps)?
        .field("seed", run.seed)?
        .field("top", tally.tops())?;
    if let Some(exact) = exact_tops(run) {
        object = object.field("exact", Map((1..=6).zip(exact)))?;
    }
    object.end()
}

#[derive(Deserialize)]
#[serde(expecting = "a shard")]
struct Version {
    format: Option<u64>,
}

#[derive(Deserialize)]
struct Format1 {
    shard: String,
    /// Must be there, even when it is `null`.
    #[serde(deserialize_with = "Option::deserialize")]
    board: Option<String>,
    games: u64,
    steps: u64,
    seed: u64,
    top: BTreeMap<i32, u64>,
}

/// The shards that stand one after another in `bytes`. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Tally>, Error> {
    // Files that were joined end to end each bring their own byte-order mark.
    let text = String::from_utf8_lossy(bytes).replace('\u{FEFF}', "");
    let at = |offset: usize| Some(Spot::in_text(text.as_bytes(), offset));
    let mut tallies = Vec::new();
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
    while let Some(value) = values.next() {
        let value = value.map_err(|error| {
            let fault = if error.is_eof() { ShardFault::CutShort } else { ShardFault::Json(error) };
            Error::from(fault).at(at(values.byte_offset()))
        })?;
        let offset = values.byte_offset() - value.get().len();
        tallies.push(tally(value.get()).map_err(|error| error.at(at(offset)))?);
    }
    if tallies.is_empty() { Err(ShardFault::Nothing.into()) } else { Ok(tallies) }
}

fn tally(json: &str) -> Result<Tally, Error> {
    match serde_json::from_str::<Version>(json).map_err(ShardFault::Json)?.format {
        Some(FORMAT) => {}
        Some(other) => return Err(ShardFault::LaterFormat(other).into()),
        None => return Err(ShardFault::NoFormat.into()),
    }
    let Format1 { shard, board, games, steps, seed, top } =
        serde_json::from_str(json).map_err(ShardFault::Json)?;
    if board.is_none() && !top.keys().copied().eq(1..=6) {
        return Err(
            ShardFault::Inconsistent("on the endless floor, `top` has the labels 1 to 6").into()
        );
    }
    let digest = board.map(|hex| u64::from_str_radix(&hex, 16)).transpose();
    let digest = digest.map_err(|_| ShardFault::Inconsistent("`board` is not a digest"))?;
    let shard = parse_shard(&shard).map_err(|_| ShardFault::Inconsistent("`shard` is not I/M"))?;
    Ok(Tally::new(Run::new(games, steps, seed, digest), shard, top)?)
}
