//! No answer claims more than it knows: underflow, small chances, and scores that cancel.

use cuberoll::board::route::Cell;
use cuberoll::simulate::{Error, RandomPlay, Walk, Weights};
use cuberoll::{Die, Face};
use rand::RngExt;

use super::assert_close;
use super::games::{Posed, Table, assert_digits, stepped};
use crate::model;
use crate::model::maze::Maze;

const EXTREME: [u64; 7] = [0, 1, 1, 3, 1000, 1 << 30, 1 << 52];

/// A table of a few states, with any weights. Its scores are large, and come in pairs that cancel.
fn extreme(seed: u64) -> Table {
    let mut rng = model::rng(!seed);
    let weights = [&EXTREME[..], &[1], &[2, 3, 4]][seed as usize % 3];
    let mut table = Table::random(seed, rng.random_range(2..8), rng.random_range(1..5), weights);
    let large = [1, 1000, 1 << 18, 1 << 22, 1 << 31, 1 << 60][rng.random_range(0..6)];
    table.scores.fill_with(|| large * rng.random_range(-1..=1) + rng.random_range(0..2));
    table.goals.fill_with(|| rng.random_bool(0.25));
    table
}

#[test]
fn extreme_tables_are_right_or_refused() {
    let (mut answered, mut refused) = (0, 0);
    for seed in 0..300 {
        let table = extreme(seed);
        let ((automaton, policy), game) = (table.built(), table.game(0));
        for steps in [None, Some(2), Some(77), Some(4000), Some(123_457), Some(1 << 62)] {
            let play =
                RandomPlay::new(&automaton, steps.unwrap_or(0)).with_policy(&policy).with_visits();
            let (got, want) = match steps {
                Some(steps) => (play.exact(), game.after(steps)),
                None => (play.exact_unlimited(), game.unlimited()),
            };
            let Ok(got) = got else {
                assert_eq!(got, Err(Error::Inaccurate));
                assert!(table.scores.iter().any(|&score| score < 0), "{seed}: nothing cancels");
                refused += 1;
                continue;
            };
            table.assert_same(&got, &game, &want, 1e-100, (seed, steps));
            if !got.is_cut_off() && steps.is_some() {
                assert_close(got.mean_length(), game.unlimited().means.unwrap()[0], 2e-9, seed);
            }
            answered += 1;
        }
    }
    assert!(refused > 0 && answered > 10 * refused, "{answered} to {refused}");
}

#[test]
fn the_values_of_extreme_tables_are_right_or_refused() {
    let mut answered = 0;
    for seed in 0..300 {
        let table = extreme(seed);
        let (automaton, policy) = table.built();
        let Ok(got) = RandomPlay::new(&automaton, 0).with_policy(&policy).values() else {
            continue;
        };
        for state in (0..table.goals.len()).filter(|&state| !table.goals[state]) {
            let want = table.game(state).unlimited();
            assert_digits(got.finished[state], want.finished, 1e-100, seed);
            if let Some([length, score]) = want.means {
                assert_close(got.length[state], length, 1e-9, seed);
                assert_close(got.score[state], score, 1e-9, seed);
            }
        }
        answered += 1;
    }
    assert!(answered > 250, "{answered}");
}

#[test]
fn distributions_keep_their_small_chances() {
    for seed in 0..60 {
        let mut table = extreme(seed);
        table.scores.iter_mut().for_each(|score| *score = score.signum());
        let ((automaton, policy), game) = (table.built(), table.game(0));
        let play = RandomPlay::new(&automaton, 12).with_policy(&policy);
        let mut finished = 0.0;
        for (steps, chance) in (0..).zip(play.length_distribution().unwrap().chances) {
            finished += chance;
            assert_digits(finished, game.after(steps).finished, 1e-100, seed);
        }
        // The same game, with its score so far in its state.
        let counted =
            crate::rational::Game::new((0, 0, 0), |(from, total, steps): (usize, i64, u8)| {
                let moves = game.moves[from].iter().map(|&(weight, to, gain)| {
                    (weight, (to, total + gain, steps + 1), game.states[to].1 || steps == 11, 0)
                });
                moves.collect()
            });
        let (got, want) = (play.score_distribution().unwrap(), stepped(&counted, 12, 12).remove(0));
        for (total, &chance) in (got.first..).zip(&got.chances) {
            let such =
                counted.states.iter().zip(&want.ends).filter(|(state, _)| state.0.1 == total);
            assert_digits(chance, such.map(|(_, chance)| chance).sum(), 1e-100, seed);
        }
    }
}

