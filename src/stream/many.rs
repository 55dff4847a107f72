//! One step for each of many dice, with the table held in registers.
//!
//! ```text
//! for (die, roll) in dice.zip(rolls) { *die = TRANSITIONS[*die][roll] }
//! ```
//!
//! That table is 96 bytes: six blocks of four dice, in each of which a shuffle looks up every lane.
//! The die's high bits then choose among the six: die 0 and East take 13 from the first block.
//! Where a shuffle looks up four blocks, two shuffles do.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::group::{Roll, Rotation, const_array};
use crate::simd::dispatch;
use crate::simd::lanes::{Table16, Table24, WideTable, has_bit, has_wide_shuffle, load, store};

static BLOCKS: [[u8; 16]; 6] = const_array!(6, |block| const_array!(16, |i| {
    Rotation::ALL[4 * block + i / 4].roll(Roll::ALL[i % 4]).index()
}));

/// The transition table, in registers.
pub(crate) struct RollTables<S: Simd>([Table16<S>; 6]);

impl<S: Simd> RollTables<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let mut blocks = [Table16::new(simd, &[0; 16]); 6];
        for (block, bytes) in blocks.iter_mut().zip(&BLOCKS) {
            *block = Table16::new(simd, bytes);
        }
        Self(blocks)
    }

    /// The index after the roll with each code.
    #[inline(always)]
    pub(crate) fn roll(&self, indices: S::u8s, codes: S::u8s) -> S::u8s {
        if has_wide_shuffle::<S>() {
            let (simd, (from_0, from_16)) = (indices.token(), BLOCKS.as_flattened().split_at(64));
            let places = (indices & 15) << 2 | codes;
            let from_0 = WideTable::<S, 4>::new(simd, from_0).at(places);
            let from_16 = WideTable::<S, 2>::new(simd, from_16).at(places & 31);
            return has_bit::<S>(indices, 4).select(from_16, from_0);
        }
        let [a, b, c, d, e, f] = self.0;
        let places = (indices & 3) << 2 | codes;
        let is_odd_block = has_bit::<S>(indices, 2);
        let from_0 = is_odd_block.select(b.at(places), a.at(places));
        let from_8 = is_odd_block.select(d.at(places), c.at(places));
        let from_16 = is_odd_block.select(f.at(places), e.at(places));
        has_bit::<S>(indices, 4).select(from_16, has_bit::<S>(indices, 3).select(from_8, from_0))
    }
}

pub(super) fn roll_each(level: Option<Level>, orientations: &mut [Rotation], rolls: &[Roll]) {
    let done =
        level.map_or(0, |level| dispatch!(level, simd => roll_vectors(simd, orientations, rolls)));
    for (orientation, &roll) in orientations[done..].iter_mut().zip(&rolls[done..]) {
        *orientation = orientation.roll(roll);
    }
}

#[inline(always)]
fn roll_vectors<S: Simd>(simd: S, orientations: &mut [Rotation], rolls: &[Roll]) -> usize {
    let len = S::u8s::LEN;
    let tables = RollTables::new(simd);
    for (dice, rolls) in orientations.chunks_exact_mut(len).zip(rolls.chunks_exact(len)) {
        let rolled =
            tables.roll(load(simd, dice, Rotation::index), load(simd, rolls, |roll| roll as u8));
        store::<S, _>(rolled, dice, Rotation::from_index_saturating);
    }
    rolls.len() / len * len
}

pub(super) fn rotate_all(level: Option<Level>, orientations: &mut [Rotation], rotation: Rotation) {
    let table = Rotation::ALL.map(|from| from.then(rotation).index());
    let done = level
        .map_or(0, |level| dispatch!(level, simd => rotate_vectors(simd, orientations, &table)));
    for orientation in &mut orientations[done..] {
        *orientation = orientation.then(rotation);
    }
}

#[inline(always)]
fn rotate_vectors<S: Simd>(simd: S, orientations: &mut [Rotation], table: &[u8; 24]) -> usize {
    let len = S::u8s::LEN;
    let table = Table24::new(simd, table);
    for dice in orientations.chunks_exact_mut(len) {
        store::<S, _>(
            table.at(load(simd, dice, Rotation::index)),
            dice,
            Rotation::from_index_saturating,
        );
    }
    orientations.len() / len * len
}

/// Writes each orientation's entry of `table`.
pub(crate) fn look_up(
    level: Option<Level>,
    table: &[u8; 24],
    orientations: &[Rotation],
    labels: &mut [u8],
) {
    let done = level.map_or(
        0,
        |level| dispatch!(level, simd => label_vectors(simd, orientations, table, labels)),
    );
    for (label, orientation) in labels[done..].iter_mut().zip(&orientations[done..]) {
        *label = table[orientation.slot()];
    }
}

#[inline(always)]
fn label_vectors<S: Simd>(
    simd: S,
    orientations: &[Rotation],
    table: &[u8; 24],
    labels: &mut [u8],
) -> usize {
    let len = S::u8s::LEN;
    let table = Table24::new(simd, table);
    for (labels, dice) in labels.chunks_exact_mut(len).zip(orientations.chunks_exact(len)) {
        table.at(load(simd, dice, Rotation::index)).store_slice(labels);
    }
    orientations.len() / len * len
}
