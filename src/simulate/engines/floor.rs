//! Uniform games on the endless floor, of which only the end is asked. That is a net rotation,
//! and needs no table.

use std::ops::Range;

use super::interleaved::{self, Interleaved};
use super::workers::{Player, Workers};
use crate::board::Position;
use crate::group::Rotation;
use crate::simd::games::Words;
use crate::simd::level::Vectors;
use crate::simulate::draw::lanes::MoveLanes;
use crate::simulate::draw::moves::{Draw, Pieces};
use crate::simulate::outcome::summary::Figures;
use crate::simulate::progress::Reporter;
use crate::simulate::tally::Pool;
use crate::simulate::tally::ends::{Ends, OnFloor};
use crate::simulate::{Error, Record, Statistics};

/// Plays the games of `workers`, and counts their ends in `pool`.
pub(crate) fn add_up(
    workers: Workers<'_>,
    pool: &mut Pool<OnFloor>,
    steps: u64,
    seed: u64,
) -> Result<Figures, Error> {
    let workers = in_tiles(workers, steps);
    workers.share(pool.of_threads(workers.threads())?, |tallies, blocks, reporter| {
        let (mut player, mut ends) = (NetRotations::new(steps, seed), [0; 24]);
        for games in blocks {
            player.for_each(games, reporter, |end| ends[end.slot()] += 1)?;
            reporter.report()?;
        }
        let mut counted = Rotation::ALL.into_iter().zip(ends);
        counted.try_for_each(|(end, games)| tallies.ends.add((Position::default(), end), games))
    })?;
    let games = workers.count();
    let always =
        |value| Statistics::from_counts(Vec::from_iter((games > 0).then_some((value, games))));
    Ok(Figures { games, finished: 0, length: always(steps as i64), score: always(0) })
}

/// The workers, with blocks that fill the tiles of short games.
pub(crate) fn in_tiles(workers: Workers<'_>, steps: u64) -> Workers<'_> {
    let are_short = steps <= interleaved::MAX_ROLLS as u64;
    workers.with_min_block(if are_short { interleaved::STREAMS as u64 } else { 1 })
}

/// One thread's buffers.
pub(crate) struct NetRotations {
    steps: u64,
    seed: u64,
    interleaved: Option<(Interleaved, MoveLanes)>,
    pieces: Pieces,
}

impl NetRotations {
    pub(crate) fn new(steps: u64, seed: u64) -> Self {
        Self { steps, seed, interleaved: None, pieces: Pieces::default() }
    }

    /// Gives `take` the end of each game, in order.
    fn for_each(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        mut take: impl FnMut(Rotation),
    ) -> Result<(), Error> {
        let Self { steps, seed, .. } = *self;
        if let Some(level) = Vectors::chosen().level
            && steps <= interleaved::MAX_ROLLS as u64
        {
            let new = || {
                (
                    Interleaved::new(steps as usize),
                    MoveLanes::new(Some(level), &Draw::uniform(seed)),
                )
            };
            let (interleaved, streams) = self.interleaved.get_or_insert_with(new);
            let draw = |some: Range<usize>, words: &mut [Words]| {
                let first = games.start + some.start as u64;
                if let [only] = words {
                    streams.first_words(first, &mut only[..some.len()]);
                } else {
                    streams.start_from(first, some.len());
                    streams.draw(some.len(), words);
                }
            };
            let count = (games.end - games.start) as usize;
            interleaved.net_rotations(level, count, draw, take);
            return reporter.add((games.end - games.start) * steps);
        }
        for number in games {
            let mut end = Rotation::IDENTITY;
            self.pieces.for_each(&Draw::uniform(seed), None, number, steps, |rolls| {
                end = end.then(rolls.net_rotation());
                reporter.add(rolls.len() as u64)
            })?;
            take(end);
        }
        Ok(())
    }
}

impl Player for NetRotations {
    type End = (Position, Rotation);

    fn play(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<Self::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut record = Record { game: games.start, steps: self.steps, ..Record::default() };
        let mut emitted = Ok(());
        self.for_each(games, reporter, |end| {
            emitted = emitted.and_then(|()| emit(record.map_end(|()| (Position::default(), end))));
            record.game += 1;
        })?;
        emitted
    }
}
