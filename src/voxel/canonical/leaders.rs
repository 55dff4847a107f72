//! Ruling out most turned copies of an item by a look at a few of their cells.
//!
//! The first cells of the copies decide for noise. They do not for a model in a blank margin, so the
//! second look is at each copy's first cell that is not blank. The box around all such cells is found
//! once, and turning it tells where in each copy to look.

use std::array;
use std::cmp::Ordering;

use super::view::View;
use crate::progress::{Cancelled, Meter};

/// Those of `views` that may be the least, in their order. `item` has a cell, and the lengths `size`.
pub(super) fn leaders<T: Copy + Ord>(
    views: &[View],
    item: &[T],
    size: [usize; 3],
    meter: &mut Meter<'_>,
) -> Result<Vec<View>, Cancelled> {
    let compare_at = |cell, one: &View, other: &View| {
        one.glimpse(cell).compare(item, &other.glimpse(cell), item)
    };
    let views = all_least(views, |one, other| compare_at([0; 3], one, other));
    let [first, _, ..] = views[..] else {
        return Ok(views);
    };
    let blank = item[first.place(0, 0, 0)];
    let Some(bounds) = Bounds::of(item, size, blank, meter)? else {
        return Ok(vec![first]);
    };
    let mut starts = Vec::with_capacity(views.len());
    for view in views {
        starts.push((view, bounds.turned(&view, size).first_filled(&view, item, blank, meter)?));
    }
    // Two copies are both blank up to the earlier of their starts.
    let least = all_least(&starts, |one, other| compare_at(one.1.min(other.1), &one.0, &other.0));
    Ok(least.into_iter().map(|(view, _)| view).collect())
}

fn all_least<T: Copy>(values: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut least = Vec::with_capacity(values.len());
    for value in values {
        match least.first().map_or(Ordering::Equal, |first| compare(value, first)) {
            Ordering::Greater => continue,
            Ordering::Less => least.clear(),
            Ordering::Equal => {}
        }
        least.push(*value);
    }
    least
}

/// The smallest box around the cells that are not blank. Both corners are in it.
#[derive(Clone, Copy)]
struct Bounds {
    low: [usize; 3],
    high: [usize; 3],
}

impl Bounds {
    /// `None` if every cell is blank.
    fn of<T: Copy + Ord>(
        item: &[T],
        size: [usize; 3],
        blank: T,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Cancelled> {
        let (mut low, mut high) = (size, [0; 3]);
        // Without an early exit, the compiler compares a vector of cells at a time.
        let has_filled = |cells: &[T]| cells.iter().fold(false, |any, &cell| any | (cell != blank));
        for (x, plane) in item.chunks_exact(size[1] * size[2]).enumerate() {
            meter.add(plane.len() as u64)?;
            if !has_filled(plane) {
                continue;
            }
            for (y, row) in plane.chunks_exact(size[2]).enumerate() {
                if !has_filled(row) {
                    continue;
                }
                // Only cells outside the box so far can widen it.
                let below = row[..low[2]].iter().position(|&cell| cell != blank);
                let above = row[high[2]..].iter().rposition(|&cell| cell != blank);
                low = [low[0].min(x), low[1].min(y), below.unwrap_or(low[2])];
                high = [x, high[1].max(y), high[2] + above.unwrap_or(0)];
            }
        }
        Ok((low != size).then_some(Self { low, high }))
    }

    /// The same box in a view of an item of `size`.
    fn turned(self, view: &View, size: [usize; 3]) -> Self {
        let [one, other] =
            [self.low, self.high].map(|cell| view.turn.apply_to_cell(cell, size).unwrap_or(cell));
        Self {
            low: array::from_fn(|axis| one[axis].min(other[axis])),
            high: array::from_fn(|axis| one[axis].max(other[axis])),
        }
    }

    /// The first cell of `view` that is not blank. It is in the first plane of the view's box.
    fn first_filled<T: Copy + Ord>(
        self,
        view: &View,
        item: &[T],
        blank: T,
        meter: &mut Meter<'_>,
    ) -> Result<[usize; 3], Cancelled> {
        let x = self.low[0];
        for y in self.low[1]..=self.high[1] {
            let mut heights = self.low[2]..self.high[2] + 1;
            meter.add(heights.len() as u64)?;
            if let Some(z) = heights.find(|&z| item[view.place(x, y, z)] != blank) {
                return Ok([x, y, z]);
            }
        }
        debug_assert!(false, "every side of the box touches a cell that is not blank");
        Ok(self.low)
    }
}
