//! Any rule, solved directly or made into a table.
//!
//! A [`Rule`] says what a move does to a state of your own. A [`Solver`] asks it only about the
//! states that lie before the first goal. An [`Automaton`] asks it once about every reachable
//! state. Counting solutions and simulating then read only the table.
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

mod error;
mod explore;
mod route;
mod rule;
mod solve;
mod solver;
pub(crate) mod step;
pub(crate) mod table;

use std::hash::Hash;
use std::ops::ControlFlow;

pub use error::Error;
pub use rule::{DEFAULT_MAX_STATES, Rule};
pub use solve::Solution;
pub use solver::{Plan, Solver};
pub use table::StateNumber;
use table::Table;

use crate::group::Roll;
use crate::progress::UNWATCHED;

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
        Self::with_progress(rule, max_states, UNWATCHED)
    }

    /// The same, but `progress` is told now and then how many more states were met, and may cancel.
    ///
    /// # Errors
    ///
    /// Past the limit, if memory runs out, or if it is cancelled.
    pub fn with_progress(
        rule: &(impl Rule<State = S> + ?Sized),
        max_states: usize,
        progress: &dyn Fn(u64) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let (states, table) = explore::explore(rule, max_states.min(table::MAX_STATES), progress)?;
        Ok(Self { states, table, start_cost: 0 })
    }
}

impl<S> Automaton<S> {
    /// The reachable states, by number.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The same table, with each state replaced. They are taken in order of their numbers.
    #[must_use]
    pub fn map_states<T>(self, replace: impl FnMut(S) -> T) -> Automaton<T> {
        let states = self.states.into_iter().map(replace).collect();
        Automaton { states, table: self.table, start_cost: self.start_cost }
    }

    /// Where `roll` leads from a state, or `None` if it is blocked or there is no such state. From a
    /// goal that is not the start, every roll is blocked.
    #[must_use]
    #[inline]
    pub fn next(&self, from: StateNumber, roll: Roll) -> Option<StateNumber> {
        let edge = self.table.rows[..self.states.len()].get(from.index())?[roll as usize];
        std::hint::select_unpredictable(edge.is_blocked(), None, Some(self.table.number(edge)))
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

    /// The least score with which a goal is reached, or `None` if none is.
    ///
    /// Ties break as in [`route::find`](crate::board::route::find).
    ///
    /// # Errors
    ///
    /// If a roll has a negative score, the cost overflows, or memory runs out.
    pub fn solve(&self) -> Result<Option<Solution>, Error> {
        self.solve_with_progress(UNWATCHED)
    }

    /// The same, but `progress` is told now and then how many more states were searched, and may
    /// cancel.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), or if it is cancelled.
    pub fn solve_with_progress(
        &self,
        progress: &dyn Fn(u64) -> ControlFlow<()>,
    ) -> Result<Option<Solution>, Error> {
        solve::solve(&self.table, self.start_cost, progress)
    }
}
