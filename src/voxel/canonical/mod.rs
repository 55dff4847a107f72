//! The canonical forms of arrays, and the turns that take one array to another.

mod lanes;
mod large;
mod leaders;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use fearless_simd::Level;

use self::large::Tiles;
use self::view::View;
use super::{ArrayError, Layout, turn_into};
use crate::group::{Symmetry, SymmetrySet, UpTo};
use crate::length::check_length;
use crate::progress::{Cancelled, Meter, Progress, UNWATCHED};
use crate::simd::dispatch;
use crate::simd::level::Vectors;

/// So many small items are done between two reports of progress.
const PIECE: usize = 1 << 14;

/// Writes the least turned copy of each item to `forms`, and to `turns` the turn of the lowest index that
/// makes it. Two items are turns of each other exactly when their forms are equal.
///
/// The items lie one after another, each row-major with the lengths `size`. Copies compare by their
/// size, and then by their cells in order. So the forms have the lengths in rising order, which are
/// returned. Many small items of `u8` are the fastest.
///
/// ```
/// use cuberoll::Symmetry;
/// use cuberoll::voxel::{self, UpTo};
///
/// let (mut forms, mut turns) = ([0; 6], [Symmetry::IDENTITY; 2]);
/// let size = voxel::canonical_into(&[3, 2, 1, 1, 2, 3], [3, 1, 1], UpTo::Rotation, &mut forms, &mut turns)?;
/// assert_eq!((size, forms), ([1, 1, 3], [1, 2, 3, 1, 2, 3]));
/// # Ok::<(), voxel::ArrayError>(())
/// ```
///
/// # Errors
///
/// Unless `items` and `forms` each hold an item for each of `turns`.
pub fn canonical_into<T: Copy + Ord>(
    items: &[T],
    size: [usize; 3],
    up_to: UpTo,
    forms: &mut [T],
    turns: &mut [Symmetry],
) -> Result<[usize; 3], ArrayError> {
    Comparison::new(up_to).canonical_into(items, size, forms, turns)
}

/// Writes to `turns` which turns take each item to its other. With the items as the others, those are
/// their symmetries.
///
/// Each side is row-major items one after another, and their lengths, as in [`canonical_into`].
///
/// ```
/// use cuberoll::SymmetrySet;
/// use cuberoll::voxel::{self, UpTo};
///
/// let (rod, mut turns) = ((&[1, 2, 1][..], [3, 1, 1]), [SymmetrySet::EMPTY]);
/// voxel::turns_onto_into(rod, rod, UpTo::Mirroring, &mut turns)?;
/// assert_eq!((turns[0].len(), turns[0].rotations().len()), (16, 8));
/// # Ok::<(), voxel::ArrayError>(())
/// ```
///
/// # Errors
///
/// Unless each side holds an item for each of `turns`.
pub fn turns_onto_into<T: Copy + Ord>(
    items: (&[T], [usize; 3]),
    others: (&[T], [usize; 3]),
    up_to: UpTo,
    turns: &mut [SymmetrySet],
) -> Result<(), ArrayError> {
    Comparison::new(up_to).turns_onto_into(items, others, turns)
}

/// [`canonical_into`] and [`turns_onto_into`], for a caller who may want to stop them.
///
/// ```
/// use std::ops::ControlFlow;
/// use cuberoll::SymmetrySet;
/// use cuberoll::voxel::{ArrayError, Comparison, UpTo};
///
/// let blank = (&vec![0_u8; 1_000_000][..], [100; 3]);
/// let impatient = Comparison::new(UpTo::Rotation).with_progress(&|_| ControlFlow::Break(()));
/// let result = impatient.turns_onto_into(blank, blank, &mut [SymmetrySet::EMPTY]);
/// assert_eq!(result, Err(ArrayError::Cancelled));
/// ```
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    up_to: UpTo,
    progress: Progress<'a>,
    level: Option<Level>,
}

impl<'a> Comparison<'a> {
    /// Compares the copies that the turns of `up_to` make.
    #[must_use]
    pub fn new(up_to: UpTo) -> Self {
        Self { up_to, progress: UNWATCHED, level: Vectors::chosen().level }
    }

