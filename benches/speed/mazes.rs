//! Random games in mazes with 15% walls. Every method starts from the grid of cells.

use std::hint::select_unpredictable;

use criterion::Criterion;
use cuberoll::board::route::{Cell, Numbers};
use cuberoll::board::{Grid, Position};
use cuberoll::simulate::{Blocked, RandomPlay, Walk};
use cuberoll::{Die, Face, Roll, Rotation};
use rand::{Rng, RngExt};

use crate::mean::Mean;
use crate::model;
use crate::race::Race;
use crate::random_play::sample;
use crate::streams::{top, unpacked};

/// A maze inside a border of walls, so that no move needs to be checked against the edge.
struct Bordered {
    is_free: Vec<bool>,
    width: usize,
    start: usize,
}

impl Bordered {
    fn new(maze: &Grid<Cell>, start: Position) -> Self {
        let width = maze.width() + 2;
        let mut is_free = vec![false; width * (maze.height() + 2)];
        for (to, row) in is_free.chunks_mut(width).skip(1).zip(maze.rows()) {
            to[1..].iter_mut().zip(row).for_each(|(to, &cell)| *to = cell != Cell::Wall);
        }
        Self { is_free, width, start: (start.row + 1) * width + start.column + 1 }
    }

    /// The place, the orientation and the points after a move, without a branch.
    #[inline(always)]
    fn step(&self, at: usize, die: Rotation, roll: Roll) -> (usize, Rotation, u8) {
        let offsets = [1, usize::MAX, self.width.wrapping_neg(), self.width];
        let (to, after) = (at.wrapping_add(offsets[roll as usize]), die.roll(roll));
        select_unpredictable(self.is_free[to], (to, after, top(after)), (at, die, 0))
    }

    fn by_loop(&self, size: (u64, u64)) -> Mean {
        let play = |state, word| {
            unpacked(word as usize, 32).fold(state, |(at, die, score), roll| {
                let (at, die, points) = self.step(at, die, roll);
                (at, die, score + u64::from(points))
            })
        };
        sample(size, (self.start, Rotation::IDENTITY, 0), play, |end| end.2)
    }

    /// Each cell has a list of its free rolls, and a move takes 16 random bits.
    fn redrawing(&self, (games, steps): (u64, u64)) -> Mean {
        let offsets = [1, usize::MAX, self.width.wrapping_neg(), self.width];
        let free_rolls = |at: usize| {
            let is_free =
                |&roll: &usize| self.is_free.get(at.wrapping_add(offsets[roll])) == Some(&true);
            (0..4)
                .filter(is_free)
                .fold((0_u8, 0_u8), |(list, len), roll| (list << 2 | roll as u8, len + 1))
        };
        let (lists, mut rng) =
            (Vec::from_iter((0..self.is_free.len()).map(free_rolls)), model::rng(1));
        let scores = (0..games).map(|_| {
            let (mut at, mut die, mut score) = (self.start, Rotation::IDENTITY, 0);
            for _ in 0..steps / 4 {
                let word = rng.next_u64();
                for bits in [0, 16, 32, 48].map(|shift| u32::from((word >> shift) as u16)) {
                    let (list, len) = lists[at];
                    let roll = usize::from(list >> (2 * ((bits * u32::from(len)) >> 16)) & 3);
                    (at, die) = (at.wrapping_add(offsets[roll]), die.roll(Roll::ALL[roll]));
                    score += u64::from(top(die));
                }
            }
            score
        });
        Mean::of_parts(scores, games)
    }

    /// The mean of the visits to the start.
    fn counting(&self, (games, steps): (u64, u64)) -> Mean {
        let (mut visits, mut rng) = (vec![0_u64; self.is_free.len()], model::rng(1));
        let at_start = (0..games).map(|_| {
            let (before, mut at) = (visits[self.start], self.start);
            for _ in 0..steps / 32 {
                for roll in unpacked(rng.next_u64() as usize, 32) {
                    at = self.step(at, Rotation::IDENTITY, roll).0;
                    visits[at] += 1;
                }
            }
            visits[self.start] - before
        });
        Mean::of_parts(at_start, games)
    }

