//! The arguments of `paint`, `route` and `tour`.

use std::path::PathBuf;

use clap::Args;
use cuberoll::job::{paint, route, tour};

use super::FILE_HELP;
use crate::report::{Failure, Status};

#[derive(Args)]
pub struct Paint {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: paint::Options,
    /// Print the moves and the grid as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the result in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct Route {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: route::Options,
    #[command(flatten)]
    pub of_simulate: OfSimulate,
    /// Print the moves, the cost and the cells as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the route in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct Tour {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: tour::Options,
    #[command(flatten)]
    pub of_simulate: OfSimulate,
    /// Print the moves and the cells as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the tour in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

// Options of `simulate`, which are taken only to say how a puzzle spells them.
#[derive(Args)]
pub struct OfSimulate {
    #[arg(long, hide = true)]
    until: Vec<String>,
    #[arg(long, hide = true)]
    maze: Option<PathBuf>,
}

impl OfSimulate {
    /// Refuses each of them, with what `command` takes in its place.
    pub fn refuse(&self, command: &str) -> Result<(), Failure> {
        let maze = self.maze.as_ref().map(|file| {
            format!("--maze is for simulate; write `cuberoll {command} {}`", file.display())
        });
        let until = (!self.until.is_empty()).then(|| {
            format!("--until is for simulate; {command} takes --goal FACE=LABEL for what the die must show at the end")
        });
        let hints: Vec<String> = maze.into_iter().chain(until).collect();
        if hints.is_empty() { Ok(()) } else { Err(Failure::new(Status::Usage, hints.join(". "))) }
    }
}
