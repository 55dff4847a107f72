//! The engine that plays on a GPU, with the processor's results to the bit.
//!
//! A game depends only on the seed and its number, no float is involved, and every tally is a sum of
//! integers. So it does not matter which thread plays a game, or when.
//!
//! A [`Program`] describes the run to the shaders, [`Layout`] says where they count, and the
//! [`Dispatcher`] keeps the device busy.

mod buffers;
mod counters;
mod dispatch;
mod params;
mod pipeline;
mod program;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;

use counters::{Layout, ROW_WORDS, row_sums};
use dispatch::Dispatcher;
use params::{Params, Spilled};
use program::{OnGpu, Program};

use super::engines::plan::Plan;
use super::engines::workers::count;
use super::outcome::summary::{Details, Figures};
use super::progress::Reporter;
use super::tally::ends::{Ends, Occurring};
use super::tally::figures::FigureTally;
use super::tally::rows::RowTally;
use super::tally::track::Tracking;
use super::{Error, Gpu, Policy, Record, Statistics, Walk};
use crate::automaton::table::Table;
use crate::memory::{try_filled, try_push, try_zeroed};

pub(crate) struct GpuEngine<S: OnGpu> {
    dispatcher: Dispatcher,
    layout: Layout,
    tracking: Tracking,
    /// The ends of the games that were spilled.
    ends: Occurring<S::End>,
}

impl GpuEngine<Table> {
    pub(crate) fn for_table(
        gpu: &Gpu,
        table: &Table,
        policy: Option<&Policy>,
        plan: &Plan<'_>,
    ) -> Result<Self, Error> {
        Self::new(gpu, table, Program::of_table(gpu, table, policy, plan)?, plan)
    }
}

impl GpuEngine<Walk> {
    pub(crate) fn for_walk(gpu: &Gpu, walk: &Walk, plan: &Plan<'_>) -> Result<Self, Error> {
        Self::new(gpu, walk, Program::of_walk(gpu, walk, plan)?, plan)
    }
}

impl<S: OnGpu> GpuEngine<S> {
    fn new(gpu: &Gpu, on: &S, mut program: Program, plan: &Plan<'_>) -> Result<Self, Error> {
        let layout = Layout::new(on, plan, &mut program)?;
        let dispatcher = gpu.guarded(|| Dispatcher::new(gpu, &program, layout.rows.end, plan))?;
        Ok(Self { dispatcher, layout, tracking: plan.tracking, ends: Occurring::new(0)? })
    }

