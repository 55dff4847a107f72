use std::io::{Read, Write};
use std::path::Path;

use cuberoll::batch::Tally;
use cuberoll::job::shard;

use crate::report::Failure;
use crate::{args, draw, input};

const MAX_FILE_BYTES: usize = 64 << 20;

pub fn run(args: &args::Merge, out: &mut impl Write) -> Result<(), Failure> {
    let mut tallies = if args.files.is_empty() { read(None)? } else { Vec::new() };
    for file in &args.files {
        tallies.extend(read(Some(file))?);
    }
    let whole = Tally::merge(&tallies).map_err(Failure::input)?;
    Ok(match args.json {
        true => shard::write(out, &whole, false),
        false => draw::histogram(out, &whole, shard::exact_tops(whole.run())),
    }?)
}

fn read(path: Option<&Path>) -> Result<Vec<Tally>, Failure> {
    let (reader, name) = input::open(path, "shards from `simulate --shard I/M --json`")?;
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| name.unreadable(error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(name.blame(Failure::input(format!(
            "over the limit of {MAX_FILE_BYTES} bytes in a file of shards"
        ))));
    }
    shard::read(&bytes).map_err(|failure| name.blame(failure))
}
