//! The Markov chain of a game and a way to draw moves, found only as far as it is needed.

use std::ops::Range;

use super::chances::{Chances, is_fair};
use super::linear::sum;
use super::observed::Observed;
use crate::automaton::Move;
use crate::memory::{try_collect, try_filled, try_push, try_zeroed};
use crate::search::numbering::Numbering;
use crate::simulate::Error;
use crate::simulate::error::MAX_SOLVED_STATES;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// Finding a node takes about as long as so many updates of one.
const WORK_PER_NODE: usize = 32;
/// Bounds the memory of a chain that is stepped through, to a few gigabytes.
const MAX_MOVES: usize = 1 << 28;
/// Up to so many slots, an array numbers the states, which is several times as fast as hashing them.
const MAX_SLOTS: usize = 1 << 24;
/// Up to so many nodes, squaring is as quick as any other method, and in it a small chance keeps its digits.
const FEW_NODES: usize = 64;
/// A layer of so many nodes lies scattered in memory, and is fetched so many nodes at a time.
const WIDE_LAYER: usize = 1 << 13;
const FETCHED_NODES: usize = 64;

/// A state and, where the next move depends on it, the move before.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) mean_score: f64,
    /// The row of the chain's `chances` by which it moves.
    row: u32,
    pub(super) has_ended: bool,
}

pub(super) struct Chain<'a, S: Stepper> {
    pub(super) on: &'a S,
    pub(super) chances: Chances,
    /// In breadth-first order.
    pub(super) nodes: Vec<Node>,
    /// For each node, where each move leads. One that is never drawn leads to the node itself.
    next: Vec<u32>,
    /// Each node's state and row of chances. Its hash table is used only if `by_slot` is empty.
    states: Numbering<(S::At, u32)>,
    /// By slot and last roll, one more than the number of the node.
    by_slot: Vec<u32>,
    /// How many nodes can be reached in no step, in up to one, and so on.
    layers: Vec<usize>,
    /// How many nodes, from the first, have their moves.
    explored: usize,
    pub(super) largest_score: f64,
    /// By node, the sum of the sizes of the terms of its mean score, as far as they were rounded.
    pub(super) turnovers: Vec<f64>,
    /// The least and the greatest score of a move so far, or 0.
    score_range: (i64, i64),
    score_unit: f64,
}

impl<'a, S: Stepper> Chain<'a, S> {
    pub(super) fn new(on: &'a S, chances: Chances) -> Result<Self, Error> {
        let slots = on.slots().saturating_mul(chances.rows_per_state());
        let by_slot = try_zeroed(if slots <= MAX_SLOTS { slots } else { 0 }).unwrap_or_default();
        let mut chain = Self {
            on,
            chances,
            nodes: Vec::new(),
            next: Vec::new(),
            states: Numbering::new(),
            by_slot,
            layers: vec![1],
            explored: 0,
            largest_score: on.largest_score() as f64,
            turnovers: Vec::new(),
            score_range: (0, 0),
            score_unit: on.score_unit(),
        };
        chain.number(on.start(), None)?;
        Ok(chain)
    }

    pub(super) const fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether every node that can be reached has its moves.
    pub(super) fn is_complete(&self) -> bool {
        self.explored == self.len()
    }

    /// Whether the nodes so far are so few that any number of steps is made singly or by squaring.
    pub(super) const fn is_small(&self) -> bool {
        self.len() <= FEW_NODES
    }

    /// Whether some moves so far gain and others lose.
    pub(super) const fn scores_may_cancel(&self) -> bool {
        self.score_range.0 < 0 && self.score_range.1 > 0
    }

    /// The work of one step from so many `nodes`.
    pub(super) const fn work_per_step(&self, nodes: usize) -> u64 {
        (nodes * self.chances.width.div_ceil(4)) as u64
    }

    /// Finds every node that can be reached.
    pub(super) fn complete(&mut self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        self.grow_to(MAX_SOLVED_STATES, reporter)?.then_some(()).ok_or(Error::TooManyStates)
    }

    /// Finds nodes until there are more than `most`, and gives whether it found them all before that.
    pub(super) fn grow_to(
        &mut self,
        most: usize,
        reporter: &mut Reporter<'_>,
    ) -> Result<bool, Error> {
        while !self.is_complete() && self.len() <= most {
            self.grow(reporter)?;
        }
        Ok(self.len() <= most)
    }

    /// Where each move from `node` leads.
    #[inline(always)]
    pub(super) fn targets(&self, node: usize) -> &[u32] {
        &self.next[node * self.chances.width..][..self.chances.width]
    }

    /// Where each move from `node` leads, and its probability.
    #[inline(always)]
    pub(super) fn moves(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        self.moves_among(node, self.chances.width)
    }

    /// The [`moves`](Self::moves), for a caller that makes their number a constant.
    #[inline(always)]
    pub(super) fn moves_among(
        &self,
        node: usize,
        width: usize,
    ) -> impl Iterator<Item = (usize, f64)> {
        let next = self.next[node * width..][..width].iter().map(|&next| next as usize);
        next.zip(
            self.chances.rows[self.nodes[node].row as usize * width..][..width].iter().copied(),
        )
    }

    /// Where a game stands at `node`.
    pub(super) fn at(&self, node: usize) -> S::At {
        self.states.states[node].0
    }

    /// What a user is told of `node`.
    pub(super) fn end(&self, node: usize) -> S::End {
        self.on.end(self.at(node))
    }

    /// The sum of the `probabilities` of the nodes where games go on.
    pub(super) fn unfinished(&self, probabilities: &[f64]) -> f64 {
        sum(self.nodes.iter().zip(probabilities).map(|(node, p)| p * f64::from(!node.has_ended)))
    }

