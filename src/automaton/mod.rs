//! Any rule as a table.
//!
//! A [`Rule`] says what a roll does to a state of your own. An [`Automaton`] asks it once about
//! every reachable state. Solving and simulating then read only the table.
//!
//! ```
//! use cuberoll::automaton::{Automaton, Rule};
//! use cuberoll::{Face, Roll, Rotation};
//!
//! /// Turn a die upside down on an endless floor, without rolling east.
//! struct Flip;
//!
//! impl Rule for Flip {
//!     type State = Rotation;
//!
//!     fn start(&self) -> Rotation {
//!         Rotation::IDENTITY
//!     }
//!     fn step(&self, die: &Rotation, roll: Roll) -> Option<Rotation> {
//!         (roll != Roll::East).then(|| die.roll(roll))
//!     }
//!     fn is_goal(&self, die: &Rotation) -> bool {
//!         die.face_at(Face::Top) == Face::Bottom
//!     }
//! }
//!
//! let solution = Automaton::new(&Flip)?.solve()?.expect("there is a way");
//! assert_eq!(solution.moves().to_string(), "WW");
//! assert_eq!((solution.cost(), solution.routes()), (2, Some(3)));
//! # Ok::<(), cuberoll::automaton::Error>(())
//! ```

mod explore;
mod route;
mod solve;
pub(crate) mod table;

use std::collections::TryReserveError;
use std::hash::Hash;

pub use solve::Solution;
use table::Table;

use crate::board::route::RouteError;
use crate::group::Roll;

/// The most states that [`Automaton::new`] numbers. A maze has up to twelve for each cell.
pub const DEFAULT_MAX_STATES: usize = 1 << 25;

/// A game that is played by rolling.
///
/// Each method is called only while the table is built, and at most once for each state, or for
/// each state and roll.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Rule {
    /// All that the rest of the game depends on: a place, an orientation, painted cells, and so on.
    type State: Clone + Eq + Hash;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// The state after `roll`, or `None` if the move is blocked, and changes nothing.
    fn step(&self, state: &Self::State, roll: Roll) -> Option<Self::State>;

    /// Whether a roll into `state` ends the game. By default, none does.
    ///
    /// A goal is not explored further, unless it is the start, which a game has to come back to.
    fn is_goal(&self, state: &Self::State) -> bool {
        false
    }

    /// What a roll into `state` adds to the score, or to the cost. By default, 1.
    fn score(&self, state: &Self::State) -> i64 {
        1
    }
}

/// A state's place in [`Automaton::states`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateNumber(pub(crate) u32);

impl StateNumber {
    /// The start, which is number 0.
    pub const START: Self = Self(0);

    /// The number, as a subscript.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a table cannot be built, solved or stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More states than this limit can be reached.
    #[error("the rule has more than the limit of {0} states")]
    TooManyStates(usize),
    /// The table or the search does not fit in memory.
    #[error("the rule's states are too many for the memory available")]
    OutOfMemory,
    /// The start or the goal of a route is off the board, or on a wall.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// A roll into this state has this score, so a longer way may always be cheaper.
    #[error("state {} scores {}, and solving needs scores from 0 up", .0.index(), .1)]
    NegativeScore(StateNumber, i64),
    /// There is a solution, but the cheapest costs `i64::MAX` or more.
    #[error("the cheapest solution's cost overflows: it is 2^63 - 1 or more")]
    CostOverflow,
    /// The table has no state with this number.
    #[error("there is no state number {0}")]
    NoSuchState(usize),
    /// There are so many states, and so many moves.
    #[error("found {0} states and {1} moves, expected one move for each state")]
    UnequalLengths(usize, usize),
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// The table of a [`Rule`]: for each reachable state and each roll, the next state, its score, and
/// whether the game ends. It takes 25 bytes a state, besides the state itself.
#[derive(Clone, Debug)]
pub struct Automaton<S> {
    states: Vec<S>,
    pub(crate) table: Table,
    /// What a solution costs before its first roll.
    start_cost: u64,
}

impl<S: Clone + Eq + Hash> Automaton<S> {
    /// Numbers the states that `rule` can reach, breadth first and with rolls in [`Roll`] order.
    ///
    /// # Errors
    ///
    /// Past [`DEFAULT_MAX_STATES`], or if memory runs out.
    pub fn new(rule: &(impl Rule<State = S> + ?Sized)) -> Result<Self, Error> {
        Self::with_max_states(rule, DEFAULT_MAX_STATES)
    }

    /// The same with another limit, of which at most 2^30 - 1 is used.
    ///
    /// # Errors
    ///
    /// Past the limit, or if memory runs out.
    pub fn with_max_states(
        rule: &(impl Rule<State = S> + ?Sized),
        max_states: usize,
    ) -> Result<Self, Error> {
        let (states, table) = explore::explore(rule, max_states.min(table::MAX_STATES))?;
        Ok(Self { states, table, start_cost: 0 })
    }
}

impl<S> Automaton<S> {
    /// The reachable states, by number.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// For each state, whether a roll into it ends the game.
    #[must_use]
    pub fn goals(&self) -> &[bool] {
        &self.table.goals
    }

    /// For each state, what a roll into it scores.
    #[must_use]
    pub fn scores(&self) -> &[i64] {
        &self.table.scores[..self.states.len()]
    }

    /// The number of the state at `index` of [`states`](Self::states).
    ///
    /// # Errors
    ///
    /// If there is none.
    #[inline]
    pub const fn number(&self, index: usize) -> Result<StateNumber, Error> {
        if index < self.states.len() {
            Ok(StateNumber(index as u32))
        } else {
            Err(Error::NoSuchState(index))
        }
    }

    /// Makes one move in each of many games. A blocked move stays, and so does an unexplored goal.
    ///
    /// # Errors
    ///
    /// If the slices differ in length, or a number is from a larger table. No game has then moved.
    pub fn step_each(&self, games: &mut [StateNumber], moves: &[Roll]) -> Result<(), Error> {
        if games.len() != moves.len() {
            return Err(Error::UnequalLengths(games.len(), moves.len()));
        }
        self.number(games.iter().max().map_or(0, |largest| largest.index()))?;
        for (game, &roll) in games.iter_mut().zip(moves) {
            *game = self.table.number(self.table.rows[game.index()][roll as usize]);
        }
        Ok(())
    }

    /// The least score with which a goal is reached, or `None` if none is.
    ///
    /// Ties break as in [`route::find`](crate::board::route::find).
    ///
    /// # Errors
    ///
    /// If a roll has a negative score, the cost overflows, or memory runs out.
    pub fn solve(&self) -> Result<Option<Solution>, Error> {
        solve::solve(&self.table, self.start_cost)
    }
}
