//! `route`: the cheapest rolls through a maze.

use std::fmt;
use std::io::{self, Write};

use super::json::{List, Object, pair};
use super::maze::{check_conditions, numbers};
use super::{Condition, Error, Key, Labels, MazeOptions, Named};
use crate::board::route::{self, Cost, Route, RouteError, Rules};
use crate::group::Face;
use crate::text::{Maze, labels};

/// What a roll costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CostBy {
    #[default]
    Steps,
    Top,
    Bottom,
}

impl Named for CostBy {
    const NAMES: &[(Self, &str, &str)] =
        &[(Self::Steps, "steps", ""), (Self::Top, "top", ""), (Self::Bottom, "bottom", "")];
}

impl CostBy {
    /// The position whose label matters most to the puzzle.
    pub const fn face(self) -> Face {
        if matches!(self, Self::Bottom) { Face::Bottom } else { Face::Top }
    }
}

/// What is the cheapest route through a maze?
#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub die: &'a Labels,
    pub maze: MazeOptions,
    pub goal: Vec<Condition>,
    pub never: Vec<Condition>,
    pub cost: CostBy,
    pub count_start: bool,
}

/// That a board has no route is an answer too, and not a fault of the question.
#[derive(Debug)]
pub enum Answer {
    Found(Route),
    NoRoute(NoRoute),
}

#[derive(Debug)]
pub struct NoRoute {
    error: RouteError,
}

impl Question<'_> {
    /// Whether the options suit the die, which is known before any maze is read.
    pub fn check(&self) -> Result<(), Error> {
        self.rules().map(drop)
    }

    fn rules(&self) -> Result<Rules, Error> {
        check_conditions(self.die, &self.goal, Key::Goal)?;
        let cost = match self.cost {
            CostBy::Steps => Cost::Steps,
            by => Cost::Label(numbers(self.die, 0..=u64::MAX, Key::Cost)?, by.face()),
        };
        Ok(Rules {
            goal: labels::poses(self.die, &self.goal),
            cost,
            count_start: self.count_start,
            ..self.maze.rules(self.die, &self.never)?
        })
    }

    pub fn answer(&self, maze: &Maze) -> Result<Answer, Error> {
        let rules = self.rules()?;
        let start = self.maze.start(maze).map_err(|error| error.in_key(Key::Grid))?;
        let goal = self.maze.goal(maze).map_err(|error| error.in_key(Key::Grid))?;
        match route::find(&maze.grid, start, goal, &rules) {
            Ok(route) => Ok(Answer::Found(route)),
            Err(error @ (RouteError::NeverReached | RouteError::NeverAccepted)) => {
                Ok(Answer::NoRoute(NoRoute { error }))
            }
            Err(error) => Err(error.into()),
        }
    }
}

impl Answer {
    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        match self {
            Self::Found(route) => object
                .field("moves", route.path.rolls())?
                .field("cost", route.cost)?
                .field("cells", List(route.path.poses().map(|(position, _)| pair(position))))?,
            Self::NoRoute(NoRoute { error }) => {
                object.field("moves", ())?.field("cost", ())?.field("cells", ())?.field(
                    "no_route",
                    if *error == RouteError::NeverReached { "cell" } else { "faces" },
                )?
            }
        }
        .end()
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}
