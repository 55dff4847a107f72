//! The options of `paint`, `route` and `tour`.

use std::borrow::Cow;
use std::path::PathBuf;

use clap::Args;
use cuberoll::job::route::CostBy;
use cuberoll::job::{
    self, Condition, Labels, PAINTERS_DIE, USUAL_DIE, parse_count, parse_directions,
};

use super::shared::{DIE_HELP, FILE_HELP, Maze, die, named};

#[derive(Args)]
pub struct Paint {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,3,2,5,4,6", value_parser = die(&PAINTERS_DIE))]
    pub die: Labels,
    /// The most steps that the search for the path may take
    #[arg(long, value_name = "STEPS", default_value_t = cuberoll::board::paint::DEFAULT_BUDGET)]
    #[arg(value_parser = parse_count)]
    pub budget: u64,
    /// Print the moves and the grid as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the result in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct Puzzle {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,2,3,4,5,6", value_parser = die(&USUAL_DIE))]
    pub die: Labels,
    #[command(flatten)]
    maze: Maze,
    /// This face must show this label at the end; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_delimiter = ',')]
    goal: Vec<Condition>,
    /// No roll may end with this label on this face; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_delimiter = ',')]
    never: Vec<Condition>,
}

impl Puzzle {
    pub fn read(&self) -> job::Puzzle<'_> {
        job::Puzzle {
            die: Cow::Borrowed(&self.die),
            maze: self.maze.options(),
            goal: self.goal.clone(),
            never: self.never.clone(),
        }
    }
}

#[derive(Args)]
pub struct Route {
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// What a roll costs: 1, or the label then on that face
    #[arg(long, default_value = "steps", value_parser = named::<CostBy>())]
    pub cost: CostBy,
    /// Charge the start as if the die had rolled there
    #[arg(long)]
    pub count_start: bool,
    /// Allow only these directions, as ES
    #[arg(long, value_name = "MOVES", value_parser = parse_directions)]
    pub only: Option<[bool; 4]>,
    /// Also print how many routes are as cheap
    #[arg(long)]
    pub count: bool,
    /// Print the moves, the cost and the cells as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the route in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}

const NEVER_IN_TOUR: &str =
    "No roll may end with this label on this face, but the last if that is a goal; may be repeated";

#[derive(Args)]
#[command(mut_args = |arg| if arg.get_id() == "never" { arg.help(NEVER_IN_TOUR) } else { arg })]
pub struct Tour {
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// Also print how many tours there are
    #[arg(long)]
    pub count: bool,
    /// The most steps that the search may take
    #[arg(long, value_name = "STEPS", default_value_t = cuberoll::board::tour::DEFAULT_BUDGET)]
    #[arg(value_parser = parse_count)]
    pub budget: u64,
    /// Print the moves and the cells as JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw the tour in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
}
