//! The commands and their options. The doc comments here are the text of `--help`.

mod orientations;
mod puzzles;
mod simulations;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use cuberoll::Face;
use cuberoll::job::roll;
pub use orientations::{Format, Orient, Table};
pub use puzzles::{Paint, Route, Tour};
pub use simulations::{Devices, Merge, Simulate};

use crate::threads::Threads;

const FILE_HELP: &str = "The input; standard input if left out or -";

/// Roll dice, solve rolling-die puzzles, and convert the 24 orientations of a cube.
#[derive(Parser)]
#[command(version, after_help = closing_words())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Roll a die on an endless floor, and show how it ends
    #[command(
        after_help = "Moves are E W N S, 1 2 3 4, R L U D, > < ^ v, or words such as east and up.\n\n\
        Examples:\n  cuberoll roll -m NESW\n  echo north east east | cuberoll roll --each"
    )]
    Roll(Roll),
    /// Play the game in which a die trades numbers with a board (Baekjoon 14499)
    #[command(
        after_help = "The input is ROWS COLUMNS ROW COLUMN COUNT, the board's numbers, then COUNT moves.\n\n\
        Example:\n  printf '1 4 0 0 3\\n0 7 0 0\\n1 1 1\\n' | cuberoll exchange"
    )]
    Exchange(Exchange),
    /// Roll along the one path that a drawing allows, and print what the die stamps
    #[command(
        after_help = "The input is rows of S (start), E (end), # (on the path) and . (off it).\n\n\
        Example:\n  printf 'S##\\n..E\\n' | cuberoll paint"
    )]
    Paint(Paint),
    /// Find the cheapest rolls from a start to a goal
    #[command(
        after_help = "The input is rows of . (free), # or * (wall), S (start), G or E (goal) and numbers.\n\n\
        Example:\n  printf 'S.G\\n...\\n' | cuberoll route --goal top=1 --never top=6"
    )]
    Route(Route),
    /// Roll over every cell of a board exactly once
    #[command(
        after_help = "The input is as for route. Without a goal cell, the tour ends anywhere.\n\n\
        Example:\n  printf 'S..\\n...\\n' | cuberoll tour --to 0,0 --count"
    )]
    Tour(Tour),
    /// Describe an orientation, or convert it between forms
    #[command(
        after_help = "Examples:\n  cuberoll orient rolls:EN\n  cuberoll orient vox:17 --to godot\n  \
        cuberoll orient quat:0,0.46,0,0.89 --frame y-up --snap --to godot"
    )]
    Orient(Orient),
    /// Print the 24 orientations, for use in other programs
    #[command(after_help = "Example:\n  cuberoll table --format csv --frame y-up")]
    Table(Table),
    /// Run one JSON job a line, and write one JSON result a line, in order
    #[command(after_help = "A job is roll, exchange, paint, route, tour or simulate.\n\n\
        Example:\n  echo '{\"id\": 1, \"job\": \"roll\", \"moves\": \"NESW\"}' | cuberoll batch")]
    Batch(Batch),
    /// Play random games on the floor, in a maze or on a board, or compute them exactly
    #[command(after_help = "Examples:\n  cuberoll simulate --games 1e6 --steps 5 --seed 7\n  \
        cuberoll simulate --games 1e6 --steps 100 --weights 3,1,1,1 --score top\n  \
        cuberoll simulate --games 1e12 --steps 1000 --until top=6 --precision 0.1%\n  \
        cuberoll simulate --exact --until top=6")]
    Simulate(Box<Simulate>),
    /// Add up the shards of a simulation
    #[command(after_help = "Example:\n  \
        for i in 1 2; do cuberoll simulate --games 1000 --steps 5 --shard $i/2 --json; done | cuberoll merge")]
    Merge(Merge),
    /// List the GPUs that simulate can play on
    #[command(after_help = "Example:\n  cuberoll devices")]
    Devices(Devices),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  cuberoll completions bash")]
    Completions(Completions),
}

fn closing_words() -> String {
    let level = cuberoll::stream::vector_level();
    format!("Vector level: {level}\n\nExample:\n  cuberoll roll -m NESW")
}

#[derive(Args)]
pub struct Roll {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    /// The moves, in place of a file
    #[arg(short, long, conflicts_with = "file", allow_hyphen_values = true)]
    pub moves: Option<OsString>,
    #[command(flatten)]
    pub options: roll::Options,
    /// Print only the label on this face: top, bottom, north, south, east or west
    #[arg(long, value_name = "FACE")]
    pub show: Option<Face>,
    /// Print the shown face (top by default) after every roll
    #[arg(long)]
    pub each: bool,
    /// Print the total of what --each would print
    #[arg(long, conflicts_with = "each")]
    pub sum: bool,
    /// Print the count, the matrix and the faces as JSON
    #[arg(long, conflicts_with_all = ["show", "each", "sum"])]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Exchange {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    /// Print the tops, and the final position, faces and board, as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Batch {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Completions {
    /// The shell
    pub shell: clap_complete::Shell,
}
