//! Games in a maze that draw only among the rolls that are not blocked, one in each lane.
//!
//! ```text
//! for number in game { roll = count(thresholds[blocked_rolls(at)] <= number); at = step(at, roll) }
//! ```
//!
//! There are sixteen rows of thresholds, so a shuffle looks up one byte of a threshold in every lane.
//! The numbers are compared a byte at a time, from the lowest. With east and north blocked and equal
//! weights, the thresholds are 0, 2^30 and 2^30, and the number 7 reaches one of them: west.

use fearless_simd::prelude::*;

use super::MazeLanes;
use super::games::Games;
use crate::automaton::Move;
use crate::simd::dispatch;
use crate::simd::games::{GAMES, bytes_by_game, look_up};
use crate::simd::lanes::{Table16, Table24};
use crate::simulate::Error;
use crate::simulate::draw::moves::Draw;
use crate::simulate::engines::dice::Tables;
use crate::simulate::engines::kernel::{Kernel, Redrawing};
use crate::simulate::engines::round::{Round, Slots};
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::visits::VisitTally;
use crate::simulate::walk::{Pose, Walk};

/// Up to so many games are played by the plain loop, since most lanes would be idle.
const FEW_GAMES: usize = 4;

pub(crate) struct RedrawnLanes {
    lanes: MazeLanes,
    plain: Redrawing,
    /// By threshold and by byte, from the lowest, its sixteen values.
    threshold_bytes: [[[u8; 16]; 4]; 3],
    /// By place, a bit for each roll into a wall. It is empty where tiles ask for a top.
    walls: Vec<u8>,
    /// By orientation, a bit for each roll into one that is forbidden.
    forbidden: [u8; 24],
}

impl RedrawnLanes {
    /// For at most so many `moves` in all.
    pub(crate) fn new(
        lanes: MazeLanes,
        walk: &Walk,
        draw: &Draw,
        moves: u64,
    ) -> Result<Self, Error> {
        let plain = Redrawing::new(draw);
        let byte = |i: usize, byte: usize| plain.thresholds.map(|row| row[i].to_le_bytes()[byte]);
        let threshold_bytes = [0, 1, 2].map(|i| [0, 1, 2, 3].map(|place| byte(i, place)));
        let forbidden = walk.forbidden_rolls();
        let has_walls = !walk.is_matched && moves >= walk.tiles.len() as u64 / 16;
        let walls = if has_walls { walk.walls_around()? } else { Vec::new() };
        Ok(Self { lanes, plain, threshold_bytes, walls, forbidden })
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
        let tables = Tables::new(simd, walk, &self.lanes.gains.unwrap_or_default());
        let mut games = Games::load(slots);
        // By byte of a word, and by game.
        let mut bytes = [[0; GAMES]; 8];
        for step in 0..round.moves {
            if step % 2 == 0 {
                let mut numbers = round.words[step / 2];
                numbers.iter_mut().for_each(|word| *word = *word >> 1 & 0x7FFF_FFFF_7FFF_FFFF);
                for first in (0..GAMES).step_by(S::u8s::LEN) {
                    for (from, to) in bytes_by_game(simd, &numbers[first..]).iter().zip(&mut bytes)
                    {
                        from.store_slice(&mut to[first..][..S::u8s::LEN]);
                    }
                }
            }
            self.draw(simd, walk, &bytes.as_chunks().0[step % 2], &mut games);
            let scores = self.lanes.gains.is_none().then_some(&mut slots.scores[..round.width]);
            let visits = visits.as_deref_mut().map(|visits| (visits, round.width));
            games.roll_on_tiles(simd, &tables, 0, walk, scores, visits);
        }
        games.store(slots);
    }

    /// Makes the roll that each game's number draws the first of its moves.
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, walk: &Walk, numbers: &[[u8; GAMES]; 4], games: &mut Games) {
        let mut blocked = [0; GAMES];
        if self.walls.is_empty() {
            blocked = std::array::from_fn(|game| walk.blocked_rolls(games.pose(game)));
        } else {
            look_up(&self.walls, &games.places, &mut blocked);
        }
        let (len, forbidden) = (S::u8s::LEN, Table24::new(simd, &self.forbidden));
        for first in (0..GAMES).step_by(len) {
            let orientations = S::u8s::from_slice(simd, &games.orientations[first..][..len]);
            let rows =
                S::u8s::from_slice(simd, &blocked[first..][..len]) | forbidden.at(orientations);
            let mut codes = S::u8s::splat(simd, 0);
            for threshold in &self.threshold_bytes {
                // A mask that holds is -1.
                let mut reaches = rows.simd_eq(rows);
                for (number, limit) in numbers.iter().zip(threshold) {
                    let number = S::u8s::from_slice(simd, &number[first..][..len]);
                    let limit = Table16::new(simd, limit).at(rows);
                    reaches = number.simd_ge(limit) & (reaches | !number.simd_eq(limit));
                }
                codes -= reaches.to_vector().bitcast::<S::u8s>();
            }
            codes.store_slice(&mut games.moves[0][first..][..len]);
        }
    }
}

impl Kernel<Walk> for RedrawnLanes {
    const WORD_MOVES: usize = 2;

    #[inline(always)]
    fn chosen(&self, walk: &Walk, word: u64, i: usize, at: Pose) -> Move {
        self.plain.chosen(walk, word, i, at)
    }

    fn play(
        &self,
        walk: &Walk,
        round: Round<'_>,
        slots: &mut Slots<Pose>,
        visits: Option<&mut VisitTally>,
    ) {
        match self.lanes.level {
            Some(level) if round.width > FEW_GAMES => {
                dispatch!(level, simd => self.play_in(simd, walk, round, slots, visits))
            }
            _ => self.play_plainly(walk, round, slots, visits),
        }
    }
}
