//! Plain models that share no table or logic with the crate: the tests' oracle and the
//! benchmarks' baseline.

#![allow(dead_code, reason = "each test or benchmark target uses a part")]

#[cfg(feature = "rayon")]
pub mod journey;
#[cfg(feature = "rayon")]
pub mod maze;
#[cfg(feature = "rayon")]
pub mod table;

use cuberoll::{Die, Roll, Rotation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn random_rolls(len: usize, seed: u64) -> Vec<Roll> {
    let mut rng = rng(seed);
    (0..len).map(|_| Roll::ALL[rng.random_range(0..4)]).collect()
}

/// A die that rolls by swapping its fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swapper<T> {
    pub top: T,
    pub south: T,
    pub east: T,
    pub west: T,
    pub north: T,
    pub bottom: T,
}

pub const USUAL: Swapper<u8> = Swapper::new([1, 2, 3, 4, 5, 6]);

impl<T: Copy> Swapper<T> {
    pub const fn new([top, south, east, west, north, bottom]: [T; 6]) -> Self {
        Self { top, south, east, west, north, bottom }
    }

    pub const fn faces(self) -> [T; 6] {
        [self.top, self.south, self.east, self.west, self.north, self.bottom]
    }

    /// Gives `show` the top after each roll. Six variables compile better than a struct's fields.
    #[inline(always)]
    pub fn roll_showing(self, rolls: &[Roll], mut show: impl FnMut(usize, T)) -> Self {
        let Self { mut top, mut south, mut east, mut west, mut north, mut bottom } = self;
        for (index, roll) in rolls.iter().enumerate() {
            match roll {
                Roll::East => (top, east, bottom, west) = (west, top, east, bottom),
                Roll::West => (top, west, bottom, east) = (east, top, west, bottom),
                Roll::North => (top, north, bottom, south) = (south, top, north, bottom),
                Roll::South => (top, south, bottom, north) = (north, top, south, bottom),
            }
            show(index, top);
        }
        Self { top, south, east, west, north, bottom }
    }

    #[inline(always)]
    pub fn roll_all(self, rolls: &[Roll]) -> Self {
        self.roll_showing(rolls, |_, _| {})
    }

    #[inline(always)]
    pub fn roll(self, roll: Roll) -> Self {
        self.roll_all(&[roll])
    }
}

/// The usual die in `orientation`, to compare with a model.
pub fn shown(orientation: Rotation) -> Swapper<u8> {
    Swapper::new(Die::new(USUAL.faces()).rotated(orientation).faces().map(|label| *label))
}

/// The (row, column) one roll away on a board of `size`, if there is one.
pub fn neighbour(
    (row, column): (usize, usize),
    roll: Roll,
    size: (usize, usize),
) -> Option<(usize, usize)> {
    let next = match roll {
        Roll::East => (row, column + 1),
        Roll::West => (row, column.checked_sub(1)?),
        Roll::North => (row.checked_sub(1)?, column),
        Roll::South => (row + 1, column),
    };
    (next.0 < size.0 && next.1 < size.1).then_some(next)
}

/// The exchange game, a move at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub cells: Vec<i32>,
    pub width: usize,
    pub at: (usize, usize),
    pub die: Swapper<i32>,
}

impl Exchange {
    pub fn new(cells: Vec<i32>, width: usize, at: (usize, usize)) -> Self {
        Self { cells, width, at, die: Swapper::default() }
    }

    pub fn play(&mut self, rolls: &[Roll], tops: &mut Vec<i32>) {
        let (height, width) = (self.cells.len() / self.width, self.width);
        let ((mut row, mut column), mut die) = (self.at, self.die);
        for &roll in rolls {
            match roll {
                Roll::East if column + 1 < width => (column, die) = (column + 1, die.roll(roll)),
                Roll::West if column > 0 => (column, die) = (column - 1, die.roll(roll)),
                Roll::North if row > 0 => (row, die) = (row - 1, die.roll(roll)),
                Roll::South if row + 1 < height => (row, die) = (row + 1, die.roll(roll)),
                _ => continue,
            }
            let cell = &mut self.cells[row * width + column];
            if *cell == 0 {
                *cell = die.bottom;
            } else {
                die.bottom = std::mem::take(cell);
            }
            tops.push(die.top);
        }
        (self.at, self.die) = ((row, column), die);
    }
}

