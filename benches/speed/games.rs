//! The exchange game, batches of it, and simulation.

use std::hint::black_box;

use criterion::Criterion;
use cuberoll::batch::{self, Shard, Simulation};
use cuberoll::board::exchange::Game;
use cuberoll::board::{Grid, Position};
use cuberoll::{Roll, Rolls};
use rand::RngExt;

use crate::model::{self, random_rolls};
use crate::streams::by_swapping;
use crate::{MILLION, group, on_one_thread};

/// The same random 20x20 game, in the library and in the model.
fn game(seed: u64) -> (Game, model::Exchange) {
    let mut rng = model::rng(seed);
    let cells: Vec<i32> = (0..400).map(|_| rng.random_range(0..10)).collect();
    let game = Game::new(Grid::new(20, cells.clone()).unwrap(), Position::new(7, 11)).unwrap();
    (game, model::Exchange::new(cells, 20, (7, 11)))
}

pub fn exchange(criterion: &mut Criterion) {
    let ((game, model), rolls) = (game(1), random_rolls(MILLION, 7));
    let (packed, mut tops, mut want) = (Rolls::from(&rolls[..]), Vec::new(), Vec::new());
    let swapping = |tops: &mut Vec<i32>| {
        tops.clear();
        black_box(&model).clone().play(&rolls, tops);
    };
    let cuberoll = |tops: &mut Vec<i32>| {
        tops.clear();
        black_box(&game).clone().play_recording(&packed, tops);
    };
    swapping(&mut want);
    cuberoll(&mut tops);
    assert!(tops == want);

    let mut group = group(criterion, "exchange, 20x20", MILLION);
    group.bench_function("field swapping", |b| b.iter(|| swapping(black_box(&mut want))));
    group.bench_function("cuberoll", |b| b.iter(|| cuberoll(black_box(&mut tops))));
}

pub fn exchange_batch(criterion: &mut Criterion) {
    let games: Vec<(Game, model::Exchange)> = (0..1000).map(game).collect();
    let rolls: Vec<Vec<Roll>> = (0..1000).map(|seed| random_rolls(1000, seed)).collect();
    let packed: Vec<Rolls> = rolls.iter().map(|rolls| rolls[..].into()).collect();
    let jobs: Vec<(&Game, &Rolls)> = games.iter().map(|(game, _)| game).zip(&packed).collect();
    let swapping = || -> Vec<i32> {
        let (mut copy, mut tops) = (games[0].1.clone(), Vec::new());
        let play = |((_, model), rolls): (&(Game, model::Exchange), &Vec<Roll>)| {
            copy.cells.copy_from_slice(&model.cells);
            (copy.at, copy.die) = (model.at, model.die);
            tops.clear();
            copy.play(rolls, &mut tops);
            tops.iter().sum()
        };
        games.iter().zip(&rolls).map(play).collect()
    };
    let cuberoll = || -> Vec<i32> { batch::play_exchanges(&jobs, |_, tops| tops.iter().sum()) };
    assert_eq!(cuberoll(), swapping());

    let mut group = group(criterion, "exchange, 1000 games", MILLION);
    group.bench_function("field swapping", |b| b.iter(swapping));
    group.bench_function("cuberoll", |b| b.iter(|| on_one_thread(cuberoll)));
    group.bench_function("cuberoll, all threads", |b| b.iter(cuberoll));
}

/// The baseline's rolls are ready-made, while the simulation draws its own as it goes.
pub fn simulate(criterion: &mut Criterion) {
    const GAMES: usize = 20_000;
    let rolls = random_rolls(GAMES * 1000, 8);
    let swapping = || {
        let mut counts = [0_u64; 6];
        rolls.chunks(1000).for_each(|rolls| counts[usize::from(by_swapping(rolls).top) - 1] += 1);
        counts
    };
    let cuberoll = || Simulation::new(GAMES as u64, 1000).play(Shard::WHOLE);
    // The games differ, so the counts agree only to within five standard deviations.
    assert!(swapping().iter().zip(cuberoll().tops().values()).all(|(a, b)| a.abs_diff(*b) < 375));

    let mut group = group(criterion, "simulate, 1000 steps", GAMES * 1000);
    group.sample_size(10).bench_function("field swapping", |b| b.iter(swapping));
    group.sample_size(40).bench_function("cuberoll", |b| b.iter(|| on_one_thread(cuberoll)));
}
