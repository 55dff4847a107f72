//! Mazes and tables, each posed to the library and to the slow models.

use std::collections::HashMap;
use std::fmt::Debug;

use cuberoll::automaton::{Automaton, TableBuilder};
use cuberoll::board::Position;
use cuberoll::simulate::{Blocked, Exact, Policy, RandomPlay, Walk, Weights};
use cuberoll::{Roll, Rotation};
use rand::RngExt;

use super::assert_close;
use crate::model::maze::{Maze, State};
use crate::model::{self, shown};
use crate::rational::{Game, Outcome};

pub type Located = Exact<((Position, Rotation), f64)>;
/// With the roll before, if that matters.
pub type MazeGame = Game<(State, Option<Roll>)>;

/// Holds a chance of at least `least` to 1e-9 of its size.
#[track_caller]
pub fn assert_digits(got: f64, want: f64, least: f64, case: impl Debug) {
    let allowed = if want >= least { 1e-9 * want } else { least };
    assert!((got - want).abs() <= allowed, "{case:?}: {got:e} for {want:e}");
}

/// Compares all but the ends and the visits.
#[track_caller]
pub fn assert_figures<E>(got: &Exact<E>, want: &Outcome, case: impl Debug + Copy) {
    assert_close(got.finished(), want.finished, 1e-9, case);
    assert_close(got.unfinished(), want.unfinished, 1e-9, case);
    let Some([length, score]) = want.means else {
        assert!(got.mean_length() == f64::INFINITY && got.visits().is_none(), "{case:?}");
        return;
    };
    assert_close(got.mean_length(), length, 1e-9, case);
    assert_close(got.mean_score(), score, 1e-9, case);
    want.length_sd.into_iter().for_each(|sd| assert_close(got.length_sd(), sd, 1e-6, case));
}

/// The outcome after each multiple of `every` steps, and after all, by one plain step after another.
pub fn stepped<S: Copy + Eq + std::hash::Hash>(
    game: &Game<S>,
    steps: u64,
    every: u64,
) -> Vec<Outcome> {
    let len = game.states.len();
    let with_chances = |from: usize| {
        let (moves, total) = (game.moves[from].iter(), game.total(from) as f64);
        moves.map(|&(weight, to, gain)| (to, weight as f64 / total, gain as f64)).collect()
    };
    let moves: Vec<Vec<_>> = (0..len).map(with_chances).collect();
    let (mut chances, mut visits, mut score) = (vec![0.0; len], vec![0.0; len], 0.0);
    chances[0] = 1.0;
    let mut outcomes = Vec::new();
    for step in 1..=steps {
        let kept = |state: usize| chances[state] * f64::from(game.states[state].1);
        let (mut after, mut gained): (Vec<f64>, _) = ((0..len).map(kept).collect(), 0.0);
        for (moves, &here) in moves.iter().zip(&chances).filter(|&(_, &here)| here > 1e-200) {
            for &(to, chance, gain) in moves {
                after[to] += here * chance;
                visits[to] += here * chance;
                gained += here * chance * gain;
            }
        }
        (chances, score) = (after, score + gained);
        if step % every == 0 || step == steps {
            let chance = |has_ended: bool| {
                let states = chances.iter().zip(&game.states);
                states.filter(|(_, state)| state.1 == has_ended).map(|(chance, _)| chance).sum()
            };
            outcomes.push(Outcome {
                ends: chances.clone(),
                finished: chance(true),
                unfinished: chance(false),
                means: Some([visits.iter().sum(), score]),
                length_sd: None,
                visits: Some(visits.clone()),
            });
        }
    }
    outcomes
}

/// A maze, and how its moves are drawn.
pub struct Posed {
    pub maze: Maze,
    pub weights: [u64; 4],
    pub redraws: bool,
    pub never_reverses: bool,
    /// Besides that of the maze, if it has one.
    pub goals: Vec<(usize, usize)>,
}

