//! A table of any moves, drawn by weights that may depend on the state.
//!
//! ```text
//! for number in game { at = rows[at][count(thresholds[at] <= number)]; score += scores[at] }
//! ```
//!
//! A move cannot be drawn ahead, so the generators give their outputs as they are, two numbers a word.
//! A state's thresholds are compared in one vector: with the limits 9, 19 and 29, the number 25 gives the
//! mask 0b011, and so move 2.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i32x4};

use super::packed::{FEW_GAMES, PackedTable};
use crate::automaton::Move;
use crate::automaton::table::{Edge, Table};
use crate::simd::dispatch;
use crate::simd::games::{GAMES, MAX_ROUND, WORD_MOVES};
use crate::simulate::draw::policy::{Limits, number};
use crate::simulate::engines::kernel::Kernel;
use crate::simulate::engines::round::{Round, Slots};
use crate::simulate::tally::visits::VisitTally;
use crate::simulate::{Error, Policy};

/// With more limits in a row, a search is quicker than comparing them all.
const MAX_COMPARED: usize = 64;

pub(crate) struct PolicyKernel {
    limits: Limits,
    /// The vector level and the packed table, where that pays and fits.
    pub(crate) packed: Option<(Level, PackedTable)>,
}

impl PolicyKernel {
    /// For at most so many `moves` in all.
    pub(crate) fn new(
        level: Option<Level>,
        table: &Table,
        policy: &Policy,
        moves: u64,
    ) -> Result<Self, Error> {
        let limits = Limits::new(policy)?;
        let pays = moves >= table.edges.len() as u64 && limits.len <= MAX_COMPARED;
        let Some(level) = level.filter(|_| pays) else { return Ok(Self { limits, packed: None }) };
        let packed = PackedTable::new(table, MAX_ROUND / WORD_MOVES * Self::WORD_MOVES)?;
        Ok(Self { limits, packed: packed.map(|packed| (level, packed)) })
    }

    /// Each game's move at this `step` of the round.
    #[inline(always)]
    fn moves<S: Simd>(
        &self,
        simd: S,
        width: usize,
        round: Round<'_>,
        step: usize,
        at: &[Edge; GAMES],
    ) -> [u32; GAMES] {
        let mut numbers = [0; GAMES];
        for (drawn, &word) in numbers.iter_mut().zip(&round.words[step / 2]) {
            *drawn = number(word, step % 2);
        }
        match (self.limits.stride, self.limits.len) {
            (0, _) => shared_moves(&self.limits.limits[..width - 1], &numbers),
            (_, 4) => own_moves(simd, &self.limits.limits, 4, at, &numbers),
            (_, 8) => own_moves(simd, &self.limits.limits, 8, at, &numbers),
            (_, len) => own_moves(simd, &self.limits.limits, len, at, &numbers),
        }
    }
}

/// Each game's move, where all states have these `limits`.
#[inline(always)]
fn shared_moves(limits: &[i32], numbers: &[i32; GAMES]) -> [u32; GAMES] {
    let mut moves = [0; GAMES];
    for &limit in limits {
        for slot in 0..GAMES {
            moves[slot] += u32::from(numbers[slot] > limit);
        }
    }
    moves
}

/// Each game's move, where each state has a row of `len` limits.
#[inline(always)]
fn own_moves<S: Simd>(
    simd: S,
    limits: &[i32],
    len: usize,
    at: &[Edge; GAMES],
    numbers: &[i32; GAMES],
) -> [u32; GAMES] {
    let mut moves = [0; GAMES];
    for slot in 0..GAMES {
        let number = i32x4::splat(simd, numbers[slot]);
        for four in limits[at[slot].row() * len..][..len].chunks_exact(4) {
            moves[slot] += number.simd_gt(i32x4::from_slice(simd, four)).to_bitmask().count_ones();
        }
    }
    moves
}

impl Kernel<Table> for PolicyKernel {
    const WORD_MOVES: usize = 2;

    #[inline(always)]
    fn chosen(&self, _table: &Table, word: u64, i: usize, at: Edge) -> Move {
        self.limits.chosen(word, i, at.row())
    }

    fn play(
        &self,
        table: &Table,
        round: Round<'_>,
        slots: &mut Slots<Edge>,
        visits: Option<&mut VisitTally>,
    ) {
        let Some((level, packed)) = self.packed.as_ref().filter(|_| round.width > FEW_GAMES) else {
            return self.play_plainly(table, round, slots, visits);
        };
        dispatch!(*level, simd => packed.play(
            table,
            (round.moves, round.width),
            slots,
            visits,
            #[inline(always)]
            |step, at| self.moves(simd, table.width, round, step, at),
        ));
    }
}
