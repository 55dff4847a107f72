use std::io::{Cursor, Write};

use cuberoll::text::MoveReader;
use cuberoll::{Face, Rolls, Rotation};

use crate::input::{self, Name, Reader};
use crate::json::{self, Object};
use crate::numbers::LabelWriter;
use crate::report::Failure;
use crate::{args, draw, split};

/// Orientations formatted at a time, which bounds the text of long labels.
const PIECE: usize = 8 << 10;

pub fn run(args: &args::Roll, out: &mut impl Write) -> Result<(), Failure> {
    let (reader, name): (Reader, Name) = match &args.moves {
        Some(moves) => {
            (Box::new(Cursor::new(moves.as_encoded_bytes().to_vec())), Name("-m".into()))
        }
        None => input::open(args.file.as_deref(), "moves such as NESW")?,
    };
    let mut reader = MoveReader::new(reader);
    if args.each {
        return show_each(args, &mut reader, &name, out);
    }
    let (count, net) = match on_threads(args)? {
        Some(total) => total,
        None => split::count_and_net(&mut reader).map_err(|error| name.blame(error))?,
    };
    let die = args.die.each_ref().rotated(net);
    Ok(match args.show {
        Some(face) => writeln!(out, "{}", die[face]),
        None if args.json => json::roll(Object::new(out), count, net, &args.die),
        None => draw::net(out, die),
    }?)
}

fn on_threads(args: &args::Roll) -> Result<Option<(u64, Rotation)>, Failure> {
    let Some(path) = input::file_path(args.file.as_deref()) else { return Ok(None) };
    match path.metadata() {
        Ok(file) if file.is_file() && file.len() >= split::MIN_BYTES => {
            args.threads.start()?;
            Ok(split::in_parts(path, file.len()))
        }
        _ => Ok(None),
    }
}

fn show_each(
    args: &args::Roll,
    reader: &mut MoveReader<Reader>,
    name: &Name,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut labels = LabelWriter::new(&args.die, args.show.unwrap_or(Face::Top));
    let (mut batch, mut after_each) = (Rolls::new(), Vec::new());
    while reader.read_batch(&mut batch).map_err(|error| name.blame(error))? {
        let start = after_each.last().copied().unwrap_or_default();
        after_each.resize(batch.len(), start);
        batch.trace_into(start, &mut after_each);
        after_each.chunks(PIECE).try_for_each(|piece| out.write_all(labels.format(piece)))?;
        out.flush()?;
    }
    Ok(())
}
