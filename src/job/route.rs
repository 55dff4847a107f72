//! `route`: the cheapest rolls through a maze.

use std::fmt;
use std::io::{self, Write};

use super::json::{List, Object, pair};
use super::maze::{ALL_MEANINGS, numbers};
use super::{Error, Key, Named, Progress, Puzzle, STAR_NOTE};
use crate::board::Position;
use crate::board::route::{Cell, Cost, Route, RouteError, Rule, Rules, Search, Step};
use crate::group::{Face, Rotation};
use crate::text::Maze;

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
    pub puzzle: Puzzle<'a>,
    pub cost: CostBy,
    pub count_start: bool,
    /// By roll, whether it may be made. `None` allows all.
    pub only: Option<[bool; 4]>,
    /// Whether to count the cheapest routes.
    pub count: bool,
}

/// That a board has no route is an answer too, and not a fault of the question.
#[derive(Debug)]
pub struct Answer {
    pub route: Result<Route, NoRoute>,
    /// How many routes are as cheap, if that was asked.
    pub routes: Option<Routes>,
}

/// A number of routes, or `None` for 2^64 or more, or endlessly many.
pub type Routes = Option<u64>;

#[derive(Debug)]
pub struct NoRoute {
    error: RouteError,
    may_mistake_star: bool,
    is_round_trip: bool,
}

/// The usual rules, in some directions only.
struct Directed {
    rules: Rules,
    only: [bool; 4],
}

impl Rule<Cell> for Directed {
    #[inline]
    fn is_wall(&self, cell: &Cell) -> bool {
        self.rules.is_wall(cell)
    }

    #[inline]
    fn allows(&self, step: Step, cell: &Cell) -> bool {
        self.only[step.roll as usize] && self.rules.allows(step, cell)
    }

    #[inline]
    fn cost(&self, position: Position, orientation: Rotation, cell: &Cell) -> u64 {
        self.rules.cost(position, orientation, cell)
    }

    fn has_unit_costs(&self) -> bool {
        self.rules.has_unit_costs()
    }

    fn counts_start(&self) -> bool {
        self.rules.counts_start()
    }

    fn accepts(&self, orientation: Rotation) -> bool {
        self.rules.accepts(orientation)
    }
}

impl Question<'_> {
    /// Whether the options suit the die, which is known before any maze is read.
    pub fn check(&self) -> Result<(), Error> {
        self.rules().map(drop)
    }

    fn rules(&self) -> Result<Rules, Error> {
        let rules = self.puzzle.rules()?;
        let cost = match self.cost {
            CostBy::Steps => Cost::Steps,
            by => Cost::Label(numbers(&self.puzzle.die, 0..=u64::MAX, Key::Cost)?, by.face()),
        };
        Ok(Rules { cost, count_start: self.count_start, ..rules })
    }

    pub fn answer(&self, maze: &Maze, progress: Progress<'_>) -> Result<Answer, Error> {
        let rule = Directed { rules: self.rules()?, only: self.only.unwrap_or([true; 4]) };
        let start =
            self.puzzle.maze.start(maze, ALL_MEANINGS).map_err(|error| error.in_key(Key::Grid))?;
        let goal = self.puzzle.maze.goal(maze).map_err(|error| error.in_key(Key::Grid))?;
        let search = Search::new(&maze.grid, start, goal, &rule).with_progress(progress);
        let found =
            if self.count { search.count() } else { search.find().map(|route| (route, None)) };
        let (route, routes) = match found {
            Ok((route, routes)) => (Ok(route), routes),
            Err(error @ (RouteError::NeverReached | RouteError::NeverAccepted)) => {
                let may_mistake_star = self.puzzle.maze.may_mistake_star(maze);
                (Err(NoRoute { error, may_mistake_star, is_round_trip: start == goal }), Some(0))
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Answer { route, routes: self.count.then_some(routes) })
    }
}

impl Answer {
    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        match &self.route {
            Ok(route) => object
                .field("moves", route.path.rolls())?
                .field("cost", route.cost)?
                .field("cells", List(route.path.poses().map(|(position, _)| pair(position))))?,
            Err(NoRoute { error, .. }) => {
                object.field("moves", ())?.field("cost", ())?.field("cells", ())?.field(
                    "no_route",
                    if *error == RouteError::NeverReached { "cell" } else { "faces" },
                )?
            }
        }
        .optional("routes", self.routes)?
        .end()
    }
}

/// The reason, and its likely causes.
impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)?;
        if self.may_mistake_star {
            write!(f, "; {STAR_NOTE}")?;
        }
        if self.is_round_trip {
            f.write_str("; the start is the goal, and a route has at least one roll")?;
        }
        Ok(())
    }
}
