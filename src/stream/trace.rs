//! The orientation after every roll, as a prefix product across the bytes of a vector.
//!
//! A pair of rolls is an even rotation, and each of those is `W^c * V[v]`, with `W` a third turn
//! and `V` the half turns about the axes, which multiply as `v` does under XOR. Code it `4c + v`.
//! When `(c, v)` follows `(C, V)`, the product is `(C + c, V ^ twist(C, v))`. So the prefix
//! product is two commutative scans: a sum of the `c`, and then an XOR of the twisted `v`.
//!
//! A single roll is East after an even rotation, which gives the orientations between the pairs.

use std::ops::{Add, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::packing::unpack;
use super::scalar;
use crate::group::{Axis, Roll, Rotation, const_array};
use crate::simd::lanes::{Table16, nibbles, scan, store_interleaved};

/// Vectors taken through each pass in turn. In one pass, the chain of dependent instructions
/// would be too long for the processor to overlap one vector with the next.
const BLOCK: usize = 16;

const EAST: Rotation = Rotation::IDENTITY.roll(Roll::East);
const THIRD_TURN: Rotation = EAST.roll(Roll::North);

/// The rotation with each code. The last four repeat the first.
const EVEN: [Rotation; 16] = const_array!(16, |code| {
    let half_turn = match code % 4 {
        0 => Rotation::IDENTITY,
        v => Rotation::from_quarter_turns(Axis::ALL[v - 1], 2),
    };
    half_turn.then(THIRD_TURN.pow(code as i64 / 4))
});

const fn code(even: Rotation) -> u8 {
    let mut code = 0;
    while EVEN[code].index() != even.index() {
        code += 1;
    }
    code as u8
}

/// For the two rolls of a nibble: the code of both, and of the first with East undone.
const PAIR: [u8; 16] =
    const_array!(16, |nibble| code(first_of(nibble).roll(unpack(nibble as u8)[1])));
const SINGLE: [u8; 16] = const_array!(16, |nibble| code(first_of(nibble).roll(Roll::West)));

const fn first_of(nibble: usize) -> Rotation {
    Rotation::IDENTITY.roll(unpack(nibble as u8)[0])
}

/// At `4C + v`: the `v` of `W^-C * V[v] * W^C`.
static TWIST: [u8; 16] =
    const_array!(16, |i| code(EVEN[i % 4].conjugated_by(EVEN[i / 4 * 4].inverse())));
static MOD_3: [u8; 16] = const_array!(16, |i| i as u8 % 3);
static MOD_3_TIMES_4: [u8; 16] = const_array!(16, |i| i as u8 % 3 * 4);
static PAIR_PARTS: [[u8; 16]; 2] = parts(PAIR);
static SINGLE_PARTS: [[u8; 16]; 2] = parts(SINGLE);

/// The `c` and the `v` of each code.
const fn parts(codes: [u8; 16]) -> [[u8; 16]; 2] {
    [const_array!(16, |i| codes[i] / 4), const_array!(16, |i| codes[i] % 4)]
}

/// For each starting orientation, the index that a code stands for: as it is, and after East.
static INDICES: [[[u8; 16]; 2]; 24] = const_array!(24, |start| {
    let even = const_array!(16, |code| Rotation::ALL[start].then(EVEN[code]));
    [
        const_array!(16, |code| even[code].index()),
        const_array!(16, |code| even[code].then(EAST).index()),
    ]
});

/// Fills `after_each` with the orientation after each roll of `bytes`.
pub(crate) fn trace(
    level: Option<Level>,
    start: Rotation,
    bytes: &[u8],
    after_each: &mut [Rotation],
) {
    let done = level
        .map_or(0, |level| dispatch!(level, simd => trace_vectors(simd, start, bytes, after_each)));
    let (traced, rest) = after_each.split_at_mut(done);
    scalar::trace(traced.last().copied().unwrap_or(start), &bytes[done / 4..], rest);
}

/// Returns the number of rolls traced.
#[inline(always)]
fn trace_vectors<S: Simd>(
    simd: S,
    start: Rotation,
    bytes: &[u8],
    after_each: &mut [Rotation],
) -> usize {
    let len = S::u8s::LEN;
    let vectors = after_each.len() / (4 * len);
    let table = |entries: &[u8; 16]| Table16::new(simd, entries);
    let (twist, mod_3, mod_3_times_4) = (table(&TWIST), table(&MOD_3), table(&MOD_3_TIMES_4));
    let (pair_c, pair_v) = (table(&PAIR_PARTS[0]), table(&PAIR_PARTS[1]));
    let (single_c, single_v) = (table(&SINGLE_PARTS[0]), table(&SINGLE_PARTS[1]));
    let (even, odd) = (table(&INDICES[start.slot()][0]), table(&INDICES[start.slot()][1]));
    let (zero, last_lane) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, len as u8 - 1));
    let (mut carried_c, mut carried_v) = (zero, zero);
    // A digit in a name counts the byte's rolls that have been made. A sum is a `c` modulo 3.
    let (mut sums, mut vs) = ([[zero; 3]; BLOCK], [[zero; 3]; BLOCK]);

    for (block, out) in
        bytes[..vectors * len].chunks(BLOCK * len).zip(after_each.chunks_mut(BLOCK * 4 * len))
    {
        for (bytes, sums) in block.chunks_exact(len).zip(&mut sums) {
            let (first, second) = nibbles::<S>(S::u8s::from_slice(simd, bytes));
            let first_c = pair_c.at(first);
            let byte_c = mod_3.at(first_c + pair_c.at(second));
            let scanned = scan::<S>(byte_c, Add::add);
            let (ones, sixteens) = nibbles::<S>(scanned - byte_c);
            let sum0 = mod_3.at(ones) + mod_3.at(sixteens) + carried_c;
            *sums = [sum0, sum0 + first_c, sum0 + byte_c];
            carried_c = mod_3.at(sums[2]).swizzle_dyn(last_lane);
        }
        for ((bytes, &[sum0, sum2, _]), vs) in block.chunks_exact(len).zip(&sums).zip(&mut vs) {
            let (first, second) = nibbles::<S>(S::u8s::from_slice(simd, bytes));
            let first_v = twist.at(mod_3_times_4.at(sum0) | pair_v.at(first));
            let second_v = twist.at(mod_3_times_4.at(sum2) | pair_v.at(second));
            let v4 = scan::<S>(first_v ^ second_v, BitXor::bitxor) ^ carried_v;
            *vs = [v4 ^ second_v ^ first_v, v4 ^ second_v, v4];
            carried_v = v4.swizzle_dyn(last_lane);
        }
        for ((bytes, out), (&[sum0, sum2, sum4], &[v0, v2, v4])) in
            block.chunks_exact(len).zip(out.chunks_exact_mut(4 * len)).zip(sums.iter().zip(&vs))
        {
            let (first, second) = nibbles::<S>(S::u8s::from_slice(simd, bytes));
            let (c0, c2, c4) =
                (mod_3_times_4.at(sum0), mod_3_times_4.at(sum2), mod_3_times_4.at(sum4));
            let code1 = mod_3_times_4.at(sum0 + single_c.at(first))
                | v0 ^ twist.at(c0 | single_v.at(first));
            let code3 = mod_3_times_4.at(sum2 + single_c.at(second))
                | v2 ^ twist.at(c2 | single_v.at(second));
            let indices = [odd.at(code1), even.at(c2 | v2), odd.at(code3), even.at(c4 | v4)];
            store_interleaved::<S, _>(indices, out, Rotation::from_index_saturating);
        }
    }
    vectors * 4 * len
}
