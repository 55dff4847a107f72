//! Large items, whose turned copies may agree for millions of cells.
//!
//! ```text
//! least = turns.min_by(|a, b| first difference of a(item) and b(item))
//! ```
//!
//! That loop reads most copies against the grain, a cell at a time. Here a copy that passes a look at
//! a few cells is made a tile at a time by the kernels of `turn_into`, and compared by rows.
//!
//! Two turns `a` and `b` that make equal copies show that `a⁻¹b` is a symmetry of the item. Then `t`
//! and `ta⁻¹b` make equal copies for every `t`, and only one is tried. Each such find at least doubles
//! the known symmetries, so no item has more than five ties to go through.

use std::cmp::Ordering;

use super::leaders::leaders;
use super::view::View;
use crate::group::{Symmetry, SymmetrySet};
use crate::progress::{Cancelled, Meter};
use crate::voxel::Layout;
use crate::voxel::array::{Part, pieces, turn_part};

/// A tile for comparing: its sides along x and y, and its cells. It stays in the second cache.
const COMPARED: (usize, usize) = (32, 1 << 18);
/// A tile for writing, which is only as small as a prompt cancellation needs.
const WRITTEN: (usize, usize) = (256, 1 << 24);

/// Two copies of up to so many cells are put in order by the plain loop, which stops at the first
/// difference. A tile would be most of the item.
const MAX_UNTILED_CELLS: usize = 1 << 17;

/// Whether the search here beats the plain loop.
pub(super) const fn pays(cells: usize) -> bool {
    cells >= 2048
}

/// Compares the copies of items of one size with arrays of the size that those copies have.
pub(super) struct Tiles<T> {
    item_size: [usize; 3],
    copy_size: [usize; 3],
    tile: Vec<T>,
}

impl<T: Copy + Ord> Tiles<T> {
    pub(super) const fn new(item_size: [usize; 3], copy_size: [usize; 3]) -> Self {
        Self { item_size, copy_size, tile: Vec::new() }
    }

    /// Writes the least of `views` to `form`, and returns the first turn that makes it.
    pub(super) fn canonical(
        &mut self,
        views: &[View],
        item: &[T],
        form: &mut [T],
        meter: &mut Meter<'_>,
    ) -> Result<Symmetry, Cancelled> {
        let views = leaders(views, item, self.item_size, meter)?;
        let (mut least, mut written, mut tried) = (&views[0], None, Tried::default());
        tried.add(least.turn);
        for view in &views[1..] {
            if tried.twin_of(view.turn).is_some() {
                continue;
            }
            let order = if item.len() <= MAX_UNTILED_CELLS {
                view.compare(item, least, item)
            } else {
                if written.replace(least.turn) != Some(least.turn) {
                    self.write(least.turn, item, form, meter)?;
                }
                self.compare(view, item, form, meter)?
            };
            match order {
                Ordering::Less => least = view,
                Ordering::Equal => tried.note_tie(view.turn, least.turn),
                Ordering::Greater => {}
            }
            tried.add(view.turn);
        }
        if written != Some(least.turn) {
            self.write(least.turn, item, form, meter)?;
        }
        Ok(least.turn)
    }

    /// The turns of those `views` of `item` that equal `other`.
    pub(super) fn turns_onto(
        &mut self,
        views: &[View],
        item: &[T],
        other: &[T],
        meter: &mut Meter<'_>,
    ) -> Result<SymmetrySet, Cancelled> {
        let (plain, size) = (View::new(Symmetry::IDENTITY, self.copy_size), self.copy_size);
        let (mut found, mut tried) = (SymmetrySet::EMPTY, Tried::default());
        // In a nearly blank item, the few cells that rule out one turn rule out most. Each is kept
        // with that turn, since the odd cell may be the item's or the other's.
        let mut misfits: Vec<(Symmetry, [usize; 3])> = Vec::new();
        let opens_alike = |view: &&View| view.glimpse([0; 3]).compare(item, &plain, other).is_eq();
        for view in views.iter().filter(opens_alike) {
            let differs =
                |[x, y, z]: [usize; 3]| item[view.place(x, y, z)] != other[plain.place(x, y, z)];
            let is_ruled_out = |&(turn, cell): &(Symmetry, [usize; 3])| {
                let same_cell_of_item = turn.inverse().then(view.turn).apply_to_cell(cell, size);
                differs(cell) || same_cell_of_item.is_some_and(differs)
            };
            if let Some(twin) = tried.twin_of(view.turn) {
                found = if found.contains(twin) { found.with(view.turn) } else { found };
                continue;
            }
            tried.add(view.turn);
            if misfits.iter().any(is_ruled_out) {
                continue;
            }
            if let Some(cell) = self.any_difference(view.turn, item, other, meter)? {
                misfits.push((view.turn, cell));
                continue;
            }
            if let Some(earlier) = found.iter().next() {
                tried.note_tie(view.turn, earlier);
            }
            found = found.with(view.turn);
        }
        Ok(found)
    }

