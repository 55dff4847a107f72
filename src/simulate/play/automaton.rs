//! Random play on a table.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use rand::Rng;

use super::RandomPlay;
use crate::automaton::table::Table;
use crate::automaton::{Automaton, Move, StateNumber};

use crate::memory::try_filled;
use crate::simd::level::Vectors;
use crate::simulate::draw::moves::Draw;
use crate::simulate::draw::policy::Limits;
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::choice;
use crate::simulate::engines::lockstep::Lockstep;
use crate::simulate::engines::round::Kernel;
use crate::simulate::engines::table::wide::WideKernel;
use crate::simulate::engines::totals::summarize;
use crate::simulate::stepper::Stepper;
use crate::simulate::{Error, Policy, Record, Summary};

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
    /// If the options do not suit the table, a score overflows, memory runs out, or the run is cancelled.
    pub fn summarize(&self, games: Range<u64>) -> Result<Summary<StateNumber>, Error> {
        let (table, level, moves) =
            (&self.on.table, Vectors::chosen().level, self.moves_in(&games));
        let ((draw, policy), workers) = (self.draw_and_policy()?, self.workers(games));
        let new_ends = || Ok(try_filled(0, self.on.states().len())?);
        if let Some(policy) = policy {
            let kernel = WideKernel::new(level, table, &policy, moves)?;
            return summarize(&workers, || Ok(self.player(&kernel, &draw)), new_ends);
        }
        let kernel = choice::table_kernel(level, table, workers.block(), moves)?;
        match choice::short_games(&kernel, table, &draw, self.steps, workers.block()) {
            Some(short) => short.summarize(&workers),
            None => summarize(&workers, || Ok(self.player(&kernel, &draw)), new_ends),
        }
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
        let (table, level, moves) =
            (&self.on.table, Vectors::chosen().level, self.moves_in(&games));
        let ((draw, policy), workers) = (self.draw_and_policy()?, self.workers(games));
        if let Some(policy) = policy {
            let kernel = WideKernel::new(level, table, &policy, moves)?;
            return workers.in_order(|| Ok(self.player(&kernel, &draw)), take);
        }
        let kernel = choice::table_kernel(level, table, workers.block(), moves)?;
        workers.in_order(|| Ok(self.player(&kernel, &draw)), take)
    }

    /// Every move that a game draws until it ends, blocked ones too, whatever the moves and the policy.
    ///
    /// # Errors
    ///
    /// If the options do not suit the table, or memory runs out.
    pub fn replay(&self, game: u64) -> Result<impl Iterator<Item = Move> + use<'a, S>, Error> {
        let (draw, policy) = self.draw_and_policy()?;
        let limits = policy.map(|policy| Limits::new(&policy)).transpose()?;
        let (mut rolls, mut generator) = (draw.moves(game), Key::new(draw.seed).generator(game));
        let (table, mut at, mut word) = (&self.on.table, self.on.table.start, 0);
        Ok((0..self.steps).map_while(move |step| {
            if at.has_ended() {
                return None;
            }
            if step % 2 == 0 {
                word = generator.next_u64();
            }
            let chosen = match &limits {
                Some(limits) => limits.chosen(word, step as usize % 2, at.row()),
                None => rolls.next()?.into(),
            };
            at = table.step(at, chosen).0;
            Some(chosen)
        }))
    }

    /// How moves are drawn: by the policy if there is one, from the plain outputs of the generators.
    pub(super) fn draw_and_policy(&self) -> Result<(Draw, Option<Cow<'a, Policy>>), Error> {
        let mut draw = self.draw;
        let policy = choice::policy(&self.on.table, self.policy, &mut draw)?;
        Ok((draw, policy))
    }

    fn player<'k, K: Kernel<Table>>(
        &'k self,
        kernel: &'k K,
        draw: &Draw,
    ) -> Lockstep<'k, Table, K> {
        Lockstep::new(Vectors::chosen().level, &self.on.table, kernel, draw, self.steps)
    }
}
