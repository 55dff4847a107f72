//! The commands and their options. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use cuberoll::Face;
use cuberoll::batch::Shard;
use cuberoll::board::Position;
use cuberoll::interop::Frame;
use cuberoll::interop::euler::Order;
use cuberoll::job::route::CostBy;
use cuberoll::job::{CellMeaning, Condition, Form, Labels, MazeOptions, Named, PAINTERS_DIE};
use cuberoll::job::{USUAL_DIE, parse_die, parse_orientation, parse_position, parse_shard};

use cuberoll::job::{Until, parse_count, parse_directions, parse_weights};
use cuberoll::simulate::Weights;

use crate::threads::Threads;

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
    #[command(after_help = "A job is roll, exchange, paint or route.\n\n\
        Example:\n  echo '{\"id\": 1, \"job\": \"roll\", \"moves\": \"NESW\"}' | cuberoll batch")]
    Batch(Batch),
    /// Play random games on the floor, in a maze or on a board, or compute them exactly
    #[command(after_help = "Examples:\n  cuberoll simulate --games 1e6 --steps 5 --seed 7\n  \
        cuberoll simulate --games 1e6 --steps 100 --weights 3,1,1,1 --score top\n  \
        cuberoll simulate --exact --steps 1e9 --until top=6")]
    Simulate(Box<Simulate>),
    /// Add up the shards of a simulation
    #[command(after_help = "Example:\n  \
        for i in 1 2; do cuberoll simulate --games 1000 --steps 5 --shard $i/2 --json; done | cuberoll merge")]
    Merge(Merge),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  cuberoll completions bash")]
    Completions(Completions),
}

fn closing_words() -> String {
    let level = cuberoll::stream::vector_level();
    format!("Vector level: {level}\n\nExample:\n  cuberoll roll -m NESW")
}

const DIE_HELP: &str = "Six labels for top, south, east, west, north and bottom, or named faces such as top=1,north=2,east=3";
const EULER_HELP: &str =
    "The three axes of the printed euler: in lower case the world's, in upper case the cube's own";
const FILE_HELP: &str = "The input; standard input if left out or -";

#[derive(Args)]
pub struct Roll {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    /// The moves, in place of a file
    #[arg(short, long, conflicts_with = "file", allow_hyphen_values = true)]
    pub moves: Option<OsString>,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,2,3,4,5,6", value_parser = die(&USUAL_DIE))]
    pub die: Labels,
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
pub struct Route {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,2,3,4,5,6", value_parser = die(&USUAL_DIE))]
    pub die: Labels,
    #[command(flatten)]
    pub maze: Maze,
    /// This face must show this label at the end; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_delimiter = ',')]
    pub goal: Vec<Condition>,
    /// No roll may end with this label on this face; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_delimiter = ',')]
    pub never: Vec<Condition>,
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

#[derive(Args)]
pub struct Maze {
    /// Start in this row and column, from 0, in place of S
    #[arg(long, value_name = "R,C", value_parser = parse_position)]
    from: Option<Position>,
    /// End in this row and column, from 0, in place of G
    #[arg(long, value_name = "R,C", value_parser = parse_position)]
    to: Option<Position>,
    /// What a numbered cell means
    #[arg(long, value_parser = named::<CellMeaning>())]
    cells: Option<CellMeaning>,
}

impl Maze {
    pub const fn options(&self) -> MazeOptions {
        MazeOptions { from: self.from, to: self.to, cells: self.cells }
    }
}

#[derive(Args)]
pub struct Orient {
    /// Orientations in the forms that --to lists, or axis:x,y,z,degrees; several are composed, the first first
    #[arg(value_name = "FORM:VALUE", value_parser = parse_orientation, required = true)]
    pub values: Vec<(Form, String)>,
    /// Invert the result
    #[arg(long)]
    pub inverse: bool,
    #[arg(long, help = EULER_HELP, value_name = "ORDER", default_value_t)]
    pub euler: Order,
    /// Print only this form's value
    #[arg(long, value_name = "FORM", value_parser = among(|form: &Form| *form != Form::Axis))]
    pub to: Option<Form>,
    /// The axes of matrix, quat, euler and axis [default: z-up]
    #[arg(long, value_parser = named::<Frame>())]
    pub frame: Option<Frame>,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,2,3,4,5,6", value_parser = die(&USUAL_DIE))]
    pub die: Labels,
    /// Take the orientation nearest to each matrix, quat, euler, axis or itk
    #[arg(long)]
    pub snap: bool,
    /// Print every form as JSON
    #[arg(long, conflicts_with = "to")]
    pub json: bool,
}

#[derive(Args)]
pub struct Table {
    /// CSV and JSON carry every form
    #[arg(long, default_value = "text")]
    pub format: Format,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true)]
    #[arg(default_value = "1,2,3,4,5,6", value_parser = die(&USUAL_DIE))]
    pub die: Labels,
    #[arg(long, help = EULER_HELP, value_name = "ORDER", default_value_t)]
    pub euler: Order,
    /// The axes of matrix, quat, euler and axis
    #[arg(long, default_value = "z-up", value_parser = named::<Frame>())]
    pub frame: Frame,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Args)]
