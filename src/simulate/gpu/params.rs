//! The structs that the host and the shaders share.

use bytemuck::{Pod, Zeroable};

/// What a dispatch is told. A field that ends in `_at` is a word of the counters or of the data.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Params {
    /// Those of weighted rolls.
    pub(super) thresholds: [u32; 4],
    pub(super) key: u64,
    /// The state of SplitMix64 for the first game, and what it grows by from a thread's game to its next.
    pub(super) first_counter: u64,
    pub(super) counter_stride: u64,
    pub(super) steps: u64,
    pub(super) every: u64,
    /// The score of the first counter of scores.
    pub(super) least_score: i64,
    pub(super) threads: u32,
    pub(super) games_each: u32,
    /// So many threads, from the first, have one more game.
    pub(super) longer_threads: u32,
    /// Whether threads begin, and do not carry on from the last dispatch.
    pub(super) is_first: u32,
    /// How many legs of up to 32 moves each thread plays.
    pub(super) legs: u32,
    /// The key of the first counter of ends.
    pub(super) first_end: u32,
    /// How many counters there are of each kind.
    pub(super) ends: u32,
    pub(super) lengths: u32,
    pub(super) scores: u32,
    pub(super) rows: u32,
    pub(super) ends_at: u32,
    pub(super) lengths_at: u32,
    pub(super) scores_at: u32,
    pub(super) visits_at: u32,
    pub(super) rows_at: u32,
    /// The row or the place where games start, and the tops that a die has then shown.
    pub(super) start: u32,
    pub(super) start_tops: u32,
    /// The states and the moves of a table.
    pub(super) states: u32,
    pub(super) width: u32,
    pub(super) moves_at: u32,
    pub(super) gains_at: u32,
    /// A policy's `Limits`.
    pub(super) limits_at: u32,
    pub(super) limits_stride: u32,
    pub(super) spill_capacity: u32,
}

/// The record of a game that the device has no counters for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Spilled {
    pub(super) steps: u64,
    pub(super) score: i64,
    /// A state and 0, or a place and an orientation.
    pub(super) end: [u32; 2],
    pub(super) thread: u32,
    pub(super) is_finished: u32,
}

/// The size of a `Game` of the shaders, which the host never reads.
pub(super) const GAME_BYTES: u64 = 112;
/// The threads of a workgroup.
pub(super) const GROUP: u32 = 256;
