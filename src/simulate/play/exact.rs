//! The questions about random play that are computed, and not sampled.

use super::RandomPlay;
use super::walk::End;
use crate::automaton::table::Table;
use crate::automaton::{Automaton, StateNumber};
use crate::memory::try_filled;
use crate::simulate::exact::{Chances, Question};
use crate::simulate::stepper::{ByCell, Stepper};
use crate::simulate::{Distribution, Error, Exact, Values, Walk};

impl<'a, On> RandomPlay<'a, On> {
    fn ask<S: Stepper>(&self, on: &'a S, chances: Chances) -> Question<'a, S> {
        let question = Question::new(on, chances, self.control.progress);
        Question { counts_visits: self.counts_visits, every: self.every, ..question }
    }
}

impl<'a, S> RandomPlay<'a, Automaton<S>> {
    /// The probabilities and means that games tend to, to within 1e-9.
    ///
    /// It stops once the unfinished games cannot matter. It takes any number of steps if the table is
    /// small, or if the probabilities soon stop changing. Where the limit on the steps cannot matter, it is
    /// [`exact_unlimited`](Self::exact_unlimited). Progress counts the steps of one game.
    ///
    /// # Errors
    ///
    /// Past a limit on the work, if memory runs out, or if the run is cancelled.
    pub fn exact(&self) -> Result<Exact, Error> {
        self.compute(Some(self.steps))
    }

    /// The exact outcome of games that go on until they finish, however many steps that takes. It solves
    /// a linear system, and checks the solution.
    ///
    /// # Errors
    ///
    /// Past 2^23 states, if the accuracy cannot be shown, if memory runs out, or if it is cancelled.
    pub fn exact_unlimited(&self) -> Result<Exact, Error> {
        self.compute(None)
    }

    /// The share of its time that a game spends in each state if it goes on for ever, as the
    /// [`ends`](Exact::ends). A game that finishes stays where it ended.
    ///
    /// The shares exist for games that go round in a cycle too. Where games can be caught in one part of the
    /// table or in another, each part is weighted by the chance of that. The steps, visits and series are
    /// not used. The mean length is infinite, and the mean score is not a number.
    ///
    /// ```
    /// use cuberoll::automaton::TableBuilder;
    /// use cuberoll::simulate::RandomPlay;
    ///
    /// // One move in two leads from state 0 to state 1, and both lead back.
    /// let table = TableBuilder::new(&[0, 1, 0, 0], 2).build()?;
    /// let shares = RandomPlay::new(&table, 0).long_run()?;
    /// assert!((shares.ends()[0] - 2.0 / 3.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`exact_unlimited`](Self::exact_unlimited).
    pub fn long_run(&self) -> Result<Exact, Error> {
        self.by_state(self.question()?.long_run()?)
    }

    /// The chance to finish, the mean length and the mean score of a game from each state, with no limit
    /// on its steps. They are as accurate as [`exact`](Self::exact).
    ///
    /// # Errors
    ///
    /// As [`exact_unlimited`](Self::exact_unlimited).
    pub fn values(&self) -> Result<Values, Error> {
        let (table, question) = (&self.on.table, self.question()?);
        let starts = (0..self.on.states().len()).map(|row| table.at(row));
        let scores = table.same_cell.iter().map(|&first| &table.scores[first as usize]);
        let cells = ByCell(table);
        if scores.eq(&table.scores) && !question.chances.may_see_the_die() {
            return question.about(&cells).values(starts.map(|at| cells.first(at)));
        }
        question.values(starts)
    }

    /// The chance that a game finishes on just each step, from 0 up to all of its steps.
    ///
    /// # Errors
    ///
    /// As [`exact`](Self::exact).
    pub fn length_distribution(&self) -> Result<Distribution, Error> {
        let (table, question) = (&self.on.table, self.question()?);
        if !table.same_cell.is_empty() && !question.chances.may_see_the_die() {
            return question.about(&ByCell(table)).lengths(self.steps);
        }
        question.lengths(self.steps)
    }

    /// The chance of each total score within the steps, of all games, finished or not.
    ///
    /// # Errors
    ///
    /// As [`exact`](Self::exact), or if a score overflows.
    pub fn score_distribution(&self) -> Result<Distribution, Error> {
        self.question()?.scores(self.steps)
    }

    fn compute(&self, steps: Option<u64>) -> Result<Exact, Error> {
        self.by_state(self.question()?.outcome(steps)?)
    }

    fn by_state(&self, found: Exact<(StateNumber, f64)>) -> Result<Exact, Error> {
        let mut ends = try_filled(0.0, self.on.states().len())?;
        found.ends().iter().for_each(|&(state, probability)| ends[state.index()] += probability);
        Ok(found.with_ends(ends))
    }

    fn question(&self) -> Result<Question<'a, Table>, Error> {
        self.check()?;
        let chances = match self.draw_and_policy()? {
            (_, Some(policy)) => Chances::of_policy(&policy, self.policy, self.on.moves())?,
            (draw, None) => Chances::of_rolls(&draw),
        };
        Ok(self.ask(&self.on.table, chances))
    }
}

impl<'a> RandomPlay<'a, Walk> {
    /// The probabilities and means that games tend to, to within 1e-9. The ends are those that are
    /// possible, in rising order. It looks only at the cells that games can reach in their steps.
    ///
    /// # Errors
    ///
    /// Past a limit on the work, if memory runs out, or if the run is cancelled.
    pub fn exact(&self) -> Result<Exact<(End, f64)>, Error> {
        self.compute(Some(self.steps))
    }

    /// The exact outcome of games that go on until they finish, however many steps that takes.
    ///
    /// # Errors
    ///
    /// Past 2^23 states, if the accuracy cannot be shown, if memory runs out, or if it is cancelled.
    pub fn exact_unlimited(&self) -> Result<Exact<(End, f64)>, Error> {
        self.compute(None)
    }

    /// The share of its time that a game spends on each cell in each orientation if it goes on for ever,
    /// as the [`ends`](Exact::ends). A game that finishes stays where it ended.
    ///
    /// The shares exist for games that go round in a cycle too. Where games can be caught in one part of the
    /// maze or in another, each part is weighted by the chance of that. The steps, visits and series are
    /// not used. The mean length is infinite, and the mean score is not a number.
    ///
    /// # Errors
    ///
    /// Past 2^23 states, if the accuracy cannot be shown, if memory runs out, or if it is cancelled.
    pub fn long_run(&self) -> Result<Exact<(End, f64)>, Error> {
        self.question()?.long_run_of_walk()
    }

    fn compute(&self, steps: Option<u64>) -> Result<Exact<(End, f64)>, Error> {
        self.question()?.outcome_of_walk(steps)
    }

    fn question(&self) -> Result<Question<'a, Walk>, Error> {
        self.check()?;
        Ok(self.ask(self.on, Chances::of_rolls(&self.draw)))
    }
}
