//! Games in a maze of any size, one in each lane, without a table of states.
//!
//! ```text
//! for roll in game {
//!     if tiles[place + offset[roll]] lets the die in { place += offset[roll]; die = die.roll(roll) }
//! }
//! ```
//!
//! Only the reading of the maze is scalar, and those 64 loads do not wait for each other. Places
//! are 32-bit lanes, and all else is a byte for each game. A mask takes the place of the branch:
//! from place 7 of a maze with stride 5, north tries place 2, and if that tile is 0 the mask keeps 7.
//!
//! Among walls and free cells, one load of a [window](windows) serves three moves. Near any other
//! tile, each move loads its own.

mod alone;
mod games;
pub(crate) mod redrawn;
mod windows;

use alone::Exits;
use fearless_simd::Level;
use fearless_simd::prelude::*;
use games::Games;
use windows::Windows;

use super::dice::Tables;
use super::kernel::Kernel;
use super::round::{Round, Slots};
use crate::simd::dispatch;
use crate::simd::games::{MAX_ROUND, with_counts};
use crate::simulate::Error;
use crate::simulate::tally::visits::VisitTally;
use crate::simulate::walk::{Pose, Walk};

/// Up to so many games are played one after another, since most lanes would be idle. Without windows
/// the lanes take twice as long, so it is twice as many.
const FEW_GAMES: usize = 8;

/// The most that a roll may score for the scores of a round to fit 16 bits.
const MAX_GAIN: i32 = (u16::MAX as usize / MAX_ROUND) as i32;

pub(crate) struct MazeLanes {
    level: Option<Level>,
    /// By orientation, what a roll scores, if that is always small and has no weight.
    gains: Option<[u8; 24]>,
    pub(crate) windows: Option<Windows>,
    exits: Option<Box<Exits>>,
}

impl MazeLanes {
    /// For at most so many `moves` in all, of so many `games` at a time.
    pub(crate) fn new(
        level: Option<Level>,
        walk: &Walk,
        moves: u64,
        games: u64,
    ) -> Result<Self, Error> {
        debug_assert!(walk.stride > 0, "the floor has a table");
        let are_small = walk.points.iter().all(|points| (0..=MAX_GAIN).contains(points));
        let is_weighted = !walk.multipliers.is_empty() && walk.points != [0; 24];
        let gains = (are_small && !is_weighted).then(|| walk.points.map(|points| points as u8));
        let fills_lanes = level.is_some() && games > FEW_GAMES as u64;
        let has_windows = fills_lanes && gains.is_some() && Windows::pay(walk, moves);
        let windows = has_windows.then(|| Windows::new(walk)).transpose()?;
        let plays_alone = !fills_lanes || !has_windows && games <= 2 * FEW_GAMES as u64;
        let exits = if plays_alone { Exits::new(walk, moves)?.map(Box::new) } else { None };
        Ok(Self { level, gains, windows, exits })
    }

    #[inline(always)]
    fn play_in<S: Simd>(
        &self,
        simd: S,
        walk: &Walk,
        round: Round<'_>,
        slots: &mut Slots<Pose>,
        mut visits: Option<&mut VisitTally>,
    ) {
        debug_assert!(round.moves <= MAX_ROUND);
        let tables = Tables::new(simd, walk, &self.gains.unwrap_or_default());
        let mut games = Games::load(slots);
        for (words, count) in with_counts(round.words, round.moves) {
            games.take_moves(simd, words);
            for first in (0..count).step_by(windows::REACH) {
                let moves = first..count.min(first + windows::REACH);
                if let Some(windows) = &self.windows
                    && games.read_windows(windows)
                {
                    // Two calls, so that a run without visits has a loop without them.
                    match visits.as_deref_mut().map(|visits| (visits, round.width)) {
                        None => games.roll_in_windows(simd, &tables, moves, walk.stride, None),
                        visits => games.roll_in_windows(simd, &tables, moves, walk.stride, visits),
                    }
                    continue;
                }
                for i in moves {
                    let scores = self.gains.is_none().then_some(&mut slots.scores[..round.width]);
                    let visits = visits.as_deref_mut().map(|visits| (visits, round.width));
                    games.roll_on_tiles(simd, &tables, i, walk, scores, visits);
                }
            }
        }
        games.store(slots);
    }
}

impl Kernel<Walk> for MazeLanes {
    fn play(
        &self,
        walk: &Walk,
        round: Round<'_>,
        slots: &mut Slots<Pose>,
        visits: Option<&mut VisitTally>,
    ) {
        let few = if self.windows.is_some() { FEW_GAMES } else { 2 * FEW_GAMES };
        match self.level {
            Some(level) if round.width > few => {
                dispatch!(level, simd => self.play_in(simd, walk, round, slots, visits))
            }
            _ if visits.is_some() => self.play_plainly(walk, round, slots, visits),
            _ => (0..round.width)
                .for_each(|slot| alone::play(walk, self.exits.as_deref(), round, slots, slot)),
        }
    }
}
