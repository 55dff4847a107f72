//! Uniformly random values, from any of rand's generators.

use rand::Rng;
use rand::distr::{Distribution, StandardUniform};
use rand::seq::IndexedRandom;

use crate::group::{Roll, Rotation, Symmetry};

macro_rules! uniform {
    ($($type:ident)*) => {$(
        /// Each value is equally likely.
        impl Distribution<$type> for StandardUniform {
            fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> $type {
                *$type::ALL.choose(rng).expect("there are values")
            }
        }
    )*};
}

uniform!(Roll Rotation Symmetry);
