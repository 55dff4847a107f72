//! Where the device keeps each counter, and what the counters come to.
//!
//! There is a counter for each end, length and score within a window. A game that falls outside of any of
//! the three is not counted there, but spilled: its record goes to the host. The windows grow with the
//! games, so that a small run is not slowed by large buffers, nor a large run by spills.

use std::ops::Range;

use super::params::Params;
use super::program::{OnGpu, Program};
use crate::simulate::Error;
use crate::simulate::engines::plan::Plan;
use crate::simulate::outcome::series::RowSums;

/// The words of the run's progress, after two that no counter has.
pub(super) const STATUS_WORDS: u32 = 12;
/// The words of the sums of one row.
pub(super) const ROW_WORDS: usize = 26;
const MAX_VALUES: u64 = 1 << 20;
const MAX_ENDS: u64 = 1 << 24;

/// Ranges of words.
pub(super) struct Layout {
    pub(super) lengths: Range<u32>,
    pub(super) scores: Range<u32>,
    pub(super) ends: Range<u32>,
    pub(super) visits: Range<u32>,
    pub(super) rows: Range<u32>,
}

impl Layout {
    /// Also tells the `program` of the windows.
    pub(super) fn new<S: OnGpu>(
        on: &S,
        plan: &Plan<'_>,
        program: &mut Program,
    ) -> Result<Self, Error> {
        let most = (plan.games / 8).max(4096);
        let lengths = if on.may_end() { plan.steps.min(most).min(MAX_VALUES) + 1 } else { 1 };
        let reach = on.largest_score().saturating_mul(plan.steps).min(most).min(MAX_VALUES);
        let losses = if program.has_losses { reach } else { 0 };

        let (keys, Range { start, end }) = (u64::from(S::KEYS_PER_PLACE), program.places.clone());
        // The key of an end has 32 bits.
        let places = if keys * end > u32::MAX.into() {
            0
        } else {
            (end - start).min(most.min(MAX_ENDS) / keys)
        };
        let first =
            u64::from(program.params.start).saturating_sub(places / 2).clamp(start, end - places);

        let visits = if plan.tracking.counts_visits { plan.tracking.places as u64 } else { 0 };
        let rows = plan.tracking.series.map_or(0, |(_, rows)| rows as u64);
        let mut next = STATUS_WORDS;
        let mut take = |counters: u64| {
            let end = u32::try_from(u64::from(next) + 2 * counters)
                .map_err(|_| Error::DeviceOutOfMemory)?;
            Ok::<_, Error>(std::mem::replace(&mut next, end)..end)
        };
        let layout = Self {
            lengths: take(lengths)?,
            scores: take(losses + reach + 1)?,
            ends: take(places * keys)?,
            visits: take(visits)?,
            rows: take(rows * ROW_WORDS as u64)?,
        };
        let counters = |words: &Range<u32>| words.len() as u32 / 2;
        program.params = Params {
            least_score: -(losses as i64),
            first_end: (first * keys) as u32,
            ends: counters(&layout.ends),
            lengths: counters(&layout.lengths),
            scores: counters(&layout.scores),
            rows: rows as u32,
            ends_at: layout.ends.start,
            lengths_at: layout.lengths.start,
            scores_at: layout.scores.start,
            visits_at: layout.visits.start,
            rows_at: layout.rows.start,
            ..program.params
        };
        Ok(layout)
    }
}

/// The sums of a row, from the pairs of its words.
pub(super) fn row_sums(pairs: &[u64; ROW_WORDS / 2]) -> RowSums {
    let wide = |first: usize| u128::from(pairs[first]) | u128::from(pairs[first + 1]) << 64;
    RowSums {
        tops: std::array::from_fn(|face| pairs[face]),
        finished: pairs[6],
        score: wide(7).wrapping_sub(wide(9)).cast_signed(),
        squared_distance: wide(11),
    }
}
