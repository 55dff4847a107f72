//! The two forms in which rolls reach a kernel: four to a byte, or one to a byte.
//!
//! ```text
//! for [a, b, c, d] in rolls { bytes.push(a | b << 2 | c << 4 | d << 6) }
//! ```
//!
//! One multiplication does the three shifts. `WNSE` is 1, 2, 3, 0, and packs to `0b00_11_10_01`.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::group::{Roll, const_array};
use crate::simd::dispatch;
use crate::simd::lanes;

/// An element of a slice of rolls that can be read as packed bytes.
pub(crate) trait Unit: Copy {
    /// How many units make a packed byte.
    const PER_BYTE: usize;

    /// The first packed byte of `units`.
    fn byte(units: &[Self]) -> u8;

    /// Roll `i` of `units`.
    fn roll(units: &[Self], i: usize) -> Roll;

    /// The first vector of packed bytes of `units`.
    fn vector<S: Simd>(simd: S, units: &[Self]) -> S::u8s;

    /// The packed bytes of whole vectors: in `buffer`, unless `units` are those already.
    fn packed<'a, S: Simd>(simd: S, units: &'a [Self], buffer: &'a mut [u8]) -> &'a [u8];
}

/// A byte that is packed already.
impl Unit for u8 {
    const PER_BYTE: usize = 1;

    #[inline(always)]
    fn byte(units: &[Self]) -> u8 {
        units[0]
    }

    #[inline(always)]
    fn roll(units: &[Self], i: usize) -> Roll {
        unpack(units[i / 4])[i % 4]
    }

    #[inline(always)]
    fn vector<S: Simd>(simd: S, units: &[Self]) -> S::u8s {
        S::u8s::from_slice(simd, &units[..S::u8s::LEN])
    }

    #[inline(always)]
    fn packed<'a, S: Simd>(_: S, units: &'a [Self], _: &'a mut [u8]) -> &'a [u8] {
        units
    }
}

/// A roll in a byte of its own. It is a plain byte, so that an array of NumPy's needs no copy. One
/// above 3 gives a wrong result, and does no other harm.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Code(u8);

#[inline(always)]
pub(super) fn codes(rolls: &[Roll]) -> &[Code] {
    bytemuck::cast_slice(rolls)
}

/// Multiplies four two-bit codes, a byte apart, into the top byte of a word with no carries.
const GATHER: u32 = 1 << 24 | 1 << 18 | 1 << 12 | 1 << 6;

impl Unit for Code {
    const PER_BYTE: usize = 4;

    #[inline(always)]
    fn byte(units: &[Self]) -> u8 {
        let codes = [units[0].0, units[1].0, units[2].0, units[3].0];
        (u32::from_le_bytes(codes).wrapping_mul(GATHER) >> 24) as u8
    }

    #[inline(always)]
    fn roll(units: &[Self], i: usize) -> Roll {
        Roll::from_low_bits(units[i].0)
    }

    #[inline(always)]
    fn vector<S: Simd>(simd: S, units: &[Self]) -> S::u8s {
        let len = S::u8s::LEN;
        let first = gather(simd, units).relaxed_narrow(gather(simd, &units[len..]));
        let second =
            gather(simd, &units[2 * len..]).relaxed_narrow(gather(simd, &units[3 * len..]));
        first.relaxed_narrow(second)
    }

    #[inline(always)]
    fn packed<'a, S: Simd>(simd: S, units: &'a [Self], buffer: &'a mut [u8]) -> &'a [u8] {
        let len = S::u8s::LEN;
        for (to, from) in buffer.chunks_exact_mut(len).zip(units.chunks_exact(4 * len)) {
            Self::vector(simd, from).store_slice(to);
        }
        &buffer[..units.len() / (4 * len) * len]
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, codes: &[Code]) -> S::u32s {
    (lanes::load(simd, codes, |code| code.0).bitcast::<S::u32s>() * GATHER) >> 24
}

/// Packs `rolls` into `bytes`, which is a quarter as long.
pub(crate) fn pack(level: Option<Level>, rolls: &[Roll], bytes: &mut [u8]) {
    let done = level
        .map_or(0, |level| dispatch!(level, simd => Code::packed(simd, codes(rolls), bytes).len()));
    for (byte, four) in bytes[done..].iter_mut().zip(rolls[4 * done..].chunks_exact(4)) {
        *byte = Code::byte(codes(four));
    }
}

/// Unpacks `bytes` into `rolls`, which is four times as long.
pub(crate) fn unpack_all(level: Option<Level>, bytes: &[u8], rolls: &mut [Roll]) {
    let done =
        level.map_or(0, |level| dispatch!(level, simd => unpack_vectors(simd, bytes, rolls)));
    for (four, &byte) in rolls[4 * done..].as_chunks_mut().0.iter_mut().zip(&bytes[done..]) {
        *four = unpack(byte);
    }
}

/// Returns the number of bytes read.
#[inline(always)]
fn unpack_vectors<S: Simd>(simd: S, bytes: &[u8], rolls: &mut [Roll]) -> usize {
    let len = S::u8s::LEN;
    for (from, to) in bytes.chunks_exact(len).zip(rolls.chunks_exact_mut(4 * len)) {
        let bytes = S::u8s::from_slice(simd, from);
        lanes::store_interleaved::<S, _>(
            [bytes, bytes >> 2, bytes >> 4, bytes >> 6],
            to,
            Roll::from_low_bits,
        );
    }
    bytes.len() / len * len
}

/// The four rolls of a packed byte, in time order.
#[inline(always)]
pub(crate) const fn unpack(byte: u8) -> [Roll; 4] {
    const UNPACKED: &[[Roll; 4]; 256] =
        &const_array!(256, |byte| const_array!(4, |i| Roll::from_low_bits(byte as u8 >> (2 * i))));
    UNPACKED[byte as usize]
}
