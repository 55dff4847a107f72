//! A series of games on the floor, one in each lane.
//!
//! ```text
//! for roll in game { die = die.roll(roll); (x, y) += step[roll]; if a row is due { add the game to it } }
//! ```
//!
//! All 64 games are at the same step, so a row takes their sums and never one game. Up to the next row or
//! the end of a word, a game's way and its score fit a byte, and are then widened. Three lanes at
//! (1, 2), (0, 0) and (-1, 0) add 6 to the squared distances.

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::dice::{Dice, Tables};
use super::plan::Plan;
use super::workers::{Blocks, Player};
use crate::board::Position;
use crate::group::Rotation;
use crate::simd::dispatch;
use crate::simd::games::{GAMES, MAX_ROUND, WORD_MOVES, Words, bytes_by_game, with_counts};
use crate::simd::lanes::{Table16, Table24};
use crate::simulate::draw::lanes::MoveLanes;
use crate::simulate::outcome::series::RowSums;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::rows::RowTally;
use crate::simulate::tally::track::Track;
use crate::simulate::walk::{FINISH, OPEN, TOPS, Walk};
use crate::simulate::{Error, Record};

/// Up to so many steps, the squared distances of 64 games add up within 64 bits.
const MAX_STEPS: u64 = 1 << 28;

pub(crate) struct FloorSeries<'a> {
    level: Level,
    walk: &'a Walk,
    steps: u64,
    gains: [u8; 24],
    /// So many moves score less than 256.
    stretch: usize,
    generators: MoveLanes,
    words: Vec<Words>,
}

/// A value for each game. In a lane without one, all but the die stay 0.
#[repr(C, align(64))]
struct Games {
    /// All ones where there is a game.
    is_taken: [u8; GAMES],
    orientations: [u8; GAMES],
    /// The faces that have been on top, and [`FINISH`] once the game has ended.
    progress: [u8; GAMES],
    /// The cells east, and the cells north, of the start.
    way: [[i32; GAMES]; 2],
    steps: [u32; GAMES],
    scores: [u64; GAMES],
}

impl<'a> FloorSeries<'a> {
    /// Whether the lanes can play these games.
    pub(crate) fn applies(walk: &Walk, plan: &Plan<'_>) -> bool {
        let fits = walk.points.iter().all(|&points| u8::try_from(points).is_ok());
        fits && plan.steps <= MAX_STEPS && !plan.draw.redraws()
    }

    pub(crate) fn new(level: Level, walk: &'a Walk, plan: &Plan<'_>) -> Self {
        debug_assert!(Self::applies(walk, plan));
        Self {
            level,
            walk,
            steps: plan.steps,
            gains: walk.points.map(|points| points as u8),
            stretch: 255 / walk.largest_score().max(1) as usize,
            generators: MoveLanes::new(Some(level), &plan.draw),
            words: vec![[0; GAMES]; MAX_ROUND / WORD_MOVES],
        }
    }

    fn play_range(
        &mut self,
        range: Range<u64>,
        mut rows: Option<&mut RowTally>,
        reporter: &mut Reporter<'_>,
        emit: &mut impl FnMut(Record<(Position, Rotation)>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for first in range.clone().step_by(GAMES) {
            let width = (range.end - first).min(GAMES as u64) as usize;
            self.generators.start_from(first, width);
            let (mut games, mut done) = (Games::new(self.walk, width), 0);
            while done < self.steps && games.finished() < width {
                // Games that can end mostly do so soon, and would waste a long round.
                let most = if self.walk.may_end() { WORD_MOVES } else { MAX_ROUND };
                let moves = (self.steps - done).min(most as u64) as usize;
                self.generators.draw(width, &mut self.words[..moves.div_ceil(WORD_MOVES)]);
                let rows = rows.as_deref_mut();
                dispatch!(self.level, simd => self.play_round(simd, &mut games, done, moves, rows));
                done += moves as u64;
                reporter.add((width * moves) as u64)?;
            }
            reporter.skip((self.steps - done) * width as u64);
            if let Some(rows) = &mut rows
                && let Some(later) = rows.over.get_mut((done / rows.every) as usize)
            {
                dispatch!(self.level, simd => games.add_to(simd, self.walk, later));
            }
            (0..width).try_for_each(|lane| emit(games.record(first + lane as u64, lane, self)))?;
        }
        Ok(())
    }

    /// Makes so many `moves` in games that have made `done`.
    #[inline(always)]
    fn play_round<S: Simd>(
        &self,
        simd: S,
        games: &mut Games,
        done: u64,
        moves: usize,
        mut rows: Option<&mut RowTally>,
    ) {
        let tables = Tables::new(simd, self.walk, &self.gains);
        let every = rows.as_ref().map_or(u64::MAX, |rows| rows.every);
        let (mut row, mut to_row) = ((done / every) as usize, every - done % every);
        let mut bytes = [[0; GAMES]; 8];
        for (words, count) in with_counts(&self.words, moves) {
            for first in (0..GAMES).step_by(S::u8s::LEN) {
                for (from, to) in bytes_by_game(simd, &words[first..]).iter().zip(&mut bytes) {
                    from.store_slice(&mut to[first..][..S::u8s::LEN]);
                }
            }
            let mut next = 0;
            while next < count {
                let len = to_row.min((count - next).min(self.stretch) as u64) as usize;
                games.roll(simd, &tables, self.walk, &bytes, next..next + len);
                (next, to_row) = (next + len, to_row - len as u64);
                if let (0, Some(rows)) = (to_row, &mut rows) {
                    games.add_to(simd, self.walk, &mut rows.playing[row]);
                    (row, to_row) = (row + 1, every);
                }
            }
        }
    }
}

impl Games {
    fn new(walk: &Walk, width: usize) -> Self {
        Self {
            is_taken: std::array::from_fn(|lane| if lane < width { !0 } else { 0 }),
            orientations: [Rotation::IDENTITY.index(); GAMES],
            progress: [walk.start().tops; GAMES],
            way: [[0; GAMES]; 2],
            steps: [0; GAMES],
            scores: [0; GAMES],
        }
    }

