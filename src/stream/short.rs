//! The net rotation of a short stream, with one rotation to each byte of a vector.
//!
//! ```text
//! while maps.len() > 1 { maps = maps.chunks(2).map(|[earlier, later]| earlier.then(later)) }
//! ```
//!
//! These are the four-bit maps of [`sliced`](super::sliced), multiplied by byte shuffles. That
//! costs more for each roll, but there is no tile to fill before it pays.

use fearless_simd::prelude::*;

use super::packing::Unit;
use super::scalar;
use super::sliced::{code_of, decode};
use crate::group::{Rotation, const_array};
use crate::simd::lanes::{Table16, nibbles};

/// Vectors in one tree.
const LEAVES: usize = 8;
const IDENTITY: u8 = 1;

/// The code of each pair of rolls.
static OF_PAIR: [u8; 16] = const_array!(16, |pair| code_of(pair as u8, 2));
/// `a * b` in GF(4), at `a | b << 2`. The elements from 1 up are the powers of ω.
static TIMES: [u8; 16] = const_array!(16, |i| match (i as u8 & 3, i as u8 >> 2) {
    (0, _) | (_, 0) => 0,
    (a, b) => (a + b - 2) % 3 + 1,
});
static TIMES_AS_SHIFT: [u8; 16] = const_array!(16, |i| TIMES[i] << 2);
static SWAPPED_HALVES: [u8; 16] = const_array!(16, |i| (i >> 2 | i << 2 & 12) as u8);

#[derive(Clone, Copy)]
struct Tables<S: Simd> {
    of_pair: Table16<S>,
    times: Table16<S>,
    times_as_shift: Table16<S>,
    swapped_halves: Table16<S>,
}

impl<S: Simd> Tables<S> {
    #[inline(always)]
    fn then(self, earlier: S::u8s, later: S::u8s) -> S::u8s {
        let factor = self.swapped_halves.at(later) & 12;
        let scale = self.times.at(earlier & 3 | factor);
        let shift = self.times_as_shift.at(self.swapped_halves.at(earlier) & 3 | factor);
        scale | shift ^ later & 12
    }

    /// The products of neighbours in two vectors, which follow each other in time.
    #[inline(always)]
    fn merge(self, first: S::u8s, second: S::u8s) -> S::u8s {
        let (earlier, later) = first.deinterleave(second);
        self.then(earlier, later)
    }
}

#[inline(always)]
pub(super) fn product<S: Simd, U: Unit>(simd: S, units: &[U]) -> Rotation {
    let tables = Tables {
        of_pair: Table16::new(simd, &OF_PAIR),
        times: Table16::new(simd, &TIMES),
        times_as_shift: Table16::new(simd, &TIMES_AS_SHIFT),
        swapped_halves: Table16::new(simd, &SWAPPED_HALVES),
    };
    let vector_len = S::u8s::LEN * U::PER_BYTE;
    let (vectors, rest) = units.split_at(units.len() / vector_len * vector_len);
    let mut total = Rotation::IDENTITY;
    for tree in vectors.chunks(LEAVES * vector_len) {
        let mut maps = [S::u8s::splat(simd, IDENTITY); LEAVES];
        for (maps, units) in maps.iter_mut().zip(tree.chunks_exact(vector_len)) {
            let (first, second) = nibbles::<S>(U::vector(simd, units));
            *maps = tables.then(tables.of_pair.at(first), tables.of_pair.at(second));
        }
        let [a, b, c, d, e, f, g, h] = maps;
        let first = tables.merge(tables.merge(a, b), tables.merge(c, d));
        let second = tables.merge(tables.merge(e, f), tables.merge(g, h));
        let mut maps = tables.merge(first, second);
        for _ in 2..S::u8s::LEN.ilog2() {
            maps = tables.merge(maps, maps);
        }
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| decode(maps.as_slice()[lane]));
        total = total.then(a.then(b).then(c.then(d)));
    }
    total.then(scalar::product(rest))
}
