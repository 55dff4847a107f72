//! The exchange game, batches of it, and simulation.

use std::hint::black_box;

use criterion::Criterion;
use cuberoll::batch::{self, Shard, Simulation};
use cuberoll::board::exchange::Game;
use cuberoll::board::{Grid, Position};
use cuberoll::simulate::RandomPlay;
use cuberoll::{Face, Roll, Rolls};
use rand::RngExt;

use crate::model::{self, random_rolls};
use crate::streams::{by_swapping, by_table};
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
    let tabled = || {
        let mut counts = [0_u64; 6];
        rolls
            .chunks(1000)
            .for_each(|rolls| counts[by_table(rolls).face_at(Face::Top) as usize] += 1);
        counts
    };
    assert_eq!(tabled(), swapping());
    let cuberoll = || Simulation::new(GAMES as u64, 1000).play(Shard::WHOLE);
    // The games differ, so the counts agree only to within five standard deviations.
    assert!(swapping().iter().zip(cuberoll().tops().values()).all(|(a, b)| a.abs_diff(*b) < 375));

    let mut group = group(criterion, "simulate, 1000 steps", GAMES * 1000);
    group.sample_size(10).bench_function("field swapping", |b| b.iter(swapping));
    group.bench_function("plain 24x4 table", |b| b.iter(tabled));
    group.sample_size(40).bench_function("cuberoll", |b| b.iter(|| on_one_thread(cuberoll)));
}

/// Random games from one board. The baseline is given the same moves ready-made.
pub fn simulate_board(criterion: &mut Criterion) {
    const GAMES: u64 = 2000;
    let (game, model) = game(2);
    let play = RandomPlay::new(&game, 1000);
    let rolls: Vec<Vec<Roll>> = (0..GAMES).map(|game| play.replay(game).collect()).collect();
    let swapping = || -> i64 {
        let (mut copy, mut tops) = (model.clone(), Vec::new());
        let play = |rolls: &Vec<Roll>| {
            copy.cells.copy_from_slice(&model.cells);
            (copy.at, copy.die) = (model.at, model.die);
            tops.clear();
            copy.play(rolls, &mut tops);
            i64::from(copy.die.top)
        };
        rolls.iter().map(play).sum()
    };
    let cuberoll = || -> i64 {
        play.summarize(0..GAMES)
            .unwrap()
            .ends()
            .iter()
            .map(|&(top, games)| i64::from(top) * games as i64)
            .sum()
    };
    assert_eq!(cuberoll(), swapping());

    let mut group = group(criterion, "simulate, exchange on 20x20", GAMES as usize * 1000);
    group.bench_function("field swapping", |b| b.iter(swapping));
    group.bench_function("cuberoll", |b| b.iter(|| on_one_thread(cuberoll)));
    group.bench_function("cuberoll, given moves", |b| b.iter(|| game.ends_after(&rolls).unwrap()));
}
