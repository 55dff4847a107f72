//! Random play in a maze, by a die that swaps its fields.

use cuberoll::board::route::{Cell, Numbers};
use cuberoll::board::{Grid, Position};
use cuberoll::simulate::{Record, Walk};
use cuberoll::{Die, Face, Roll, Rotation};
use rand::RngExt;

use super::{Swapper, USUAL, neighbour, rng, shown};

/// Where a game stands: its cell, its die, and a bit for each label that has been on top.
pub type State = ((usize, usize), Swapper<u8>, u8);

/// The steps, whether it finished, the score, the cell and the die.
pub type Played = (u64, bool, i64, (usize, usize), Swapper<u8>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Ignored,
    MatchBefore,
    MatchAfter,
    Weights,
}

#[derive(Debug)]
pub struct Maze {
    pub cells: Vec<Vec<Cell>>,
    pub start: (usize, usize),
    pub meaning: Meaning,
    pub never_east: Option<u8>,
    /// By the label on top.
    pub points: [i32; 6],
    pub until_top: Option<u8>,
    pub until_at: Option<(usize, usize)>,
    pub until_all_tops: bool,
}

impl Maze {
    /// Only walls, and nothing that ends a game.
    pub fn plain(seed: u64, (height, width): (usize, usize), walls: f64) -> Self {
        let mut rng = rng(seed ^ 77);
        let mut cell = |row: usize, column: usize| {
            let is_on_cross = row == height / 2 || column == width / 2;
            if rng.random_bool(walls) && !is_on_cross { Cell::Wall } else { Cell::Free }
        };
        Self {
            cells: (0..height)
                .map(|row| (0..width).map(|column| cell(row, column)).collect())
                .collect(),
            start: (0, width / 2),
            meaning: Meaning::Ignored,
            never_east: None,
            points: [1, 2, 3, 4, 5, 6],
            until_top: None,
            until_at: None,
            until_all_tops: false,
        }
    }

    /// With any rules. A large one has few numbers, and its goal is near the start.
    pub fn random(seed: u64, (height, width): (usize, usize)) -> Self {
        let mut rng = rng(seed);
        let mut maze = Self::plain(seed, (height, width), [0.0, 0.2][rng.random_range(0..2)]);
        let share = if height * width > 999 { 0.0001 } else { 0.2 };
        for cell in maze.cells.iter_mut().flatten() {
            if rng.random_bool(share) {
                *cell = Cell::Number(rng.random_range(1..8));
            }
        }
        let meanings =
            [Meaning::Ignored, Meaning::MatchBefore, Meaning::MatchAfter, Meaning::Weights];
        Self {
            meaning: meanings[rng.random_range(0..4)],
            never_east: rng.random_bool(0.25).then(|| rng.random_range(1..7)),
            points: [maze.points, maze.points, [0, 63, 0, 63, 63, 63], [-1, 0, 64, i32::MAX, 5, 6]]
                [rng.random_range(0..4)],
            until_top: rng.random_bool(0.3).then(|| rng.random_range(1..7)),
            until_at: rng.random_bool(0.5).then(|| (rng.random_range(0..height.min(6)), width / 2)),
            until_all_tops: rng.random_bool(0.2),
            ..maze
        }
    }

    pub fn walk(&self) -> Walk {
        let die = Die::new(USUAL.faces());
        let numbers = match self.meaning {
            Meaning::Ignored => Numbers::Ignored,
            Meaning::MatchBefore => Numbers::MatchBefore(die.map(|label| Some(label.into()))),
            Meaning::MatchAfter => Numbers::MatchAfter(die.map(|label| Some(label.into()))),
            Meaning::Weights => Numbers::Weights,
        };
        let (grid, start) = (
            Grid::from_rows(self.cells.clone()).unwrap(),
            Position::new(self.start.0, self.start.1),
        );
        self.with_rules(Walk::in_maze(&grid, start, numbers).unwrap())
    }

    pub fn with_rules(&self, walk: Walk) -> Walk {
        let die = Die::new(USUAL.faces());
        let mut walk = walk.with_score(Die::new(self.points), Face::Top);
        if let Some(label) = self.never_east {
            walk = walk.with_never(die.rotations_showing(Face::East, &label));
        }
        if let Some(label) = self.until_top {
            walk = walk.until(die.rotations_showing(Face::Top, &label));
        }
        if let Some((row, column)) = self.until_at {
            walk = walk.until_at(Position::new(row, column)).unwrap();
        }
        if self.until_all_tops { walk.until_all_tops() } else { walk }
    }

    pub fn first(&self) -> State {
        (self.start, USUAL, if self.until_all_tops { 1 } else { 63 })
    }

    /// The state after a roll and its score, or `None` if it is blocked.
    pub fn step(&self, (at, before, tops): State, roll: Roll) -> Option<(State, i64)> {
        let (to, after) =
            (neighbour(at, roll, (self.cells.len(), self.cells[0].len()))?, before.roll(roll));
        let weight = match (self.cells[to.0][to.1], self.meaning) {
            (Cell::Wall, _) => return None,
            (Cell::Number(number), Meaning::MatchBefore) if number != u32::from(before.top) => {
                return None;
            }
            (Cell::Number(number), Meaning::MatchAfter) if number != u32::from(after.top) => {
                return None;
            }
            (Cell::Number(weight), Meaning::Weights) => weight,
            _ => 1,
        };
        let score = i64::from(self.points[usize::from(after.top) - 1]) * i64::from(weight);
        (self.never_east != Some(after.east))
            .then_some(((to, after, tops | 1 << (after.top - 1)), score))
    }

    pub fn finishes(&self, (at, die, tops): State) -> bool {
        (self.until_top.is_some() || self.until_at.is_some() || self.until_all_tops)
            && self.until_top.is_none_or(|label| label == die.top)
            && self.until_at.is_none_or(|goal| goal == at)
            && tops == 63
    }

    pub fn play(&self, moves: &[Roll]) -> Played {
        let (mut state, mut score) = (self.first(), 0);
        for (done, &roll) in moves.iter().enumerate() {
            let Some((next, gain)) = self.step(state, roll) else { continue };
            (state, score) = (next, score + gain);
            if self.finishes(state) {
                return (done as u64 + 1, true, score, state.0, state.1);
            }
        }
        (moves.len() as u64, false, score, state.0, state.1)
    }

    /// The library's record, as [`play`](Self::play) has it.
    pub fn described(record: Record<(Position, Rotation)>) -> Played {
        let (cell, orientation) = record.end;
        (record.steps, record.finished, record.score, (cell.row, cell.column), shown(orientation))
    }
}
