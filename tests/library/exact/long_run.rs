//! The shares of time, against fractions, against plain steps, and against closed forms.

use cuberoll::board::route::Cell;
use cuberoll::simulate::{RandomPlay, Walk, Weights};
use cuberoll::{Face, Roll, Rotation};

use super::assert_close;
use super::games::{Posed, Table, assert_digits, stepped};
use crate::model::maze::Maze;
use crate::rational::{Game, Outcome};

/// Games that stay at half of their steps have the same shares, and no period.
fn by_lazy_steps<S: Copy + Eq + std::hash::Hash>(game: &Game<S>, steps: u64) -> Outcome {
    let mut lazy = Game { states: game.states.clone(), moves: game.moves.clone() };
    for (state, moves) in lazy.moves.iter_mut().enumerate().filter(|(_, moves)| !moves.is_empty()) {
        moves.push((game.total(state), state, 0));
    }
    Outcome { means: None, visits: None, ..stepped(&lazy, steps, steps).remove(0) }
}

#[test]
fn tables_with_cycles_and_closed_classes_agree_with_fractions() {
    for seed in 0..200 {
        let weights = [&[0, 0, 1][..], &[0, 2, 3], &[0, 1, 1 << 52]][seed as usize % 3];
        let mut table = Table::random(seed, 3 + seed as usize % 7, 1 + seed as usize % 4, weights);
        table.goals[seed as usize % 3] = seed % 5 == 0;
        let ((automaton, policy), game) = (table.built(), table.game(0));
        let got = RandomPlay::new(&automaton, 0).with_policy(&policy).long_run().unwrap();
        table.assert_same(&got, &game, &game.long_run(), 1e-100, seed);
    }
}

#[test]
fn large_tables_with_several_classes_agree_with_plain_steps() {
    // The first part leads to the two others, which are closed.
    let mut table = Table::random(3, 6000, 3, &[1, 2, 5]);
    for (i, next) in
        table.next.iter_mut().enumerate().skip(3 * 2000).filter(|(_, next)| **next >= 0)
    {
        *next = *next % 2000 + i as i32 / (3 * 2000) * 2000;
    }
    let ((automaton, policy), game) = (table.built(), table.game(0));
    let got = RandomPlay::new(&automaton, 0).with_policy(&policy).long_run().unwrap();
    table.assert_same(&got, &game, &by_lazy_steps(&game, 1000), 1e-12, ());
}

#[test]
fn mazes_by_any_rules_agree_with_plain_steps() {
    for seed in 0..120 {
        let mut maze = Maze::random(seed, [(3, 3), (1, 6), (2, 2), (4, 3)][seed as usize % 4]);
        (maze.until_top, maze.until_all_tops) = (None, false);
        maze.until_at = maze.until_at.filter(|_| seed % 7 == 0);
        let weights =
            [[1; 4], [3, 2, 1, 2], [1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]][seed as usize % 5];
        let posed = Posed {
            weights,
            redraws: seed % 3 == 1,
            never_reverses: seed % 3 == 2,
            ..Posed::fair(maze)
        };
        let (walk, game) = (posed.walk(), posed.game());
        let (want, later) = (by_lazy_steps(&game, 3000), by_lazy_steps(&game, 4000));
        if want.ends.iter().zip(&later.ends).all(|(one, other)| (one - other).abs() < 1e-13) {
            posed.assert_same(&posed.play(&walk, 0).long_run().unwrap(), &game, &later, seed);
        }
    }
}

/// Games end up in a corridor or a corner, where the die lies as it did when they came.
#[test]
fn a_die_remembers_how_it_came_into_a_corridor() {
    for (seed, weights) in (0..).zip([[1, 0, 0, 1], [1, 1, 0, 1], [2, 0, 1, 1], [1, 1, 0, 9]]) {
        let maze = Maze { start: (0, 0), ..Maze::plain(seed, (22, 22), 0.15) };
        let mut posed = Posed { weights, redraws: seed == 1, ..Posed::fair(maze) };
        posed.maze.cells[0][..3].fill(Cell::Free);
        posed.maze.cells[21][8] = Cell::Wall;
        let (walk, game) = (posed.walk(), posed.game());
        let got = posed.play(&walk, 0).long_run().unwrap();
        posed.assert_same(&got, &game, &by_lazy_steps(&game, 16_000), seed);
    }
}

#[test]
fn rolls_in_one_direction_go_round_four_orientations() {
    let (floor, east) = (Walk::on_floor(), Weights::new([1.0, 0.0, 0.0, 0.0]).unwrap());
    let exact = RandomPlay::new(&floor, 0).with_weights(east).long_run().unwrap();
    assert_eq!((exact.ends().len(), exact.finished()), (4, 0.0));
    let mut die = Rotation::IDENTITY;
    for _ in 0..4 {
        assert_close(exact.ends().iter().find(|end| end.0.1 == die).unwrap().1, 0.25, 1e-9, die);
        die = die.roll(Roll::East);
    }
    let hurried = RandomPlay::new(&floor, 0).without_reversal().long_run().unwrap();
    let sixes = hurried.ends().iter().filter(|end| end.0.1.face_at(Face::Top) == Face::Bottom);
    assert_close(sixes.map(|end| end.1).sum(), 1.0 / 6.0, 1e-9, ());
}

#[test]
fn a_drift_does_not_overflow() {
    let corridor = Maze { start: (0, 0), ..Maze::plain(0, (1, 5000), 0.0) };
    let posed = Posed { weights: [2, 1, 1, 1], ..Posed::fair(corridor) };
    let exact = posed.play(&posed.walk(), 0).long_run().unwrap();
    for (halvings, end) in (1..300).zip(exact.ends().iter().rev()) {
        assert_digits(end.1, 0.5_f64.powi(halvings), 1e-100, halvings);
    }

    // Two steps up, or one down. State 0 is a trap that games seem to gather in, but all are far up.
    let moves = (0..3000).flat_map(|state: i32| [(state + 2).min(2999), (state - 1).max(0)]);
    let mut table = Table::fair(2, moves.collect());
    table.weights[..40].chunks_mut(2).for_each(|weights| weights[1] = 1000);
    let ((automaton, policy), top) = (table.built(), table.game(2999));
    let got = RandomPlay::new(&automaton, 0).with_policy(&policy).long_run().unwrap();
    let want = table.by_state(&top, &by_lazy_steps(&top, 2000).ends);
    got.ends().iter().zip(want).for_each(|(&got, want)| assert_close(got, want, 1e-9, ()));
}
