//! cuberoll beside field swapping, and beside the best twenty lines that a user would write.

mod canonical;
mod exchange;
#[cfg(feature = "gpu")]
mod gpu;
mod mazes;
mod mean;
#[path = "../../tests/model/mod.rs"]
mod model;
mod orientations;
#[path = "../race.rs"]
mod race;
mod random_play;
mod streams;
mod tours;

use std::sync::LazyLock;

use criterion::Criterion;
use rayon::{ThreadPool, ThreadPoolBuilder};

const MILLION: usize = 1_000_000;

/// The pool of the few methods that say that they use all threads.
static ALL_THREADS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().unwrap());

fn on_one_thread() -> Criterion {
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    race::config()
}

criterion::criterion_group! {
    name = races;
    config = on_one_thread();
    targets =
        streams::net_rotation,
        streams::long_streams,
        streams::trace,
        streams::unequal,
        random_play::floor,
        random_play::scored,
        random_play::biased,
        random_play::until_six,
        random_play::series,
        random_play::own_rule,
        mazes::walks,
        mazes::redrawn_and_counted,
        exchange::one_game,
        exchange::own_boards,
        exchange::random_games,
        tours::red_faced,
        orientations::dice,
        orientations::algebra,
        orientations::nearest,
        orientations::words,
        canonical::shapes,
        canonical::masks,
        canonical::polycubes
}
#[cfg(feature = "gpu")]
criterion::criterion_group! {
    name = on_gpu;
    config = race::config();
    targets = gpu::against_all_cores
}
#[cfg(feature = "gpu")]
criterion::criterion_main!(races, on_gpu);
#[cfg(not(feature = "gpu"))]
criterion::criterion_main!(races);
