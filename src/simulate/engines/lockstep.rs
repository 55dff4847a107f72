//! Many games, a round of moves at a time. A finished game's slot goes to the next game.

use std::ops::Range;

use fearless_simd::Level;

use super::kernel::Kernel;
use super::observe::Observable;
use super::plain;
use super::round::{Round, Slots};
use super::workers::{Blocks, Player};
use crate::simd::games::{GAMES, MAX_ROUND, WORD_MOVES, Words};
use crate::simulate::draw::lanes::MoveLanes;
use crate::simulate::draw::moves::Draw;
use crate::simulate::progress::Reporter;
use crate::simulate::tally::rows::RowTally;
use crate::simulate::tally::track::Track;
use crate::simulate::tally::visits::VisitTally;
use crate::simulate::{Error, Record};

/// The most words that a game draws in a round.
const ROUND_WORDS: usize = MAX_ROUND / WORD_MOVES;

pub(crate) struct Lockstep<'a, S: Observable, K> {
    on: &'a S,
    kernel: &'a K,
    steps: u64,
    generators: MoveLanes,
    words: Vec<Words>,
    slots: Box<Slots<S::At>>,
    /// Each slot's game.
    games: [u64; GAMES],
    /// The steps that each slot's game had made when this round began.
    made: [u64; GAMES],
    /// The least and the most of those.
    least_made: u64,
    most_made: u64,
    /// How many slots, from the first, have a game. Others may be played too, and are not looked at.
    width: usize,
    /// Moves in a round: whole words. A game that ends wastes the rest of its round, and a short
    /// round wastes its setting up, so this follows how soon games end.
    stride: usize,
    can_end: bool,
}

impl<'a, S: Observable, K: Kernel<S>> Lockstep<'a, S, K> {
    pub(crate) fn new(
        level: Option<Level>,
        on: &'a S,
        kernel: &'a K,
        draw: &Draw,
        steps: u64,
    ) -> Self {
        Self {
            on,
            kernel,
            steps,
            generators: MoveLanes::new(level, draw),
            words: vec![[0; GAMES]; ROUND_WORDS],
            slots: Box::new(Slots::new(on.start())),
            games: [0; GAMES],
            made: [0; GAMES],
            least_made: 0,
            most_made: 0,
            width: 0,
            stride: K::WORD_MOVES,
            can_end: on.may_end(),
        }
    }

    fn fill_slots(&mut self, waiting: &mut impl Iterator<Item = u64>) {
        let seats = self.games[self.width..].iter_mut().zip(waiting);
        let free = self.width..self.width + seats.map(|(seat, game)| *seat = game).count();
        self.generators.start(free.start, &self.games[free.clone()]);
        self.slots.clear(free.clone(), self.on.start());
        self.made[free.clone()].fill(0);
        if !free.is_empty() {
            self.least_made = 0;
        }
        self.width = free.end;
    }

    /// The moves of the next round, and whether some game has fewer left.
    fn plan_round(&self, rows: Option<&RowTally>) -> (usize, bool) {
        let (fewest, most) = (self.steps - self.most_made, self.steps - self.least_made);
        // No game may run past its steps, so a round is cut to the whole words that all have.
        let whole_words = (fewest / K::WORD_MOVES as u64).max(1) * K::WORD_MOVES as u64;
        let moves =
            if fewest == most { most } else { most.min(whole_words) }.min(self.stride as u64);
        // A row that is due in a round falls within its first 32 moves.
        let before_row = rows.map_or(u64::MAX, |rows| {
            let ahead = self.made[..self.width].iter().map(|&made| rows.steps_to_row(made));
            (ahead.min().unwrap_or(0) / WORD_MOVES as u64).max(1) * WORD_MOVES as u64
        });
        let moves = moves.min(before_row);
        (moves as usize, fewest < moves)
    }

    /// Adds each game to the rows that it passes in the next `moves`. The kernels show no step but the
    /// last, so those few moves are made once more here, on a copy.
    fn add_to_rows(&self, moves: usize, rows: &mut RowTally) -> Result<(), Error> {
        for (slot, &made) in self.made[..self.width].iter().enumerate() {
            let (mut at, mut score, mut done) = (self.slots.at[slot], self.slots.scores[slot], 0);
            let (mut due, left) = (rows.steps_to_row(made), (self.steps - made).min(moves as u64));
            let mut row = if due < left { rows.row_from(made) } else { continue };
            while due < left {
                for i in done..due as usize {
                    let word = self.words[i / K::WORD_MOVES][slot];
                    let chosen = self.kernel.chosen(self.on, word, i % K::WORD_MOVES, at);
                    let (next, gain) = self.on.step(at, chosen);
                    (at, score) = (next, score + i128::from(gain));
                }
                if S::has_ended(at) {
                    break;
                }
                rows.add_playing(row, self.on.standing(at, score))?;
                (done, due, row) = (due as usize, due.saturating_add(rows.every), row + 1);
            }
        }
        Ok(())
    }