impl Posed {
    pub const fn fair(maze: Maze) -> Self {
        Self { maze, weights: [1; 4], redraws: false, never_reverses: false, goals: Vec::new() }
    }

    pub fn walk(&self) -> Walk {
        let Some(goal) = self.maze.until_at else { return self.maze.walk() };
        let goals =
            self.goals.iter().chain([&goal]).map(|&(row, column)| Position::new(row, column));
        let without = Maze { cells: self.maze.cells.clone(), until_at: None, ..self.maze };
        without.walk().until_at_any(&goals.collect::<Vec<_>>()).unwrap()
    }

    pub fn play<'a, On>(&self, on: &'a On, steps: u64) -> RandomPlay<'a, On> {
        let weights = Weights::new(self.weights.map(|weight| weight as f64)).unwrap();
        let play = RandomPlay::new(on, steps).with_weights(weights);
        let play = if self.redraws { play.with_blocked(Blocked::Redraw) } else { play };
        if self.never_reverses { play.without_reversal() } else { play }
    }

    pub fn game(&self) -> MazeGame {
        let Self { maze, .. } = self;
        let finishes = |(at, die, tops): State| {
            let goal = maze.until_at.filter(|_| self.goals.contains(&at));
            maze.finishes((goal.unwrap_or(at), die, tops))
        };
        Game::new((maze.first(), None), |(from, last): (State, Option<Roll>)| {
            let given =
                |roll: Roll| self.weights[roll as usize] * u64::from(last != Some(roll.inverse()));
            let free = |roll: Roll| given(roll) * u64::from(maze.step(from, roll).is_some());
            let redraws = self.redraws && Roll::ALL.into_iter().any(|roll| free(roll) > 0);
            let step = |roll: Roll| {
                let weight = if redraws { free(roll) } else { given(roll) };
                let last = self.never_reverses.then_some(roll);
                match maze.step(from, roll) {
                    Some((to, score)) => (weight, (to, last), finishes(to), score),
                    None => (weight, (from, last), false, 0),
                }
            };
            Roll::ALL.map(step).to_vec()
        })
    }

    /// The sums of some `values` of the states: by cell, row after row, and by the face on top.
    pub fn by_cell_and_top(&self, game: &MazeGame, values: &[f64]) -> (Vec<f64>, [f64; 6]) {
        let width = self.maze.cells[0].len();
        let (mut cells, mut tops) = (vec![0.0; width * self.maze.cells.len()], [0.0; 6]);
        for (&((((row, column), die, _), _), _), value) in game.states.iter().zip(values) {
            cells[row * width + column] += value;
            tops[usize::from(die.top) - 1] += value;
        }
        (cells, tops)
    }

    #[track_caller]
    pub fn assert_same(
        &self,
        got: &Located,
        game: &MazeGame,
        want: &Outcome,
        case: impl Debug + Copy,
    ) {
        assert_figures(got, want, case);
        let mut gaps = HashMap::new();
        for (&(((cell, die, _), _), _), chance) in game.states.iter().zip(&want.ends) {
            *gaps.entry((cell, die)).or_insert(0.0) += chance;
        }
        for &((cell, orientation), chance) in got.ends() {
            *gaps.entry(((cell.row, cell.column), shown(orientation))).or_insert(0.0) -= chance;
        }
        assert_close(gaps.values().map(|gap| gap.abs()).sum(), 0.0, 1e-9, case);
        assert!(got.ends().is_sorted_by(|one, next| one.0 < next.0), "{case:?}");
        if let Some(visits) = &want.visits {
            let (got, want) = (got.visits().unwrap(), self.by_cell_and_top(game, visits).0);
            assert_eq!(got.len(), want.len());
            got.iter().zip(want).for_each(|(&got, want)| assert_close(got, want, 1e-9, case));
        }
    }

    /// Holds the chances to finish and not to, and that of each cell and top, to 1e-9 of their size.
    #[track_caller]
    pub fn assert_digits(
        &self,
        got: &Located,
        game: &MazeGame,
        want: &Outcome,
        case: impl Debug + Copy,
    ) {
        let (want_cells, want_tops) = self.by_cell_and_top(game, &want.ends);
        let (mut cells, mut tops) = (vec![0.0; want_cells.len()], [0.0; 6]);
        for &((cell, orientation), chance) in got.ends() {
            cells[cell.row * self.maze.cells[0].len() + cell.column] += chance;
            tops[usize::from(shown(orientation).top) - 1] += chance;
        }
        let got = [&cells[..], &tops, &[got.finished(), got.unfinished()]].concat();
        let want = [&want_cells[..], &want_tops, &[want.finished, want.unfinished]].concat();
        got.into_iter().zip(want).for_each(|(got, want)| assert_digits(got, want, 1e-100, case));
    }
}

