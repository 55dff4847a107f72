//! Rolling over every cell that is no wall exactly once.
//!
//! The rules are those of a [`route`](super::route), whose costs play no part. This is the
//! red-faced cube, whose 1 may be on top only at the two ends:
//!
//! ```
//! use cuberoll::board::route::{Cell, Rules};
//! use cuberoll::board::tour::Search;
//! use cuberoll::board::{Grid, Position};
//! use cuberoll::{Die, Face, RotationSet};
//!
//! let board = Grid::from_rows([[Cell::Free; 8]; 8])?;
//! let red_up = Die::new([1, 2, 3, 4, 5, 6]).rotations_showing(Face::Top, &1);
//! let mut rules = Rules::default();
//! (rules.goal, rules.never, rules.never_last) = (red_up, red_up, Some(RotationSet::EMPTY));
//!
//! let search = Search::new(&board, Position::new(0, 0), &rules).with_end(Position::new(0, 7));
//! let (tour, tours) = search.count()?;
//! assert_eq!((tour.rolls().len(), tours), (63, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branching;
mod cuts;
mod error;
mod orientations;
mod search;
mod sides;

use std::fmt;

pub use error::{MAX_CELLS, TourError};
use orientations::Orientations;

use super::linking::guesses::{Constraint, Guesses, Halt};
use super::linking::links::{End, Links, colour};
pub use super::linking::obstacles::Obstacle;
use super::linking::obstacles::{self, Found};
use super::route::{Rule, Step, check_ends};
use super::{Grid, Path, Position};
use crate::group::{Roll, Rotation};
use crate::progress::{Progress, UNWATCHED};

/// A budget that runs out after about ten seconds.
pub const DEFAULT_BUDGET: u64 = 250_000_000;

/// The search for tours of a board. A tour has at least one roll.
///
/// Its last roll must suit [`Rule::allows_last`] and [`Rule::accepts`], and every other one
/// [`Rule::allows`]. The question is NP-complete, so a budget bounds all work beyond a few passes
/// over the board.
pub struct Search<'a, T, R: ?Sized> {
    board: &'a Grid<T>,
    start: Position,
    end: Option<Position>,
    rule: &'a R,
    budget: u64,
    progress: Progress<'a>,
}

impl<'a, T, R: Rule<T> + ?Sized> Search<'a, T, R> {
    /// The search for tours from `start` that end anywhere, within [`DEFAULT_BUDGET`].
    #[must_use]
    pub const fn new(board: &'a Grid<T>, start: Position, rule: &'a R) -> Self {
        Self { board, start, end: None, rule, budget: DEFAULT_BUDGET, progress: UNWATCHED }
    }

    /// Sets the cell on which tours end. If it is the start they are closed: they enter
    /// every other cell once, and then the start.
    #[must_use]
    pub const fn with_end(self, end: Position) -> Self {
        Self { end: Some(end), ..self }
    }

    /// Sets the most steps that the search may take. The default is [`DEFAULT_BUDGET`].
    #[must_use]
    pub const fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Sets a callback that is told how many more steps are spent, and may cancel the search.
    #[must_use]
    pub fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// A tour. Which one may change between releases, but is the same on every run.
    ///
    /// # Errors
    ///
    /// If there is none, the budget runs out, the board or an end is unfit, or it is cancelled.
    pub fn find(&self) -> Result<Path, TourError> {
        self.run(false).map(|(tour, _)| tour)
    }

    /// The tour that [`find`](Self::find) gives, and how many sequences of rolls are tours. A closed
    /// one counts in each direction that is allowed.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find). If the budget runs out while it counts, there is no count.
    pub fn count(&self) -> Result<(Path, u64), TourError> {
        self.run(true)
    }

    fn run(&self, counts: bool) -> Result<(Path, u64), TourError> {
        let Self { board, start, rule, .. } = *self;
        if board.cells().len() > MAX_CELLS {
            return Err(TourError::TooManyCells(board.cells().len()));
        }
        check_ends(board, [start].into_iter().chain(self.end), rule)?;
        let is_on = |cell: &T| !rule.is_wall(cell);
        let cells = board.cells().iter().filter(|cell| is_on(cell)).count();
        let end = match self.end {
            _ if cells == 1 => return Err(TourError::NoTour(Some((Obstacle::DeadEnd, start)))),
            Some(end) if end == start && cells == 2 => return self.there_and_back(),
            Some(end) if end == start => End::Closed,
            Some(end) => End::At(end),
            None => End::OnColour(colour(start) != cells.is_multiple_of(2)),
        };
        if let Some(obstacle) = self.obstacle(end)? {
            return Err(TourError::NoTour(Some(obstacle)));
        }

        let mut links = Links::new(board, is_on, start, end)?;
        let mut orientations = Orientations::new(board, rule, &links)?;
        links.start_trail()?;
        if links.force_all().is_err() || orientations.propagate(&mut links, 0, &mut 0)?.is_some() {
            return Err(TourError::NoTour(None));
        }
        let guesses = Guesses::new(links, orientations, self.budget, self.progress);
        match guesses.and_then(|guesses| search::tours(guesses, counts)) {
            Ok(found) => found.ok_or(TourError::NoTour(None)),
            Err(Halt::OutOfBudget(_)) => Err(TourError::OutOfBudget(self.budget)),
            Err(Halt::OutOfMemory) => Err(TourError::OutOfMemory),
            Err(Halt::Cancelled) => Err(TourError::Cancelled),
        }
    }

    /// What rules a tour out whatever the die shows.
    fn obstacle(&self, end: End) -> Result<Found, TourError> {
        let Self { board, start, rule, .. } = *self;
        let is_on = |cell: &T| !rule.is_wall(cell);
        let cut = obstacles::cut(board, is_on, start, end)?;
        if let Some((Obstacle::Unreachable, _)) = cut {
            return Ok(cut);
        }
        let ways = |at: Position| {
            Roll::ALL.iter().filter(|&&roll| board.get(at.stepped(roll)).is_some_and(is_on)).count()
        };
        let is_dead_end = |&at: &Position| {
            is_on(&board[at]) && ways(at) == 1 && (at != start || end == End::Closed)
        };
        let mut dead_ends = board.positions().filter(is_dead_end).filter(|&at| end != End::At(at));
        // A free end can be on one of them.
        let dead_end =
            dead_ends.nth(usize::from(self.end.is_none())).map(|at| (Obstacle::DeadEnd, at));
        let has_right_colours = obstacles::has_right_colours(board, is_on, start, end);
        let colours =
            (!has_right_colours).then_some((Obstacle::Colours, self.end.unwrap_or(start)));
        Ok(dead_end.or(cut).or(colours))
    }

    /// The closed tour of two cells, which is the only one that crosses a link twice.
    fn there_and_back(&self) -> Result<(Path, u64), TourError> {
        let Self { board, start, rule, .. } = *self;
        let there = Roll::ALL
            .into_iter()
            .find_map(|roll| Step::allowed(board, rule, (start, Rotation::IDENTITY), roll));
        let Some(Step { to, roll, after, .. }) = there else { return Err(TourError::NoTour(None)) };
        let back = Step {
            from: to,
            to: start,
            roll: roll.inverse(),
            before: after,
            after: Rotation::IDENTITY,
        };
        if !rule.allows_last(back, &board[start]) || !rule.accepts(back.after) {
            return Err(TourError::NoTour(None));
        }
        Ok((Path::new(start, [roll, back.roll][..].into()), 1))
    }
}

impl<T, R: ?Sized> fmt::Debug for Search<'_, T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("start", &self.start)
            .field("end", &self.end)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
