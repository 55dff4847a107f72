//! The 24 rotations of a cube, one byte each: fast dice rolling, rolling-die puzzles, and
//! orientation math for games and voxels.
//!
//! ```
//! use cuberoll::{Die, Face, Roll, Rolls, Rotation};
//!
//! let east = Rotation::IDENTITY.roll(Roll::East);
//! assert_eq!(east.position_of(Face::Top), Face::East);
//! assert_eq!(east.apply([0, 0, 5]), [5, 0, 0]);
//!
//! let rolls: Rolls = "NESW".parse()?;
//! let die = Die::new([1, 2, 3, 4, 5, 6]).rotated(rolls.net_rotation());
//! assert_eq!(die[Face::Top], 2);
//! # Ok::<(), cuberoll::text::Error>(())
//! ```
//!
//! The frame is right-handed, with x east, y north and z up, and `a * b` applies `b` first.
//! `docs/math.md` has all the conventions, and `docs/guide.md` more examples.
//!
//! # Features
//!
//! All but `gpu` are on by default. With none, the crate is `no_std` and needs no allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` | `Rolls`, `voxel::Shape`, canonical forms of arrays, and the modules `stream`, `board`, `automaton` and `text` |
//! | `nalgebra` | Conversions, `nearest`, and `*` on vectors and points |
//! | `glam` | Conversions, and `*` on vectors |
//! | `rayon` | `Rolls::par_net_rotation`, and the modules `simulate` and `batch` |
//! | `gpu` | `simulate::Gpu`, to play random games on a graphics card |
//! | `serde` | `Serialize` and `Deserialize` |
//! | `cli` | The `cuberoll` program, and nothing in the API |
//! | `job` | What the program and the Python package share, and nothing in the API |

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "std")]
pub mod automaton;
#[cfg(feature = "rayon")]
pub mod batch;
#[cfg(feature = "std")]
pub mod board;
mod die;
mod group;
pub mod interop;
#[cfg(feature = "job")]
#[doc(hidden)]
pub mod job;
mod length;
#[cfg(feature = "std")]
mod memory;
#[cfg(feature = "job")]
#[doc(hidden)]
pub mod picture;
#[cfg(feature = "std")]
mod progress;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "std")]
mod simd;
#[cfg(feature = "rayon")]
pub mod simulate;
#[cfg(feature = "std")]
pub mod stream;
#[cfg(feature = "std")]
pub mod text;
mod vectorized;
pub mod voxel;

pub use die::{Die, Handedness};
pub use group::{
    Axis, CastError, ConjugacyClass, Coordinate, DecodeError, Face, MatrixError, Motion, Roll,
    Rotation, RotationSet, Symmetry, SymmetrySet, tables,
};
pub use length::LengthError;
#[cfg(feature = "nalgebra")]
pub use nalgebra;
#[cfg(feature = "std")]
pub use progress::Progress;
#[cfg(feature = "std")]
pub use stream::rolls::Rolls;

#[cfg(all(doctest, feature = "cli", feature = "glam"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/guide.md")]
struct Manual;

// The unit tests reach each vector level through private items, and share the tests' model.
#[cfg(test)]
extern crate self as cuberoll;
#[cfg(all(test, feature = "std"))]
#[path = "../tests/model/mod.rs"]
mod model;