    /// An entry is the next state times 8, plus the points.
    fn by_states(&self, size: (u64, u64)) -> Mean {
        let mut table = vec![[0_u32; 4]; 24 * self.is_free.len()];
        for (state, row) in
            table.iter_mut().enumerate().filter(|(state, _)| self.is_free[state / 24])
        {
            *row = Roll::ALL.map(|roll| {
                let (at, die, points) = self.step(state / 24, Rotation::ALL[state % 24], roll);
                8 * (24 * at as u32 + u32::from(die.index())) + u32::from(points)
            });
        }
        let play = |state, word| {
            unpacked(word as usize, 32).fold(state, |(state, score): (usize, u64), roll| {
                let entry = table[state][roll as usize];
                (entry as usize / 8, score + u64::from(entry % 8))
            })
        };
        sample(size, (24 * self.start, 0), play, |end| end.1)
    }
}

/// A square maze, and its middle.
pub fn random_maze(side: usize) -> (Grid<Cell>, Position) {
    let (mut rng, start) = (model::rng(12), Position::new(side / 2, side / 2));
    let cell = |i| {
        if i % side != start.column && rng.random_bool(0.15) { Cell::Wall } else { Cell::Free }
    };
    (Grid::new(side, (0..side * side).map(cell).collect()).unwrap(), start)
}

pub fn scored_walk(maze: &Grid<Cell>, start: Position) -> Walk {
    let walk = Walk::in_maze(maze, start, Numbers::Ignored).unwrap();
    walk.with_score(Die::new([1, 2, 3, 4, 5, 6]), Face::Top)
}

pub fn walks(criterion: &mut Criterion) {
    for (side, size @ (games, steps)) in [
        (20, (20_000, 1024)),
        (20, (10, 96)),
        (101, (2000, 10_240)),
        (1000, (2000, 10_240)),
        (1000, (1, 1 << 22)),
        (4096, (2000, 10_240)),
    ] {
        let played = if games == 1 { "one game".into() } else { format!("{games} games") };
        let job = format!("A {side}x{side} maze, {played} of {steps} moves");
        let mut race = Race::new(criterion, &job, (games * steps) as usize);
        let (maze, start) = random_maze(side);
        race.method("loop without branches", || Bordered::new(&maze, start).by_loop(size));
        if side < 1000 {
            race.method("table of states", || Bordered::new(&maze, start).by_states(size));
        }
        race.method("cuberoll", || {
            let walk = scored_walk(&maze, start);
            Mean::score(&RandomPlay::new(&walk, steps).summarize(0..games).unwrap())
        });
    }
}

pub fn redrawn_and_counted(criterion: &mut Criterion) {
    for (side, size @ (games, steps)) in
        [(31, (10, 96)), (31, (20_000, 1024)), (1000, (2000, 10_240))]
    {
        let (maze, start) = random_maze(side);
        let job = format!("a {side}x{side} maze, {games} games of {steps} moves");
        Race::new(criterion, &format!("Redrawn moves in {job}"), (games * steps) as usize)
            .method("lists of free rolls", || Bordered::new(&maze, start).redrawing(size))
            .method("cuberoll", || {
                let walk = scored_walk(&maze, start);
                let play = RandomPlay::new(&walk, steps).with_blocked(Blocked::Redraw);
                Mean::score(&play.summarize(0..games).unwrap())
            });
        Race::new(criterion, &format!("Visits in {job}"), (games * steps) as usize)
            .method("loop without branches", || Bordered::new(&maze, start).counting(size))
            .method("cuberoll", || {
                let walk = Walk::in_maze(&maze, start, Numbers::Ignored).unwrap();
                let summary =
                    RandomPlay::new(&walk, steps).with_visits().summarize(0..games).unwrap();
                Mean::of_total(summary.visits().unwrap()[start.row * side + start.column], games)
            });
    }
}
