//! Games without a limit on their steps: against a dense solution, and against closed forms.

mod digits;
pub mod games;
mod journeys;
mod long_run;
mod shallow;

use std::collections::HashMap;
use std::ops::ControlFlow;

use cuberoll::Roll;
use cuberoll::automaton::{Automaton, Rule};
use cuberoll::simulate::{Error, Exact, RandomPlay, Weights};

use crate::model::Graph;
use crate::model::maze::{Maze, State};

#[track_caller]
pub fn assert_close(got: f64, want: f64, tolerance: f64, case: impl std::fmt::Debug) {
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{case:?}: {got} for {want}");
}

/// Solves `x = wanted + moves * x` by Gauss-Jordan elimination on the whole matrix.
pub fn solved(moves: &[Vec<f64>], wanted: &[f64]) -> Vec<f64> {
    let len = wanted.len();
    let row =
        |i: usize| (0..len).map(|j| f64::from(i == j) - moves[i][j]).chain([wanted[i]]).collect();
    let mut rows: Vec<Vec<f64>> = (0..len).map(row).collect();
    for i in 0..len {
        let pivot = rows[i].clone();
        for row in rows.iter_mut().enumerate().filter(|&(other, _)| other != i).map(|(_, row)| row)
        {
            let factor = row[i] / pivot[i];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    (0..len).map(|i| rows[i][len] / rows[i][i]).collect()
}

/// The chance to finish and, if all games do, the mean length, its deviation and the mean score.
fn dense(graph: &Graph, odds: [f64; 4]) -> (f64, Option<[f64; 3]>) {
    let mut states = vec![0];
    let mut next = 0;
    while let Some(&from) = states.get(next) {
        for to in graph.next[from].into_iter().flatten() {
            if !graph.goals[to] && !states.contains(&to) {
                states.push(to);
            }
        }
        next += 1;
    }
    let mut hopeful: Vec<usize> = Vec::new();
    let leads_on = |hopeful: &[usize], from: usize| {
        let mut targets = graph.next[from].into_iter().flatten();
        !hopeful.contains(&from) && targets.any(|to| graph.goals[to] || hopeful.contains(&to))
    };
    while let Some(&state) = states.iter().find(|&&state| leads_on(&hopeful, state)) {
        hopeful.push(state);
    }
    let Some(start) = hopeful.iter().position(|&state| state == 0) else { return (0.0, None) };
    let len = hopeful.len();
    let (mut moves, mut ending, mut scores) =
        (vec![vec![0.0; len]; len], vec![0.0; len], vec![0.0; len]);
    for (i, &from) in hopeful.iter().enumerate() {
        for (to, chance) in graph.next[from].into_iter().zip(odds) {
            scores[i] += to.map_or(0.0, |to| chance * graph.scores[to] as f64);
            if to.is_some_and(|to| graph.goals[to]) {
                ending[i] += chance;
            } else if let Some(j) = hopeful.iter().position(|&state| state == to.unwrap_or(from)) {
                moves[i][j] += chance;
            }
        }
    }
    let further = solved(&moves, &vec![1.0; len]);
    let squares =
        solved(&moves, &further.iter().map(|steps| 2.0 * steps - 1.0).collect::<Vec<f64>>());
    let sd = (squares[start] - further[start].powi(2)).max(0.0).sqrt();
    let means = [further[start], sd, solved(&moves, &scores)[start]];
    (solved(&moves, &ending)[start], (len == states.len()).then_some(means))
}

#[test]
fn small_rules_agree_with_a_dense_solution() {
    let mut kinds = [0; 3];
    for seed in 0..400 {
        let graph = Graph::random(seed);
        if graph.next.len() > 60 {
            continue;
        }
        let odds = [[0.25; 4], [0.5, 0.1, 0.15, 0.25]][seed as usize % 2];
        let table = Automaton::new(&graph).unwrap();
        let exact = RandomPlay::new(&table, 0)
            .with_weights(Weights::new(odds).unwrap())
            .exact_unlimited()
            .unwrap();
        let (finished, means) = dense(&graph, odds);
        kinds[usize::from(finished > 0.0) + usize::from(means.is_some())] += 1;
        assert_close(exact.finished(), finished, 1e-9, seed);
        assert_close(exact.ends().iter().sum(), finished, 1e-9, seed);
        let Some([length, sd, score]) = means else {
            assert_eq!(exact.mean_length(), f64::INFINITY, "seed {seed}");
            continue;
        };
        assert_close(exact.mean_length(), length, 1e-9, seed);
        assert_close(exact.length_sd(), sd, 1e-6, seed);
        assert_close(exact.mean_score(), score, 1e-9, seed);
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

impl Rule for Maze {
    /// With the score of the roll that led there, and whether any did.
    type State = (State, i64, bool);

    fn start(&self) -> Self::State {
        (self.first(), 0, false)
    }
    fn step(&self, &(state, ..): &Self::State, roll: Roll) -> Option<Self::State> {
        Maze::step(self, state, roll).map(|(next, score)| (next, score, true))
    }
    fn is_goal(&self, &(state, _, has_rolled): &Self::State) -> bool {
        has_rolled && self.finishes(state)
    }
    fn score(&self, &(_, score, _): &Self::State) -> i64 {
        score
    }
}

fn figures<E>(exact: &Exact<E>) -> [f64; 4] {
    [exact.finished(), exact.mean_length(), exact.mean_score(), exact.length_sd()]
        .map(|figure| if figure.is_finite() { figure } else { -1.0 })
}

/// The two are lumped in different ways, and the large ones are not eliminated.
#[test]
fn a_walk_agrees_with_the_table_of_its_model() {
    let large = |seed: u64| {
        let maze = Maze::plain(seed, (24, 24), [0.0, 0.15, 0.35][seed as usize % 3]);
        Maze { until_at: Some((23, 12)), until_top: Some(6), ..maze }
    };
    for (seed, maze) in
        (0..40).map(|seed| Maze::random(seed, (3, 4))).chain((0..6).map(large)).enumerate()
    {
        let (walk, table) = (maze.walk(), Automaton::new(&maze).unwrap());
        let weights = Weights::new([[1.0; 4], [1.0, 1.1, 1.0, 1.5]][seed % 2]).unwrap();
        let (on_walk, on_table) = (
            RandomPlay::new(&walk, 0).with_weights(weights),
            RandomPlay::new(&table, 0).with_weights(weights),
        );
        let (on_walk, on_table) = if seed % 4 == 3 {
            (on_walk.without_reversal(), on_table.without_reversal())
        } else {
            (on_walk, on_table)
        };
        let (got, want) = (on_walk.exact_unlimited().unwrap(), on_table.exact_unlimited().unwrap());
        for ((got, want), tolerance) in
            figures(&got).into_iter().zip(figures(&want)).zip([2e-9, 2e-9, 2e-9, 2e-6])
        {
            assert_close(got, want, tolerance, seed);
        }
        let mut ends = HashMap::new();
        for (&(((row, column), die, _), ..), chance) in table.states().iter().zip(want.ends()) {
            *ends.entry((row, column, die)).or_insert(0.0) += chance;
        }
        for &((cell, orientation), chance) in got.ends() {
            assert_close(
                chance,
                ends[&(cell.row, cell.column, crate::model::shown(orientation))],
                2e-9,
                seed,
            );
        }
    }
}

#[test]
fn the_time_to_cross_an_open_board_follows_from_its_rows_alone() {
    // Half of all moves are north or south, so row `n` is reached after `2 n (n + 1)` steps.
    struct Rows(Maze);
    impl Rule for Rows {
        type State = State;
        fn start(&self) -> State {
            self.0.first()
        }
        fn step(&self, &state: &State, roll: Roll) -> Option<State> {
            self.0.step(state, roll).map(|(next, _)| next)
        }
        fn is_goal(&self, &((row, _), ..): &State) -> bool {
            row == 29
        }
    }
    let table = Automaton::new(&Rows(Maze::plain(0, (30, 30), 0.0))).unwrap();
    let without_limit = RandomPlay::new(&table, 0).exact_unlimited().unwrap();
    assert_close(without_limit.mean_length(), 2.0 * 29.0 * 30.0, 1e-9, ());
    assert_eq!(
        figures(&RandomPlay::new(&table, 1 << 40).exact().unwrap()),
        figures(&without_limit)
    );
    let cancelled = RandomPlay::new(&table, 0).with_progress(&|_| ControlFlow::Break(()));
    assert_eq!(cancelled.exact_unlimited().err(), Some(Error::Cancelled));
}

#[test]
fn weights_are_used_as_given_however_small() {
    let graph = Graph {
        next: vec![[Some(1), None, None, None]; 2],
        goals: vec![false, true],
        scores: vec![1, 1],
    };
    let table = Automaton::new(&graph).unwrap();
    for weight in [1e-10, 1e-15, 1e-30, 1e-200] {
        let weights = Weights::new([weight, 1.0, 0.0, 0.0]).unwrap();
        let exact = RandomPlay::new(&table, 0).with_weights(weights).exact_unlimited().unwrap();
        assert_close(exact.mean_length() * weight, 1.0 + weight, 1e-9, weight);
        assert_close(exact.length_sd() * weight, (1.0 + weight).sqrt(), 1e-6, weight);
    }
    let weights = Weights::new([1e-10, 1.0, 0.0, 0.0]).unwrap();
    let exact = RandomPlay::new(&table, 10_000_000_000).with_weights(weights).exact().unwrap();
    assert_close(exact.finished(), 0.632_120_558_8, 1e-9, ());
}

#[test]
fn a_short_game_has_the_chance_of_each_length() {
    let graph = Graph {
        next: vec![[Some(1), None, None, None]; 2],
        goals: vec![false, true],
        scores: vec![1, 1],
    };
    let exact = RandomPlay::new(&Automaton::new(&graph).unwrap(), 3).exact().unwrap();
    assert_eq!(exact.lengths(), Some(&[(1, 0.25), (2, 0.1875), (3, 0.5625)][..]));
    assert_close(exact.length_sd(), (6.0625_f64 - 2.3125 * 2.3125).sqrt(), 1e-9, ());
}
