//! The fast path for moves: whole vectors of one alphabet's characters and plain separators.
//!
//! ```text
//! for byte in text { if is_move(byte) { rolls.push(code(byte)) } else if !is_separator(byte) { break } }
//! ```
//!
//! The low four bits of a byte tell an alphabet's characters apart, so one shuffle gives the
//! character that the byte would have to be, and another its code. `N` is `0x4E`: entry 14 holds
//! `n`, and the code 2.
//!
//! It never decides anything that is in doubt. It stops before the first vector with any other
//! byte, and leaves that to the general reader, which therefore makes every error.

use std::collections::TryReserveError;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::group::{Roll, const_array, const_for};
use crate::simd::dispatch;
use crate::simd::lanes::{MAX_LANES, Table16, store};
use crate::simd::level::Vectors;
use crate::stream::Rolls;
use crate::text::Alphabet;
use crate::text::scan::chars::SEPARATOR_BYTES;

/// The most moves that a word begins with: `wes`.
const LONGEST_PREFIX: usize = 3;

/// Vectors of moves without separators that are tested together.
const BLOCK_VECTORS: usize = 4;

/// What the fast path has read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub(crate) bytes: usize,
    pub(crate) rolls: usize,
    pub(crate) has_separators: bool,
    /// Whether it stopped within a token of single characters.
    pub(crate) is_mid_token: bool,
}

/// Each of `bytes` at the index of its low four bits, which must differ. The other entries have
/// low bits that do not match their index, so no byte equals its entry unless it is one of these.
const fn by_low_bits(bytes: &[u8]) -> [u8; 16] {
    let mut table = const_array!(16, |i| i as u8 ^ 1);
    const_for!(i in 0..bytes.len() => {
        table[bytes[i] as usize % 16] = bytes[i];
    });
    table
}

static SEPARATORS: [u8; 16] = by_low_bits(SEPARATOR_BYTES);
static CHARACTERS: [[u8; 16]; 3] = const_array!(3, |i| by_low_bits(&Alphabet::ALL[i].characters()));
static CODES: [[u8; 16]; 3] = const_array!(3, |i| {
    let mut codes = [0; 16];
    const_for!(roll in 0..4 => {
        codes[Alphabet::ALL[i].characters()[roll] as usize % 16] = roll as u8;
    });
    codes
});

/// Reads from the start of `text` into `rolls`, which is at least as long.
pub(crate) fn read(level: Level, alphabet: Alphabet, text: &[u8], rolls: &mut [Roll]) -> Taken {
    let mut taken = dispatch!(level, simd => read_vectors(simd, alphabet, text, rolls));
    let last_token =
        text[..taken.bytes].iter().rev().take_while(|byte| !SEPARATOR_BYTES.contains(byte));
    match last_token.take(LONGEST_PREFIX + 1).count() {
        // It may yet turn out to be a word, so it is handed back.
        len @ ..=LONGEST_PREFIX => {
            (taken.bytes, taken.rolls) = (taken.bytes - len, taken.rolls - len)
        }
        _ => taken.is_mid_token = true,
    }
    taken
}

/// All of a text that is at hand, without a scanner, or `None` unless it is wholly plain.
///
/// Every word has a letter that is no move of its alphabet, so no word can pass for single moves.
pub(crate) fn read_all(
    level: Option<Level>,
    text: &[u8],
) -> Result<Option<Rolls>, TryReserveError> {
    const PIECE: usize = 8 * MAX_LANES;
    let first = text.first().and_then(|&byte| Alphabet::of_char(byte.into()));
    let (Some(level), Some((alphabet, _))) = (level, first) else { return Ok(None) };
    let mut rolls = Rolls::new();
    rolls.try_reserve(text.len())?;
    let mut padded = [b' '; PIECE];
    let mut unpacked = [Roll::East; PIECE];
    for piece in text.chunks(PIECE) {
        let padded = &mut padded[..piece.len().next_multiple_of(MAX_LANES)];
        padded[..piece.len()].copy_from_slice(piece);
        padded[piece.len()..].fill(b' ');
        let taken = dispatch!(level, simd => read_vectors(simd, alphabet, padded, &mut unpacked));
        if taken.bytes < padded.len() {
            return Ok(None);
        }
        rolls.extend_from_slice(&unpacked[..taken.rolls]);
    }
    Ok(Some(rolls))
}

