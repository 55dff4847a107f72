//! What a `route` question asks, from options or from a job, in the library's terms.

use clap::{Args, ValueEnum};
use cuberoll::board::Position;
use cuberoll::board::route::{Cost, Numbers, Rules};
use cuberoll::text::{Maze, Spot};
use cuberoll::{Face, RotationSet};
use serde::Deserialize;

use crate::labels::{self, Labels};
use crate::report::Failure;

#[derive(Args)]
pub struct Puzzle {
    /// Start in this row and column, from 0, in place of S
    #[arg(long, value_name = "R,C", value_parser = parse_position)]
    pub from: Option<Position>,
    /// End in this row and column, from 0, in place of G
    #[arg(long, value_name = "R,C", value_parser = parse_position)]
    pub to: Option<Position>,
    /// This face must show this label at the end; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_parser = labels::parse_named_face, value_delimiter = ',')]
    pub goal: Vec<(Face, String)>,
    /// No roll may end with this label on this face; may be repeated
    #[arg(long, value_name = "FACE=LABEL", value_parser = labels::parse_named_face, value_delimiter = ',')]
    pub never: Vec<(Face, String)>,
    /// What a numbered cell means
    #[arg(long)]
    pub cells: Option<CellMeaning>,
    /// What a roll costs: 1, or the label then on that face
    #[arg(long, default_value = "steps")]
    pub cost: CostBy,
    /// Charge the start as if the die had rolled there
    #[arg(long)]
    pub count_start: bool,
}

#[derive(Clone, Copy, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CellMeaning {
    /// Enter it only with its number on top before the roll
    MatchBefore,
    /// Enter it only with its number on top after the roll
    MatchAfter,
    /// It multiplies the cost of the roll onto it
    Weights,
}

#[derive(Clone, Copy, Default, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CostBy {
    #[default]
    Steps,
    Top,
    Bottom,
}

impl Puzzle {
    /// The error is an option that does not suit the die.
    pub fn rules(&self, die: &Labels) -> Result<Rules, String> {
        if let Some((face, label)) =
            self.goal.iter().chain(&self.never).find(|(_, label)| !die.faces().contains(&label))
        {
            return Err(format!("{face}={label}: the die has no such label"));
        }
        let mut rules = Rules::default();
        rules.goal = labels::poses(die, &self.goal);
        rules.never = self.never.iter().fold(RotationSet::EMPTY, |never, (face, label)| {
            never | die.rotations_showing(*face, label)
        });
        let numbers = die.each_ref().map(|label| label.parse().ok());
        rules.numbers = match self.cells {
            None => Numbers::Ignored,
            Some(CellMeaning::MatchBefore) => Numbers::MatchBefore(numbers),
            Some(CellMeaning::MatchAfter) => Numbers::MatchAfter(numbers),
            Some(CellMeaning::Weights) => Numbers::Weights,
        };
        if !matches!(self.cost, CostBy::Steps) {
            if let Some(label) = die.faces().into_iter().find(|label| label.parse::<u64>().is_err())
            {
                return Err(format!(
                    "the label `{label}` cannot be a cost: expected a whole number from 0 to {}",
                    u64::MAX
                ));
            }
            rules.cost = Cost::Label(
                die.each_ref().map(|label| label.parse().unwrap_or(0)),
                self.shown_face(),
            );
        }
        rules.count_start = self.count_start;
        Ok(rules)
    }

    /// The face that matters most to the puzzle, for pictures.
    pub const fn shown_face(&self) -> Face {
        if matches!(self.cost, CostBy::Bottom) { Face::Bottom } else { Face::Top }
    }

    /// The start and the goal, once `maze` is known to suit the question.
    pub fn ends(&self, maze: &Maze) -> Result<(Position, Position), Failure> {
        if maze.first_number.is_some() && self.cells.is_none() {
            let message = "the board has numbers, so say what they mean: --cells match-before, match-after or weights";
            return Err(Failure::input(message).at(maze.first_number.as_ref()));
        }
        let end = |given: Option<Position>,
                   marked: &[(Position, Spot)],
                   mark: &str,
                   option: &str| match (given, marked) {
            (Some(position), _) | (None, &[(position, _)]) => Ok(position),
            (None, []) => {
                Err(Failure::input(format!("the board has no {mark}: mark one, or give {option}")))
            }
            (None, [.., (_, spot)]) => {
                Err(Failure::input(format!("found a second {mark}, expected one")).at(Some(spot)))
            }
        };
        Ok((
            end(self.from, &maze.starts, "start `S`", "--from")?,
            end(self.to, &maze.goals, "goal `G` or `E`", "--to")?,
        ))
    }
}

fn parse_position(text: &str) -> Result<Position, &'static str> {
    let position = text.split_once(',').and_then(|(row, column)| {
        Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
    });
    position.ok_or("expected a row and a column, counted from 0, as 2,5")
}
