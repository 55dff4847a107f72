//! The rotation group of the cube, and what it acts on. Needs neither `std` nor an allocator.

mod action;
mod algebra;
mod bit_set;
mod cast;
mod consts;
mod face;
mod index;
pub(crate) mod matrix;
mod motion;
mod names;
mod operations;
mod orbit;
mod pad;
pub(crate) mod permutation;
mod product;
mod roll;
mod rotation;
mod set;
mod symmetry;
pub mod tables;

pub use action::Coordinate;
pub use algebra::ConjugacyClass;
pub(crate) use bit_set::bit_set;
pub use cast::CastError;
pub(crate) use consts::{const_array, const_for};
pub use face::{Axis, Face};
pub use matrix::MatrixError;
pub use motion::Motion;
pub use names::DecodeError;
pub use orbit::UpTo;
pub(crate) use orbit::orbit;
pub(crate) use pad::pad;
pub use roll::Roll;
pub use rotation::Rotation;
pub use set::{RotationSet, SymmetrySet};
pub use symmetry::Symmetry;
