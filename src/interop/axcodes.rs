//! Three-letter axis codes such as `RAS`, as in medical imaging. Half of the 48 are mirror images.
//!
//! Letter `j` names the direction in which axis `j` increases: `R` east, `L` west, `A` north,
//! `P` south, `S` up and `I` down.

use crate::group::matrix::transpose;
use crate::group::{DecodeError, Face, Symmetry, const_array, const_for};

/// In [`Face`] order.
const LETTERS: [u8; 6] = *b"SPRLAI";
const POSITIVE_ENDS: [Face; 3] = [Face::East, Face::North, Face::Top];

static CODES: [[u8; 3]; 48] = const_array!(48, |i| const_array!(3, |axis| LETTERS
    [Symmetry::ALL[i].position_of(POSITIVE_ENDS[axis]) as usize]));

/// The symmetry with this code, in either letter case.
///
/// # Errors
///
/// Unless it has one letter of each pair.
pub const fn decode(code: &str) -> Result<Symmetry, DecodeError> {
    let code = code.as_bytes();
    let mut columns = [[0; 3]; 3];
    const_for!(i in 0..3 * 6 => {
        if code.len() == 3 && code[i / 6].eq_ignore_ascii_case(&LETTERS[i % 6]) {
            columns[i / 6] = Face::ALL[i % 6].normal();
        }
    });
    match Symmetry::from_matrix(transpose(columns)) {
        Ok(symmetry) => Ok(symmetry),
        Err(_) => {
            Err(DecodeError { expected: "three letters, one each of R or L, A or P, and S or I" })
        }
    }
}

/// The code of `symmetry`, in upper case.
#[must_use]
pub const fn encode(symmetry: Symmetry) -> &'static str {
    match str::from_utf8(&CODES[symmetry.index() as usize]) {
        Ok(code) => code,
        Err(_) => unreachable!(),
    }
}
