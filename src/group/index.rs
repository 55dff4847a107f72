//! A byte that the compiler knows to be below 24.
//!
//! As an enum it needs no bounds check in any table, and leaves room for `None` in the same byte.

macro_rules! index {
    ($($name:ident = $value:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(bytemuck::CheckedBitPattern, bytemuck::NoUninit)]
        #[repr(u8)]
        pub enum Index {
            $($name,)*
            Last,
        }

        impl Index {
            /// Compiles to a plain minimum, so a loop of these becomes vector code.
            #[inline(always)]
            pub(super) const fn saturating(value: u8) -> Self {
                match value {
                    $($value => Self::$name,)*
                    _ => Self::Last,
                }
            }
        }
    };
}

index! {
    I0 = 0 I1 = 1 I2 = 2 I3 = 3 I4 = 4 I5 = 5 I6 = 6 I7 = 7 I8 = 8 I9 = 9 I10 = 10 I11 = 11
    I12 = 12 I13 = 13 I14 = 14 I15 = 15 I16 = 16 I17 = 17 I18 = 18 I19 = 19 I20 = 20 I21 = 21
    I22 = 22
}
