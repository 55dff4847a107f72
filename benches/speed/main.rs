//! Every benchmark. Each group first asserts that its methods agree, and lists its baseline first.

mod algebra;
mod arrays;
mod boards;
mod games;
#[path = "../../tests/model/mod.rs"]
mod model;
mod peers;
mod rules;
mod streams;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};

const MILLION: usize = 1_000_000;

/// A group whose methods each do `items` rolls, cells or products a run.
fn group<'a>(
    criterion: &'a mut Criterion,
    name: &str,
    items: usize,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(items as u64)).sampling_mode(SamplingMode::Flat);
    group
}

/// Runs `work` with rayon held to one thread.
fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> = std::sync::LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
    });
    POOL.install(work)
}

fn main() {
    println!("vector level: {}", cuberoll::stream::vector_level());
    let mut criterion = Criterion::default()
        .sample_size(40)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(400))
        .configure_from_args();
    streams::net_rotation(&mut criterion);
    streams::trace(&mut criterion);
    streams::many_dice(&mut criterion);
    streams::lengths(&mut criterion);
    games::exchange(&mut criterion);
    games::exchange_batch(&mut criterion);
    games::simulate(&mut criterion);
    games::simulate_board(&mut criterion);
    rules::random_play(&mut criterion);
    algebra::operations(&mut criterion);
    arrays::turns(&mut criterion);
    boards::route(&mut criterion);
    criterion.final_summary();
}
