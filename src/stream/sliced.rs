//! Products of packed rolls, with one rotation to each bit of a vector.
//!
//! A rotation permutes the cube's four diagonals. Name them by the field GF(4), as two bits
//! `(p, q)` for `p + qω`. With `d` the roll's low bit, a roll about y takes `(p, q)` to
//! `(p^q^d, !q)`, and one about x takes it to `(!p, p^q^d)`. Any even number of rolls is then an
//! affine map, `x -> scale * x + shift`: four bits, which compose by AND and XOR alone.
//!
//! So four vectors, one for each of those bits, hold as many rotations as a vector has bits. A
//! tile of 64 vectors is transposed as a 64x64 bit matrix in each 64-bit lane. Every stage of the
//! transposition lines up neighbours in time, and they are multiplied at once, so that the later
//! stages have ever less to move.
//!
//! `EN` takes the diagonal 0 to 3 and 1 to 0, so its shift is 3, and its scale is `3 ^ 0`.

use fearless_simd::prelude::*;

use super::packing::{Unit, unpack};
use super::scalar;
use crate::group::{Rotation, const_for};
use crate::simd::lanes::{prefetch_after, swap_blocks};

/// Vectors in a leaf: as many as a byte has bits.
pub(crate) const LEAF: usize = 8;
/// Leaves in a tile: as many as a lane has bytes.
pub(crate) const LEAVES: usize = 8;

/// The even rotation with each code `scale | shift << 2`. Four rolls reach all twelve.
const DECODE: [Rotation; 16] = {
    let mut rotations = [Rotation::IDENTITY; 16];
    const_for!(byte in 0..256 => {
        rotations[code_of(byte as u8, 4) as usize] = scalar::OF_BYTE[byte];
    });
    rotations
};

/// The rotation with one of [`Maps::codes`].
#[inline(always)]
pub(crate) fn decode(code: u8) -> Rotation {
    DECODE[usize::from(code & 15)]
}

/// The code of the first `rolls` of a packed byte, an even number.
pub(super) const fn code_of(byte: u8, rolls: usize) -> u8 {
    let (zero, one) = (diagonal_after(0, byte, rolls), diagonal_after(1, byte, rolls));
    one ^ zero | zero << 2
}

const fn diagonal_after(diagonal: u8, byte: u8, rolls: usize) -> u8 {
    let (mut p, mut q) = (diagonal & 1, diagonal >> 1);
    const_for!(i in 0..rolls => {
        let code = unpack(byte)[i] as u8;
        let mixed = p ^ q ^ code & 1;
        (p, q) = if code < 2 { (mixed, q ^ 1) } else { (p ^ 1, mixed) };
    });
    p | q << 1
}

/// Up to a tile of leaves. Bit `i` of each lane gets the product of that lane of vector `i`.
#[inline(always)]
pub(crate) fn tile<S: Simd, U: Unit>(simd: S, units: &[U]) -> Maps<S> {
    let mut leaves = [Maps::identity(simd); LEAVES];
    for (maps, units) in leaves.iter_mut().zip(units.chunks_exact(LEAF * S::u8s::LEN * U::PER_BYTE))
    {
        prefetch_after(simd, units);
        *maps = leaf(simd, units);
    }
    for i in 0..4 {
        leaves[i] = leaves[2 * i].merge::<8>(leaves[2 * i + 1]);
    }
    for i in 0..2 {
        leaves[i] = leaves[2 * i].merge::<16>(leaves[2 * i + 1]);
    }
    leaves[0].merge::<32>(leaves[1])
}

/// Bit `i` of each byte gets the product of that byte of vector `i`.
#[inline(always)]
fn leaf<S: Simd, U: Unit>(simd: S, units: &[U]) -> Maps<S> {
    let (zero, ones) = (S::u64s::splat(simd, 0), S::u64s::splat(simd, !0));
    let mut bits = [zero; LEAF];
    for (bits, units) in bits.iter_mut().zip(units.chunks_exact(S::u8s::LEN * U::PER_BYTE)) {
        *bits = U::vector(simd, units).bitcast();
    }
    for i in [0, 2, 4, 6] {
        (bits[i], bits[i + 1]) = swap_blocks::<S, 1>(bits[i], bits[i + 1]);
    }
    for i in [0, 1, 4, 5] {
        (bits[i], bits[i + 2]) = swap_blocks::<S, 2>(bits[i], bits[i + 2]);
    }
    for i in [0, 1, 2, 3] {
        (bits[i], bits[i + 4]) = swap_blocks::<S, 4>(bits[i], bits[i + 4]);
    }
    // The shift is where 0 goes, and the scale is where 1 goes without the constant terms. The
    // two NOTs of a pair of rolls come to one NOT of the first roll's `d`.
    let (mut scale, mut shift) = ([ones, zero], [zero, zero]);
    for (d, about_x) in
        [(!bits[0], bits[1]), (bits[2], bits[3]), (!bits[4], bits[5]), (bits[6], bits[7])]
    {
        scale = reflect::<S>(scale, about_x, zero);
        shift = reflect::<S>(shift, about_x, d);
    }
    Maps([scale[0], scale[1], shift[0], shift[1]])
}

/// A roll without its NOT: `p^q^d` replaces `q` if it is about x, and `p` if not.
#[inline(always)]
fn reflect<S: Simd>([p, q]: [S::u64s; 2], about_x: S::u64s, d: S::u64s) -> [S::u64s; 2] {
    [p ^ (!about_x & (q ^ d)), q ^ (about_x & (p ^ d))]
}

/// An affine map for every bit of a vector: the two bits of its scale, then those of its shift.
#[derive(Clone, Copy)]
pub(crate) struct Maps<S: Simd>(pub(crate) [S::u64s; 4]);

impl<S: Simd> Maps<S> {
    #[inline(always)]
    pub(crate) fn identity(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self([!zero, zero, zero, zero])
    }

    #[inline(always)]
    pub(crate) fn then(self, later: Self) -> Self {
        let [scale_p, scale_q] = later.scaled(self.0[0], self.0[1]);
        let [shift_p, shift_q] = later.scaled(self.0[2], self.0[3]);
        Self([scale_p, scale_q, shift_p ^ later.0[2], shift_q ^ later.0[3]])
    }

    /// In the low four bits of each byte, the code of the map at `bit` of that byte.
    #[inline(always)]
    pub(crate) fn codes(self, bit: u32) -> S::u64s {
        const LOW_BITS: u64 = !0 / 255;
        let [a, b, c, d] = self.0;
        (a >> bit & LOW_BITS)
            | (b >> bit & LOW_BITS) << 1
            | (c >> bit & LOW_BITS) << 2
            | (d >> bit & LOW_BITS) << 3
    }

    /// `scale * (p + qω)`, where `ω² = ω + 1`.
    #[inline(always)]
    fn scaled(self, p: S::u64s, q: S::u64s) -> [S::u64s; 2] {
        let [a, b, ..] = self.0;
        [(a & p) ^ (b & q), (b & p) ^ ((a ^ b) & q)]
    }

    /// Multiplies neighbouring `WIDTH`-bit blocks. The products from `self` go to the even blocks,
    /// and those from `next` to the odd ones.
    #[inline(always)]
    fn merge<const WIDTH: u32>(mut self, mut next: Self) -> Self {
        for (earlier, later) in self.0.iter_mut().zip(&mut next.0) {
            (*earlier, *later) = swap_blocks::<S, WIDTH>(*earlier, *later);
        }
        self.then(next)
    }
}
