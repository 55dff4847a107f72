//! The arguments of `simulate`, `merge` and `devices`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use cuberoll::job::OptionValue;
use cuberoll::job::simulate::{self, Device};
use cuberoll::simulate::{Precision, Shard};

use crate::report::{Failure, Status};
use crate::threads::Threads;

#[derive(Args)]
#[command(group = ArgGroup::new("method").args(["games", "exact", "replay"]))]
pub struct Simulate {
    /// How many games to play, as 1000, 1_000 or 1e3
    #[arg(long, value_name = "N", value_parser = u64::from_text, requires = "steps")]
    pub games: Option<u64>,
    /// Compute probabilities and means, in place of playing games
    #[arg(long, conflicts_with = "board")]
    pub exact: bool,
    /// Print the moves that game G drew, counted from 0
    #[arg(long, value_name = "G", value_parser = u64::from_text, requires = "steps", conflicts_with = "json")]
    pub replay: Option<u64>,
    /// Play only share I of M, from 1; with --json, the output is a shard for merge
    #[arg(long, value_name = "I/M", value_parser = Shard::from_text, conflicts_with_all = ["exact", "replay"])]
    pub shard: Option<Shard>,
    /// Stop before --games once the 95% intervals are within this share of their figures, as 0.001 or 0.1%
    #[arg(long, value_name = "P", value_parser = Precision::from_text)]
    #[arg(conflicts_with_all = ["exact", "replay", "shard", "each"])]
    pub precision: Option<Precision>,
    /// Keep the games so far in this file, and go on from them if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exact", "replay", "shard", "each"])]
    pub resume: Option<PathBuf>,
    /// Play on cpu, on gpu, or on gpu:N as `cuberoll devices` lists them, with the same result
    #[arg(long, value_parser = Device::from_text, default_value = "cpu")]
    pub device: Device,
    #[command(flatten)]
    pub threads: Threads,
    /// Play in this route file, in place of the endless floor
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    pub maze: Option<PathBuf>,
    /// Go on from the end of this exchange file, in place of the endless floor
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    #[command(flatten)]
    pub options: simulate::Options,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV with a row for each game
    #[arg(long, conflicts_with_all = ["json", "exact", "replay"])]
    pub each: bool,
    /// Also draw the result in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub of_route: OfRoute,
}

// Arguments of `route`, which are taken only to say how `simulate` spells them.
#[derive(Args)]
pub struct OfRoute {
    #[arg(hide = true)]
    file: Option<PathBuf>,
    #[arg(long, hide = true, num_args = 0..=1)]
    goal: Option<Vec<String>>,
}

impl OfRoute {
    /// Refuses each of them, with what `simulate` takes in its place.
    pub fn refuse(&self) -> Result<(), Failure> {
        let file = self.file.as_ref().map(|file| {
            format!("unexpected argument `{0}`; for a maze, write --maze {0}", file.display())
        });
        let goal = self.goal.as_ref().map(|shown| {
            let until = [&["goal".to_owned()], &shown[..]].concat().join(",");
            format!(
                "--goal is for route and tour; to finish on a maze's goal, write --until {until}"
            )
        });
        let hints: Vec<String> = file.into_iter().chain(goal).collect();
        if hints.is_empty() { Ok(()) } else { Err(Failure::new(Status::Usage, hints.join(". "))) }
    }
}

#[derive(Args)]
pub struct Devices {
    /// Print the list as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Merge {
    /// Shard files; standard input if left out or -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the result in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}
