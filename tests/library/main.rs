//! The library through its public API.

mod action;
mod algebra;
#[cfg(feature = "std")]
mod automaton;
mod die;
#[cfg(feature = "rayon")]
mod drifts;
#[cfg(feature = "rayon")]
mod exact;
#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "nalgebra")]
mod group;
mod interop;
#[path = "../model/mod.rs"]
mod model;
#[cfg(feature = "nalgebra")]
mod nalgebra;
#[cfg(feature = "std")]
mod orbits;
#[cfg(feature = "std")]
mod paint;
mod plain;
#[cfg(feature = "rayon")]
#[path = "../model/rational.rs"]
mod rational;
#[cfg(feature = "rayon")]
mod redrawn;
#[cfg(feature = "std")]
mod route;
#[cfg(feature = "std")]
mod saved;
#[cfg(feature = "rayon")]
mod seeds;
#[cfg(feature = "rayon")]
mod simulate;
#[cfg(feature = "std")]
mod slices;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "rayon")]
mod steering;
#[cfg(all(feature = "std", feature = "serde"))]
mod storage;
#[cfg(feature = "rayon")]
mod tables;
#[cfg(feature = "std")]
mod text;
#[cfg(feature = "std")]
mod tour;
#[cfg(feature = "std")]
mod voxel;

/// Every ordered pair of `values`.
fn pairs<T: Copy, const N: usize>(values: [T; N]) -> impl Iterator<Item = (T, T)> {
    values.into_iter().flat_map(move |a| values.map(|b| (a, b)))
}
