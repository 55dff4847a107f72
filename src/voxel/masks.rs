//! Sets of a block's faces and of its neighbours, as masks that are turned through tables.

use core::fmt;

use super::block::image;
use crate::group::{Face, Rotation, Symmetry, UpTo, bit_set, const_array, const_for, orbit};

/// For each value of some bits, where they go, given where each goes.
const fn images<const LEN: usize>(places: &[u8], first_bit: usize) -> [u32; LEN] {
    let mut images = [0; LEN];
    const_for!(bit in 0..LEN.ilog2() as usize => {
        let image = if first_bit + bit < places.len() { 1 << places[first_bit + bit] } else { 0 };
        const_for!(lower in 0..1 << bit => {
            images[1 << bit | lower] = images[lower] | image;
        });
    });
    images
}

/// A set of a block's faces, such as those that connect or are solid. Bit `face as u8` is `face`.
///
/// ```
/// use cuberoll::{Face, Roll, Rotation, voxel::FaceMask};
///
/// let elbow = FaceMask::EMPTY.with(Face::Top).with(Face::North);
/// assert_eq!(elbow.turned(Rotation::from(Roll::East)), FaceMask::EMPTY.with(Face::East).with(Face::North));
/// let sides = FaceMask::ALL.without(Face::Top).without(Face::Bottom);
/// assert!((elbow & sides).iter().eq([Face::North]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceMask(u8);

bit_set!(FaceMask, Face, u8, Face::ALL.len());

impl FaceMask {
    #[inline]
    const fn bit_of(face: Face) -> u8 {
        1 << face as u8
    }

    const fn member_at(bit: usize) -> Face {
        Face::ALL[bit]
    }

    /// Where the members go, by a turn in the library's axes, where z is up. For a turn in other
    /// axes, such as a game's with y up, use [`turned_in`](Self::turned_in).
    #[must_use]
    #[inline]
    pub fn turned(self, by: impl Into<Symmetry>) -> Self {
        static IMAGES: [[u8; 64]; 48] = const_array!(48, |by| {
            let places =
                const_array!(6, |face| Symmetry::ALL[by].position_of(Face::ALL[face]) as u8);
            let wide = images::<64>(&places, 0);
            const_array!(64, |bits| wide[bits] as u8)
        });
        Self(IMAGES[usize::from(by.into().index())][usize::from(self.0 % 64)])
    }

    /// The least turned copy, by its bits, and the turn of the lowest index that makes it.
    #[must_use]
    pub fn canonical_with_turn(&self, up_to: UpTo) -> (Self, Symmetry) {
        up_to.least(|turn| self.turned(turn))
    }

    orbit!();
}

impl fmt::Debug for FaceMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A set of the 26 cells around a block, and of the block itself.
///
/// The cell at `[x, y, z]` from the block, each from -1 to 1, is bit `13 + x + 3y + 9z`. A cell that is
/// further away is in no such set, and `with` does not add it. The offsets are plain coordinates, so
/// they and the turns may be in any axes, as long as both are in the same.
///
/// ```
/// use cuberoll::{Rotation, voxel::NeighbourMask};
///
/// let east = NeighbourMask::from_fn(|offset| offset == [1, 0, 0]);
/// assert_eq!((east.bits(), east.turned(Rotation::IDENTITY.spin(1)).bits()), (1 << 14, 1 << 16));
/// assert!((east | NeighbourMask::EMPTY.with([0, 0, -1])).iter().eq([[0, 0, -1], [1, 0, 0]]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NeighbourMask(u32);

bit_set!(NeighbourMask, [i8; 3], u32, 27);

impl NeighbourMask {
    /// Bits in a look-up. Seven take four look-ups, in tables a third the size of those for nine.
    const PART: usize = 7;

    /// The set of the offsets for which `is_member`.
    #[must_use]
    pub fn from_fn(mut is_member: impl FnMut([i8; 3]) -> bool) -> Self {
        Self((0..27).fold(0, |bits, bit| bits | u32::from(is_member(offset(bit))) << bit))
    }

    #[inline]
    const fn bit_of(offset: [i8; 3]) -> u32 {
        match offset {
            [-1..=1, -1..=1, -1..=1] => 1 << place(offset),
            _ => 0,
        }
    }

    const fn member_at(bit: usize) -> [i8; 3] {
        offset(bit)
    }

    /// Where the members go.
    #[must_use]
    #[inline]
    pub fn turned(self, by: impl Into<Symmetry>) -> Self {
        static IMAGES: [[[u32; 1 << NeighbourMask::PART]; 4]; 48] = const_array!(48, |by| {
            const_array!(4, |part| images(&places(Symmetry::ALL[by]), NeighbourMask::PART * part))
        });
        let parts = IMAGES[usize::from(by.into().index())].iter().enumerate();
        Self(parts.fold(0, |bits, (part, images)| {
            bits | images[(self.0 as usize >> (Self::PART * part)) % images.len()]
        }))
    }

    /// The least turned copy, by its bits, and the turn of the lowest index that makes it.
    #[must_use]
    #[inline]
    pub fn canonical_with_turn(&self, up_to: UpTo) -> (Self, Symmetry) {
        let (least, turn) = self.least_rotated();
        let mirrored =
            (up_to == UpTo::Mirroring).then(|| self.turned(Symmetry::MIRROR).least_rotated());
        match mirrored {
            Some((lower, turn)) if lower < least => (lower, Symmetry::new(turn, true)),
            _ => (least, turn.into()),
        }
    }

    #[inline(always)]
    fn least_rotated(self) -> (Self, Rotation) {
        /// An image for each rotation, aligned so that vectors take four or more at a time.
        #[derive(Clone, Copy)]
        #[repr(align(32))]
        struct Images([u32; 24]);
        /// By layer of nine cells, and by its bits.
        static BY_LAYER: [[Images; 512]; 3] = const_array!(3, |layer| {
            let by_turn =
                const_array!(24, |turn| images::<512>(&places(Symmetry::ALL[turn]), 9 * layer));
            const_array!(512, |bits| Images(const_array!(24, |turn| by_turn[turn][bits])))
        });
        let layer = |layer: usize| &BY_LAYER[layer][(self.0 as usize >> (9 * layer)) % 512].0;
        let (below, level, above) = (layer(0), layer(1), layer(2));
        // Not every processor compares vectors without a sign.
        let image = |turn: usize| (below[turn] | level[turn] | above[turn]).cast_signed();
        let least = (0..24).map(image).fold(i32::MAX, i32::min);
        let turns =
            (0..24).fold(0_u32, |turns, turn| turns | u32::from(image(turn) == least) << turn);
        (Self(least.cast_unsigned()), Rotation::from_index_saturating(turns.trailing_zeros() as u8))
    }

    orbit!();
}

impl fmt::Debug for NeighbourMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The bit to which each bit of a [`NeighbourMask`] goes.
const fn places(by: Symmetry) -> [u8; 27] {
    const_array!(27, |bit| place(image(by, offset(bit))))
}

const fn place([x, y, z]: [i8; 3]) -> u8 {
    (13 + x + 3 * y + 9 * z) as u8
}

const fn offset(bit: usize) -> [i8; 3] {
    [(bit % 3) as i8 - 1, (bit / 3 % 3) as i8 - 1, (bit / 9) as i8 - 1]
}