/// A table with weights for each state.
#[derive(Debug)]
pub struct Table {
    pub width: usize,
    pub next: Vec<i32>,
    pub weights: Vec<u64>,
    pub goals: Vec<bool>,
    pub scores: Vec<i64>,
}

impl Table {
    /// Every move is as likely as any other, no state is a goal, and each scores 1.
    pub fn fair(width: usize, next: Vec<i32>) -> Self {
        let (len, weights) = (next.len() / width, vec![1; next.len()]);
        Self { width, next, weights, goals: vec![false; len], scores: vec![1; len] }
    }

    /// Its moves lead anywhere, by some of these `weights`.
    pub fn random(seed: u64, len: usize, width: usize, weights: &[u64]) -> Self {
        let mut rng = model::rng(seed);
        let next = (0..len * width).map(|_| rng.random_range(-1..len as i32)).collect();
        let mut table = Self::fair(width, next);
        for row in table.weights.chunks_mut(width) {
            row.fill_with(|| weights[rng.random_range(0..weights.len())]);
            row[0] = row[0].max(1);
        }
        table
    }

    pub fn built(&self) -> (Automaton<()>, Policy) {
        let builder = TableBuilder::new(&self.next, self.width).with_goals(&self.goals);
        let table = builder.with_scores(&self.scores).build().unwrap();
        let weights: Vec<f64> = self.weights.iter().map(|&weight| weight as f64).collect();
        let policy = Policy::by_state(&table, &weights).unwrap();
        (table, policy)
    }

    pub fn game(&self, start: usize) -> Game<usize> {
        Game::new(start, |from| {
            let step = |i: usize| match usize::try_from(self.next[i]) {
                Ok(to) => (self.weights[i], to, self.goals[to], self.scores[to]),
                Err(_) => (self.weights[i], from, false, 0),
            };
            (from * self.width..(from + 1) * self.width).map(step).collect()
        })
    }

    /// Some `values` of the states of `game`, by the states of the table.
    pub fn by_state(&self, game: &Game<usize>, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.goals.len()];
        game.states.iter().zip(values).for_each(|(&(state, _), value)| sums[state] += value);
        sums
    }

    /// Compares everything, and holds chances from `least` up to 1e-9 of their size.
    #[track_caller]
    pub fn assert_same(
        &self,
        got: &Exact,
        game: &Game<usize>,
        want: &Outcome,
        least: f64,
        case: impl Debug + Copy,
    ) {
        assert_figures(got, want, case);
        assert_digits(got.finished(), want.finished, least, case);
        assert_digits(got.unfinished(), want.unfinished, least, case);
        for (&got, want) in got.ends().iter().zip(self.by_state(game, &want.ends)) {
            assert_digits(got, want, least, case);
        }
        if let Some(visits) = &want.visits {
            let both = got.visits().unwrap().iter().zip(self.by_state(game, visits));
            both.for_each(|(&got, want)| assert_close(got, want, 1e-9, case));
        }
    }
}
