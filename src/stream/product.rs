//! The net rotation of one long stream: [`tile`] by tile, and then the rest of the tree.
//!
//! ```text
//! for roll in rolls { net = net.roll(roll) }
//! ```
//!
//! A product is associative, so it may be taken as a tree that keeps earlier factors before later
//! ones. `NESW` is `(NE)(SW)`: two third turns, which come to the third turn with index 6.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::packing::{Code, Unit};
use super::sliced::{LEAF, LEAVES, Maps, decode, tile};
use super::{scalar, short};
use crate::group::Rotation;
use crate::simd::dispatch;
use crate::simd::lanes::MAX_LANES;
use crate::simd::level::Vectors;

/// One tile for each 64-bit lane, at the widest level.
const MAX_TILES: usize = MAX_LANES / 8;
/// Below this many packed bytes, the scalar code is done before a tree has been folded.
const MIN_BYTES: usize = 128;
/// Below this many, the kernel for [`short`] streams is the faster.
const MIN_SLICED_BYTES: usize = 512;

/// The net rotation of whole packed bytes.
#[inline]
pub(super) fn product<U: Unit>(level: impl FnOnce() -> Option<Level>, units: &[U]) -> Rotation {
    if units.len() >= MIN_BYTES * U::PER_BYTE
        && let Some(level) = level()
    {
        return dispatched(level, units);
    }
    scalar::product(units)
}

#[inline(never)]
fn dispatched<U: Unit>(level: Level, units: &[U]) -> Rotation {
    dispatch!(level, simd => vector_product(simd, units))
}

/// Takes the whole leaves of a long enough stream by tiles, and the rest as a short stream.
#[inline(always)]
fn vector_product<S: Simd, U: Unit>(simd: S, units: &[U]) -> Rotation {
    let lanes = S::u64s::LEN;
    let leaf_len = LEAF * S::u8s::LEN * U::PER_BYTE;
    let sliced = if units.len() < MIN_SLICED_BYTES * U::PER_BYTE { 0 } else { units.len() };
    let (leaves, rest) = units.split_at(sliced / leaf_len * leaf_len);
    let mut total = Rotation::IDENTITY;
    for block in leaves.chunks(lanes * LEAVES * leaf_len) {
        let mut tiles = [Maps::identity(simd); MAX_TILES];
        for (maps, units) in tiles.iter_mut().zip(block.chunks(LEAVES * leaf_len)) {
            *maps = tile(simd, units);
        }
        total = total.then(fold_tiles(&mut tiles[..lanes]));
    }
    total.then(short::product(simd, rest))
}

/// The product of one tile for each lane. Time runs across lanes, then bits, then tiles.
#[inline(always)]
fn fold_tiles<S: Simd>(tiles: &mut [Maps<S>]) -> Rotation {
    for level in 1..=S::u64s::LEN.ilog2() {
        for i in 0..S::u64s::LEN >> level {
            let (mut earlier, mut later) = (tiles[2 * i], tiles[2 * i + 1]);
            for (earlier, later) in earlier.0.iter_mut().zip(&mut later.0) {
                (*earlier, *later) = earlier.deinterleave(*later);
            }
            tiles[i] = earlier.then(later);
        }
    }
    // Lane `i` now holds tile `i`. Fold its 64 bits into the lowest.
    let mut maps = tiles[0];
    for distance in [1, 2, 4, 8, 16, 32] {
        let [a, b, c, d] = maps.0;
        maps = maps.then(Maps([a >> distance, b >> distance, c >> distance, d >> distance]));
    }
    let codes = maps.codes(0);
    codes.as_slice().iter().fold(Rotation::IDENTITY, |total, &code| total.then(decode(code as u8)))
}

/// The net rotation of any number of rolls, at the chosen level.
#[inline]
pub(super) fn of_codes(codes: &[Code]) -> Rotation {
    let (whole, tail) = codes.split_at(codes.len() / 4 * 4);
    let level = || Vectors::chosen().level;
    (0..tail.len()).map(|i| Code::roll(tail, i)).fold(product(level, whole), Rotation::roll)
}
