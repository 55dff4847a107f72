//! Reading a turned copy of an array cell by cell, without making it.

use std::cmp::Ordering;

use crate::group::{Symmetry, UpTo};

/// Views that agree in so many cells are likely to agree in many more.
const GLIMPSE_CELLS: usize = 64;

/// A turned copy that is not made: where its first cell is in the item, and a step along each of its axes.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) turn: Symmetry,
    size: [usize; 3],
    first: isize,
    steps: [isize; 3],
}

impl View {
    /// It wraps only for a size of which there is no item with a cell.
    pub(super) fn new(turn: Symmetry, size: [usize; 3]) -> Self {
        let steps = turn.apply([size[1].wrapping_mul(size[2]) as isize, size[2] as isize, 1]);
        let size = turn.apply_to_size(size);
        let back =
            |axis: usize| steps[axis].min(0).wrapping_mul(size[axis].wrapping_sub(1) as isize);
        Self { turn, size, first: (0..3).map(back).fold(0, isize::wrapping_sub), steps }
    }

    /// The views of an item of `size` that have the lengths `wanted`, in index order.
    pub(super) fn all(size: [usize; 3], wanted: [usize; 3], up_to: UpTo) -> Vec<Self> {
        let views = up_to.turns().iter().map(|&turn| Self::new(turn, size));
        views.filter(|view| view.size == wanted).collect()
    }

    /// The view cut down to a few cells of one row, from `cell` on.
    pub(super) fn glimpse(self, [x, y, z]: [usize; 3]) -> Self {
        let size = [1, 1, (self.size[2] - z).min(GLIMPSE_CELLS)];
        Self { size, first: self.place(x, y, z) as isize, ..self }
    }

    /// Where in the item a cell of the view is.
    #[inline(always)]
    pub(super) const fn place(&self, x: usize, y: usize, z: usize) -> usize {
        let [dx, dy, dz] = self.steps;
        (self.first + x as isize * dx + y as isize * dy + z as isize * dz) as usize
    }

    /// Compares this view of `item` with one of `other` that has its size, up to the first difference.
    #[inline]
    pub(super) fn compare<T: Ord>(&self, item: &[T], view: &Self, other: &[T]) -> Ordering {
        for x in 0..if item.is_empty() { 0 } else { self.size[0] } {
            for y in 0..self.size[1] {
                for z in 0..self.size[2] {
                    let order = item[self.place(x, y, z)].cmp(&other[view.place(x, y, z)]);
                    if order.is_ne() {
                        return order;
                    }
                }
            }
        }
        Ordering::Equal
    }

    /// Each turn, and for each cell of its copy the place in the item.
    pub(super) fn sources(views: &[Self]) -> Vec<(Symmetry, Vec<u16>)> {
        let places = |view: &Self| {
            let [width, depth, height] = view.size;
            let rows = (0..width).flat_map(|x| (0..depth).map(move |y| (x, y)));
            rows.flat_map(|(x, y)| (0..height).map(move |z| view.place(x, y, z) as u16)).collect()
        };
        views.iter().map(|view| (view.turn, places(view))).collect()
    }
}