    #[inline(always)]
    fn finished(&self) -> usize {
        let each = self.progress.iter().zip(&self.is_taken);
        each.map(|(progress, is_taken)| (progress & is_taken & FINISH) / FINISH).sum::<u8>().into()
    }

    /// Makes these `moves` of the word whose `bytes` are given.
    #[inline(always)]
    fn roll<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables<S>,
        walk: &Walk,
        bytes: &[[u8; GAMES]; 8],
        moves: Range<usize>,
    ) {
        const EAST: [u8; 16] = [1, !0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        const NORTH: [u8; 16] = [0, 0, 1, !0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let (len, free) = (S::u8s::LEN, S::u8s::splat(simd, OPEN | TOPS));
        let mut added = [[0; GAMES]; 4];
        for first in (0..GAMES).step_by(len) {
            let mut dice = Dice::new(
                S::u8s::from_slice(simd, &self.orientations[first..][..len]),
                S::u8s::from_slice(simd, &self.progress[first..][..len]),
            );
            let [mut east, mut north] = [S::u8s::splat(simd, 0); 2];
            for i in moves.clone() {
                let four = S::u8s::from_slice(simd, &bytes[i / 4 % 8][first..][..len]);
                let codes = (four.bitcast::<S::u16s>() >> (2 * (i % 4) as u32)).bitcast::<S::u8s>();
                let codes = codes & 3;
                let is_blocked = dice.roll(tables, codes, free);
                east = is_blocked.select(east, east + Table16::new(simd, &EAST).at(codes));
                north = is_blocked.select(north, north + Table16::new(simd, &NORTH).at(codes));
            }
            dice.orientations.store_slice(&mut self.orientations[first..][..len]);
            dice.progress.store_slice(&mut self.progress[first..][..len]);
            let is_taken = S::u8s::from_slice(simd, &self.is_taken[first..][..len]);
            for (vector, lanes) in [east, north, dice.gains, dice.steps].into_iter().zip(&mut added)
            {
                (vector & is_taken).store_slice(&mut lanes[first..][..len]);
            }
        }
        let [east, north, gains, steps] = &added;
        for (way, added) in self.way.iter_mut().zip([east, north]) {
            way.iter_mut().zip(added).for_each(|(way, &more)| *way += i32::from(more as i8));
        }
        if walk.is_scored {
            self.scores.iter_mut().zip(gains).for_each(|(score, &more)| *score += u64::from(more));
        }
        if walk.has_until {
            self.steps.iter_mut().zip(steps).for_each(|(steps, &more)| *steps += u32::from(more));
        }
    }

    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, walk: &Walk, row: &mut RowSums) {
        let (len, flags) = (S::u8s::LEN, Table24::new(simd, &walk.flags));
        for first in (0..GAMES).step_by(len) {
            let tops = flags.at(S::u8s::from_slice(simd, &self.orientations[first..][..len]))
                & S::u8s::from_slice(simd, &self.is_taken[first..][..len])
                & TOPS;
            for (face, games) in row.tops.iter_mut().enumerate() {
                *games += u64::from(tops.simd_eq(1 << face).to_bitmask().count_ones());
            }
        }
        let squares = self.way.as_flattened().iter().map(|&cells| i64::from(cells).pow(2));
        row.squared_distance += squares.sum::<i64>() as u128;
        if walk.is_scored {
            row.score += i128::from(self.scores.iter().sum::<u64>());
        }
        if walk.has_until {
            row.finished += self.finished() as u64;
        }
    }

    fn record(&self, game: u64, lane: usize, of: &FloorSeries<'_>) -> Record<(Position, Rotation)> {
        let finished = self.progress[lane] & FINISH != 0;
        Record {
            game,
            steps: if finished { self.steps[lane].into() } else { of.steps },
            finished,
            score: self.scores[lane] as i64,
            end: (Position::default(), Rotation::from_index_saturating(self.orientations[lane])),
        }
    }
}

impl Player for FloorSeries<'_> {
    type End = (Position, Rotation);

    fn play(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<Self::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.play_range(games, None, reporter, &mut emit)
    }

    fn play_blocks(
        &mut self,
        mut blocks: Blocks<'_>,
        track: &mut Track,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<Self::End>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        blocks.try_for_each(|games| {
            self.play_range(games, track.rows.as_mut(), reporter, &mut emit)?;
            reporter.report()
        })
    }
}
