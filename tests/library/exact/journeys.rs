//! Visits and series, with redrawn moves and several goals, in every method.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use cuberoll::simulate::{Error, RandomPlay, SeriesRow, Walk};
use cuberoll::{Die, Face};

use super::assert_close;
use super::games::{MazeGame, Posed, Table, stepped};
use crate::model::maze::Maze;
use crate::rational::Outcome;

fn every(steps: u64) -> NonZero<u64> {
    NonZero::new(steps).unwrap()
}

#[track_caller]
fn assert_row(got: &SeriesRow<f64>, posed: &Posed, game: &MazeGame, want: &Outcome, case: u64) {
    let (case, (cells, tops)) = ((case, got.step), posed.by_cell_and_top(game, &want.ends));
    got.tops.iter().zip(tops).for_each(|(&got, want)| assert_close(got, want, 1e-9, case));
    assert_close(got.finished, want.finished, 1e-9, case);
    assert_close(got.mean_score, want.means.unwrap()[1], 1e-9, case);
    let (width, start) = (posed.maze.cells[0].len(), posed.maze.start);
    let squared =
        |i: usize| (i / width).abs_diff(start.0).pow(2) + (i % width).abs_diff(start.1).pow(2);
    let distance = cells.iter().enumerate().map(|(i, chance)| chance * squared(i) as f64).sum();
    assert_close(got.mean_squared_distance.unwrap(), distance, 1e-9, case);
}

