use std::io::Write;

use clap::CommandFactory;

use crate::args::{self, Cli};
use crate::report::{self, Failure};

pub fn run(args: &args::Completions, out: &mut impl Write) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "cuberoll", &mut script);
    Ok(report::write_trimmed(out, &String::from_utf8_lossy(&script))?)
}