    fn write(
        &self,
        turn: Symmetry,
        item: &[T],
        form: &mut [T],
        meter: &mut Meter<'_>,
    ) -> Result<(), Cancelled> {
        for part in slabs(self.copy_size, WRITTEN).flatten() {
            turn_part(turn, item, Layout::row_major(&self.item_size), part, form, part.first);
            meter.add(part.size.iter().product::<usize>() as u64)?;
        }
        Ok(())
    }

    /// Compares a view of `item` with `other`. The first difference is in the first slab that has
    /// any, but need not be in its first tile that has any.
    fn compare(
        &mut self,
        view: &View,
        item: &[T],
        other: &[T],
        meter: &mut Meter<'_>,
    ) -> Result<Ordering, Cancelled> {
        for slab in slabs(self.copy_size, COMPARED) {
            let mut first = None;
            for part in slab {
                if first.is_some_and(|cell| cell < part.first) {
                    break;
                }
                let found = self.first_difference(view.turn, part, item, other, meter)?;
                first = first.into_iter().chain(found).min();
            }
            if let Some(cell @ [x, y, z]) = first {
                return Ok(item[view.place(x, y, z)].cmp(&other[self.place_in_copy(cell)]));
            }
        }
        Ok(Ordering::Equal)
    }

    fn any_difference(
        &mut self,
        turn: Symmetry,
        item: &[T],
        other: &[T],
        meter: &mut Meter<'_>,
    ) -> Result<Option<[usize; 3]>, Cancelled> {
        let parts = slabs(self.copy_size, COMPARED).flatten();
        let mut found = parts.map(|part| self.first_difference(turn, part, item, other, meter));
        found.find_map(Result::transpose).transpose()
    }

    /// The first cell of `part` in which the turned item and `other` differ.
    fn first_difference(
        &mut self,
        turn: Symmetry,
        part: Part,
        item: &[T],
        other: &[T],
        meter: &mut Meter<'_>,
    ) -> Result<Option<[usize; 3]>, Cancelled> {
        let Part { first, size: size @ [_, depth, height], .. } = part;
        let cells = size.iter().product();
        meter.add(cells as u64)?;
        self.tile.resize(self.tile.len().max(cells), item[0]);
        let (layout, alone) =
            (Layout::row_major(&self.item_size), Part { target_size: size, ..part });
        turn_part(turn, item, layout, alone, &mut self.tile[..cells], [0; 3]);
        for (x, plane) in (first[0]..).zip(self.tile[..cells].chunks_exact(depth * height)) {
            for (y, ours) in (first[1]..).zip(plane.chunks_exact(height)) {
                let theirs = &other[self.place_in_copy([x, y, first[2]])..][..height];
                if ours != theirs {
                    let agreeing = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
                    return Ok(Some([x, y, first[2] + agreeing]));
                }
            }
        }
        Ok(None)
    }

    const fn place_in_copy(&self, [x, y, z]: [usize; 3]) -> usize {
        (x * self.copy_size[1] + y) * self.copy_size[2] + z
    }
}

/// The turns that have been tried on an item, and those of its symmetries that they have shown.
#[derive(Default)]
struct Tried {
    turns: SymmetrySet,
    symmetries: SymmetrySet,
}

impl Tried {
    fn add(&mut self, turn: Symmetry) {
        self.turns = self.turns.with(turn);
    }

    /// Notes that two turns make equal copies.
    fn note_tie(&mut self, one: Symmetry, other: Symmetry) {
        self.symmetries = self.symmetries.with(one.then(other.inverse())).generated_subgroup();
    }

    /// A turn that has been tried, and is known to make the same copy as `turn`.
    fn twin_of(&self, turn: Symmetry) -> Option<Symmetry> {
        (self.symmetries.left_coset(turn).with(turn) & self.turns).iter().next()
    }
}

/// An array cut along x into slabs, and each slab into tiles of at most these sides and cells.
fn slabs(
    size: [usize; 3],
    (side, cells): (usize, usize),
) -> impl Iterator<Item = impl Iterator<Item = Part>> {
    let height = cells / (size[0].min(side) * size[1].min(side));
    pieces(size[0], side).map(move |x| {
        let boxes = pieces(size[1], side)
            .flat_map(move |y| pieces(size[2], height).map(move |z| (y.clone(), z)));
        boxes.map(move |(y, z)| Part {
            first: [x.start, y.start, z.start],
            size: [x.len(), y.len(), z.len()],
            target_size: size,
        })
    })
}
