//! Random play on a table.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use super::RandomPlay;
use crate::automaton::table::Edge;
use crate::automaton::{Automaton, Move, StateNumber};
use crate::simulate::draw::moves::Draw;
use crate::simulate::draw::policy::{Limits, resolve};
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::choice;
use crate::simulate::engines::on_table::TableEngine;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::sampler::Sampler;
use crate::simulate::engines::workers::count;
use crate::simulate::steering::possible::Possible;
use crate::simulate::stepper::Stepper;
use crate::simulate::{Error, Policy, Record, Run, Summary};

impl<'a, S> RandomPlay<'a, Automaton<S>> {
    /// Sets how likely each move is, for any moves and for each state. By default, all are alike.
    #[must_use]
    pub const fn with_policy(mut self, policy: &'a Policy) -> Self {
        self.policy = Some(policy);
        self
    }

    /// Plays the games with these numbers and adds them up, in memory that follows the table alone.
    ///
    /// # Errors
    ///
    /// If the options do not suit the table, a score overflows, memory runs out, the GPU fails, or the
    /// run is cancelled.
    pub fn summarize(&self, games: Range<u64>) -> Result<Summary<StateNumber>, Error> {
        self.engine(self.plan(count(&games))?)?.summarize(games)
    }

    /// A run of at most so many `games`, which can stop at a precision and be resumed.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize).
    pub fn run(&self, games: u64) -> Result<Run<'a, StateNumber>, Error> {
        let plan = self.plan(games)?;
        Ok(Run::new(self.engine(plan)?, &plan, self.possible()?))
    }

    /// Plays the games with these numbers, and gives `take` their records in order, some at a time.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize). If `take` breaks, the run counts as cancelled.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        take: impl FnMut(&[Record<StateNumber>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.engine(self.plan_for_records(&games)?)?.in_order(games, take)
    }

    /// Every move that a game draws until it ends, blocked ones too, whatever the moves and the policy.
    ///
    /// # Errors
    ///
    /// If the options do not suit the table, or memory runs out.
    pub fn replay(&self, game: u64) -> Result<impl Iterator<Item = Move> + use<'a, S>, Error> {
        let (draw, policy) = self.draw_and_policy()?;
        let limits = policy.map(|policy| Limits::new(&policy)).transpose()?;
        let (mut rolls, mut halves) = (draw.moves(game), Key::new(draw.seed).halves(game));
        let (table, mut at) = (&self.on.table, self.on.table.start);
        Ok((0..self.steps).map_while(move |_| {
            let chosen = match &limits {
                _ if at.has_ended() => return None,
                Some(limits) => limits.chosen(halves.next()?, 0, at.row()),
                None => rolls.next()?.into(),
            };
            at = table.step(at, chosen).0;
            Some(chosen)
        }))
    }

    /// How moves are drawn: by the policy if there is one, from the plain outputs of the generators.
    pub(super) fn draw_and_policy(&self) -> Result<(Draw, Option<Cow<'a, Policy>>), Error> {
        self.check()?;
        resolve(&self.on.table, self.policy, self.draw)
    }

    pub(crate) fn possible(&self) -> Result<Possible, Error> {
        let (draw, policy) = self.draw_and_policy()?;
        let weights = |at: Edge, last: Option<Move>| match &policy {
            Some(policy) => policy.row(at.row()).to_vec(),
            None => draw.chances_after(last.and_then(Move::roll)),
        };
        Ok(Possible::of(&self.on.table, self.steps, weights))
    }

    fn engine(&self, plan: Plan<'a>) -> Result<TableEngine<'a>, Error> {
        choice::for_table(Cow::Borrowed(&self.on.table), self.policy, plan)
    }
}