fn outputs(seed: u64, game: u64) -> impl Iterator<Item = u64> {
    let mix = |state: u64, n: u64| {
        let z = state.wrapping_add(n.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    };
    let key = mix(seed, 1);
    let [mut a, mut b, mut c] = [1, 2, 3].map(|i| mix(key, game.wrapping_mul(3).wrapping_add(i)));
    let mut d = key;
    std::iter::repeat_with(move || {
        let output = a.wrapping_add(d).rotate_left(23).wrapping_add(a);
        (c, d) = (c ^ a, d ^ b);
        (a, b, c, d) = (a ^ d, b ^ c, c ^ b << 17, d.rotate_left(45));
        output
    })
}

fn numbers(seed: u64, game: u64) -> impl Iterator<Item = u32> {
    outputs(seed, game).flat_map(|output| [output as u32 >> 1, (output >> 33) as u32])
}

fn chosen(number: u32, weights: &[u64]) -> usize {
    let (total, mut sum) = (weights.iter().sum::<u64>(), 0);
    let is_below = |weight: &u64| {
        sum += weight;
        u64::from(number) < (sum << 31) / total
    };
    weights.iter().position(is_below).unwrap()
}

/// A game's moves, as `docs/simulation.md` derives them. The largest weight is a power of two, so
/// scaling rounds none.
pub fn drawn(seed: u64, game: u64, steps: u64, weights: [u64; 4], no_reverse: bool) -> Vec<Roll> {
    if !no_reverse && weights == [weights[0]; 4] {
        let codes =
            outputs(seed, game).flat_map(|output| (0..32).map(move |i| output >> (2 * i) & 3));
        return codes.take(steps as usize).map(|code| Roll::ALL[code as usize]).collect();
    }
    let mut moves: Vec<Roll> = Vec::new();
    for number in numbers(seed, game).take(steps as usize) {
        let mut weights = weights;
        if let (true, Some(&last)) = (no_reverse, moves.last()) {
            weights[last as usize ^ 1] = 0;
        }
        moves.push(Roll::ALL[chosen(number, &weights)]);
    }
    moves
}

/// A rule that is a list of its states, which start at 0.
#[derive(Debug)]
pub struct Graph {
    pub next: Vec<[Option<usize>; 4]>,
    pub goals: Vec<bool>,
    pub scores: Vec<i64>,
}

impl Graph {
    /// Of a size and with scores that suit one kernel or another. Some have only even cycles.
    pub fn random(seed: u64) -> Self {
        let mut rng = rng(!seed);
        let len = [1, 4, 14, 24, 30, 60, 250][rng.random_range(0..7)];
        let alternates = len % 2 == 0 && rng.random();
        let blocked = if alternates { 0.0 } else { [0.0, 0.3][rng.random_range(0..2)] };
        let ending = [0.0, 0.02, 0.2][rng.random_range(0..3)];
        let values: &[i64] = [
            &[1][..],
            &[0, 0, 1, 2],
            &[1, 2, 3, 4, 5, 6],
            &[-30, 33],
            &[0, 127, -128],
            &[5, 1 << 40],
        ][rng.random_range(0..6)];
        let mut edge = |from: usize| {
            let to = rng.random_range(0..len);
            (!rng.random_bool(blocked)).then_some(if alternates { to & !1 | !from & 1 } else { to })
        };
        Self {
            next: (0..len).map(|from| [from; 4].map(&mut edge)).collect(),
            goals: (0..len).map(|_| rng.random_bool(ending)).collect(),
            scores: (0..len).map(|_| values[rng.random_range(0..values.len())]).collect(),
        }
    }

    /// East and west go round, and the others are blocked.
    pub fn ring(len: usize) -> Self {
        let next =
            (0..len).map(|at| [Some((at + 1) % len), Some((at + len - 1) % len), None, None]);
        Self { next: next.collect(), goals: vec![false; len], scores: vec![1; len] }
    }

    /// The steps, whether it finished, the score and the last state.
    pub fn play(&self, moves: &[Roll]) -> (u64, bool, i64, usize) {
        let (mut at, mut score) = (0, 0);
        for (done, &roll) in moves.iter().enumerate() {
            let Some(next) = self.next[at][roll as usize] else { continue };
            (at, score) = (next, score + self.scores[next]);
            if self.goals[at] {
                return (done as u64 + 1, true, score, at);
            }
        }
        (moves.len() as u64, false, score, at)
    }
}

#[cfg(feature = "std")]
impl cuberoll::automaton::Rule for Graph {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn step(&self, &state: &usize, roll: Roll) -> Option<usize> {
        self.next[state][roll as usize]
    }

    fn is_goal(&self, &state: &usize) -> bool {
        self.goals[state]
    }

    fn score(&self, &state: &usize) -> i64 {
        self.scores[state]
    }
}