    /// Reports further cells that were gone over, now and then. Their total is not known beforehand.
    #[must_use]
    pub const fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The least turned copy of each item, as [`canonical_into`] writes it.
    ///
    /// # Errors
    ///
    /// As that function, or if the callback cancels. Only some of the results are written then.
    pub fn canonical_into<T: Copy + Ord>(
        self,
        items: &[T],
        size: [usize; 3],
        forms: &mut [T],
        turns: &mut [Symmetry],
    ) -> Result<[usize; 3], ArrayError> {
        let cells = cells_in(size);
        check_length(items.len(), cells.saturating_mul(turns.len()))?;
        check_length(forms.len(), items.len())?;
        let mut sorted = size;
        sorted.sort_unstable();
        let (views, mut meter) = (View::all(size, sorted, self.up_to), Meter::new(self.progress));
        if let Some(level) = self.level.filter(|_| lanes::pays(cells, turns.len()))
            && let (Ok(items), Ok(forms)) =
                (castaway::cast!(items, &[u8]), castaway::cast!(&mut *forms, &mut [u8]))
        {
            let sources = View::sources(&views);
            let pieces = items.chunks(PIECE * cells).zip(forms.chunks_mut(PIECE * cells));
            for ((items, forms), turns) in pieces.zip(turns.chunks_mut(PIECE)) {
                dispatch!(level, simd => lanes::canonical(simd, items, &sources, forms, turns));
                meter.add(items.len() as u64)?;
            }
            return Ok(sorted);
        }
        let mut tiles = large::pays(cells).then(|| Tiles::new(size, sorted));
        for (number, turn) in turns.iter_mut().enumerate() {
            let item = &items[number * cells..][..cells];
            let form = &mut forms[number * cells..][..cells];
            if let Some(tiles) = &mut tiles {
                *turn = tiles.canonical(&views, item, form, &mut meter)?;
            } else {
                let least = views.iter().min_by(|one, other| one.compare(item, other, item));
                *turn = least.map_or(Symmetry::IDENTITY, |view| view.turn);
                turn_into(*turn, item, Layout::row_major(&size), form)?;
                meter.add(cells as u64)?;
            }
        }
        Ok(sorted)
    }

    /// The turns that take each item to its other, as [`turns_onto_into`] writes them.
    ///
    /// # Errors
    ///
    /// As that function, or if the callback cancels. Only some of the results are written then.
    pub fn turns_onto_into<T: Copy + Ord>(
        self,
        (items, size): (&[T], [usize; 3]),
        (others, other_size): (&[T], [usize; 3]),
        turns: &mut [SymmetrySet],
    ) -> Result<(), ArrayError> {
        let cells = cells_in(size);
        check_length(items.len(), cells.saturating_mul(turns.len()))?;
        check_length(others.len(), cells_in(other_size).saturating_mul(turns.len()))?;
        turns.fill(SymmetrySet::EMPTY);
        let (views, mut meter) =
            (View::all(size, other_size, self.up_to), Meter::new(self.progress));
        if views.is_empty() {
            return Ok(());
        }
        if let Some(level) = self.level.filter(|_| lanes::pays(cells, turns.len()))
            && let (Ok(items), Ok(others)) =
                (castaway::cast!(items, &[u8]), castaway::cast!(others, &[u8]))
        {
            let sources = View::sources(&views);
            let pieces = items.chunks(PIECE * cells).zip(others.chunks(PIECE * cells));
            for ((items, others), turns) in pieces.zip(turns.chunks_mut(PIECE)) {
                dispatch!(level, simd => lanes::turns_onto(simd, items, others, &sources, turns));
                meter.add(items.len() as u64)?;
            }
            return Ok(());
        }
        let plain = View::new(Symmetry::IDENTITY, other_size);
        let mut tiles = large::pays(cells).then(|| Tiles::new(size, other_size));
        for (number, turns) in turns.iter_mut().enumerate() {
            let item = &items[number * cells..][..cells];
            let other = &others[number * cells..][..cells];
            if let Some(tiles) = &mut tiles {
                *turns = tiles.turns_onto(&views, item, other, &mut meter)?;
            } else {
                let fitting = views.iter().filter(|view| view.compare(item, &plain, other).is_eq());
                *turns = fitting.map(|view| view.turn).collect();
                meter.add(cells as u64)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("up_to", &self.up_to).finish_non_exhaustive()
    }
}

impl From<Cancelled> for ArrayError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

fn cells_in(size: [usize; 3]) -> usize {
    size.into_iter().fold(1, usize::saturating_mul)
}
