//! What a front's user has chosen to play on.

use std::sync::Arc;

use super::Options;
use crate::automaton::Automaton;
use crate::board::exchange::Game;
use crate::board::route::{self, Cell};
use crate::board::{Grid, Position};
use crate::job::puzzle::ALL_MEANINGS;
use crate::job::{Error, Key, Until};
use crate::simulate::{Policy, Walk};
use crate::text::Maze;

#[derive(Debug)]
pub(super) enum PlayedOn {
    /// The floor, or the maze of this layout.
    Walk(Box<Walk>, Option<Layout>),
    /// The exchange game that all go on from.
    Board(Game),
    /// A user's rule, and the weights of its moves unless the options have them.
    Table(Arc<Automaton<()>>, Option<Policy>),
}

/// A maze, and the places in it that the options name.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) maze: Grid<Cell>,
    pub(super) start: Position,
    /// A game must be on one of these to finish, unless there are none.
    pub(super) goals: Vec<Position>,
    /// The start, if a game must be there to finish.
    pub(super) home: Option<Position>,
}

impl Layout {
    /// The layout of `maze`, and the game in it.
    pub(super) fn with_walk(options: &Options, mut maze: Maze) -> Result<(Self, Walk), Error> {
        options.check(Some(Key::MAZE))?;
        let (puzzle, rules) = (options.puzzle(), options.rules()?);
        let in_maze = |error: Error| error.in_key(Key::MAZE);
        let start = puzzle.start(&maze, ALL_MEANINGS).map_err(in_maze)?;
        let goals = options.until.contains(&Until::Goal).then(|| puzzle.goals(&mut maze));
        let goals = goals.transpose().map_err(in_maze)?.unwrap_or_default();
        let home = options.until.contains(&Until::Home).then_some(start);
        route::check_ends(
            &maze.grid,
            goals.iter().copied().chain([start]).chain(options.to),
            &rules,
        )?;

        let mut walk = Walk::in_maze(&maze.grid, start, rules.numbers)?;
        if !goals.is_empty() {
            walk = walk.until_at_any(&goals)?;
        }
        let walk = options.applied_to(home.into_iter().try_fold(walk, Walk::until_at)?)?;
        Ok((Self { maze: maze.grid, start, goals, home }, walk))
    }
}
