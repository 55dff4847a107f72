//! The shaders against the slow model and the processor. Without any adapter, these tests fail.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::automaton::{Automaton, TableBuilder};
use crate::model::journey::{Journey, described, series};
use crate::model::maze::Maze;
use crate::model::{self, Graph};
use crate::simulate::{Blocked, Error, Gpu, Precision, RandomPlay, Record, Walk, Weights};
use crate::{Die, Face};

const DIE: Die<i32> = Die::new([1, 2, 3, 4, 5, 6]);

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::open(0).expect("a GPU, or a software driver such as Mesa's"));

/// Every other seed has the least that any device offers.
fn gpu(seed: u64) -> Gpu {
    let mut gpu = GPU.clone();
    if seed % 2 == 1 {
        gpu.has_wide_integers = false;
        gpu.limits.max_compute_workgroup_storage_size = 16 << 10;
    }
    gpu
}

/// The records of a run.
macro_rules! records {
    ($play:expr, $games:expr) => {{
        let mut all = Vec::new();
        let keep = |records: &[Record<_>]| {
            all.extend_from_slice(records);
            ControlFlow::Continue(())
        };
        $play.for_each_batch($games, keep).map(|()| all)
    }};
}

/// Asserts that `gpu` gives the processor's summary and records, and gives those.
macro_rules! same_on {
    ($gpu:expr, $play:expr, $games:expr) => {{
        let (gpu, play, games): (&Gpu, _, Range<u64>) = ($gpu, $play, $games);
        let got = play.with_device(gpu).summarize(games.clone());
        assert!(got == play.summarize(games.clone()), "{play:?} {:?}", gpu.last_fault());
        let got = records!(play.with_device(gpu), games.clone());
        assert!(got == records!(play, games), "{play:?} {:?}", gpu.last_fault());
        got
    }};
}

fn games(seed: u64) -> Range<u64> {
    [0..300, (1 << 32) - 99..(1 << 32) + 200, u64::MAX - 70..u64::MAX][seed as usize % 3].clone()
}

/// A way to draw rolls, and the moves that the model then draws.
fn drawing<On>(
    on: &On,
    steps: u64,
    seed: u64,
) -> (RandomPlay<'_, On>, impl Fn(u64) -> Vec<crate::Roll>) {
    let weights = [[1, 1, 1, 1], [1, 1, 1, 1], [4, 2, 1, 1], [0, 8, 3, 0]][seed as usize / 2 % 4];
    let never_reverses = seed % 5 == 4;
    let given = Weights::new(weights.map(|weight| weight as f64)).unwrap();
    let play = RandomPlay::new(on, steps).with_seed(!seed).with_weights(given);
    let drawn = move |game| model::drawn(!seed, game, steps, weights, never_reverses);
    (if never_reverses { play.without_reversal() } else { play }, drawn)
}

#[test]
fn tables_of_the_four_rolls_are_played_as_the_model_does() {
    for seed in 0..14 {
        let graph = Graph::random(seed);
        let automaton = Automaton::new(&graph).unwrap();
        let (play, drawn) =
            drawing(&automaton, [0, 3, 32, 33, 70, 131, 1027][seed as usize % 7], seed);
        for got in same_on!(&gpu(seed), play, games(seed)).unwrap() {
            let state = automaton.states()[got.end.index()];
            assert_eq!((got.steps, got.finished, got.score, state), graph.play(&drawn(got.game)));
        }
    }
}

#[test]
fn policies_are_played_as_the_model_does() {
    for seed in 0..8 {
        let (model, steps) =
            (model::table::Table::random(seed), [1, 33, 64, 301][seed as usize % 4]);
        let (automaton, policy) = model.built();
        let play = RandomPlay::new(&automaton, steps).with_seed(seed).with_policy(&policy);
        for got in same_on!(&gpu(seed), play, games(seed)).unwrap() {
            let want = model.play_random(seed, got.game, steps);
            assert_eq!((got.steps, got.finished, got.score, got.end.index()), want);
        }
    }
}

