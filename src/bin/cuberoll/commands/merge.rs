use std::io::Write;
use std::path::{Path, PathBuf};

use cuberoll::job::simulate::{Merger, read_shards};

use crate::report::Failure;
use crate::{args, draw, input};

pub fn run(args: &args::Merge, out: &mut impl Write) -> Result<(), Failure> {
    draw::check_target(args.svg.as_deref())?;
    let mut files: Vec<Option<&Path>> = args.files.iter().map(PathBuf::as_path).map(Some).collect();
    if files.is_empty() {
        files.push(None);
    }
    let mut merger = Merger::default();
    for file in files {
        let (reader, name) = input::open(file, "shards from `simulate --shard I/M --json`")?;
        read_shards(reader, &mut merger).map_err(|error| name.locate(error))?;
    }
    draw::outcome(&merger.finish()?, args.json, args.svg.as_deref(), out)
}