    /// The [`Stepper::cell`] of `node`, unless a policy may look at the die.
    pub(super) fn cell(&self, node: usize) -> Option<u32> {
        self.on.cell(self.at(node)).filter(|_| !self.chances.may_see_the_die())
    }

    /// The ends of the nodes that have a probability.
    pub(super) fn ends(&self, probabilities: &[f64]) -> Result<Vec<(S::End, f64)>, Error> {
        let possible = self.states.states.iter().zip(probabilities).filter(|&(_, &p)| p > 0.0);
        Ok(try_collect(possible.map(|(&(at, _), &p)| (self.on.end(at), p)))?)
    }

    /// How many nodes, from the first, games can reach in so many steps. Those that they can reach in
    /// fewer then have their moves.
    pub(super) fn reach(
        &mut self,
        steps: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<usize, Error> {
        while self.layers.len() as u64 <= steps && !self.is_complete() {
            self.grow(reporter)?;
        }
        let layer = usize::try_from(steps).ok().and_then(|steps| self.layers.get(steps));
        Ok(layer.copied().unwrap_or(self.len()))
    }

    /// Finds the nodes that are one step further out.
    pub(super) fn grow(&mut self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        let layer = std::mem::replace(&mut self.explored, self.nodes.len())..self.len();
        for node in layer.clone() {
            if layer.len() >= WIDE_LAYER && node % FETCHED_NODES == 0 {
                self.fetch(node..layer.end.min(node + FETCHED_NODES));
            }
            if !self.nodes[node].has_ended {
                self.explore(node)?;
                reporter.add_work(0, self.work_per_step(WORK_PER_NODE))?;
            }
        }
        Ok(try_push(&mut self.layers, self.nodes.len())?)
    }

    /// Brings into the cache what exploring these `nodes` will read. Here no load waits for another
    /// node's, and there each waits to learn whether the state before was new.
    fn fetch(&self, nodes: Range<usize>) {
        for &(at, _) in &self.states.states[nodes] {
            for chosen in (0..self.chances.width).map(|column| Move(column as u8)) {
                let (to, score) = self.on.step(at, chosen);
                let slot = self.on.slot(to) * self.chances.rows_per_state();
                std::hint::black_box((score, self.by_slot.get(slot).copied()));
            }
        }
    }

    /// Finds where the moves from `node` lead, and what they score.
    #[inline(always)]
    fn explore(&mut self, node: usize) -> Result<(), Error> {
        let (width, (at, row)) = (self.chances.width, self.states.states[node]);
        let (mut mean, mut turnover, mut total) = (0.0, 0.0, 0_i128);
        for chosen in (0..width).map(|column| Move(column as u8)) {
            let probability = self.chances.row(row)[chosen.index()];
            if probability > 0.0 {
                let (to, score) = self.on.step(at, chosen);
                self.next[node * width + chosen.index()] = self.number(to, Some(chosen))?;
                mean += probability * score as f64;
                turnover += probability * (score as f64).abs();
                total += i128::from(score);
                self.score_range = (self.score_range.0.min(score), self.score_range.1.max(score));
            }
        }
        // The scores of equally likely moves cancel as integers, without an error.
        if turnover > mean.abs() && is_fair(self.chances.row(row)) {
            mean = total as f64 * self.chances.row(row).iter().copied().fold(0.0, f64::max);
            turnover = mean.abs();
        }
        self.nodes[node].mean_score = self.score_unit * mean;
        self.turnovers[node] = self.score_unit.abs() * turnover;
        Ok(())
    }

    /// The node of a game that stands `at` some place after the move `last`, which is added if it is new.
    #[inline(always)]
    pub(super) fn number(&mut self, at: S::At, last: Option<Move>) -> Result<u32, Error> {
        let has_ended = S::has_ended(at);
        let row = || self.chances.row_for(self.on, at, last);
        let number = if self.by_slot.is_empty() {
            self.states.number((at, row()))?.0
        } else {
            let rows = self.chances.rows_per_state();
            let after = if rows == 1 || has_ended { 0 } else { row() as usize };
            let known = &mut self.by_slot[self.on.slot(at) * rows + after];
            if *known == 0 {
                try_push(&mut self.states.states, (at, row()))?;
                *known = self.states.states.len() as u32;
            }
            *known as usize - 1
        };
        if number == self.len() {
            if self.next.len() >= MAX_MOVES {
                return Err(Error::TooMuchWork);
            }
            let row = self.states.states[number].1;
            try_push(&mut self.nodes, Node { mean_score: 0.0, row, has_ended })?;
            try_push(&mut self.turnovers, 0.0)?;
            self.next.try_reserve(self.chances.width)?;
            self.next.extend(std::iter::repeat_n(number as u32, self.chances.width));
        }
        Ok(number as u32)
    }
}

impl<S: Observed> Chain<'_, S> {
    /// By site, the mean number of steps that end there, if so many begin on each of some nodes.
    pub(super) fn visits(
        &self,
        departures: impl Iterator<Item = (usize, f64)>,
    ) -> Result<Vec<f64>, Error> {
        let mut by_node = try_filled(0.0, self.len())?;
        for (node, steps) in departures.filter(|&(node, _)| !self.nodes[node].has_ended) {
            self.moves(node).for_each(|(next, chance)| by_node[next] += steps.max(0.0) * chance);
        }
        let mut by_site = try_filled(0.0, self.on.sites().unwrap_or(0))?;
        for (node, visits) in by_node.into_iter().enumerate() {
            by_site[self.on.site(self.end(node))] += visits;
        }
        Ok(by_site)
    }
}
