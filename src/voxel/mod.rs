//! What a turn does to things on the grid: arrays, cells, the parts of a block, and shapes.
//!
//! Whatever is turned here takes a [`Rotation`](crate::Rotation) or a
//! [`Symmetry`](crate::Symmetry).

mod array;
mod block;
#[cfg(feature = "std")]
mod canonical;
mod masks;
mod placement;
#[cfg(feature = "std")]
mod shape;
mod texture;

pub use array::{ArrayError, Layout, stamp_into, turn_each_into, turn_into, turn_vectors};
pub use block::{Corner, Edge};
#[cfg(feature = "std")]
pub use canonical::{Comparison, canonical_into, turns_onto_into};
pub use masks::{FaceMask, NeighbourMask};
pub use placement::Placement;
#[cfg(feature = "std")]
pub use shape::Shape;
pub use texture::TextureTurn;

pub use crate::group::UpTo;
