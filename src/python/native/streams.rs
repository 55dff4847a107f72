//! Moves and orientations in arrays of bytes.
//!
//! Python has checked their range. Here they are converted a cached piece at a time, by loops
//! without a branch, which is several times as fast as checking a whole slice again.

use cuberoll::job::{self, Key, USUAL_DIE};
use cuberoll::{Roll, Rolls, Rotation, stream};
use numpy::ndarray::Dimension;
use numpy::{
    Element, PyArray1, PyReadonlyArray, PyReadonlyArray1, PyReadwriteArray, PyReadwriteArray1,
};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::options::{self, Die};

const PIECE: usize = 1 << 13;

pub type Bytes<'py> = PyReadonlyArray1<'py, u8>;

pub fn slice<'a, T: Element, D: Dimension>(
    array: &'a PyReadonlyArray<'_, T, D>,
) -> Result<&'a [T]> {
    array.as_slice().map_err(Error::passing)
}

pub fn slice_mut<'a, T: Element, D: Dimension>(
    array: &'a mut PyReadwriteArray<'_, T, D>,
) -> Result<&'a mut [T]> {
    array.as_slice_mut().map_err(Error::passing)
}

pub fn as_rolls(bytes: &[u8]) -> Result<&[Roll]> {
    Roll::slice_from_bytes(bytes).map_err(Error::value)
}

fn rolls<'a>(bytes: &[u8], buffer: &'a mut Vec<Roll>) -> &'a [Roll] {
    buffer.clear();
    buffer.extend(bytes.iter().map(|&byte| bytemuck::checked::cast::<u8, Roll>(byte & 3)));
    buffer
}

fn rotations<'a>(bytes: &[u8], buffer: &'a mut Vec<Rotation>) -> &'a mut [Rotation] {
    buffer.clear();
    buffer.extend(bytes.iter().map(|&byte| bytemuck::checked::cast::<u8, Rotation>(byte.min(23))));
    buffer
}

fn parse(text: &str) -> Result<Rolls> {
    Ok(text.parse().map_err(|error| job::Error::from(error).in_key(Key::Moves))?)
}

/// Makes no array, since a rule calls it for every state and move.
#[pyfunction]
pub fn net_of_text(py: Python<'_>, text: &str) -> Result<u8> {
    py.detach(|| Ok(parse(text)?.net_rotation().index()))
}

#[pyfunction]
pub fn read_moves<'py>(py: Python<'py>, text: &str) -> Result<Bound<'py, PyArray1<u8>>> {
    let codes = py.detach(|| -> Result<Vec<u8>> {
        let moves = parse(text)?;
        let mut codes = Vec::new();
        codes.try_reserve_exact(moves.len())?;
        codes.extend(moves.iter().map(|roll| roll as u8));
        Ok(codes)
    })?;
    Ok(PyArray1::from_vec(py, codes))
}

/// `moves` is one row of `steps` for each of `nets`.
#[pyfunction]
pub fn net_rotations(
    py: Python<'_>,
    moves: Bytes<'_>,
    steps: usize,
    mut nets: PyReadwriteArray1<'_, u8>,
) -> Result<()> {
    let (moves, nets) = (slice(&moves)?, slice_mut(&mut nets)?);
    py.detach(|| {
        let mut buffer = Vec::new();
        nets.fill(Rotation::IDENTITY.index());
        for (row, net) in moves.chunks(steps.max(1)).zip(nets) {
            let pieces =
                row.chunks(PIECE).map(|piece| stream::net_rotation(rolls(piece, &mut buffer)));
            *net = pieces.fold(Rotation::IDENTITY, Rotation::then).index();
        }
    });
    Ok(())
}

#[pyfunction]
pub fn trace(
    py: Python<'_>,
    moves: Bytes<'_>,
    steps: usize,
    mut out: PyReadwriteArray1<'_, u8>,
) -> Result<()> {
    let (moves, out) = (slice(&moves)?, slice_mut(&mut out)?);
    py.detach(|| {
        let (mut buffer, mut packed) = (Vec::new(), Rolls::new());
        let mut after_each = vec![Rotation::IDENTITY; PIECE.min(steps)];
        for (row, out) in moves.chunks(steps.max(1)).zip(out.chunks_mut(steps.max(1))) {
            let mut now = Rotation::IDENTITY;
            for (piece, out) in row.chunks(PIECE).zip(out.chunks_mut(PIECE)) {
                let after_each = &mut after_each[..piece.len()];
                packed.clear();
                packed.extend_from_slice(rolls(piece, &mut buffer));
                packed.trace_into(now, after_each);
                out.copy_from_slice(Rotation::slice_as_bytes(after_each));
                now = after_each[piece.len() - 1];
            }
        }
    });
    Ok(())
}

/// Without `dice`, `out` is rolled in place. A single move is for all.
#[pyfunction]
pub fn roll_each(
    py: Python<'_>,
    dice: Option<Bytes<'_>>,
    moves: Bytes<'_>,
    mut out: PyReadwriteArray1<'_, u8>,
) -> Result<()> {
    let (dice, moves, out) =
        (dice.as_ref().map(slice).transpose()?, slice(&moves)?, slice_mut(&mut out)?);
    if dice.is_some_and(|dice| dice.len() != out.len()) || ![1, out.len()].contains(&moves.len()) {
        return Err(Error::value("expected one move for each die, or one for all"));
    }
    py.detach(|| {
        let (mut roll_buffer, mut dice_buffer) = (Vec::new(), Vec::new());
        for (first, out) in (0..).step_by(PIECE).zip(out.chunks_mut(PIECE)) {
            let piece = first..first + out.len();
            let dice = rotations(dice.map_or(out, |dice| &dice[piece.clone()]), &mut dice_buffer);
            match moves {
                [_] => stream::rotate_all(
                    dice,
                    Rotation::IDENTITY.roll(rolls(moves, &mut roll_buffer)[0]),
                ),
                _ => stream::roll_each(dice, rolls(&moves[piece], &mut roll_buffer)),
            }
            out.copy_from_slice(Rotation::slice_as_bytes(dice));
        }
    });
    Ok(())
}

/// The label at `face`, by rotation index.
#[pyfunction]
pub fn labels(face: &str, die: Option<Die>) -> Result<[String; 24]> {
    let (face, die) = (options::face("face", face)?, options::die_or(die.as_ref(), &USUAL_DIE)?);
    Ok(Rotation::ALL.map(|rotation| die[rotation.face_at(face)].clone()))
}
