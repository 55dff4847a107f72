//! Random play on the floor or in a maze.

use std::ops::{ControlFlow, Range};

use super::RandomPlay;
use crate::automaton::Move;
use crate::group::Roll;
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::choice;
use crate::simulate::engines::kernel::{Kernel, Redrawing};
pub(super) use crate::simulate::engines::on_walk::End;
use crate::simulate::engines::sampler::Sampler;
use crate::simulate::engines::workers::count;
use crate::simulate::steering::possible::Possible;
use crate::simulate::stepper::Stepper;
use crate::simulate::{Error, Record, Run, Summary, Walk};

/// The methods are an [`Automaton`](crate::automaton::Automaton)'s, and a game's end is its cell and
/// its orientation.
impl<'a> RandomPlay<'a, Walk> {
    /// Plays the games with these numbers and adds them up.
    ///
    /// # Errors
    ///
    /// If the options do not go together, a score overflows, memory runs out, the GPU fails, or the run
    /// is cancelled.
    pub fn summarize(&self, games: Range<u64>) -> Result<Summary<End>, Error> {
        choice::for_walk(self.on, self.plan(count(&games))?)?.summarize(games)
    }

    /// A run of at most so many `games`, which can stop at a precision and be resumed.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize).
    pub fn run(&self, games: u64) -> Result<Run<'a, End>, Error> {
        let plan = self.plan(games)?;
        Ok(Run::new(choice::for_walk(self.on, plan)?, &plan, self.possible()))
    }

    /// Plays the games with these numbers, and gives `take` their records in order, some at a time.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize). If `take` breaks, the run counts as cancelled.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        take: impl FnMut(&[Record<End>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        choice::for_walk(self.on, self.plan_for_records(&games)?)?.in_order(games, take)
    }

    /// Every move that a game draws until it ends, blocked ones too. A game that redraws may reverse.
    pub fn replay(&self, game: u64) -> impl Iterator<Item = Roll> + use<'a> {
        let (walk, mut at) = (self.on, self.on.start());
        let redrawing = self.draw.redraws().then(|| Redrawing::new(&self.draw));
        let (mut rolls, mut halves) =
            (self.draw.moves(game), Key::new(self.draw.seed).halves(game));
        (0..self.steps).map_while(move |_| {
            let roll = match &redrawing {
                _ if at.has_ended => None,
                Some(kernel) => kernel.chosen(walk, halves.next()?, 0, at).roll(),
                None => rolls.next(),
            }?;
            at = walk.step(at, roll.into()).0;
            Some(roll)
        })
    }

    pub(crate) fn possible(&self) -> Possible {
        let weights = |at, last: Option<Move>| match self.draw.redraws() {
            true => self.draw.chances_without(self.on.blocked_rolls(at)),
            false => self.draw.chances_after(last.and_then(Move::roll)),
        };
        Possible { has_goal: self.on.has_until, ..Possible::of(self.on, self.steps, weights) }
    }
}
