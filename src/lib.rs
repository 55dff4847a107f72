//! The 24 rotations of a cube, one byte each.

#![cfg_attr(not(feature = "std"), no_std)]

mod die;
mod group;

pub use die::{Die, Handedness};
pub use group::{
    ArraySizeError, Axis, ConjugacyClass, Coordinate, DecodeError, Face, MatrixError, Motion, Roll,
    Rotation, RotationSet, Symmetry, tables,
};
