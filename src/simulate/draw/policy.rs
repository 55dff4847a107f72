//! Weights for any number of moves, and for each state its own. Stored seeds depend on this.

use std::borrow::Cow;

use super::blocked::clear_blocked;
use super::moves::Draw;
use super::weights::{chances, rounded, thresholds};
use crate::automaton::table::Table;
use crate::automaton::{Automaton, Move};
use crate::memory::{try_collect, try_filled};
use crate::simulate::{Error, Weights};

/// How likely each move of an [`Automaton`] is: in all states alike, or in each by itself.
///
/// Only the proportions within a row count, and they are rounded as [`Weights`] are.
///
/// ```
/// use cuberoll::automaton::TableBuilder;
/// use cuberoll::simulate::{Policy, RandomPlay};
///
/// // Each state has a move that stays and a move on, and the second is slower to leave.
/// let line = TableBuilder::new(&[0, 1, 1, 2, 2, 2], 2).with_goals(&[false, false, true]).build()?;
/// let policy = Policy::by_state(&line, &[1.0, 1.0, 3.0, 1.0, 0.0, 0.0])?;
/// let values = RandomPlay::new(&line, 0).with_policy(&policy).values()?;
/// assert_eq!(values.length, [6.0, 4.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    /// One row, or one for each row of the table. Where a game has ended, all are 1.
    weights: Vec<f64>,
    width: usize,
    is_by_state: bool,
}

impl Policy {
    /// One weight for each move of `automaton`.
    ///
    /// # Errors
    ///
    /// Unless there is one for each, and they are finite, from 0 up, and not all 0.
    pub fn by_move<S>(automaton: &Automaton<S>, weights: &[f64]) -> Result<Self, Error> {
        if weights.len() != automaton.moves() {
            return Err(Error::PolicyShape);
        }
        rounded(weights).ok_or(Error::BadPolicy(None)).map(drop)?;
        Ok(Self { weights: weights.to_vec(), width: weights.len(), is_by_state: false })
    }

    /// A row of weights for each state of `automaton`, one after another.
    ///
    /// # Errors
    ///
    /// Unless there is one for each state and move, and they are finite and from 0 up. A row may be
    /// all 0 only for a goal that is not the start. Or if memory runs out.
    pub fn by_state<S>(automaton: &Automaton<S>, weights: &[f64]) -> Result<Self, Error> {
        let (table, width) = (&automaton.table, automaton.moves());
        if weights.len() != automaton.states().len() * width {
            return Err(Error::PolicyShape);
        }
        let mut all = try_filled(1.0, table.edges.len())?;
        for (row, (given, kept)) in weights.chunks(width).zip(all.chunks_mut(width)).enumerate() {
            let has_ended = table.at(row).has_ended();
            if rounded(given).is_none() && !(has_ended && given.iter().all(|&weight| weight == 0.0))
            {
                return Err(Error::BadPolicy(Some(row)));
            }
            if !has_ended {
                kept.copy_from_slice(given);
            }
        }
        Ok(Self { weights: all, width, is_by_state: true })
    }

    pub(crate) fn uniform(width: usize) -> Self {
        Self { weights: vec![1.0; width], width, is_by_state: false }
    }

    pub(crate) fn of_rolls(weights: Weights) -> Self {
        Self { weights: weights.given.to_vec(), width: 4, is_by_state: false }
    }

    /// The policy for each state of `table` in which a blocked move has no weight.
    pub(crate) fn redrawn(&self, table: &Table) -> Result<Self, Error> {
        let mut weights = try_filled(1.0, table.edges.len())?;
        for (row, weights) in weights.chunks_mut(self.width).enumerate() {
            if !table.at(row).has_ended() {
                weights.copy_from_slice(self.row(row));
                clear_blocked(weights, |column| table.row(row)[column].is_blocked());
            }
        }
        Ok(Self { weights, width: self.width, is_by_state: true })
    }

