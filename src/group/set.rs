//! Sets of rotations and of symmetries, subgroups and cosets.

use core::fmt;

use super::{ConjugacyClass, Rotation, Symmetry, bit_set, const_for};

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

/// A set of the 48 symmetries, as a mask in which bit `i` stands for the symmetry with index `i`.
///
/// ```
/// use cuberoll::{RotationSet, Symmetry, SymmetrySet};
///
/// let all = SymmetrySet::from(RotationSet::ALL).with(Symmetry::MIRROR).generated_subgroup();
/// assert_eq!((all, all.rotations()), (SymmetrySet::ALL, RotationSet::ALL));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymmetrySet(u64);

/// What the two kinds of set share word for word.
macro_rules! set {
    ($set:ident, $member:ident, $bits:ty) => {
        bit_set!($set, $member, $bits, $member::ALL.len());

        impl $set {
            #[inline]
            const fn bit_of(turn: $member) -> $bits {
                1 << turn.index()
            }

            const fn member_at(bit: usize) -> $member {
                $member::ALL[bit]
            }

            /// The smallest subgroup that holds every member.
            #[must_use]
            pub const fn generated_subgroup(self) -> Self {
                let mut group = self.with($member::IDENTITY);
                loop {
                    let before = group.0;
                    const_for!(i in 0..$member::ALL.len() => {
                        if self.contains($member::ALL[i]) {
                            group.0 |= group.left_coset($member::ALL[i]).0;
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

            /// `turn * member`, for every member.
            #[must_use]
            pub const fn left_coset(self, turn: $member) -> Self {
                self.multiplied(turn, $member::IDENTITY)
            }

            /// `member * turn`, for every member.
            #[must_use]
            pub const fn right_coset(self, turn: $member) -> Self {
                self.multiplied($member::IDENTITY, turn)
            }

            const fn multiplied(self, left: $member, right: $member) -> Self {
                let mut products = Self::EMPTY;
                const_for!(i in 0..$member::ALL.len() => {
                    if self.contains($member::ALL[i]) {
                        products = products.with(right.then($member::ALL[i]).then(left));
                    }
                });
                products
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter().map($member::index)).finish()
            }
        }
    };
}

set!(RotationSet, Rotation, u32);
set!(SymmetrySet, Symmetry, u64);

impl RotationSet {
    /// The members of a conjugacy class.
    #[must_use]
    pub const fn from_class(class: ConjugacyClass) -> Self {
        let mut bits = 0;
        const_for!(i in 0..24 => {
            bits |= ((Rotation::ALL[i].conjugacy_class() as u8 == class as u8) as u32) << i;
        });
        Self(bits)
    }

    /// The member, if there is exactly one.
    pub(crate) fn only_member(self) -> Option<Rotation> {
        if self.len() == 1 { self.iter().next() } else { None }
    }
}

impl SymmetrySet {
    /// The members that have no mirror.
    #[must_use]
    pub const fn rotations(self) -> RotationSet {
        RotationSet(self.0 as u32 & RotationSet::ALL.0)
    }
}

impl From<RotationSet> for SymmetrySet {
    fn from(rotations: RotationSet) -> Self {
        Self(rotations.0.into())
    }
}
