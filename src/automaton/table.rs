//! The transitions of an automaton, without its states.

use std::collections::TryReserveError;

use bytemuck::{Pod, Zeroable};

use crate::group::Roll;
use crate::memory::try_push;

/// A state's place in [`Automaton::states`](super::Automaton::states).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateNumber(pub(crate) u32);

impl StateNumber {
    /// The start of a rule, which is number 0. A given table may [start](super::Automaton::start) elsewhere.
    pub const START: Self = Self(0);

    /// The number, as a subscript.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of a rule's moves, by its place among them: a column of the table. A [`Roll`] is the move with
/// its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Move(pub u8);

impl Move {
    /// The move as a roll, if it is one of the first four.
    #[must_use]
    pub fn roll(self) -> Option<Roll> {
        Roll::ALL.get(self.index()).copied()
    }

    /// The move's place, as a subscript.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Roll> for Move {
    #[inline]
    fn from(roll: Roll) -> Self {
        Self(roll as u8)
    }
}

/// The most moves that a table can have.
pub const MAX_MOVES: usize = 255;

/// As many as an [`Edge`] can name, less one row for a start that is a goal.
pub(crate) const MAX_STATES: usize = Edge::ROW as usize;

/// Where a move leads: a row of the table, and two flags that spare a look at that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge(u32);

impl Edge {
    const BLOCKED: u32 = 1 << 31;
    const ENDED: u32 = 1 << 30;
    const ROW: u32 = Self::ENDED - 1;

    pub(crate) const fn new(row: usize, has_ended: bool) -> Self {
        Self(row as u32 | if has_ended { Self::ENDED } else { 0 })
    }

    /// A move that stays where this edge leads.
    pub(crate) const fn blocked(self) -> Self {
        Self(self.0 | Self::BLOCKED)
    }

    #[cfg(feature = "gpu")]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn row(self) -> usize {
        (self.0 & Self::ROW) as usize
    }

    #[inline(always)]
    pub(crate) const fn is_blocked(self) -> bool {
        self.0 & Self::BLOCKED != 0
    }

    /// Whether the game is over after this move.
    #[inline(always)]
    pub(crate) const fn has_ended(self) -> bool {
        self.0 & Self::ENDED != 0
    }
}

/// A row for each state. In the row of a game that has ended, every move is blocked.
///
/// A start that is a goal is two things, so it has two rows: its own, from which games begin, and one
/// after all the states, in which they end.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Row after row.
    pub(crate) edges: Vec<Edge>,
    /// The moves in a row.
    pub(crate) width: usize,
    /// Where a game stands before its first move.
    pub(crate) start: Edge,
    /// By row.
    pub(crate) scores: Vec<i64>,
    /// By state.
    pub(crate) goals: Vec<bool>,
    /// By row, the first row with the same cell, if the cell alone decides where a game goes and whether
    /// it finishes. Otherwise it is empty.
    #[cfg(feature = "rayon")]
    pub(crate) same_cell: Vec<u32>,
}

impl Table {
    /// A table without states yet, whose first is to be the start.
    pub(crate) const fn new(width: usize) -> Self {
        Self {
            edges: Vec::new(),
            width,
            start: Edge::new(0, false),
            scores: Vec::new(),
            goals: Vec::new(),
            #[cfg(feature = "rayon")]
            same_cell: Vec::new(),
        }
    }

    /// If the start is a goal, sends every move into it to a row in which the game has ended.
    pub(crate) fn add_row_for_return(&mut self) -> Result<(), TryReserveError> {
        let start = self.start.row();
        if !self.goals[start] {
            return Ok(());
        }
        let returned = Edge::new(self.len(), true);
        self.edges
            .iter_mut()
            .filter(|edge| **edge == Edge::new(start, true))
            .for_each(|edge| *edge = returned);
        let score = self.scores[start];
        try_push(&mut self.scores, score)?;
        (0..self.width).try_for_each(|_| try_push(&mut self.edges, returned.blocked()))
    }

    /// The number of rows.
    pub(crate) const fn len(&self) -> usize {
        self.scores.len()
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[Edge] {
        &self.edges[row * self.width..][..self.width]
    }

    /// The rows of a table of the four rolls.
    #[inline(always)]
    #[cfg(feature = "rayon")]
    pub(crate) fn rows_of_rolls(&self) -> &[[Edge; 4]] {
        debug_assert_eq!(self.width, 4);
        self.edges.as_chunks().0
    }

    #[inline(always)]
    pub(crate) const fn number(&self, edge: Edge) -> StateNumber {
        // In 32 bits, so that a loop over edges takes vectors.
        let (row, start) = (edge.row() as u32, self.start.row() as u32);
        StateNumber(if row == self.goals.len() as u32 { start } else { row })
    }

    /// What a move scores.
    #[inline(always)]
    #[cfg(feature = "rayon")]
    pub(crate) fn score(&self, edge: Edge) -> i64 {
        // A mask, since a choice that involves a load would compile to a branch.
        self.scores[edge.row()] & (i64::from(edge.0 >> 31) - 1)
    }

    /// A game that stands in `row`.
    pub(crate) fn at(&self, row: usize) -> Edge {
        Edge::new(
            row,
            row != self.start.row() && self.goals.get(row).is_none_or(|&is_goal| is_goal),
        )
    }
}
