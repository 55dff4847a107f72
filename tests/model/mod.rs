//! Plain models that share no table or logic with the crate: the tests' oracle and the
//! benchmarks' baseline.

#![allow(dead_code, reason = "each test or benchmark target uses a part")]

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
