//! The group as tables, computed at compile time from the east and north rolls.
//!
//! Every table is indexed first by [`Rotation::index`].

use super::matrix::{self, Matrix};
use super::{Face, Rotation, const_array, const_for};

const EAST: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
const NORTH: Matrix = [[1, 0, 0], [0, 0, 1], [0, -1, 0]];
const ROLLS: [Matrix; 4] = [EAST, matrix::transpose(EAST), NORTH, matrix::transpose(NORTH)];

/// Each rotation's matrix, written by rows and acting on column vectors.
pub const MATRICES: [[[i8; 3]; 3]; 24] = {
    let mut found = [None; 24];
    found[0] = Some([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    // No orientation is more than four rolls from the identity.
    const_for!(_distance in 0..4 => {
        const_for!(i in 0..24 * 4 => {
            if let Some(known) = found[i / 4] {
                let next = matrix::product(ROLLS[i % 4], known);
                found[rotation_of(next).slot()] = Some(next);
            }
        });
    });
    const_array!(24, |i| found[i].expect("the rolls generate the group"))
};

/// `TRANSITIONS[orientation][roll]` is the orientation after that roll.
///
/// ```
/// use cuberoll::{Roll, Rotation, tables::TRANSITIONS};
///
/// assert_eq!(TRANSITIONS[0][Roll::East as usize], Rotation::IDENTITY.roll(Roll::East));
/// ```
pub const TRANSITIONS: [[Rotation; 4]; 24] =
    const_array!(24, |i| const_array!(4, |roll| rotation_of(matrix::product(
        ROLLS[roll],
        MATRICES[i]
    ))));

/// `FACES[orientation][position]` is the face that has come to that position.
pub const FACES: [[Face; 6]; 24] = const_array!(24, |i| const_array!(6, |position| matrix::image(
    matrix::transpose(MATRICES[i]),
    Face::ALL[position]
)));

/// `POSITIONS[orientation][face]` is where that face has gone.
pub(super) const POSITIONS: [[Face; 6]; 24] = const_array!(24, |i| FACES[INVERSES[i].slot()]);

pub(super) const INVERSES: [Rotation; 24] =
    const_array!(24, |i| rotation_of(matrix::transpose(MATRICES[i])));

/// `PRODUCTS[later][earlier]`. Rows are padded so that finding one is a shift.
pub(super) const PRODUCTS: [[Rotation; 32]; 24] = const_array!(24, |later| const_array!(
    32,
    |earlier| rotation_of(matrix::product(MATRICES[later], MATRICES[earlier % 24]))
));

/// [`TRANSITIONS`] transposed. In a chain of rolls the row is then known ahead of time, and only
/// one load waits for the orientation before.
pub(super) const AFTER_ROLL: [[Rotation; 32]; 4] =
    const_array!(4, |roll| const_array!(32, |i| TRANSITIONS[i % 24][roll]));

const fn rotation_of(matrix: Matrix) -> Rotation {
    let inverse = matrix::transpose(matrix);
    let (top, south) = (matrix::image(inverse, Face::Top), matrix::image(inverse, Face::South));
    Rotation::from_top_and_south(top, south).expect("a rotation keeps adjacent faces adjacent")
}
