//! The walls within three moves of a place, in one load.
//!
//! Each place gets a byte for the seven cells of its column, from three rows north to three rows
//! south. Seven neighbouring bytes are then a window of 7 x 7 cells. A spot in it is `16 * column +
//! row`, so the centre is 0x33, and a move east tries bit 3 of byte 4.

use fearless_simd::prelude::*;

use crate::memory::try_zeroed;
use crate::simd::games::bytes_by_game;
use crate::simd::lanes::{Table16, has_bit};
use crate::simulate::Error;
use crate::simulate::walk::{OPEN, TOPS, Walk};

/// The moves that stay within a window.
pub(super) const REACH: usize = 3;

/// The tile of a free cell, on which no game finishes.
const FREE: u8 = OPEN | TOPS;

/// In a column's byte: one of its seven tiles is neither a wall nor free.
const SPECIAL: u8 = 0x80;

pub(crate) struct Windows {
    /// The column of place `p` is at `p + REACH`. Past the end of a row come the next row's, which
    /// does no harm, since a wall stands between.
    columns: Vec<u8>,
    pub(super) are_all_plain: bool,
}

const fn is_special(tile: u8) -> bool {
    tile != 0 && tile != FREE
}

impl Windows {
    /// Whether so many moves repay the making, and 64 windows are mostly without a special tile.
    pub(super) fn pay(walk: &Walk, moves: u64) -> bool {
        let special = || walk.tiles.iter().filter(|&&tile| is_special(tile)).count();
        moves >= 4 * walk.tiles.len() as u64 && special() * 64 * 49 <= walk.tiles.len()
    }

    pub(super) fn new(walk: &Walk) -> Result<Self, Error> {
        let (len, stride) = (walk.tiles.len(), walk.stride as usize);
        let mut columns: Vec<u8> = try_zeroed(len + size_of::<u64>())?;
        for (row, bytes) in columns[REACH..][..len].chunks_exact_mut(stride).enumerate() {
            for bit in 0..=2 * REACH {
                let seen = (row + bit)
                    .checked_sub(REACH)
                    .and_then(|row| walk.tiles.chunks_exact(stride).nth(row));
                for (byte, &tile) in bytes.iter_mut().zip(seen.unwrap_or_default()) {
                    *byte |= if tile == 0 { 0 } else { 1 << bit }
                        | if is_special(tile) { SPECIAL } else { 0 };
                }
            }
        }
        let are_all_plain = columns.iter().fold(0, |all, byte| all | byte) & SPECIAL == 0;
        Ok(Self { columns, are_all_plain })
    }

    /// The window, and an eighth column that is not looked at.
    #[inline(always)]
    pub(super) fn around(&self, place: u32) -> u64 {
        let place = place as usize;
        u64::from_le_bytes(self.columns[place..place + 8].try_into().expect("eight bytes"))
    }
}

/// Whether a window has only walls and free cells.
#[inline(always)]
pub(super) const fn is_plain(window: u64) -> bool {
    window & u64::from_le_bytes([SPECIAL; 8]) >> 8 == 0
}

/// How many places lie between the centre of a window and `spot`. It wraps.
#[inline(always)]
pub(super) const fn offset(spot: u8, stride: u32) -> u32 {
    let (column, row) = (spot as u32 >> 4, spot as u32 & 15);
    let rows = row.wrapping_sub(REACH as u32).wrapping_mul(stride);
    rows.wrapping_add(column).wrapping_sub(REACH as u32)
}

/// A spot in the window of each byte lane.
pub(super) struct Cursor<S: Simd> {
    columns: [S::u8s; 8],
    pub(super) spots: S::u8s,
}

impl<S: Simd> Cursor<S> {
    /// At the centres of the first of `windows`.
    #[inline(always)]
    pub(super) fn new(simd: S, windows: &[u64]) -> Self {
        Self { columns: bytes_by_game(simd, windows), spots: S::u8s::splat(simd, 0x33) }
    }

    /// The spots that these moves try, and the tiles there.
    #[inline(always)]
    pub(super) fn look(&self, codes: S::u8s) -> (S::u8s, S::u8s) {
        const STEPS: [u8; 16] = [0x10, 0xF0, 0xFF, 0x01, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let simd = codes.token();
        let targets = self.spots + Table16::new(simd, &STEPS).at(codes);
        let [a, b, c, d, e, f, g, _] = self.columns;
        let (ones, twos) = (has_bit::<S>(targets, 4), has_bit::<S>(targets, 5));
        let from_0 = twos.select(ones.select(d, c), ones.select(b, a));
        let from_4 = twos.select(g, ones.select(f, e));
        let column = has_bit::<S>(targets, 6).select(from_4, from_0);
        let is_wall = (column & Table16::new(simd, &BITS).at(targets & 15)).simd_eq(0);
        (targets, is_wall.select(S::u8s::splat(simd, 0), S::u8s::splat(simd, FREE)))
    }
}
