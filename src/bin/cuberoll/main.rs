//! The `cuberoll` program: arguments in, one command run, an exit status out.

mod args;
mod checkpoint;
mod commands;
mod draw;
mod input;
mod progress;
mod replace;
mod report;
mod steering;
mod threads;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};
use report::Failure;

fn main() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, report::console(io::stdout().lock()));
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command, &mut out),
        Err(error) => report::usage(&error, &mut out),
    };
    // What was written before a failure is a correct prefix, and goes out ahead of the message.
    let flushed = out.flush().map_err(Failure::from);
    outcome.and(flushed).map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}

fn run(command: Command, out: &mut impl Write) -> Result<(), Failure> {
    cuberoll::job::check_vector_level()?;
    match command {
        Command::Roll(args) => commands::roll::run(&args, out),
        Command::Exchange(args) => commands::exchange::run(&args, out),
        Command::Paint(args) => commands::paint::run(&args, out),
        Command::Route(args) => commands::route::run(&args, out),
        Command::Tour(args) => commands::tour::run(&args, out),
        Command::Orient(args) => commands::orient::run(&args, out),
        Command::Table(args) => commands::table::run(&args, out),
        Command::Batch(args) => commands::batch::run(&args, out),
        Command::Simulate(args) => commands::simulate::run(&args, out),
        Command::Merge(args) => commands::merge::run(&args, out),
        Command::Devices(args) => commands::devices::run(&args, out),
        Command::Completions(args) => commands::completions::run(&args, out),
    }
}
