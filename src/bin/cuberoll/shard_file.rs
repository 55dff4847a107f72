//! A tally as JSON. With `--shard` that is a stored format, which `merge` reads back.

use std::collections::BTreeMap;
use std::io::{self, Write};

use cuberoll::batch::{Run, Shard, Tally, exact_distribution};
use cuberoll::{Face, Rotation};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::json::{Map, Object, without_place};
use crate::report::{Failure, Place, printable};

const FORMAT: u64 = 1;
/// Characters shown on each side of a fault.
const CONTEXT: usize = 40;

pub fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(number, count)| Shard::new(number.parse().ok()?, count.parse().ok()?));
    shard.ok_or("expected a shard I/M, with I from 1 to M")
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
pub fn read(bytes: &[u8]) -> Result<Vec<Tally>, Failure> {
    // Files that were joined end to end each bring their own byte-order mark.
    let text = String::from_utf8_lossy(bytes).replace('\u{FEFF}', "");
    let mut tallies = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| {
            let cause =
                if error.is_eof() { "it is cut short".into() } else { without_place(&error) };
            let line_start: usize =
                text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = format!("not a whole shard from `simulate --shard I/M --json`: {cause}");
            Failure::input(message)
                .at(Some(place(&text, line_start + error.column().saturating_sub(1))))
        })?;
        let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
        tallies.push(
            tally(value.get())
                .map_err(|message| Failure::input(message).at(Some(place(&text, offset))))?,
        );
    }
    if tallies.is_empty() {
        return Err(Failure::input("found nothing, expected a shard: was its run cut short?"));
    }
    Ok(tallies)
}

fn tally(json: &str) -> Result<Tally, String> {
    let malformed = |error: serde_json::Error| format!("not a shard: {}", without_place(&error));
    match serde_json::from_str::<Version>(json).map_err(malformed)?.format {
        Some(FORMAT) => {}
        Some(other) => {
            return Err(format!(
                "found shard format {other}, expected {FORMAT}: a later cuberoll may read it"
            ));
        }
        None => {
            return Err(
                "not a shard: it has no format version, so it was not made with --shard".into()
            );
        }
    }
    let Format1 { shard, board, games, steps, seed, top } =
        serde_json::from_str(json).map_err(malformed)?;
    if board.is_none() && !top.keys().copied().eq(1..=6) {
        return Err("not a shard: on the endless floor, `top` has the labels 1 to 6".into());
    }
    let digest = board
        .map(|hex| u64::from_str_radix(&hex, 16))
        .transpose()
        .map_err(|_| "not a shard: `board` is not a digest")?;
    Tally::new(Run::new(games, steps, seed, digest), parse_shard(&shard)?, top)
        .map_err(|error| error.to_string())
}

fn place(text: &str, offset: usize) -> Place {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let lead = before.rsplit('\n').next().unwrap_or_default();
    let column = lead.chars().count();
    let lead = printable(&lead.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
    let rest = printable(
        &after.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(CONTEXT).collect::<String>(),
    );
    let span = lead.len()..lead.len() + rest.ceil_char_boundary(1);
    Place {
        line: before.matches('\n').count() as u64 + 1,
        column: column as u64 + 1,
        excerpt: lead + &rest,
        span,
    }
}
