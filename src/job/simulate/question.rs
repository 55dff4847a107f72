//! The options of a simulation, checked and put in the library's terms.

use crate::board::Position;
use crate::board::route::Rules;
use crate::die::Die;
use crate::group::{Face, RotationSet};
use crate::job::maze::{ALL_MEANINGS, check_conditions, numbers};
use crate::job::{Condition, Error, Fault, Key, Labels, MazeOptions, USUAL_DIE, Until};
use crate::simulate::{Walk, Weights};
use crate::text::Maze;

/// What happens in games of random moves?
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// Only an exact answer can do without.
    pub steps: Option<u64>,
    pub seed: u64,
    pub die: Option<Labels>,
    pub never: Vec<Condition>,
    pub until: Vec<Until>,
    pub score: Option<Face>,
    pub weights: Option<Weights>,
    pub no_reverse: bool,
    pub maze: MazeOptions,
}

impl Question {
    pub(super) fn die(&self) -> &Labels {
        self.die.as_ref().unwrap_or(&USUAL_DIE)
    }

    /// Whether the options suit each other and the `input`, which is `Key::Maze` or `Key::Board`
    /// if there is one. That is known before any input is read.
    pub fn check(&self, input: Option<Key>) -> Result<(), Error> {
        let first_given = |options: &[(Key, bool)]| {
            options.iter().find(|(_, is_given)| *is_given).map(|&(key, _)| key)
        };
        let MazeOptions { from, to, cells } = self.maze;
        let of_mazes =
            [(Key::From, from.is_some()), (Key::To, to.is_some()), (Key::Cells, cells.is_some())];
        let of_dice = [
            (Key::Die, self.die.is_some()),
            (Key::Never, !self.never.is_empty()),
            (Key::Until, !self.until.is_empty()),
        ];
        if input == Some(Key::Board) {
            let stranger = first_given(&of_dice).or(first_given(&of_mazes));
            return stranger.map_or(Ok(()), |key| Err(Fault::Conflict(key, Key::Board).into()));
        }
        if input != Some(Key::Maze) {
            if let Some(key) = first_given(&of_mazes) {
                return Err(Fault::Needs(key, Key::Maze).into());
            }
            if self.until.iter().any(|until| matches!(until, Until::Goal | Until::Home)) {
                return Err(Fault::NoPlaces.into());
            }
        }
        if self.steps.is_none() && self.until.is_empty() {
            return Err(Fault::Endless.into());
        }
        self.rules()?;
        self.points().map(drop)
    }

    /// Its `goal` is the orientations that finish a game, and none if nothing does.
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        let conditions = self.until.iter().filter_map(|until| match until {
            Until::Shows(condition) => Some(condition),
            Until::AllTops | Until::Goal | Until::Home => None,
        });
        check_conditions(self.die(), conditions.clone(), Key::Until)?;
        let any = if self.until.is_empty() { RotationSet::EMPTY } else { RotationSet::ALL };
        let goal = conditions.fold(any, |poses, condition| poses & condition.poses(self.die()));
        Ok(Rules { goal, ..self.maze.rules(self.die(), &self.never)? })
    }

    fn points(&self) -> Result<Option<(Die<i32>, Face)>, Error> {
        let Some(position) = self.score else { return Ok(None) };
        Ok(Some((numbers(self.die(), i32::MIN..=i32::MAX, Key::Score)?, position)))
    }

    /// The cells that a game must be on to finish, and then the start.
    pub(super) fn places(&self, maze: &Maze) -> Result<(Vec<Position>, Position), Error> {
        let start = self.maze.start(maze, ALL_MEANINGS)?;
        let goal = self.until.contains(&Until::Goal).then(|| self.maze.goal(maze)).transpose()?;
        let home = self.until.contains(&Until::Home).then_some(start);
        Ok((goal.into_iter().chain(home).collect(), start))
    }

    /// `walk`, with all options that do not concern a maze.
    pub(super) fn applied_to(&self, mut walk: Walk) -> Result<Walk, Error> {
        let rules = self.rules()?;
        walk = walk.with_never(rules.never);
        if let Some((die, position)) = self.points()? {
            walk = walk.with_score(die, position);
        }
        if !self.until.is_empty() {
            walk = walk.until(rules.goal);
        }
        Ok(if self.until.contains(&Until::AllTops) { walk.until_all_tops() } else { walk })
    }
}
