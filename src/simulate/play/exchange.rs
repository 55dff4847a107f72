//! Random play that goes on from an exchange game.

use std::ops::{ControlFlow, Range};

use super::RandomPlay;
use crate::board::exchange::Game;
use crate::group::{Face, Roll};
use crate::simd::level::Vectors;
use crate::simulate::engines::exchange::{ExchangePlayer, ExchangeRules};
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::sampler::{Players, Sampler};
use crate::simulate::engines::workers::{Workers, count};
use crate::simulate::steering::possible::Possible;
use crate::simulate::tally::ends::Occurring;
use crate::simulate::{Error, ExchangeEnd, Record, Run, Summary};

impl<'a> RandomPlay<'a, Game> {
    /// Makes each roll score the number that is at `position` after the trade. By default, every
    /// score is 0.
    #[must_use]
    pub const fn with_score(mut self, position: Face) -> Self {
        self.scored = Some(position);
        self
    }

    /// Plays the games with these numbers, and counts their ends by the number on top.
    ///
    /// # Errors
    ///
    /// If an option is only for automata and walks, a score overflows, memory runs out, or the run is
    /// cancelled.
    pub fn summarize(&self, games: Range<u64>) -> Result<Summary<i32>, Error> {
        self.sampler(self.checked_plan(count(&games))?).summarize(games)
    }

    /// A run of at most so many `games`, which can stop at a precision and be resumed.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize).
    pub fn run(&self, games: u64) -> Result<Run<'a, i32>, Error> {
        let plan = self.checked_plan(games)?;
        Ok(Run::new(self.sampler(plan), &plan, self.possible()))
    }

    /// Plays the games with these numbers, and gives `take` their records in order, some at a time.
    ///
    /// # Errors
    ///
    /// As [`summarize`](Self::summarize). If `take` breaks, the run counts as cancelled.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        take: impl FnMut(&[Record<ExchangeEnd>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let workers = self.checked_plan(count(&games))?.workers(games);
        workers.in_order(|| self.player(&workers, true), take)
    }

    /// Every move that a game draws, blocked ones too.
    pub fn replay(&self, game: u64) -> impl Iterator<Item = Roll> + use<> {
        (0..self.steps).zip(self.draw.moves(game)).map(|(_, roll)| roll)
    }

    pub(crate) fn possible(&self) -> Possible {
        let numbers = self.on.board().cells().iter().chain(self.on.die.faces());
        let largest = self.scored.and_then(|_| numbers.map(|number| number.unsigned_abs()).max());
        Possible::endless(self.steps, largest.unwrap_or(0).into())
    }

    fn checked_plan(&self, games: u64) -> Result<Plan<'a>, Error> {
        if self.draw.redraws() {
            return Err(Error::Unsupported("an exchange game cannot redraw its moves"));
        }
        self.check_plain()?;
        self.plan(games)
    }

    fn sampler(&self, plan: Plan<'a>) -> impl Sampler<Key = i32> + use<'a> {
        let play = *self;
        let new_player = move |workers: &Workers<'_>| play.player(workers, false);
        Players::<_, _, Occurring<i32>>::new(plan, new_player, |end: ExchangeEnd| end.top)
    }

    fn player(
        &self,
        workers: &Workers<'_>,
        wants_orientation: bool,
    ) -> Result<ExchangePlayer<'a>, Error> {
        let options = ExchangeRules { steps: self.steps, scored: self.scored, wants_orientation };
        ExchangePlayer::new(Vectors::chosen().level, self.on, &self.draw, options, workers.block())
    }
}
