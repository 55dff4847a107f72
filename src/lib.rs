//! The 24 rotations of a cube, one byte each.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "std")]
pub mod board;
mod die;
mod group;
pub mod interop;
#[cfg(feature = "std")]
pub mod stream;

pub use die::{Die, Handedness};
pub use group::{
    ArraySizeError, Axis, ConjugacyClass, Coordinate, DecodeError, Face, MatrixError, Motion, Roll,
    Rotation, RotationSet, Symmetry, tables,
};
#[cfg(feature = "nalgebra")]
pub use nalgebra;
#[cfg(feature = "std")]
pub use stream::Rolls;

// The unit tests reach each vector level through private items, and share the tests' model.
#[cfg(test)]
extern crate self as cuberoll;
#[cfg(all(test, feature = "std"))]
#[path = "../tests/model/mod.rs"]
mod model;
