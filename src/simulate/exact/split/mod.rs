//! Walks in which no rule reads a face: the chain of cells, and then how the die lies.

pub(super) mod algebra;
mod cells;
pub(super) mod long_run;
pub(super) mod mixing;

use std::iter::repeat;

use algebra::Finish;
pub(super) use cells::Cells;
use mixing::Unmixed;

use super::absorbing::roundings;
use super::chain::Chain;
use super::result::Exact;
use crate::board::Position;
use crate::board::parity::{BY_RANK, rank};
use crate::group::Rotation;
use crate::simulate::{Error, SeriesRow};

/// What is left of a chance of 0, once it has been found as a difference.
const ROUNDING: f64 = 1e-13;

/// Each cell and orientation in which a game can end, once and in rising order, with its probability.
pub(super) type Located = Exact<((Position, Rotation), f64)>;

impl Unmixed {
    /// Whether some top is so rare that the games which were not followed could change its digits.
    pub(super) fn blurs_a_top(&self, cells: &Located, chain: &Chain<'_, Cells<'_>>) -> bool {
        let ends =
            self.ends.iter().filter(|(node, _)| place_among(cells, chain.end(*node).0).is_some());
        let excess = self.excess.with_tops(ends.map(|(node, chances)| (*node, chances)), chain);
        let total: f64 = cells.ends.iter().map(|&(_, chance)| chance).sum();
        excess.tops.iter().any(|excess| total / 6.0 + excess < 1e9 * self.neglected + 1e-4 * total)
    }

    /// The series for the die, from that for the cells, unless too much of a score cancels.
    pub(super) fn corrected_rows(
        &self,
        mut rows: Vec<SeriesRow<f64>>,
    ) -> Option<Vec<SeriesRow<f64>>> {
        for (row, excess) in rows.iter_mut().zip(self.rows.iter().chain(repeat(&self.excess))) {
            if !excess.keeps_digits(row.mean_score) {
                return None;
            }
            row.mean_score += excess.score;
            // Each face is on top in two of a cell's twelve orientations.
            let tops = excess.tops.map(|excess| 1.0 / 6.0 + excess);
            row.tops = tops.map(|chance| if chance > ROUNDING { chance } else { 0.0 });
        }
        Some(rows)
    }

    /// The answer for the die, from that for the `cells`.
    pub(super) fn corrected(
        self,
        mut cells: Located,
        chain: &Chain<'_, Cells<'_>>,
    ) -> Result<Located, Error> {
        let mut ends = Vec::new();
        ends.try_reserve_exact(12 * cells.ends.len())?;
        for &((cell, base), chance) in &cells.ends {
            ends.extend(
                BY_RANK[usize::from(!base.is_even())].map(|die| ((cell, die), chance / 12.0)),
            );
        }
        for (node, chances) in self.ends {
            let (cell, base) = chain.end(node);
            // Without a limit on the steps, a game that is stuck has no end.
            let Some(place) = place_among(&cells, cell) else { continue };
            let mean = chances.iter().sum::<f64>() / 12.0;
            for (h, chance) in BY_RANK[0].into_iter().zip(chances) {
                ends[12 * place + rank(h.then(base))].1 += chance - mean;
            }
        }
        ends.retain(|&(_, chance)| chance > 0.0);
        cells.mean_score += self.excess.score;
        Ok(cells.with_ends(ends))
    }
}

/// Where `cell` is among the ends of the `cells`.
fn place_among(cells: &Located, cell: Position) -> Option<usize> {
    cells.ends.binary_search_by_key(&cell, |end| end.0.0).ok()
}

/// The answer for the die, from that for the `cells`, of which only goals are ends.
pub(super) fn at_goals(
    mut cells: Located,
    finish: &Finish,
    chain: &Chain<'_, Cells<'_>>,
) -> Result<Located, Error> {
    if cells.mean_length.is_finite() {
        cells.mean_score = finish.score.trusted(roundings(chain, cells.mean_length))?;
    }
    let mut ends = Vec::new();
    for &(goal, chances) in &finish.goals {
        let Some(place) = place_among(&cells, goal) else { continue };
        let (((_, base), finished), total) = (cells.ends[place], chances.iter().sum::<f64>());
        if total.is_nan() || (total - finished).abs() > 1e-9 {
            return Err(Error::Inaccurate);
        }
        let possible = BY_RANK[0].into_iter().zip(chances).filter(|&(_, chance)| chance > 0.0);
        ends.extend(possible.map(|(h, chance)| ((goal, h.then(base)), chance / total * finished)));
    }
    ends.sort_by_key(|&(end, _)| end);
    Ok(cells.with_ends(ends))
}
