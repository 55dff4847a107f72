//! The first real GPU against all cores. Both must give the same summary, and opening the GPU is free.

use criterion::Criterion;
use cuberoll::Face;
use cuberoll::simulate::{Gpu, RandomPlay, Walk, Weights};

use crate::ALL_THREADS;
use crate::mazes::{random_maze, scored_walk};
use crate::race::Race;
use crate::random_play::{DIE, scored_floor};

const MOVES: u64 = 1 << 32;

pub fn against_all_cores(criterion: &mut Criterion) {
    let Ok(gpu) = Gpu::first().inspect_err(|error| eprintln!("No races on a GPU: {error}")) else {
        return;
    };
    let in_maze = |side| {
        let (maze, start) = random_maze(side);
        scored_walk(&maze, start)
    };
    let until_six = Walk::on_floor().until(DIE.rotations_showing(Face::Top, &6));
    for (job, walk, east, mean_steps) in [
        ("the floor, with a score", scored_floor(), 1.0, 1024),
        ("until a six", until_six, 1.0, 6),
        ("weighted moves", scored_floor(), 3.0, 1024),
        ("a 20x20 maze", in_maze(20), 1.0, 1024),
        ("a 1000x1000 maze", in_maze(1000), 1.0, 1024),
    ] {
        let play =
            RandomPlay::new(&walk, 1024).with_weights(Weights::new([east, 1.0, 1.0, 1.0]).unwrap());
        let games = 0..MOVES / mean_steps;
        Race::new(criterion, &format!("On a GPU: {job}"), MOVES as usize)
            .method("all cores", || ALL_THREADS.install(|| play.summarize(games.clone())))
            .method("cuberoll", || play.with_device(&gpu).summarize(games.clone()));
    }
}