#[test]
fn mazes_are_played_as_the_model_does() {
    for seed in 0..14 {
        let maze = Maze::random(seed, [(1, 9), (7, 2), (6, 6), (70, 70)][seed as usize % 4]);
        let walk = maze.walk();
        let (play, drawn) = drawing(&walk, [1, 35, 400][seed as usize % 3], seed);
        for got in same_on!(&gpu(seed), play, games(seed)).unwrap() {
            assert_eq!(Maze::described(got), maze.play(&drawn(got.game)));
        }
    }
}

#[test]
fn redrawing_visits_and_series_are_the_processors() {
    for seed in 0..6 {
        let (gpu, every) = (gpu(seed), NonZero::new([1, 7, 33][seed as usize % 3]).unwrap());
        let blocked = if seed < 4 { Blocked::Redraw } else { Blocked::Stay };
        let walk = Maze::random(seed, (6, 7)).walk();
        let play =
            RandomPlay::new(&walk, 99).with_blocked(blocked).with_visits().with_series(every);
        assert!(
            play.with_device(&gpu).summarize(games(seed)) == play.summarize(games(seed)),
            "{seed}"
        );
        let (table, policy) = model::table::Table::random(seed).built();
        let play = RandomPlay::new(&table, 99).with_policy(&policy).with_blocked(blocked);
        let play = play.with_visits().with_series(every);
        assert!(
            play.with_device(&gpu).summarize(games(seed)) == play.summarize(games(seed)),
            "{seed}"
        );
    }
}

#[test]
fn the_way_of_a_walk_is_the_models() {
    for (seed, size) in (0..).zip([None, None, Some((6, 7)), Some((6, 7))]) {
        let journey = Journey::random(seed, size);
        let (walk, gpu) = (journey.walk(), gpu(seed));
        let play = RandomPlay::new(&walk, 70)
            .with_seed(seed)
            .with_weights(Weights::new(journey.weights.map(|weight| weight as f64)).unwrap())
            .with_blocked(if journey.redraws { Blocked::Redraw } else { Blocked::Stay })
            .with_series(NonZero::new(9).unwrap())
            .with_device(&gpu);
        let got =
            if journey.is_floor { play } else { play.with_visits() }.summarize(0..99).unwrap();
        let histories: Vec<_> = (0..99).map(|game| journey.history(game, 70)).collect();
        assert!(got.series().map(described).eq(series(&histories, 70, 9)), "{seed}");
        assert_eq!(got.visits(), size.map(|_| journey.visits(&histories)).as_deref());
    }
}

#[test]
fn long_games_carry_on_from_one_dispatch_to_the_next() {
    let large = Die::new([i32::MAX, -7, i32::MAX, i32::MIN, i32::MAX, 1]);
    let walk = Walk::on_floor().with_score(large, Face::Top);
    let drifting =
        RandomPlay::new(&walk, 200_001).with_weights(Weights::new([9.0, 1.0, 1.0, 2.0]).unwrap());
    let played = same_on!(&gpu(1), drifting, 0..3).unwrap();
    assert!(played.iter().all(|game| game.score > 1 << 40));
    // Its squared distances pass 32 bits, and it has the most turns of loops that a leg can have.
    let play =
        RandomPlay::new(&walk, 100_000).with_weights(Weights::new([0.0, 9.0, 0.0, 1.0]).unwrap());
    let play = play.with_series(NonZero::<u64>::MIN);
    assert!(play.with_device(&GPU).summarize(0..2) == play.summarize(0..2));
}

#[test]
fn a_score_may_pass_64_bits_only_on_the_way() {
    let scores = [0, i64::MAX, i64::MAX, -i64::MAX];
    let table = TableBuilder::new(&[1, 2, 3, -1], 1).with_scores(&scores).build().unwrap();
    for (steps, want) in [(1, Ok(i64::MAX)), (2, Err(Error::ScoreOverflow)), (3, Ok(i64::MAX))] {
        let played = same_on!(&gpu(steps), RandomPlay::new(&table, steps), 0..5);
        assert_eq!(played.map(|games| games[0].score), want);
    }
    let play = RandomPlay::new(&table, 3).with_series(NonZero::<u64>::MIN);
    assert_eq!(play.with_device(&GPU).summarize(0..5), Err(Error::ScoreOverflow));
    assert_eq!(play.summarize(0..5), Err(Error::ScoreOverflow));
}

