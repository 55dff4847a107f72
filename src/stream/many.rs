//! One step for each of many dice, with the table held in registers.
//!
//! ```text
//! for (die, roll) in dice.zip(rolls) { *die = TRANSITIONS[*die][roll] }
//! ```
//!
//! A roll's column of that table is 24 bytes, which two shuffles look up in every lane. The roll's
//! two bits then choose among the four columns: die 0 takes 13 from the column of East.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::group::{Roll, Rotation, const_array};
use crate::simd::dispatch;
use crate::simd::lanes::{Table24, load, store};

static AFTER_ROLL: [[u8; 24]; 4] =
    const_array!(4, |roll| const_array!(24, |i| Rotation::ALL[i].roll(Roll::ALL[roll]).index()));

/// The transition table, in registers.
pub(crate) struct RollTables<S: Simd>([Table24<S>; 4]);

impl<S: Simd> RollTables<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        let [east, west, north, south] = &AFTER_ROLL;
        Self([
            Table24::new(simd, east),
            Table24::new(simd, west),
            Table24::new(simd, north),
            Table24::new(simd, south),
        ])
    }

    /// The index after the roll with each code.
    #[inline(always)]
    pub(crate) fn roll(&self, indices: S::u8s, codes: S::u8s) -> S::u8s {
        let [east, west, north, south] = self.0;
        let forwards = (codes & 1).simd_eq(0);
        let about_y = forwards.select(east.at(indices), west.at(indices));
        let about_x = forwards.select(north.at(indices), south.at(indices));
        codes.simd_lt(2).select(about_y, about_x)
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