    /// The weights in this `row` of the table.
    pub(crate) fn row(&self, row: usize) -> &[f64] {
        &self.weights[if self.is_by_state { row * self.width } else { 0 }..][..self.width]
    }

    pub(crate) const fn is_by_state(&self) -> bool {
        self.is_by_state
    }

    /// The policy as the weights of four rolls, if it is just that.
    pub(crate) fn as_weights(&self) -> Option<Weights> {
        Weights::new(self.weights[..].try_into().ok().filter(|_| !self.is_by_state)?).ok()
    }

    /// Whether it was made for a table like this one.
    pub(crate) const fn fits(&self, table: &Table) -> bool {
        self.width == table.width && (!self.is_by_state || self.weights.len() == table.edges.len())
    }

    /// Each row's weights as the integers that moves are drawn by.
    pub(crate) fn rounded(&self) -> impl Iterator<Item = impl Iterator<Item = u64> + Clone> {
        self.weights.chunks(self.width).filter_map(rounded)
    }

    pub(crate) fn chances(&self) -> Result<Vec<f64>, Error> {
        Ok(try_collect(self.weights.chunks(self.width).flat_map(chances))?)
    }
}

/// The policy by which games on `table` must be played, or `None` if the engines of the four rolls can
/// play them. The draw is then by the right weights, and otherwise of the generators' plain outputs.
pub(crate) fn resolve<'a>(
    table: &Table,
    given: Option<&'a Policy>,
    draw: Draw,
) -> Result<(Draw, Option<Cow<'a, Policy>>), Error> {
    if given.is_some_and(|policy| !policy.fits(table)) {
        return Err(Error::PolicyShape);
    }
    let of_rolls = given.map_or((table.width == 4).then_some(draw.weights), Policy::as_weights);
    let policy = match (of_rolls, given) {
        (Some(weights), _) if !draw.redraws() => return Ok((Draw { weights, ..draw }, None)),
        (Some(weights), _) => Cow::Owned(Policy::of_rolls(weights)),
        (None, _) if !draw.is_uniform() => return Err(Error::NotRolls),
        (None, Some(policy)) => Cow::Borrowed(policy),
        (None, None) => Cow::Owned(Policy::uniform(table.width)),
    };
    let policy = if draw.redraws() { Cow::Owned(policy.redrawn(table)?) } else { policy };
    Ok((Draw::uniform(draw.seed), Some(policy)))
}

/// A policy's thresholds, each less 1, so that a move is the count of those below a signed number.
pub(crate) struct Limits {
    /// Row after row, each filled up with limits that no number passes.
    pub(crate) limits: Vec<i32>,
    /// The length of a row: whole vectors of four.
    pub(crate) len: usize,
    /// From a state's row to the next, or 0 if all share one.
    pub(crate) stride: usize,
}

impl Limits {
    pub(crate) fn new(policy: &Policy) -> Result<Self, Error> {
        let len = (policy.width - 1).max(1).next_multiple_of(4);
        let mut limits = try_filled(i32::MAX, policy.weights.len() / policy.width * len)?;
        for (limits, weights) in limits.chunks_mut(len).zip(policy.rounded()) {
            for (limit, threshold) in limits.iter_mut().zip(thresholds(weights)) {
                *limit = threshold.wrapping_sub(1).cast_signed();
            }
        }
        Ok(Self { limits, len, stride: if policy.is_by_state { len } else { 0 } })
    }

    /// The move that half `i` of a generator's output draws in the state of `row`.
    #[inline(always)]
    pub(crate) fn chosen(&self, word: u64, i: usize, row: usize) -> Move {
        let number = number(word, i);
        Move(self.limits[row * self.stride..][..self.len].partition_point(|&limit| limit < number)
            as u8)
    }
}

/// The low half of a generator's output and then its high half, each without its lowest bit.
#[inline(always)]
pub(crate) const fn number(word: u64, i: usize) -> i32 {
    ((word >> (32 * i)) as u32 >> 1).cast_signed()
}