pub struct Batch {
    #[arg(help = FILE_HELP)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
#[command(group = ArgGroup::new("method").required(true).args(["games", "exact", "replay"]))]
pub struct Simulate {
    /// How many random moves a game draws, unless it is finished sooner
    #[arg(long, value_name = "K", value_parser = parse_count)]
    pub steps: u64,
    /// How many games to play, as 1000, 1_000 or 1e3
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub games: Option<u64>,
    /// Compute probabilities and means, in place of playing games
    #[arg(long, conflicts_with = "board")]
    pub exact: bool,
    /// Print the moves that game G drew, counted from 0
    #[arg(long, value_name = "G", value_parser = parse_count, conflicts_with = "json")]
    pub replay: Option<u64>,
    /// The same seed gives the same games on every machine
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = parse_count)]
    pub seed: u64,
    /// Play only share I of M, from 1; with --json, the output is a shard for merge
    #[arg(long, value_name = "I/M", value_parser = parse_shard, conflicts_with_all = ["exact", "replay"])]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub threads: Threads,
    #[arg(long, help = DIE_HELP, allow_hyphen_values = true, value_parser = die(&USUAL_DIE))]
    pub die: Option<Labels>,
    /// Block a move that would end with this label on this face; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_delimiter = ',')]
    pub never: Vec<Condition>,
    /// Play in this route file, in place of the endless floor
    #[arg(long = "maze", value_name = "FILE", conflicts_with = "board")]
    pub maze_file: Option<PathBuf>,
    #[command(flatten)]
    pub maze: Maze,
    /// Go on from the end of this exchange file, in place of the endless floor
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// How likely each move is, in any scale
    #[arg(long, value_name = "E,W,N,S", value_parser = parse_weights, allow_hyphen_values = true)]
    pub weights: Option<Weights>,
    /// Never draw the opposite of the move before
    #[arg(long)]
    pub no_reverse: bool,
    /// Finish once all of these hold: FACE=LABEL, all-tops, or in a maze goal or home
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    pub until: Vec<Until>,
    /// Add up the label on this face after every roll
    #[arg(long, value_name = "FACE")]
    pub score: Option<Face>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV with a row for each game
    #[arg(long, conflicts_with_all = ["json", "exact", "replay"])]
    pub each: bool,
    /// Also draw the result in this file, or with - in place of the text
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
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

#[derive(Args)]
pub struct Completions {
    /// The shell
    pub shell: clap_complete::Shell,
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    among(|_| true)
}

fn among<T: Named + Send + Sync>(is_offered: fn(&T) -> bool) -> impl TypedValueParser<Value = T> {
    let choices = T::NAMES.iter().filter(|(value, ..)| is_offered(value)).map(
        |&(_, name, help)| match help {
            "" => PossibleValue::new(name),
            _ => PossibleValue::new(name).help(help),
        },
    );
    PossibleValuesParser::new(choices).try_map(|name| T::from_name(&name))
}

fn die(default: &'static Labels) -> impl TypedValueParser<Value = Labels> {
    move |text: &str| parse_die(text, default)
}
