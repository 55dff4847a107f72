//! How many threads are worth starting.

use std::num::NonZero;
use std::thread::available_parallelism;

/// At least one, and no more than are `wanted`, than the machine has cores, or than there are
/// `pieces` of work. If none are named, `RAYON_NUM_THREADS` may name them.
pub fn thread_count(wanted: Option<NonZero<usize>>, pieces: u64) -> usize {
    let wanted = wanted.or_else(|| std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok());
    let most = wanted.map_or(u64::MAX, |wanted| wanted.get() as u64).min(pieces);
    if most <= 1 {
        // Counting the cores reads several files.
        return 1;
    }
    most.min(available_parallelism().map_or(1, NonZero::get) as u64) as usize
}
