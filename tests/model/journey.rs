//! Every step of random games in a maze or on the floor, whose blocked moves may be redrawn.

use cuberoll::Roll;
use cuberoll::simulate::{SeriesRow, Walk};

use super::maze::{Maze, Meaning};
use super::{chosen, drawn, numbers};

#[derive(Debug)]
pub struct Journey {
    /// On the floor, it is three by three cells, and the die is put back in the middle after each roll.
    pub maze: Maze,
    pub is_floor: bool,
    pub seed: u64,
    pub weights: [u64; 4],
    pub redraws: bool,
}

/// How a game stands after a step.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub roll: Roll,
    pub cell: (usize, usize),
    /// The rows and columns from the start.
    pub shift: (i64, i64),
    pub top: u8,
    pub score: i64,
    pub is_finished: bool,
}

/// The step, the games by their top, those that finished, the mean score and the mean squared distance.
pub type Row = (u64, [u64; 6], u64, f64, Option<f64>);

pub fn described(row: SeriesRow<u64>) -> Row {
    (row.step, row.tops, row.finished, row.mean_score, row.mean_squared_distance)
}

impl Journey {
    /// In a maze of this size, or on the floor, with any rules.
    pub fn random(seed: u64, size: Option<(usize, usize)>) -> Self {
        let rules = Maze::random(seed, size.unwrap_or((3, 3)));
        let floor = || Maze {
            cells: Maze::plain(0, (3, 3), 0.0).cells,
            start: (1, 1),
            meaning: Meaning::Ignored,
            until_at: None,
            ..rules
        };
        let floor = size.is_none().then(floor);
        Self {
            is_floor: size.is_none(),
            maze: floor.unwrap_or(rules),
            seed,
            weights: [[1, 1, 1, 1], [4, 2, 1, 1], [1, 1, 1, 1], [0, 8, 2, 0]]
                [seed as usize / 3 % 4],
            redraws: seed.is_multiple_of(3),
        }
    }

    pub fn walk(&self) -> Walk {
        if self.is_floor { self.maze.with_rules(Walk::on_floor()) } else { self.maze.walk() }
    }

    pub fn history(&self, game: u64, steps: u64) -> Vec<Step> {
        let (staying, mut numbers) =
            (drawn(self.seed, game, steps, self.weights, false), numbers(self.seed, game));
        let (mut state, mut shift, mut score, mut history) =
            (self.maze.first(), (0, 0), 0, Vec::new());
        for mut roll in staying {
            if self.redraws {
                let is_free = |roll: Roll| self.maze.step(state, roll).is_some();
                let free = Roll::ALL
                    .map(|roll| if is_free(roll) { self.weights[roll as usize] } else { 0 });
                let weights = if free == [0; 4] { self.weights } else { free };
                roll = Roll::ALL[chosen(numbers.next().unwrap(), &weights)];
            }
            let mut is_finished = false;
            if let Some((next, gain)) = self.maze.step(state, roll) {
                let (down, east) = [(0, 1), (0, -1), (-1, 0), (1, 0)][roll as usize];
                (shift, score) = ((shift.0 + down, shift.1 + east), score + gain);
                state = if self.is_floor { (self.maze.start, next.1, next.2) } else { next };
                is_finished = self.maze.finishes(state);
            }
            history.push(Step { roll, cell: state.0, shift, top: state.1.top, score, is_finished });
            if is_finished {
                break;
            }
        }
        history
    }

    /// The steps of all `games` that ended on each cell, row by row.
    pub fn visits(&self, games: &[Vec<Step>]) -> Vec<u64> {
        let width = self.maze.cells[0].len();
        let mut visits = vec![0; self.maze.cells.len() * width];
        games.iter().flatten().for_each(|step| visits[step.cell.0 * width + step.cell.1] += 1);
        visits
    }
}

/// The rows after `every` so many `steps`.
pub fn series(games: &[Vec<Step>], steps: u64, every: u64) -> Vec<Row> {
    let row = |step: u64| {
        let now = || games.iter().map(move |game| game[game.len().min(step as usize) - 1]);
        let count = |is: &dyn Fn(&Step) -> bool| now().filter(is).count() as u64;
        let mean = |of: fn(Step) -> i64| {
            now().map(of).map(i128::from).sum::<i128>() as f64 / games.len() as f64
        };
        let tops = [1, 2, 3, 4, 5, 6].map(|top| count(&|step| step.top == top));
        let distance = mean(|step| step.shift.0.pow(2) + step.shift.1.pow(2));
        (step, tops, count(&|step| step.is_finished), mean(|step| step.score), Some(distance))
    };
    (1..=steps / every).map(|number| row(number * every)).collect()
}