#[test]
fn scores_that_cancel_within_a_step_or_across_steps_are_right_or_refused() {
    let large = 2_000_000_000;
    let die = Die::new([-large, -large, large, -large, large, large]);
    let walk = Walk::on_floor().with_score(die, Face::Top);
    let uneven =
        RandomPlay::new(&walk, 1).with_weights(Weights::new([2.0, 3.0, 4.0, 3.0]).unwrap());
    assert_eq!(uneven.exact(), Err(Error::Inaccurate));
    // Opposite faces cancel as integers where the moves are equally likely.
    assert_eq!(RandomPlay::new(&walk, 1 << 60).exact().unwrap().mean_score(), 0.0);

    let mut seesaw = Table::fair(1, vec![1, 2, 3, 3]);
    (seesaw.goals[3], seesaw.scores) = (true, vec![0, (1 << 60) + 1, -(1 << 60), 0]);
    let seesaw = seesaw.built().0;
    let play = RandomPlay::new(&seesaw, 5);
    assert_eq!(
        [play.exact().err(), play.exact_unlimited().err(), play.values().err()],
        [Some(Error::Inaccurate); 3]
    );
}

/// These mazes are split, mixed, eliminated in the group algebra, and leapt over.
#[test]
fn scores_that_cancel_in_a_maze_are_right_or_refused() {
    let mut answered = 0;
    for seed in 0..36 {
        let large = [3, 40_000, i32::MAX][seed as usize % 3];
        let maze = Maze {
            points: [-large, -large, large, -large, large, large],
            until_at: (seed % 2 == 0).then_some((1, 1)),
            ..Maze::plain(seed, (2, 2 + seed as usize / 18), 0.0)
        };
        let weights = [[1; 4], [2, 3, 4, 3], [1000, 1000, 1, 1]][seed as usize / 6 % 3];
        let posed = Posed { weights, ..Posed::fair(maze) };
        let (walk, game) = (posed.walk(), posed.game());
        let steps = [100, 5000, 1 << 24][seed as usize / 2 % 3];
        if game.states.len() < 30
            && let Ok(got) = posed.play(&walk, steps).with_visits().exact()
        {
            posed.assert_same(&got, &game, &game.after(steps), seed);
            answered += 1;
        }
    }
    assert!(answered > 9, "{answered}");
}

#[test]
fn games_are_cut_off_though_their_chance_underflows() {
    // One game in 2^1100 comes to a state that it never leaves.
    let line = (0..1100).flat_map(|state| [1101, state + 1]);
    let mut trap = Table::fair(2, line.chain([1100, 1100, 1101, 1101]).collect());
    trap.goals[1101] = true;
    let is_cut_off = |table: &Table, steps| {
        RandomPlay::new(&table.built().0, steps).exact().unwrap().is_cut_off()
    };
    assert!([2000, 5000, 1 << 40].iter().all(|&steps| is_cut_off(&trap, steps)));
    trap.goals[1100] = true;
    assert!([2000, 5000, 1 << 40].iter().all(|&steps| !is_cut_off(&trap, steps)));

    // Against the drift, one game in 1e330 comes to a pit that it takes 1e357 steps to leave.
    let rows = ["##."; 8].into_iter().chain([".#."; 111]).chain(["..."]);
    let cell = |c| if c == '#' { Cell::Wall } else { Cell::Free };
    let cells = rows.map(|row| row.chars().map(cell).collect()).collect();
    let maze = Maze { cells, start: (9, 0), until_at: Some((8, 0)), ..Maze::plain(0, (1, 1), 0.0) };
    let pit = Posed { weights: [1, 1, 1000, 1], ..Posed::fair(maze) };
    for steps in [1000, 5000, 1 << 30] {
        assert!(pit.play(&pit.walk(), steps).exact().unwrap().is_cut_off(), "{steps}");
    }
}