#[test]
fn threads_play_many_games_each_even_if_all_are_spilled() {
    let until_six = Walk::on_floor().until(DIE.rotations_showing(Face::Top, &6));
    for die in [DIE, DIE.map(|label| label * 100_003)] {
        let walk = until_six.clone().with_score(die, Face::Top);
        let games = 5..7 + 21 * u64::from(GPU.threads());
        let play = RandomPlay::new(&walk, 40);
        assert!(play.with_device(&GPU).summarize(games.clone()) == play.summarize(games));
    }
    same_on!(&GPU, RandomPlay::new(&until_six, 40), 0..3 + 2 * u64::from(GPU.threads())).unwrap();
    assert_eq!(same_on!(&GPU, RandomPlay::new(&until_six, 40), 9..9), Ok(Vec::new()));
}

#[test]
fn a_table_may_be_larger_than_a_binding_but_not_than_all_of_them() {
    let mut gpu = gpu(0);
    gpu.limits.max_storage_buffer_binding_size = 64 << 10;
    let ring = |len: i32| {
        let next: Vec<i32> = (0..4 * len).map(|edge| (edge * 7 + 1) % len).collect();
        let scores: Vec<i64> = (0..len.into()).map(|state| state % 5 - 1).collect();
        TableBuilder::new(&next, 4).with_scores(&scores).build().unwrap()
    };
    let table = ring(6007);
    same_on!(&gpu, RandomPlay::new(&table, 50).with_visits(), 0..2000).unwrap();
    gpu.limits.max_storage_buffers_per_shader_stage = 8;
    let refused = RandomPlay::new(&ring(30_011), 50).with_device(&gpu).summarize(0..9);
    assert_eq!(refused, Err(Error::DeviceOutOfMemory));
}

#[test]
fn progress_counts_every_move_and_can_cancel() {
    let (walk, done) = (Walk::on_floor(), AtomicU64::new(0));
    let count = |moves| match done.fetch_add(moves, Ordering::Relaxed) {
        ..5_000_000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let play = |steps| RandomPlay::new(&walk, steps).with_device(&GPU).with_progress(&count);
    play(1001).summarize(0..999).unwrap();
    assert_eq!(done.load(Ordering::Relaxed), 1001 * 999);
    assert_eq!(play(1 << 60).summarize(0..999), Err(Error::Cancelled));
    assert_eq!(play(9).summarize(0..u64::MAX), Err(Error::Cancelled));
}

#[test]
fn a_run_stops_at_the_same_game_and_resumes_from_the_processor() {
    let walk = Maze { until_at: Some((3, 2)), ..Maze::plain(1, (4, 4), 0.0) }.walk();
    let play = RandomPlay::new(&walk, 60).with_visits().with_series(NonZero::new(20).unwrap());
    let precision = Precision::new(0.01).unwrap();
    let mut want = play.run(1 << 20).unwrap().with_precision(precision);
    while want.advance(None).unwrap() {}
    let run = play.with_device(&GPU).run(1 << 20).unwrap().with_precision(precision);
    let mut run = run.resumed(play.summarize(0..777).unwrap()).unwrap();
    while run.advance(None).unwrap() {
        run.summary().unwrap();
    }
    assert!(want.games() > 10_000 && run.summary() == want.summary());
}

#[test]
fn a_lost_device_is_an_error() {
    let (gpu, walk) = (Gpu::open(0).unwrap(), Walk::on_floor());
    let destroy = |_| {
        gpu.device.destroy();
        ControlFlow::Continue(())
    };
    let play = RandomPlay::new(&walk, 1 << 40).with_device(&gpu);
    assert_eq!(play.with_progress(&destroy).summarize(0..9), Err(Error::DeviceFailed));
    assert_eq!(play.summarize(0..9), Err(Error::DeviceFailed));
    assert!(gpu.last_fault().is_some());
}
