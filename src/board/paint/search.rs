//! Guessing links and backtracking, until there are two paths or no more guesses.

use super::cover::Cover;
use super::links::{Cell, Links};
use super::{Obstacle, PaintError};
use crate::board::Path;
use crate::board::memory::try_push;
use crate::group::Roll;

/// Looking past this many cells counts as one step of the budget.
const GLANCES_PER_STEP: usize = 8;
/// How many guesses may fail before the search first starts over.
const FIRST_PATIENCE: u64 = 32;

/// A link that was taken on a guess, and has yet to be tried the other way.
struct Guess {
    cell: Cell,
    roll: Roll,
    checkpoint: usize,
    settled: Cell,
}

struct Search {
    links: Links,
    cover: Cover,
    guesses: Vec<Guess>,
    /// Cells whose guesses have failed, the latest last. Trying them first meets a contradiction
    /// again at once, and not after everything in between has been guessed in every way.
    troubled: Vec<Cell>,
    /// No cell before this one has an open link.
    settled: Cell,
    steps: u64,
    /// Since the search last started over.
    failures: u64,
}

pub(super) fn only_path(mut links: Links, budget: u64) -> Result<Path, PaintError> {
    links.start_trail()?;
    let cover = Cover::new(&links)?;
    let (guesses, troubled) = (Vec::new(), Vec::new());
    Search { links, cover, guesses, troubled, settled: 0, steps: 0, failures: 0 }.run(budget)
}

impl Search {
    fn run(mut self, budget: u64) -> Result<Path, PaintError> {
        let (mut found, mut patience): (Option<Path>, u64) = (None, FIRST_PATIENCE);
        let mut outcome = self.cover.repair(&self.links, &mut self.steps);
        loop {
            // Starting over puts the troubled cells first. Patience grows, so some run finishes.
            if self.failures > patience && !self.guesses.is_empty() {
                while self.backtrack().is_some() {}
                (self.failures, patience) = (0, patience + patience / 16);
                outcome = self.cover.repair(&self.links, &mut self.steps);
            }
            if outcome.is_ok() && self.links.is_complete() {
                let path = self.links.path();
                if let Some(position) = found.and_then(|first| first.parting(&path)) {
                    return Err(PaintError::Ambiguous(position));
                }
                found = Some(path);
            }
            let guess = outcome.ok().and_then(|()| self.next_link());
            let Some((cell, roll)) = guess.or_else(|| self.backtrack()) else {
                let stuck_at = self.links.position(outcome.err().unwrap_or(self.settled));
                return found.ok_or(PaintError::NoPath(Obstacle::Stuck, stuck_at));
            };
            if self.steps >= budget {
                return Err(PaintError::OutOfBudget(budget, self.links.position(cell)));
            }
            if guess.is_some() {
                let checkpoint = self.links.checkpoint();
                try_push(
                    &mut self.guesses,
                    Guess { cell, roll, checkpoint, settled: self.settled },
                )?;
            }
            outcome = self.decide(cell, roll, guess.is_some());
        }
    }

    /// The link to guess next, or `None` if all are decided.
    fn next_link(&mut self) -> Option<(Cell, Roll)> {
        let mut glances = 0;
        let mut is_open = |cell: &Cell| {
            glances += 1;
            self.links.open(*cell) != 0
        };
        let cell = self.troubled.iter().copied().rfind(&mut is_open).or_else(|| {
            self.settled = (self.settled..self.links.cell_count()).find(is_open)?;
            Some(self.settled)
        })?;
        self.steps += (glances / GLANCES_PER_STEP) as u64;
        Some((cell, self.cover.suggestion(cell)?))
    }

    /// Undoes the latest guess, and returns its link.
    fn backtrack(&mut self) -> Option<(Cell, Roll)> {
        let Guess { cell, roll, checkpoint, settled } = self.guesses.pop()?;
        self.links.changed_since(checkpoint).for_each(|cell| self.cover.recheck(cell));
        self.links.undo(checkpoint);
        self.settled = settled;
        Some((cell, roll))
    }

    fn decide(&mut self, cell: Cell, roll: Roll, take: bool) -> Result<(), Cell> {
        let checkpoint = self.links.checkpoint();
        let outcome = self.links.decide(cell, roll, take).and_then(|()| {
            self.links
                .changed_since(checkpoint)
                .for_each(|cell| self.cover.update(&self.links, cell));
            self.cover.repair(&self.links, &mut self.steps)
        });
        self.steps += (self.links.checkpoint() - checkpoint) as u64;
        if outcome.is_err() {
            self.failures += 1;
            self.steps += (self.troubled.len() / GLANCES_PER_STEP) as u64;
            self.troubled.retain(|&other| other != cell);
            self.troubled.push(cell);
        }
        outcome
    }
}
