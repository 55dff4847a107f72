//! What `route` and `tour` are both asked with.

use std::borrow::Cow;

use super::maze::check_conditions;
use super::{Condition, Error, Key, Labels, MazeOptions};
use crate::board::route::Rules;
use crate::text::values::labels;

/// A die, how to read its maze, and what it must and must not show.
#[derive(Clone, Debug)]
pub struct Puzzle<'a> {
    pub die: Cow<'a, Labels>,
    pub maze: MazeOptions,
    pub goal: Vec<Condition>,
    pub never: Vec<Condition>,
}

impl Puzzle<'_> {
    /// Every roll costs 1.
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        check_conditions(&self.die, &self.goal, Key::Goal)?;
        let goal = labels::poses(&self.die, &self.goal);
        Ok(Rules { goal, ..self.maze.rules(&self.die, &self.never)? })
    }
}