/// Reads text in which every byte is a move of the same alphabet, as the games of a column are when
/// they stand end to end. It returns false for any other text, or unless `rolls` is just as long.
///
/// ```
/// use cuberoll::Roll;
///
/// let mut rolls = [Roll::East; 2];
/// assert!(cuberoll::text::read_letters(b"NW", &mut rolls));
/// assert_eq!(rolls, [Roll::North, Roll::West]);
/// ```
#[must_use]
pub fn read_letters(text: &[u8], rolls: &mut [Roll]) -> bool {
    let first = text.first().and_then(|&byte| Alphabet::of_char(byte.into()));
    let Some((alphabet, _)) = first.filter(|_| text.len() == rolls.len()) else {
        return text.is_empty() && rolls.is_empty();
    };
    let taken = Vectors::chosen().level.map_or(
        Taken::default(),
        |level| dispatch!(level, simd => read_vectors(simd, alphabet, text, rolls)),
    );
    let mut rest = text[taken.bytes..].iter().zip(&mut rolls[taken.bytes..]);
    !taken.has_separators
        && rest.all(|(&byte, roll)| {
            let found = Alphabet::of_char(byte.into()).filter(|found| found.0 == alphabet);
            found.map(|found| *roll = found.1).is_some()
        })
}

#[inline(always)]
fn read_vectors<S: Simd>(simd: S, alphabet: Alphabet, text: &[u8], rolls: &mut [Roll]) -> Taken {
    let len = S::u8s::LEN;
    let separators = Table16::new(simd, &SEPARATORS);
    let characters = Table16::new(simd, &CHARACTERS[alphabet as usize]);
    let codes = Table16::new(simd, &CODES[alphabet as usize]);
    let to_lower_case = S::u8s::splat(simd, if alphabet == Alphabet::Digits { 0 } else { 0x20 });
    let mut taken = Taken::default();
    // Until the first separator, a byte and its roll have one place, and a test serves many vectors.
    let block = BLOCK_VECTORS * len;
    for (bytes, rolls) in text.chunks_exact(block).zip(rolls.chunks_exact_mut(block)) {
        let mut differences = S::u8s::splat(simd, 0);
        for (bytes, rolls) in bytes.chunks_exact(len).zip(rolls.chunks_exact_mut(len)) {
            let bytes = S::u8s::from_slice(simd, bytes);
            differences |= (bytes | to_lower_case) ^ characters.at(bytes & 15);
            store::<S, _>(codes.at(bytes & 15), rolls, Roll::from_low_bits);
        }
        if !differences.simd_eq(0).all_true() {
            break;
        }
        (taken.bytes, taken.rolls) = (taken.bytes + block, taken.rolls + block);
    }
    for bytes in text[taken.bytes..].chunks_exact(len) {
        let bytes = S::u8s::from_slice(simd, bytes);
        let low_bits = bytes & 15;
        let is_move = (bytes | to_lower_case).simd_eq(characters.at(low_bits));
        let (mut moves, mut count) = (codes.at(low_bits), len);
        if !is_move.all_true() {
            if !(is_move | bytes.simd_eq(separators.at(low_bits))).all_true() {
                break;
            }
            (moves, count) = (moves.compress(is_move), is_move.to_bitmask().count_ones() as usize);
            taken.has_separators = true;
        }
        store::<S, _>(moves, &mut rolls[taken.rolls..], Roll::from_low_bits);
        (taken.bytes, taken.rolls) = (taken.bytes + len, taken.rolls + count);
    }
    taken
}