    /// A game with less than a word left, among games with more, makes its last moves alone.
    fn finish_short_games(&mut self, moves: usize, mut visits: Option<&mut VisitTally>) {
        for slot in 0..self.width {
            let left = self.steps - self.made[slot];
            if left < moves as u64 {
                let choose = |at, i| self.kernel.chosen(self.on, self.words[0][slot], i, at);
                let visits = visits.as_deref_mut();
                plain::play_visiting(self.on, left as usize, &mut self.slots, slot, choose, visits);
            }
        }
    }

    /// Gives `emit` the records of the games that are over, and closes the gaps with the last games.
    #[inline]
    fn retire(
        &mut self,
        mut rows: Option<&mut RowTally>,
        reporter: &mut Reporter<'_>,
        emit: &mut impl FnMut(Record<S::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut width = self.width.min(GAMES);
        let mut done = 0_u64;
        (self.least_made, self.most_made) = (self.steps, 0);
        for slot in (0..width).rev() {
            let at = self.slots.at[slot];
            let steps = self.slots.steps[slot];
            if !S::has_ended(at) && steps < self.steps {
                done = done.saturating_add(steps - self.made[slot]);
                self.made[slot] = steps;
                self.least_made = self.least_made.min(steps);
                self.most_made = self.most_made.max(steps);
                continue;
            }
            done = done.saturating_add(self.steps - self.made[slot]);
            let score = self.slots.scores[slot].try_into().map_err(|_| Error::ScoreOverflow)?;
            if let Some(rows) = &mut rows {
                rows.add_over(steps, self.on.standing(at, self.slots.scores[slot]))?;
            }
            emit(Record {
                game: self.games[slot],
                steps,
                finished: S::has_ended(at),
                score,
                end: self.on.end(at),
            })?;
            width -= 1;
            if slot < width {
                self.relocate(width, slot);
            }
        }
        self.width = width;
        reporter.skip(done);
        Ok(())
    }

    fn relocate(&mut self, from: usize, to: usize) {
        self.generators.relocate(from, to);
        self.slots.relocate(from, to);
        self.games[to] = self.games[from];
        self.made[to] = self.made[from];
        // A round that has been drawn and not yet played has one word.
        self.words[0][to] = self.words[0][from];
    }

    fn adapt_stride(&mut self, playing: usize) {
        let over = playing - self.width;
        if 16 * over <= playing || !self.can_end {
            self.stride = (ROUND_WORDS * K::WORD_MOVES).min(2 * self.stride);
        } else if 3 * over > playing {
            self.stride = K::WORD_MOVES.max(self.stride / 2);
        }
    }
}

impl<S: Observable, K: Kernel<S>> Player for Lockstep<'_, S, K> {
    type End = S::End;

    fn play(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        emit: impl FnMut(Record<S::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.play_games(games, &mut Track::default(), reporter, emit)
    }

    fn play_blocks(
        &mut self,
        blocks: Blocks<'_>,
        track: &mut Track,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<S::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The longest games of one block then share their lanes with the first of the next.
        let together = if blocks.fill_lanes() { usize::MAX } else { 1 };
        let mut blocks = blocks.peekable();
        while blocks.peek().is_some() {
            let games = blocks.by_ref().take(together).flatten();
            self.play_games(games, track, reporter, &mut emit)?;
        }
        Ok(())
    }
}

impl<S: Observable, K: Kernel<S>> Lockstep<'_, S, K> {
    /// Gives `emit` a record for each of these games, in any order.
    pub(crate) fn play_games(
        &mut self,
        games: impl Iterator<Item = u64>,
        track: &mut Track,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<S::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut waiting = games.fuse();
        loop {
            self.fill_slots(&mut waiting);
            if self.width == 0 {
                return Ok(());
            }
            let (moves, has_short_games) = self.plan_round(track.rows.as_ref());
            self.generators.draw(self.width, &mut self.words[..moves.div_ceil(K::WORD_MOVES)]);
            if let Some(rows) = &mut track.rows {
                self.add_to_rows(moves, rows)?;
            }
            if has_short_games {
                self.finish_short_games(moves, track.visits.as_mut());
                self.retire(track.rows.as_mut(), reporter, &mut emit)?;
            }
            let width = self.width;
            let round = Round { words: &self.words, moves, width };
            self.kernel.play(self.on, round, &mut self.slots, track.visits.as_mut());
            self.retire(track.rows.as_mut(), reporter, &mut emit)?;
            self.adapt_stride(width);
            reporter.add_work(0, (GAMES + width * moves) as u64)?;
        }
    }
}
