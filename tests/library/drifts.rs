//! Exact answers in mazes: against fractions, against plain steps, and against closed forms.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use cuberoll::board::Position;
use cuberoll::board::route::Cell;
use cuberoll::simulate::{Error, Exact, RandomPlay, Walk, Weights};
use cuberoll::{Roll, Rotation};
use rand::RngExt;

use crate::exact::assert_close;
use crate::exact::games::Posed;
use crate::model::maze::{Maze, Meaning, State};
use crate::model::{self, shown};

type Located = Exact<((Position, Rotation), f64)>;

fn play(walk: &Walk, steps: u64, weights: [f64; 4]) -> RandomPlay<'_, Walk> {
    RandomPlay::new(walk, steps).with_weights(Weights::new(weights).unwrap())
}

fn across(side: usize) -> Maze {
    let goal = Some((side - 1, side - 1));
    Maze { start: (0, 0), until_at: goal, ..Maze::plain(0, (side, side), 0.0) }
}

#[track_caller]
fn assert_ends(got: &Located, want: impl IntoIterator<Item = (State, f64)>, case: u64) {
    let mut gaps = HashMap::new();
    for ((cell, die, _), chance) in want {
        *gaps.entry((cell, die)).or_insert(0.0) += chance;
    }
    for &((cell, orientation), chance) in got.ends() {
        *gaps.entry(((cell.row, cell.column), shown(orientation))).or_insert(0.0) -= chance;
    }
    assert_close(gaps.values().map(|gap| gap.abs()).sum(), 0.0, 1e-9, case);
    assert!(got.ends().is_sorted_by(|one, next| one.0 < next.0), "{case}");
}

