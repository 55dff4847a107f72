//! Which rolls stay on the board. That does not depend on the numbers, so it runs ahead of them.
//!
//! ```text
//! for roll in rolls { if let Some(next) = board.neighbour(at, roll) { at = next; kept.push(roll) } }
//! ```
//!
//! From column 0, `WEWW` would reach -1, 0, -1, -2: the first and the last roll are new lows, and
//! they are the blocked ones.
//!
//! Take one axis, and the free walk that ignores the edges. While the walk spans no more than the
//! board, only one edge can stop it, and a roll is blocked exactly when it takes the free walk
//! past that edge and further than it has been before. So a running sum, minimum and maximum
//! decide a vector of rolls at once. A vector that spans more goes roll by roll.

use std::hint::select_unpredictable;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::board::{Grid, Position};
use crate::group::{Roll, const_array};
use crate::simd::dispatch;
use crate::simd::lanes::{MAX_LANES, Table16, load, scan, store};

/// How each roll changes the row and the column.
static STEPS: [[u8; 16]; 2] = {
    let steps =
        const_array!(16, |code| Position::new(0, 0).stepped(Roll::from_low_bits(code as u8)));
    [
        const_array!(16, |code| steps[code].row as u8),
        const_array!(16, |code| steps[code].column as u8),
    ]
};

/// Moves `position` by `rolls`, copies those that are not blocked to `kept`, and counts them.
///
/// `kept` is at least as long as `rolls`.
pub(super) fn keep_unblocked(
    level: Option<Level>,
    board: &Grid<i32>,
    position: &mut Position,
    rolls: &[Roll],
    kept: &mut [Roll],
) -> usize {
    match level {
        Some(level) => dispatch!(level, simd => by_vectors(simd, board, position, rolls, kept)),
        None => one_by_one(board, position, rolls, kept),
    }
}

#[inline(always)]
fn one_by_one(
    board: &Grid<i32>,
    position: &mut Position,
    rolls: &[Roll],
    kept: &mut [Roll],
) -> usize {
    let Position { mut row, mut column } = *position;
    let mut count = 0;
    for &roll in rolls {
        let next = Position { row, column }.stepped(roll);
        row = select_unpredictable(next.row < board.height(), next.row, row);
        column = select_unpredictable(next.column < board.width(), next.column, column);
        kept[count] = roll;
        count += usize::from(board.contains(next));
    }
    *position = Position { row, column };
    count
}

#[inline(always)]
fn by_vectors<S: Simd>(
    simd: S,
    board: &Grid<i32>,
    position: &mut Position,
    rolls: &[Roll],
    kept: &mut [Roll],
) -> usize {
    let len = S::u8s::LEN;
    let (down, right) = (Table16::new(simd, &STEPS[0]), Table16::new(simd, &STEPS[1]));
    let mut at = *position;
    let mut count = 0;
    let (whole, rest) = rolls.split_at(rolls.len() / len * len);
    for rolls in whole.chunks_exact(len) {
        let codes = load(simd, rolls, |roll| roll as u8);
        let (vertical, horizontal) =
            (FreeWalk::<S>::new(down.at(codes)), FreeWalk::<S>::new(right.at(codes)));
        if let Some((row, north_south)) = vertical.confined(at.row, board.height())
            && let Some((column, east_west)) = horizontal.confined(at.column, board.width())
        {
            let unblocked = !(north_south | east_west);
            store::<S, _>(codes.compress(unblocked), &mut kept[count..], Roll::from_low_bits);
            count += unblocked.to_bitmask().count_ones() as usize;
            at = Position { row, column };
        } else {
            count += one_by_one(board, &mut at, rolls, &mut kept[count..]);
        }
    }
    *position = at;
    count + one_by_one(board, position, rest, &mut kept[count..])
}

/// For each roll, where the walk is after it, and its extremes before it, measured from the start.
struct FreeWalk<S: Simd> {
    after: S::i8s,
    lowest: S::i8s,
    highest: S::i8s,
}

impl<S: Simd> FreeWalk<S> {
    #[inline(always)]
    fn new(steps: S::u8s) -> Self {
        let after = scan::<S>(steps, |a, b| a + b);
        let lowest =
            scan::<S>(after - steps, |a, b| a.cast_signed().min(b.cast_signed()).cast_unsigned());
        let highest =
            scan::<S>(after - steps, |a, b| a.cast_signed().max(b.cast_signed()).cast_unsigned());
        Self {
            after: after.cast_signed(),
            lowest: lowest.cast_signed(),
            highest: highest.cast_signed(),
        }
    }

    /// Where the walk ends from `start` on an axis of `len` cells, and which steps are blocked.
    /// `None` if it spans enough to meet both edges.
    #[inline(always)]
    fn confined(&self, start: usize, len: usize) -> Option<(usize, S::mask8s)> {
        let last = |lanes: &S::i8s| isize::from(lanes[S::u8s::LEN - 1]);
        let end = last(&self.after);
        let above_lowest = (end - last(&self.lowest)).max(0) as usize;
        let below_highest = (last(&self.highest) - end).max(0) as usize;
        if above_lowest + below_highest >= len {
            return None;
        }
        let room = |cells: usize| cells.min(MAX_LANES) as i8;
        let blocked = self.after.simd_lt(self.lowest.min(-room(start)))
            | self.after.simd_gt(self.highest.max(room(len - 1 - start)));
        let end = (start as isize + end).max(above_lowest as isize) as usize;
        Some((end.min(len - 1 - below_highest), blocked))
    }
}
