//! What games are played on, one move at a time. The engines and the exact solver need no more.

use std::hash::Hash;

use crate::automaton::table::{Edge, Table};
use crate::automaton::{Move, StateNumber};

pub(crate) trait Stepper: Sync {
    /// Where a game stands, and whether it has ended.
    type At: Copy + Eq + Hash + Send;
    /// What a user is told of that.
    type End: Copy + Default + Send;

    fn start(&self) -> Self::At;

    /// Where a move leads, and what it scores. A blocked move stays and scores 0, and so does every
    /// move of a game that has ended.
    fn step(&self, at: Self::At, chosen: Move) -> (Self::At, i64);

    fn has_ended(at: Self::At) -> bool;

    fn end(&self, at: Self::At) -> Self::End;

    /// A bit for each of the four rolls that is blocked, by which a walk that redraws has its weights.
    fn blocked_rolls(&self, _at: Self::At) -> u8 {
        0
    }

    /// How many places [`slot`](Self::slot) can give, or 0 if states must be hashed.
    fn slots(&self) -> usize;

    /// A place in an array that no other state of a game has.
    fn slot(&self, at: Self::At) -> usize;

    /// The cell, if where a game goes next depends on that alone, and not on the die.
    fn cell(&self, _at: Self::At) -> Option<u32> {
        None
    }

    /// It is `false` only if no game can end.
    fn may_end(&self) -> bool;

    /// Whether each roll that is made can be taken back by the opposite one, but for what the game has
    /// achieved. The matrix of its moves then has real eigenvalues.
    fn is_reversible(&self) -> bool {
        false
    }

    /// No move's score is further from 0.
    fn largest_score(&self) -> u64;

    /// What exact answers multiply the scores of [`step`](Self::step) by.
    fn score_unit(&self) -> f64 {
        1.0
    }
}

impl Stepper for Table {
    type At = Edge;
    type End = StateNumber;

    fn start(&self) -> Edge {
        self.start
    }

    #[inline(always)]
    fn step(&self, at: Edge, chosen: Move) -> (Edge, i64) {
        let to = self.edges[at.row() * self.width + chosen.index()];
        (Edge::new(to.row(), to.has_ended()), self.score(to))
    }

    #[inline(always)]
    fn has_ended(at: Edge) -> bool {
        at.has_ended()
    }

    #[inline(always)]
    fn end(&self, at: Edge) -> StateNumber {
        self.number(at)
    }

    fn slots(&self) -> usize {
        self.len()
    }

    fn slot(&self, at: Edge) -> usize {
        at.row()
    }

    fn cell(&self, at: Edge) -> Option<u32> {
        self.same_cell.get(at.row()).copied()
    }

    fn may_end(&self) -> bool {
        self.goals.contains(&true)
    }

    fn largest_score(&self) -> u64 {
        self.scores.iter().map(|score| score.unsigned_abs()).fold(0, u64::max)
    }
}

/// The table of a maze, in which one row stands for all those of its cell. Games last as long on it.
pub(crate) struct ByCell<'a>(pub(crate) &'a Table);

impl ByCell<'_> {
    pub(crate) fn first(&self, at: Edge) -> Edge {
        Edge::new(self.0.same_cell[at.row()] as usize, at.has_ended())
    }
}

impl Stepper for ByCell<'_> {
    type At = Edge;
    type End = StateNumber;

    fn start(&self) -> Edge {
        self.0.start
    }

    fn step(&self, at: Edge, chosen: Move) -> (Edge, i64) {
        let (to, score) = self.0.step(at, chosen);
        (self.first(to), score)
    }

    fn has_ended(at: Edge) -> bool {
        at.has_ended()
    }

    fn end(&self, at: Edge) -> StateNumber {
        self.0.number(at)
    }

    fn slots(&self) -> usize {
        self.0.len()
    }

    fn slot(&self, at: Edge) -> usize {
        at.row()
    }

    fn may_end(&self) -> bool {
        true
    }

    fn largest_score(&self) -> u64 {
        self.0.largest_score()
    }
}
