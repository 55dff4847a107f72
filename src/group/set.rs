//! Sets of rotations, subgroups and cosets.

use core::fmt;
use core::ops::{BitAnd, BitOr, Not};

use super::{ConjugacyClass, Rotation, const_for};

/// A set of rotations, as a mask in which bit `i` stands for the rotation with index `i`.
///
/// ```
/// use cuberoll::{Axis, Rotation, RotationSet};
///
/// let spin = Rotation::from_quarter_turns(Axis::Z, 1);
/// let upright = RotationSet::EMPTY.with(spin).generated_subgroup();
/// assert_eq!(upright.len(), 4);
/// assert!(upright.contains(spin.inverse()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RotationSet(u32);

impl RotationSet {
    /// No rotation.
    pub const EMPTY: Self = Self(0);

    /// All 24 rotations.
    pub const ALL: Self = Self((1 << 24) - 1);

    /// The mask, which is safe to store.
    #[must_use]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The set with this mask, or `None` if a bit above the low 24 is set.
    #[must_use]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits <= Self::ALL.0 { Some(Self(bits)) } else { None }
    }

    /// The members of a conjugacy class.
    #[must_use]
    pub const fn from_class(class: ConjugacyClass) -> Self {
        let mut bits = 0;
        const_for!(i in 0..24 => {
            bits |= ((Rotation::ALL[i].conjugacy_class() as u8 == class as u8) as u32) << i;
        });
        Self(bits)
    }

    /// This set with `rotation` in it.
    #[must_use]
    pub const fn with(self, rotation: Rotation) -> Self {
        Self(self.0 | 1 << rotation.index())
    }

    /// Whether `rotation` is a member.
    #[must_use]
    #[inline]
    pub const fn contains(self, rotation: Rotation) -> bool {
        self.0 >> rotation.index() & 1 != 0
    }

    /// The number of members.
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no member.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in index order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Rotation> + Clone {
        Rotation::ALL.into_iter().filter(move |&rotation| self.contains(rotation))
    }

    /// The member, if there is exactly one.
    pub(crate) fn only_member(self) -> Option<Rotation> {
        if self.len() == 1 { self.iter().next() } else { None }
    }

    /// The smallest subgroup that holds every member.
    #[must_use]
    pub const fn generated_subgroup(self) -> Self {
        let mut group = self.with(Rotation::IDENTITY);
        loop {
            let before = group.0;
            const_for!(i in 0..24 => {
                if self.contains(Rotation::ALL[i]) {
                    group.0 |= group.left_coset(Rotation::ALL[i]).0;
                }
            });
            if group.0 == before {
                return group;
            }
        }
    }

    /// Whether the set holds the identity and every product of its members.
    #[must_use]
    pub const fn is_subgroup(self) -> bool {
        self.generated_subgroup().0 == self.0
    }

    /// `rotation * member`, for every member.
    #[must_use]
    pub const fn left_coset(self, rotation: Rotation) -> Self {
        self.multiplied(rotation, Rotation::IDENTITY)
    }

    /// `member * rotation`, for every member.
    #[must_use]
    pub const fn right_coset(self, rotation: Rotation) -> Self {
        self.multiplied(Rotation::IDENTITY, rotation)
    }

    const fn multiplied(self, left: Rotation, right: Rotation) -> Self {
        let mut products = Self::EMPTY;
        const_for!(i in 0..24 => {
            if self.contains(Rotation::ALL[i]) {
                products = products.with(right.then(Rotation::ALL[i]).then(left));
            }
        });
        products
    }
}

impl FromIterator<Rotation> for RotationSet {
    fn from_iter<I: IntoIterator<Item = Rotation>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// The union.
impl BitOr for RotationSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The intersection.
impl BitAnd for RotationSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The complement.
impl Not for RotationSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl fmt::Debug for RotationSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Rotation::index)).finish()
    }
}
