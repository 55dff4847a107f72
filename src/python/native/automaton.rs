//! A table built from Python functions. Python has numbered the states, so here they are numbers.

use std::cell::OnceCell;
use std::sync::Arc;

use cuberoll::Roll;
use cuberoll::automaton::{Automaton, DEFAULT_MAX_STATES, Rule, StateNumber};
use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::streams::{Bytes, as_rolls, slice, slice_mut};
use crate::worker::abandonable;

/// The methods `step`, `goal` and `score` of a Python object.
struct Callbacks<'py> {
    step: Bound<'py, PyAny>,
    goal: Bound<'py, PyAny>,
    score: Bound<'py, PyAny>,
    /// After the first exception nothing is called, and every move is blocked, so the walk ends.
    raised: OnceCell<PyErr>,
}

impl Callbacks<'_> {
    fn ask<T: Default>(&self, call: impl FnOnce() -> PyResult<T>) -> T {
        if self.raised.get().is_some() {
            return T::default();
        }
        call().unwrap_or_else(|exception| {
            self.raised.get_or_init(|| exception);
            T::default()
        })
    }
}

impl Rule for Callbacks<'_> {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, &state: &u32, roll: Roll) -> Option<u32> {
        self.ask(|| self.step.call1((state, roll as u8))?.extract())
    }

    fn is_goal(&self, &state: &u32) -> bool {
        self.ask(|| self.goal.call1((state,))?.extract())
    }

    fn score(&self, &state: &u32) -> i64 {
        self.ask(|| self.score.call1((state,))?.extract())
    }
}

/// The moves, the cost, the count of routes and the state numbers.
type Solution = (String, i64, Option<u64>, Vec<usize>);

#[pyclass(frozen, module = "cuberoll._native")]
pub struct Table(pub Arc<Automaton<u32>>);

#[pymethods]
impl Table {
    #[new]
    fn new(rule: Bound<'_, PyAny>, max_states: Option<usize>) -> Result<Self> {
        let method = |name| rule.getattr(name).map_err(Error::passing);
        let rule = Callbacks {
            step: method("step")?,
            goal: method("goal")?,
            score: method("score")?,
            raised: OnceCell::new(),
        };
        let table = Automaton::with_max_states(&rule, max_states.unwrap_or(DEFAULT_MAX_STATES));
        match rule.raised.into_inner() {
            Some(exception) => Err(Error::passing(exception)),
            None => Ok(Self(Arc::new(table?))),
        }
    }

    fn goals<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, self.0.goals())
    }

    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_slice(py, self.0.scores())
    }

    fn solve(&self, py: Python<'_>) -> Result<Option<Solution>> {
        let table = Arc::clone(&self.0);
        let solution = abandonable(py, move || Ok(table.solve()?))?;
        Ok(solution.map(|solution| {
            let states = solution.states().iter().map(|state| state.index()).collect();
            (solution.moves().to_string(), solution.cost(), solution.routes(), states)
        }))
    }

    /// Steps `numbers` in place.
    fn step(
        &self,
        py: Python<'_>,
        mut numbers: PyReadwriteArray1<'_, i64>,
        moves: Bytes<'_>,
    ) -> Result<()> {
        let (numbers, moves) = (slice_mut(&mut numbers)?, slice(&moves)?);
        py.detach(|| {
            let mut games: Vec<StateNumber> = Vec::new();
            games.try_reserve_exact(numbers.len())?;
            for &number in &*numbers {
                games.push(self.0.number(number as usize)?);
            }
            self.0.step_each(&mut games, as_rolls(moves)?)?;
            numbers.iter_mut().zip(games).for_each(|(number, game)| *number = game.index() as i64);
            Ok(())
        })
    }
}
