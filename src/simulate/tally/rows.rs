//! Adding games to the rows of a series.
//!
//! A game that is over counts in every later row alike. So it is added only to the first of those, in
//! sums of their own, and a running total carries it on.

use crate::group::Face;
use crate::memory::try_zeroed;
use crate::simulate::Error;
use crate::simulate::outcome::series::RowSums;

/// How one game stands.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) top: Option<Face>,
    pub(crate) is_finished: bool,
    pub(crate) score: i128,
    pub(crate) squared_distance: u128,
}

pub(crate) struct RowTally {
    pub(crate) every: u64,
    /// By row, the games that go on after it.
    pub(crate) playing: Vec<RowSums>,
    /// By row, the games for which it is the first since they were over.
    pub(crate) over: Vec<RowSums>,
}

impl RowTally {
    pub(crate) fn new(every: u64, rows: usize) -> Result<Self, Error> {
        Ok(Self { every, playing: try_zeroed(rows)?, over: try_zeroed(rows)? })
    }

    /// The first row for step `step` or a later one, which may be past the last.
    #[inline]
    pub(crate) const fn row_from(&self, step: u64) -> usize {
        (step.saturating_sub(1) / self.every) as usize
    }

    /// How many steps lie between `step` and its [`row_from`](Self::row_from).
    #[inline]
    pub(crate) const fn steps_to_row(&self, step: u64) -> u64 {
        if step == 0 { self.every } else { self.every - 1 - (step - 1) % self.every }
    }

    #[inline]
    pub(crate) fn add_playing(&mut self, row: usize, game: Standing) -> Result<(), Error> {
        add(&mut self.playing[row], game)
    }

    /// Adds a game that is over after so many `steps`.
    #[inline]
    pub(crate) fn add_over(&mut self, steps: u64, game: Standing) -> Result<(), Error> {
        let row = self.row_from(steps);
        self.over.get_mut(row).map_or(Ok(()), |sums| add(sums, game))
    }

    pub(crate) fn add_to(&self, rows: &mut [RowSums]) {
        let mut all_over = RowSums::default();
        for ((sums, playing), over) in rows.iter_mut().zip(&self.playing).zip(&self.over) {
            all_over.add(over);
            sums.add(playing);
            sums.add(&all_over);
        }
    }
}

/// A score must fit as it would have to in a run that ended with this row.
#[inline]
fn add(sums: &mut RowSums, game: Standing) -> Result<(), Error> {
    i64::try_from(game.score).map_err(|_| Error::ScoreOverflow)?;
    if let Some(top) = game.top {
        sums.tops[top as usize] += 1;
    }
    sums.finished += u64::from(game.is_finished);
    sums.score += game.score;
    sums.squared_distance += game.squared_distance;
    Ok(())
}
