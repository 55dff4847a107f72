//! What every set that is a mask of bits has: the sets of turns, of faces and of neighbours.

/// `$set` wraps `$bits`, whose low `$count` bits each stand for a `$member`. It brings two `const`
/// functions of its own: `bit_of`, which is 0 for what cannot be a member, and `member_at`.
macro_rules! bit_set {
    ($set:ident, $member:ty, $bits:ty, $count:expr) => {
        impl $set {
            /// The set without a member.
            pub const EMPTY: Self = Self(0);

            /// The set with every possible member.
            pub const ALL: Self = Self((1 << $count) - 1);

            /// The mask, which is safe to store.
            #[must_use]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The set with this mask, or `None` if it has a bit that stands for no member.
            #[must_use]
            pub const fn from_bits(bits: $bits) -> Option<Self> {
                if bits <= Self::ALL.0 { Some(Self(bits)) } else { None }
            }

            /// This set with `member` in it.
            #[must_use]
            pub const fn with(self, member: $member) -> Self {
                Self(self.0 | Self::bit_of(member))
            }

            /// This set with `member` taken out.
            #[must_use]
            pub const fn without(self, member: $member) -> Self {
                Self(self.0 & !Self::bit_of(member))
            }

            /// Whether `member` is in the set.
            #[must_use]
            #[inline]
            pub const fn contains(self, member: $member) -> bool {
                self.0 & Self::bit_of(member) != 0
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

            /// The members, from the lowest bit up.
            pub fn iter(self) -> impl DoubleEndedIterator<Item = $member> + Clone {
                (0..$count).filter(move |bit| self.0 >> bit & 1 != 0).map(Self::member_at)
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        /// The union.
        impl core::ops::BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl core::ops::BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        /// The intersection.
        impl core::ops::BitAnd for $set {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl core::ops::BitAndAssign for $set {
            fn bitand_assign(&mut self, other: Self) {
                self.0 &= other.0;
            }
        }

        /// The complement.
        impl core::ops::Not for $set {
            type Output = Self;

            fn not(self) -> Self {
                Self(self.0 ^ Self::ALL.0)
            }
        }
    };
}

pub(crate) use bit_set;