/// Compares the outcome, the visits and the series with plain steps.
#[track_caller]
fn assert_journey(posed: &Posed, steps: u64, leg: u64, case: u64) {
    let (walk, game, counted) = (posed.walk(), posed.game(), AtomicU64::new(0));
    let count = |done| {
        counted.fetch_add(done, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let play = posed.play(&walk, steps).with_visits().with_series(every(leg));
    let (got, want) = (play.with_progress(&count).exact().unwrap(), stepped(&game, steps, leg));
    posed.assert_same(&got, &game, want.last().unwrap(), case);
    assert!(got.series().iter().map(|row| row.step).eq((1..=steps / leg).map(|row| row * leg)));
    got.series()
        .iter()
        .zip(&want)
        .for_each(|(got, want)| assert_row(got, posed, &game, want, case));
    assert_eq!(counted.into_inner(), steps, "{case}");
}

#[test]
fn short_games_by_any_rules_agree_with_plain_steps() {
    for seed in 0..90 {
        let mut maze = Maze::random(seed, [(3, 4), (1, 7), (6, 6)][seed as usize % 3]);
        maze.points = [1, 2, 3, 4, 5, 60];
        let posed = Posed {
            weights: [[1; 4], [4, 2, 1, 1], [0, 8, 3, 0], [1, 0, 0, 5]][seed as usize / 3 % 4],
            redraws: seed % 5 < 2,
            never_reverses: seed % 5 == 2,
            goals: vec![maze.start, (maze.cells.len() / 2, 0)],
            maze,
        };
        let (steps, leg) = [(7, 1), (33, 7), (150, 3), (90, 100)][seed as usize % 7 % 4];
        assert_journey(&posed, steps, leg, seed);
    }
}

#[test]
fn long_games_agree_with_plain_steps() {
    for seed in [0, 1, 2, 7, 8, 9, 11] {
        let maze = Maze {
            until_at: (seed % 3 == 0).then_some((17, 8)),
            never_east: (seed % 6 == 5).then_some(6),
            points: [1, 2, 3, 4, 5, 60],
            ..Maze::plain(seed, [(18, 17), (18, 17), (5, 6)][seed as usize % 3], 0.1)
        };
        let weights = [[1; 4], [10, 11, 12, 10]][seed as usize / 6];
        let posed =
            Posed { weights, redraws: seed % 2 == 0, goals: vec![(9, 0)], ..Posed::fair(maze) };
        let (steps, leg) =
            [(10_003, 5001), (9000, 9), (12_000, 300), (8200, 4100)][seed as usize % 4];
        assert_journey(&posed, steps, leg, seed);
    }
}

/// Wide mazes are mixed, and narrow ones eliminated in the group algebra.
#[test]
fn several_goals_agree_with_the_table_of_their_maze() {
    for seed in 0..8 {
        let (height, width) = [(9, 9), (3, 20), (44, 44), (9, 9)][seed as usize % 4];
        let maze = Maze {
            until_at: Some((height - 1, width / 2)),
            ..Maze::plain(seed, (height, width), 0.1)
        };
        let goals = vec![(height / 2, 0), (height / 2, width - 1), maze.start];
        let weights = [[1; 4], [3, 2, 1, 4]][seed as usize / 4];
        let posed = Posed { weights, redraws: seed % 3 > 0, goals, ..Posed::fair(maze) };
        let (walk, table) = (posed.walk(), posed.walk().to_automaton().unwrap());
        let got = posed.play(&walk, 0).with_visits().exact_unlimited().unwrap();
        let want = posed.play(&table, 0).with_visits().exact_unlimited().unwrap();
        assert_close(got.mean_length(), want.mean_length(), 2e-9, seed);
        assert_close(got.mean_score(), want.mean_score(), 2e-9, seed);
        let mut visits = vec![0.0; height * width];
        for (number, &pose) in table.states().iter().enumerate() {
            let end = walk.locate(pose);
            let chance = got.ends().iter().find(|other| other.0 == end).map_or(0.0, |end| end.1);
            assert_close(chance, want.ends()[number], 2e-9, seed);
            visits[end.0.row * width + end.0.column] += want.visits().unwrap()[number];
        }
        got.visits()
            .unwrap()
            .iter()
            .zip(visits)
            .for_each(|(&got, want)| assert_close(got, want, 2e-9, seed));
    }
}

#[test]
fn a_redrawn_walk_is_that_of_the_textbooks() {
    let corners = Maze { start: (0, 0), until_at: Some((2, 2)), ..Maze::plain(0, (3, 3), 0.0) };
    let posed = Posed { redraws: true, ..Posed::fair(corners) };
    assert_close(
        posed.play(&posed.walk(), 0).exact_unlimited().unwrap().mean_length(),
        18.0,
        1e-9,
        (),
    );

    let ruin = Maze { start: (0, 2), until_at: Some((0, 10)), ..Maze::plain(0, (1, 11), 0.0) };
    let posed = Posed { redraws: true, goals: vec![(0, 0)], ..Posed::fair(ruin) };
    let exact = posed.play(&posed.walk(), 0).exact_unlimited().unwrap();
    assert_close(exact.mean_length(), 16.0, 1e-9, ());
    assert_close(exact.ends()[0].1, 0.8, 1e-9, ());
}

#[test]
fn huge_legs_on_small_tables_agree_with_fractions() {
    for seed in 0..60 {
        let weights = [&[1][..], &[0, 1, 5], &[1, 1 << 45]][seed as usize % 3];
        let mut table = Table::random(seed, 6, 1 + seed as usize % 4, weights);
        (table.goals[5], table.scores) = (seed % 2 == 0, vec![1, 0, 7, 2, 0, 300]);
        let ((automaton, policy), game) = (table.built(), table.game(0));
        let (leg, rows) = [(1, 3000), (1 << 40, 1000), (1_000_000_007, 41)][seed as usize / 4 % 3];
        let play = RandomPlay::new(&automaton, leg * rows).with_policy(&policy);
        let got = play.with_series(every(leg)).exact().unwrap();
        assert_eq!(got.series().len() as u64, rows);
        for row in [1, 2, 3, 8, rows / 2, rows - 1, rows] {
            let (got, want) = (got.series()[row as usize - 1], game.after(row * leg));
            assert_eq!(
                (got.step, got.tops, got.mean_squared_distance),
                (row * leg, [0.0; 6], None)
            );
            assert_close(got.finished, want.finished, 1e-9, (seed, row));
            assert_close(got.mean_score, want.means.unwrap()[1], 1e-9, (seed, row));
        }
    }
}

#[test]
fn each_row_is_the_run_with_that_many_steps() {
    let maze = || Maze { points: [1, 2, 3, 4, 5, 60], ..Maze::plain(1, (20, 20), 0.1) };
    let until_goal = Maze { until_at: Some((19, 10)), ..maze() };
    let walks = [
        maze().walk(),
        until_goal.walk(),
        Walk::on_floor().with_score(Die::new([1, 2, 3, 4, 5, 60]), Face::Top),
    ];
    for (case, walk) in walks.iter().enumerate() {
        for (leg, rows) in [(1_000_000_001, 100_000), (7001, 30)] {
            let got = RandomPlay::new(walk, leg * rows).with_series(every(leg)).exact().unwrap();
            for row in [1, 2, rows - 1, rows].map(|row| got.series()[row as usize - 1]) {
                let want = RandomPlay::new(walk, row.step).exact().unwrap();
                assert_close(row.finished, want.finished(), 2e-9, case);
                assert_close(row.mean_score, want.mean_score(), 2e-9, case);
                let sixes =
                    want.ends().iter().filter(|end| end.0.1.face_at(Face::Top) == Face::Bottom);
                assert_close(
                    row.tops[Face::Bottom as usize],
                    sixes.map(|end| end.1).sum(),
                    2e-9,
                    case,
                );
                assert_eq!(row.mean_squared_distance.is_some(), case < 2);
            }
        }
    }
}

#[test]
fn visits_of_a_very_long_game_follow_the_shares_of_time() {
    let posed = Posed {
        redraws: true,
        weights: [5, 4, 4, 4],
        ..Posed::fair(Maze::plain(2, (20, 20), 0.1))
    };
    let (walk, steps) = (posed.walk(), 1 << 62);
    let exact = posed.play(&walk, steps).with_visits().exact().unwrap();
    let mut shares = [0.0; 400];
    for &((cell, _), share) in posed.play(&walk, 0).long_run().unwrap().ends() {
        shares[20 * cell.row + cell.column] += share;
    }
    for (&visits, share) in exact.visits().unwrap().iter().zip(shares) {
        assert_close(visits, share * steps as f64, 1e-9, ());
    }
}

#[test]
fn visits_and_series_are_there_only_where_they_mean_something() {
    let (floor, maze) = (Walk::on_floor(), Maze::plain(0, (2, 2), 0.0).walk());
    assert_eq!(RandomPlay::new(&floor, 9).with_visits().exact().unwrap().visits(), None);
    let plain = RandomPlay::new(&maze, 9).exact().unwrap();
    assert!(plain.visits().is_none() && plain.series().is_empty());
    let asking = |steps| RandomPlay::new(&maze, steps).with_visits().with_series(every(1));
    assert_eq!(asking(0).exact().unwrap().visits(), Some(&[0.0; 4][..]));
    let endless = asking(9).exact_unlimited().unwrap();
    assert!(endless.visits().is_none() && endless.series().is_empty());
    assert_eq!(asking(9).with_progress(&|_| ControlFlow::Break(())).exact(), Err(Error::Cancelled));
}

/// One state stands for all those of a cell there, and has to redraw as they do.
#[test]
fn the_values_and_lengths_of_a_redrawn_maze_are_those_of_its_walk() {
    for seed in 0..6 {
        let maze =
            Maze { until_at: Some((4, 2)), points: [1; 6], ..Maze::plain(seed, (5, 5), 0.1) };
        let weights = [[1; 4], [3, 2, 1, 4]][seed as usize % 2];
        let posed = Posed { weights, redraws: true, ..Posed::fair(maze) };
        let (walk, table) = (posed.walk(), posed.walk().to_automaton().unwrap());
        let (play, want) = (posed.play(&table, 30), posed.play(&walk, 30));
        let length = play.values().unwrap().length[table.start().index()];
        assert_close(length, want.exact_unlimited().unwrap().mean_length(), 2e-9, seed);
        let finished = play.length_distribution().unwrap().chances.iter().sum();
        assert_close(finished, want.exact().unwrap().finished(), 2e-9, seed);
    }
}