#[test]
fn few_steps_keep_small_chances_in_a_maze() {
    for seed in 0..12 {
        let maze = Maze { until_at: Some((14, 8)), ..Maze::plain(seed, (15, 16), 0.15) };
        let weights =
            [[1; 4], [1, 2, 30, 1], [1, 1, 0, 50], [1 << 40, 1, 1, 1 << 20]][seed as usize % 4];
        let posed = Posed { weights, redraws: seed % 3 == 1, ..Posed::fair(maze) };
        let (walk, game, steps) = (posed.walk(), posed.game(), [20, 90, 400][seed as usize % 3]);
        let got = posed.play(&walk, steps).exact().unwrap();
        posed.assert_digits(&got, &game, &stepped(&game, steps, steps)[0], seed);
    }
}

#[test]
fn many_steps_keep_small_chances_on_few_states() {
    for (width, weights) in
        [(60, [1, 1, 0, 0]), (60, [2, 3, 0, 0]), (60, [9, 8, 1, 1]), (20, [1; 4])]
    {
        let maze = Maze {
            start: (0, 0),
            until_at: Some((0, width - 1)),
            ..Maze::plain(0, (1, width), 0.0)
        };
        let posed = Posed { weights, ..Posed::fair(maze) };
        let (walk, game) = (posed.walk(), posed.game());
        let got = posed.play(&walk, 30_001).exact().unwrap();
        posed.assert_digits(&got, &game, &stepped(&game, 30_001, 30_001)[0], width);
    }
}

#[test]
fn few_steps_keep_small_chances_on_many_states() {
    let mut table = Table::random(1, 20_000, 3, &[1, 5, 1 << 40]);
    (1..20_000).step_by(900).for_each(|state| table.goals[state] = true);
    let ((automaton, policy), game) = (table.built(), table.game(0));
    let got = RandomPlay::new(&automaton, 14).with_policy(&policy).with_visits().exact().unwrap();
    assert!(got.ends().iter().filter(|&&chance| chance > 0.0).count() > 4096);
    table.assert_same(&got, &game, &stepped(&game, 14, 14)[0], 1e-100, ());
}

/// Their moves lead anywhere, so they are not eliminated unless a chance asks for it.
#[test]
fn large_tables_keep_small_chances_without_a_limit() {
    for (len, weight, least) in [(900, 1 << 62, 1e-100), (5000, 1 << 24, 1e-12)] {
        // Games are lost in state 1. The goal is state 2, and only a rare move from state 3 leads there.
        let mut table = Table::random(7, len, 4, &[1, 2]);
        for (i, next) in table.next.iter_mut().enumerate() {
            *next = if i / 4 == 1 || i % 60 == 4 || *next == 2 { 1 } else { *next };
        }
        (table.next[0], table.next[12], table.goals[2]) = (3, 2, true);
        table.weights[12..16].copy_from_slice(&[1, weight, weight, weight]);
        let ((automaton, policy), game) = (table.built(), table.game(0));
        let want = stepped(&game, 2000, 2000)[0].finished;
        let play = RandomPlay::new(&automaton, 0).with_policy(&policy);
        assert!(want < 1e-7 && want > least);
        assert_digits(play.exact_unlimited().unwrap().finished(), want, least, len);
        assert_digits(play.values().unwrap().finished[0], want, least, len);
    }
}

/// On the floor, rolls to the east go round in a cycle of four, which a leap cannot follow.
#[test]
fn a_cycle_on_the_floor_is_followed() {
    let walk = Walk::on_floor().until_all_tops();
    let weights = Weights::new([1.0, 1e-20, 1e-20, 1e-20]).unwrap();
    let exact = RandomPlay::new(&walk, 1 << 20).with_weights(weights).exact().unwrap();
    let upright = exact.ends().iter().find(|end| end.0.1 == cuberoll::Rotation::IDENTITY);
    assert_close(upright.unwrap().1, 1.0, 1e-9, ());
}
