//! Sharing games among threads.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rayon::prelude::*;

use crate::memory::try_filled;
use crate::simd::games::GAMES;
use crate::simulate::progress::{Reporter, RunControl, SharedProgress};
use crate::simulate::tally::track::Track;
use crate::simulate::{Error, Record};

/// About as many moves as make a thread worth waking.
const MOVES_PER_THREAD: u64 = 1 << 18;
/// Blocks for each thread, so that the last one keeps no other waiting for long.
const BLOCKS_PER_THREAD: u64 = 16;
/// The most games in a block, which bounds the records that wait for their turn.
const MAX_BLOCK: u64 = 1 << 13;

/// Plays given games on one thread.
pub(crate) trait Player: Send {
    type End: Copy + Default + Send;

    /// Gives `emit` a record for each game, in any order.
    fn play(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        emit: impl FnMut(Record<Self::End>) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// Plays all `blocks`. Only a player that overrides this is given games whose way is asked for.
    fn play_blocks(
        &mut self,
        mut blocks: Blocks<'_>,
        _track: &mut Track,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<Self::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        blocks.try_for_each(|games| {
            self.play(games, reporter, &mut emit)?;
            reporter.report()
        })
    }
}

/// The blocks of games that no thread has taken yet.
pub(crate) struct Blocks<'a> {
    workers: &'a Workers<'a>,
    next: &'a AtomicU64,
}

impl Blocks<'_> {
    /// Whether one block fills the lanes, so that a thread may take the next without leaving another idle.
    pub(crate) const fn fill_lanes(&self) -> bool {
        self.workers.block >= GAMES as u64
    }
}

impl Iterator for Blocks<'_> {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        let workers = self.workers;
        let claim = |start: u64| (start < workers.games.end).then(|| workers.block_from(start).end);
        let start = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).ok()?;
        Some(workers.block_from(start))
    }
}

/// How many `games` there are.
pub(crate) const fn count(games: &Range<u64>) -> u64 {
    games.end.saturating_sub(games.start)
}

/// How many threads so many `games` of so many `steps` could keep busy, to size a pool for them.
#[must_use]
pub fn useful_threads(games: u64, steps: u64) -> u64 {
    (games.saturating_mul(steps.max(32)) / MOVES_PER_THREAD).clamp(1, games.max(1))
}

/// A run's games, in blocks for the threads of the current pool.
pub(crate) struct Workers<'a> {
    games: Range<u64>,
    threads: usize,
    block: u64,
    progress: Option<SharedProgress<'a>>,
    is_stopped: AtomicBool,
}

impl<'a> Workers<'a> {
    pub(crate) fn new(games: Range<u64>, steps: u64, control: RunControl<'a>) -> Self {
        let RunControl { progress, is_single_threaded, .. } = control;
        let count = count(&games);
        let threads = match useful_threads(count, steps) {
            // Asking rayon would start its threads.
            1 => 1,
            _ if is_single_threaded => 1,
            useful => useful.min(rayon::current_num_threads() as u64),
        };
        let share = count.div_ceil(threads).max(1);
        let block = (share / BLOCKS_PER_THREAD).clamp(GAMES as u64, MAX_BLOCK).next_power_of_two();
        Self {
            games,
            threads: threads as usize,
            block: block.min(share),
            progress,
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Makes blocks of at least so many games where there are enough for every thread.
    pub(crate) fn with_min_block(mut self, games: u64) -> Self {
        let share = self.count().div_ceil(self.threads as u64);
        self.block = self.block.max(games.min(share));
        self
    }

    /// How many games there are.
    pub(crate) const fn count(&self) -> u64 {
        count(&self.games)
    }

    pub(crate) const fn threads(&self) -> usize {
        self.threads
    }

    /// The most games that a thread takes on at a time.
    pub(crate) const fn block(&self) -> u64 {
        self.block
    }

    fn block_from(&self, start: u64) -> Range<u64> {
        start..self.games.end.min(start.saturating_add(self.block))
    }

    /// Gives each of the [`threads`](Self::threads) its own state, and lets them take blocks until none is left.
    pub(crate) fn share<W: Send>(
        &self,
        threads: &mut [W],
        work: impl Fn(&mut W, Blocks<'_>, &mut Reporter<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let next = AtomicU64::new(self.games.start);
        self.on_each(threads, |thread, reporter| {
            work(thread, Blocks { workers: self, next: &next }, reporter)?;
            reporter.report()
        })
    }

    /// Plays a block on each thread, gives `take` their records in order, and so on to the end.
    pub(crate) fn in_order<P: Player>(
        &self,
        new_player: impl Fn() -> Result<P, Error>,
        mut take: impl FnMut(&[Record<P::End>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let new_turn =
            |_| Ok((new_player()?, 0..0, try_filled(Record::default(), self.block as usize)?));
        let mut turns = (0..self.threads).map(new_turn).collect::<Result<Vec<_>, Error>>()?;
        let mut next = self.games.start;
        while next < self.games.end {
            for (_, games, _) in &mut turns {
                *games = self.block_from(next);
                next = games.end;
            }
            self.on_each(&mut turns, |(player, games, records), reporter| {
                player.play(games.clone(), reporter, |record| {
                    records[(record.game - games.start) as usize] = record;
                    Ok(())
                })?;
                reporter.report()
            })?;
            for (_, games, records) in turns.iter().filter(|(_, games, _)| !games.is_empty()) {
                if take(&records[..(games.end - games.start) as usize]).is_break() {
                    return Err(Error::Cancelled);
                }
            }
        }
        Ok(())
    }

    /// One failure stops the other threads, and is the error, in place of their `Cancelled`.
    fn on_each<W: Send>(
        &self,
        workers: &mut [W],
        work: impl Fn(&mut W, &mut Reporter<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let failure = |worker: &mut W| {
            let error = work(worker, &mut Reporter::new(self.progress, &self.is_stopped)).err()?;
            self.is_stopped.store(true, Ordering::Relaxed);
            Some(error)
        };
        let error = match workers {
            [only] => failure(only),
            _ => workers
                .par_iter_mut()
                .with_max_len(1)
                .filter_map(failure)
                .min_by_key(|&error| error == Error::Cancelled),
        };
        error.map_or(Ok(()), Err)
    }
}