#[test]
fn small_mazes_agree_with_exact_fractions() {
    let mut kinds = [0; 3];
    for seed in 0..60 {
        let mut rng = model::rng(seed);
        let size = [(2, 2), (2, 3), (3, 2), (1, 5), (3, 3)][seed as usize % 5];
        let mut maze = Maze { meaning: Meaning::Weights, ..Maze::plain(seed, size, 0.25) };
        maze.cells[0][size.1 / 2] = Cell::Number(3);
        if size == (3, 3) {
            (maze.cells[0][0], maze.cells[2][0]) = (Cell::Wall, Cell::Wall);
        }
        maze.until_at = Some((rng.random_range(0..size.0), size.1 / 2));
        maze.until_top = (seed % 7 == 0).then_some(6);
        let weights = [0; 4].map(|_| [0, 1, 1, 2, 1000, 1 << 40][rng.random_range(0..6)]);
        if weights == [0; 4] {
            continue;
        }
        let goals = if seed % 4 == 1 { vec![maze.start] } else { vec![] };
        let posed = Posed { weights, redraws: seed % 3 == 0, goals, ..Posed::fair(maze) };
        let (walk, game) = (posed.walk(), posed.game());
        let want = game.unlimited();
        kinds[usize::from(want.finished > 0.0) + usize::from(want.means.is_some())] += 1;
        let got = posed.play(&walk, 0).with_visits().exact_unlimited().unwrap();
        posed.assert_same(&got, &game, &want, seed);
        posed.assert_digits(&got, &game, &want, seed);
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

/// The chance of each state after so many steps; and the chance to finish, the mean length, its
/// deviation and the mean score.
fn stepped(maze: &Maze, steps: u64, weights: [f64; 4]) -> (Vec<(State, f64)>, [f64; 4]) {
    let mut states = vec![(maze.first(), false)];
    let (mut numbers, mut moves) = (HashMap::from([(states[0], 0)]), Vec::new());
    for from in 0.. {
        let Some(&(state, has_ended)) = states.get(from) else { break };
        for (roll, weight) in Roll::ALL.into_iter().zip(weights).filter(|_| !has_ended) {
            let rolled = maze.step(state, roll).map(|(to, gain)| ((to, maze.finishes(to)), gain));
            let (to, gain) = rolled.unwrap_or(((state, false), 0));
            let number = *numbers.entry(to).or_insert_with(|| {
                states.push(to);
                states.len() - 1
            });
            moves.push((from, number, weight / weights.iter().sum::<f64>(), gain as f64));
        }
    }
    let (mut chances, mut ends) = (vec![0.0; states.len()], vec![0.0; states.len()]);
    chances[0] = 1.0;
    let (mut finished, mut unused, mut squares, mut score) = (0.0, 0.0, 0.0, 0.0);
    for left in (0..steps).rev().map(|left| left as f64) {
        let mut after = vec![0.0; states.len()];
        for &(from, to, chance, gain) in &moves {
            let flow = if chances[from] > 1e-200 { chances[from] * chance } else { 0.0 };
            (after[to], score) = (after[to] + flow, score + flow * gain);
            if states[to].1 {
                (ends[to], finished) = (ends[to] + flow, finished + flow);
                (unused, squares) = (unused + flow * left, squares + flow * left * left);
            }
        }
        chances = after;
    }
    let last = |i: usize| (states[i].0, if states[i].1 { ends[i] } else { chances[i] });
    let sd = (squares - unused * unused).max(0.0).sqrt();
    ((0..states.len()).map(last).collect(), [finished, steps as f64 - unused, sd, score])
}

#[test]
fn long_games_agree_with_plain_steps() {
    let drifts = [[1.0; 4], [1.0, 1.3, 1.2, 1.0], [1.0, 0.0, 1.0, 1.0], [900.0, 900.0, 1.0, 1.0]];
    for seed in 0..24 {
        let maze = Maze {
            until_at: (seed % 3 > 0).then_some((11, 5)),
            never_east: (seed % 5 == 4).then_some(6),
            points: [1, 2, 3, 4, 5, 60],
            ..Maze::plain(seed, (12, 11), [0.0, 0.2][seed as usize / 12])
        };
        let (steps, weights) =
            ([5001, 6000, 300][seed as usize % 7 % 3], drifts[seed as usize % 4]);
        let (walk, (ends, want)) = (maze.walk(), stepped(&maze, steps, weights));
        let counted = AtomicU64::new(0);
        let count = |done| {
            counted.fetch_add(done, Ordering::Relaxed);
            std::ops::ControlFlow::Continue(())
        };
        let got = play(&walk, steps, weights).with_progress(&count).exact().unwrap();
        assert_ends(&got, ends, seed);
        assert_close(got.finished(), want[0], 1e-9, seed);
        assert_close(got.mean_length(), want[1], 1e-9, seed);
        assert_close(got.length_sd(), want[2], 1e-6, seed);
        assert_close(got.mean_score(), want[3], 1e-9, seed);
        assert_eq!(counted.into_inner(), steps, "{seed}");
    }
}

/// A strong drift along a corridor is where the series of a leap diverges.
#[test]
fn a_front_that_is_still_moving_is_not_leapt_over() {
    let maze = Maze { start: (0, 0), ..Maze::plain(0, (1, 900), 0.0) };
    let (walk, weights) = (maze.walk(), [1.0, 0.0, 3.0, 3.0]);
    assert_ends(&play(&walk, 6000, weights).exact().unwrap(), stepped(&maze, 6000, weights).0, 0);
}

#[test]
fn the_long_run_is_the_stationary_distribution() {
    let walk = Maze::plain(0, (20, 20), 0.0).walk();
    let drifting = play(&walk, u64::MAX, [2.0, 1.0, 1.0, 1.0]).exact().unwrap();
    assert_eq!(drifting.ends().len(), 12 * 400);
    for &((cell, _), chance) in drifting.ends() {
        assert_close(chance * 240.0, (1 << cell.column) as f64 / 1_048_575.0, 1e-9, cell);
    }
    let hurried = RandomPlay::new(&walk, 1 << 40).without_reversal().exact().unwrap();
    let corner = |row, column| {
        let ends = hurried.ends().iter().filter(|end| end.0.0 == Position::new(row, column));
        ends.map(|end| end.1).sum::<f64>()
    };
    assert_close(corner(0, 0), corner(19, 19), 1e-9, ());
    assert_close(hurried.ends().iter().map(|end| end.1).sum(), 1.0, 1e-9, ());
}

/// A wide board is dissected, and its table is solved in another way.
#[test]
fn any_drift_is_answered_whose_mean_fits_a_float() {
    let walk = across(100).walk();
    let away = play(&walk, 0, [1.0, 2.0, 2.0, 1.0]).exact_unlimited().unwrap();
    assert_close(away.mean_length(), 3.385_321_331_559_2e60, 1e-9, ());
    assert_eq!(play(&walk, 0, [1.0, 99.0, 99.0, 1.0]).exact_unlimited(), Err(Error::Inaccurate));

    let maze = Maze { until_at: Some((23, 12)), ..Maze::plain(3, (24, 24), 0.25) };
    for weights in [[9.0, 1.0, 1.0, 9.0], [1.0, 1.0, 1e-9, 1e-9], [1.0, 5.0, 4.0, 1.0]] {
        let (walk, table) = (maze.walk(), maze.walk().to_automaton().unwrap());
        let on_table = RandomPlay::new(&table, 0).with_weights(Weights::new(weights).unwrap());
        let (got, want) = (play(&walk, 0, weights).exact_unlimited(), on_table.exact_unlimited());
        let (got, want) = (got.unwrap(), want.unwrap());
        assert_close(got.mean_score(), want.mean_score(), 2e-9, weights);
        let states = table.states().iter().map(|&pose| walk.locate(pose));
        let states = states.map(|(cell, die)| ((cell.row, cell.column), shown(die), 63));
        assert_ends(&got, states.zip(want.ends().iter().copied()), 0);
    }
}

#[test]
fn the_table_of_a_maze_has_the_lengths_of_its_cells() {
    let maze = Maze { points: [1; 6], ..across(7) };
    let weights = Weights::new([1.0, 3.0, 2.0, 1.0]).unwrap();
    let lumped = maze.walk().to_automaton().unwrap();
    let whole = cuberoll::automaton::Automaton::new(&maze).unwrap();
    let (lumped_play, whole_play) = (
        RandomPlay::new(&lumped, 90).with_weights(weights),
        RandomPlay::new(&whole, 90).with_weights(weights),
    );
    let lengths = [lumped_play.length_distribution(), whole_play.length_distribution()];
    let [got, want] = lengths.map(|lengths| lengths.unwrap().chances);
    got.iter().zip(want).for_each(|(got, want)| assert_close(got * 1e6, want * 1e6, 1e-9, ()));
    let (got, want) = (lumped_play.values().unwrap(), whole_play.values().unwrap());
    for (number, &pose) in lumped.states().iter().enumerate() {
        let cell = maze.walk().locate(pose).0;
        let same = whole.states().iter().position(|state| state.0.0 == (cell.row, cell.column));
        assert_close(got.length[number], want.length[same.unwrap()], 1e-9, number);
        assert_close(got.score[number], want.score[same.unwrap()], 1e-9, number);
    }
}

/// Each rounding error of a mean of 0 would be added 1e15 times.
#[test]
fn scores_that_cancel_over_a_long_run_are_right_or_refused() {
    let maze = Maze { points: [-3, -2, -1, 1, 2, 3], ..Maze::plain(0, (2, 6), 0.0) };
    let weights = [3.0, 1.0, 1.0, 2.0];
    let long_run = play(&maze.walk(), 1 << 50, weights).exact().unwrap();
    assert_close(long_run.mean_score(), stepped(&maze, 20_000, weights).1[3], 1e-9, ());
    let on_floor =
        Walk::on_floor().with_score(cuberoll::Die::new(maze.points), cuberoll::Face::Top);
    assert_eq!(play(&on_floor, 1 << 50, weights).exact(), Err(Error::Inaccurate));
}