    /// Gives `take` the records of these games in order, one game for each thread at a time.
    pub(crate) fn in_order(
        &self,
        on: &S,
        plan: &Plan<'_>,
        games: Range<u64>,
        mut take: impl FnMut(&[Record<S::End>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (dispatcher, is_stopped) = (&self.dispatcher, AtomicBool::new(false));
        let mut reporter = Reporter::new(plan.control.progress, &is_stopped);
        // With no counter for any end, every game is spilled.
        let params = Params { ends: 0, ..dispatcher.params };
        let size = dispatcher.threads.min(params.spill_capacity);
        let mut records = try_filled(Record::default(), size as usize)?;
        for batch in batches(games, size.into()) {
            let keep = |game: Spilled| {
                records[game.thread as usize] =
                    record(on, batch.start + u64::from(game.thread), game);
                Ok(())
            };
            dispatcher
                .gpu
                .guarded(|| dispatcher.play(params, batch.clone(), &mut reporter, keep))?;
            if take(&records[..count(&batch) as usize]).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// As [`Sampler::play`](super::engines::sampler::Sampler::play).
    pub(crate) fn play(
        &mut self,
        on: &S,
        plan: &Plan<'_>,
        games: Range<u64>,
    ) -> Result<Figures, Error> {
        let (gpu, is_stopped) = (self.dispatcher.gpu.clone(), AtomicBool::new(false));
        let mut reporter = Reporter::new(plan.control.progress, &is_stopped);
        let (all, mut spilled) = (count(&games), FigureTally::new(count(&games))?);
        gpu.guarded(|| {
            let Self { dispatcher, ends, .. } = self;
            for batch in batches(games, u64::from(dispatcher.threads) << 31) {
                dispatcher.play(dispatcher.params, batch, &mut reporter, |game| {
                    // A summary has no use for the game's number.
                    let record = record(on, 0, game);
                    spilled.add(&record);
                    ends.add(record.end, 1)
                })?;
            }
            let spilled = spilled.finish()?;
            self.counted_figures(all - spilled.games)?.joined(spilled)
        })
    }

    /// The figures of the so many `games` that the device has counted.
    fn counted_figures(&self, games: u64) -> Result<Figures, Error> {
        let Dispatcher { gpu, counters, params, .. } = &self.dispatcher;
        let (mut lengths, mut scores) = (Vec::new(), Vec::new());
        counters.drain(gpu, self.layout.lengths.clone(), |length, games| {
            // Games that are cut off are the rest, whether the device counts them or not.
            if length > 0 { Ok(try_push(&mut lengths, (length.into(), games))?) } else { Ok(()) }
        })?;
        counters.drain(gpu, self.layout.scores.clone(), |place, games| {
            Ok(try_push(&mut scores, (params.least_score + i64::from(place), games))?)
        })?;
        let total = |counts: &[(i64, u64)]| counts.iter().map(|&(_, games)| games).sum::<u64>();
        // The device counts no length that cannot vary, and no score of a game without any.
        let with_rest = |counts: Vec<(i64, u64)>, value: i64| {
            let rest = games.saturating_sub(total(&counts));
            let rest = Statistics::from_counts(Vec::from_iter((rest > 0).then_some((value, rest))));
            Statistics::joined(Statistics::from_counts(counts), rest)
        };
        Ok(Figures {
            games,
            finished: total(&lengths),
            length: with_rest(lengths, params.steps as i64)?,
            score: with_rest(scores, 0)?,
        })
    }

    /// As [`Sampler::drain`](super::engines::sampler::Sampler::drain).
    pub(crate) fn drain(&mut self, on: &S) -> Result<Details<S::End>, Error> {
        let (Dispatcher { gpu, counters, params, .. }, layout) = (&self.dispatcher, &self.layout);
        let (mut details, mut ends) = (self.tracking.empty_details()?, Vec::new());
        let mut rows = try_zeroed::<u64>(layout.rows.len() / 2)?;
        gpu.guarded(|| {
            counters.drain(gpu, layout.ends.clone(), |place, games| {
                let key = params.first_end + place;
                let end = on.end_at(key / S::KEYS_PER_PLACE, key % S::KEYS_PER_PLACE);
                Ok(try_push(&mut ends, (end, games))?)
            })?;
            if let Some(visits) = &mut details.visits {
                counters.drain(gpu, layout.visits.clone(), |place, steps| {
                    visits[self.tracking.visit_index(place as usize)] = steps;
                    Ok(())
                })?;
            }
            counters.drain(gpu, layout.rows.clone(), |place, pair| {
                rows[place as usize] = pair;
                Ok(())
            })
        })?;
        if let Some(series) = &mut details.series {
            let mut tally = RowTally::new(series.every, series.rows.len())?;
            for (row, [playing, over]) in
                rows.as_chunks::<{ ROW_WORDS / 2 }>().0.as_chunks().0.iter().enumerate()
            {
                (tally.playing[row], tally.over[row]) = (row_sums(playing), row_sums(over));
            }
            tally.add_to(&mut series.rows);
        }
        let spilled = std::mem::replace(&mut self.ends, Occurring::new(0)?).finish()?;
        Details { ends, ..details }.joined(Details::of_ends(spilled))
    }
}

fn batches(games: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let firsts = std::iter::successors(Some(games.start), move |first| first.checked_add(size));
    firsts
        .take_while(move |&first| first < games.end)
        .map(move |first| first..games.end.min(first.saturating_add(size)))
}

fn record<S: OnGpu>(on: &S, game: u64, spilled: Spilled) -> Record<S::End> {
    let Spilled { steps, score, end: [place, key], is_finished, .. } = spilled;
    Record { game, steps, finished: is_finished != 0, score, end: on.end_at(place, key) }
}
