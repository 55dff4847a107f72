//! Playing ranges of games on every thread, and adding them up.

use std::ops::Range;

use super::plan::Plan;
use super::workers::{Player, Workers};
use crate::simulate::outcome::summary::{Details, Figures};
use crate::simulate::tally::Pool;
use crate::simulate::tally::ends::Ends;
use crate::simulate::tally::figures::FigureTally;
use crate::simulate::{Error, Summary};

/// An engine that is ready to add up one range of games after another.
pub(crate) trait Sampler {
    /// What ends are counted by.
    type Key;

    /// Gives the figures of these games, and keeps their details.
    fn play(&mut self, games: Range<u64>) -> Result<Figures, Error>;

    /// Takes out the details of all games since the last call.
    fn drain(&mut self) -> Result<Details<Self::Key>, Error>;

    fn summarize(mut self, games: Range<u64>) -> Result<Summary<Self::Key>, Error>
    where
        Self: Sized,
    {
        Ok(Summary { figures: self.play(games)?, details: self.drain()? })
    }
}

/// Plays the games of `workers`. Their details go into `pool`, with each end by its `key`.
pub(crate) fn add_up<P: Player, C: Ends>(
    workers: &Workers<'_>,
    pool: &mut Pool<C>,
    new_player: impl Fn() -> Result<P, Error>,
    key: impl Fn(P::End) -> C::Key + Sync,
) -> Result<Figures, Error> {
    let mut threads = Vec::with_capacity(workers.threads());
    for kept in pool.of_threads(workers.threads())? {
        threads.push((new_player()?, FigureTally::new(workers.count())?, kept));
    }
    workers.share(&mut threads, |(player, figures, kept), blocks, reporter| {
        player.play_blocks(blocks, &mut kept.track, reporter, |record| {
            figures.add(&record);
            kept.ends.add(key(record.end), 1)
        })
    })?;
    let figures = threads.into_iter().map(|(_, tally, _)| tally.finish());
    figures.reduce(|all, more| all?.joined(more?)).unwrap_or_else(|| Ok(Figures::default()))
}

/// The sampler of games for which there is only one kind of player.
pub(crate) struct Players<'a, N, F, C> {
    plan: Plan<'a>,
    new_player: N,
    key: F,
    pool: Pool<C>,
}

impl<'a, N, F, C: Ends> Players<'a, N, F, C> {
    pub(crate) const fn new(plan: Plan<'a>, new_player: N, key: F) -> Self {
        Self { plan, new_player, key, pool: Pool::new(plan.tracking) }
    }
}

impl<P, N, F, C> Sampler for Players<'_, N, F, C>
where
    P: Player,
    N: Fn(&Workers<'_>) -> Result<P, Error>,
    F: Fn(P::End) -> C::Key + Sync,
    C: Ends,
{
    type Key = C::Key;

    fn play(&mut self, games: Range<u64>) -> Result<Figures, Error> {
        let workers = self.plan.workers(games);
        add_up(&workers, &mut self.pool, || (self.new_player)(&workers), &self.key)
    }

    fn drain(&mut self) -> Result<Details<C::Key>, Error> {
        self.pool.drain()
    }
}
