//! The games of a maze, with a lane of each vector for each.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::windows::{self, Cursor, Windows};
use crate::group::Rotation;
use crate::simd::games::{GAMES, Words, bytes_by_game, look_up};
use crate::simulate::engines::dice::{Dice, Tables};
use crate::simulate::engines::round::Slots;
use crate::simulate::tally::visits::VisitTally;
use crate::simulate::walk::{FINISH, Pose, TOPS, Walk};

/// A value for each game.
#[repr(C, align(64))]
pub(super) struct Games {
    pub(super) places: [u32; GAMES],
    windows: Words,
    /// The bytes of the current word, with four moves each.
    pub(super) moves: [[u8; GAMES]; 8],
    pub(super) orientations: [u8; GAMES],
    /// The faces that have been on top, and [`FINISH`] once the game has ended.
    progress: [u8; GAMES],
    /// All ones if the last move on tiles was a roll, and 0 if it was blocked.
    rolled: [u8; GAMES],
    /// The scores of the last few moves, which are not yet in the totals.
    gains: [u8; GAMES],
    steps: [u8; GAMES],
    total_gains: [u16; GAMES],
    total_steps: [u16; GAMES],
}

impl Games {
    #[inline(always)]
    pub(super) fn load(slots: &Slots<Pose>) -> Self {
        let mut games = Self {
            places: [0; GAMES],
            windows: [0; GAMES],
            moves: [[0; GAMES]; 8],
            orientations: [0; GAMES],
            progress: [0; GAMES],
            rolled: [0; GAMES],
            gains: [0; GAMES],
            steps: [0; GAMES],
            total_gains: [0; GAMES],
            total_steps: [0; GAMES],
        };
        for (game, at) in slots.at.iter().enumerate() {
            games.places[game] = at.place;
            games.orientations[game] = at.orientation.index();
            games.progress[game] = at.tops | if at.has_ended { FINISH } else { 0 };
        }
        games
    }

    #[inline(always)]
    pub(super) fn pose(&self, game: usize) -> Pose {
        Pose {
            place: self.places[game],
            orientation: Rotation::from_index_saturating(self.orientations[game]),
            tops: self.progress[game] & TOPS,
            has_ended: self.progress[game] & FINISH != 0,
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, slots: &mut Slots<Pose>) {
        for slot in 0..GAMES {
            slots.at[slot] = self.pose(slot);
            slots.scores[slot] += i128::from(self.total_gains[slot]);
            slots.steps[slot] += u64::from(self.total_steps[slot]);
        }
    }

    #[inline(always)]
    pub(super) fn take_moves<S: Simd>(&mut self, simd: S, words: &Words) {
        for first in (0..GAMES).step_by(S::u8s::LEN) {
            for (vector, bytes) in bytes_by_game(simd, &words[first..]).iter().zip(&mut self.moves)
            {
                vector.store_slice(&mut bytes[first..][..S::u8s::LEN]);
            }
        }
    }

    /// Move `i` of the word, in the games from `first` on.
    #[inline(always)]
    fn codes<S: Simd>(&self, simd: S, i: usize, first: usize) -> S::u8s {
        let bytes = S::u8s::from_slice(simd, &self.moves[i / 4 % 8][first..][..S::u8s::LEN]);
        (bytes.bitcast::<S::u16s>() >> (2 * (i % 4) as u32)).bitcast::<S::u8s>() & 3
    }

    #[inline(always)]
    fn dice<S: Simd>(&self, simd: S, first: usize) -> Dice<S> {
        Dice::new(
            S::u8s::from_slice(simd, &self.orientations[first..][..S::u8s::LEN]),
            S::u8s::from_slice(simd, &self.progress[first..][..S::u8s::LEN]),
        )
    }

    #[inline(always)]
    fn put_dice<S: Simd>(&mut self, dice: &Dice<S>, first: usize) {
        dice.orientations.store_slice(&mut self.orientations[first..][..S::u8s::LEN]);
        dice.progress.store_slice(&mut self.progress[first..][..S::u8s::LEN]);
        dice.gains.store_slice(&mut self.gains[first..][..S::u8s::LEN]);
        dice.steps.store_slice(&mut self.steps[first..][..S::u8s::LEN]);
    }

    #[inline(always)]
    fn add_to_totals(&mut self) {
        for game in 0..GAMES {
            self.total_gains[game] += u16::from(self.gains[game]);
            self.total_steps[game] += u16::from(self.steps[game]);
        }
    }

    /// Says whether every game that is still on has only walls and free cells within reach.
    #[inline(always)]
    pub(super) fn read_windows(&mut self, windows: &Windows) -> bool {
        // Eight at a time, which the compiler writes out in full.
        let groups = self.windows.as_chunks_mut::<8>().0.iter_mut();
        for (found, places) in groups.zip(self.places.as_chunks::<8>().0) {
            for (window, &place) in found.iter_mut().zip(places) {
                *window = windows.around(place);
            }
        }
        if windows.are_all_plain {
            return true;
        }
        let mut seen = 0;
        for game in 0..GAMES {
            seen |= if self.progress[game] & FINISH == 0 { self.windows[game] } else { 0 };
        }
        windows::is_plain(seen)
    }

    #[inline(always)]
    pub(super) fn roll_in_windows<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables<S>,
        moves: Range<usize>,
        stride: u32,
        visits: Option<(&mut VisitTally, usize)>,
    ) {
        debug_assert!(moves.len() <= windows::REACH);
        let (mut spots, mut on_the_way) = ([0; GAMES], [[0; GAMES]; windows::REACH]);
        for first in (0..GAMES).step_by(S::u8s::LEN) {
            let mut cursor = Cursor::new(simd, &self.windows[first..]);
            let mut dice = self.dice(simd, first);
            for (i, visited) in moves.clone().zip(&mut on_the_way) {
                let codes = self.codes(simd, i, first);
                let (target, tiles) = cursor.look(codes);
                cursor.spots = dice.roll(tables, codes, tiles).select(cursor.spots, target);
                if visits.is_some() {
                    cursor.spots.store_slice(&mut visited[first..][..S::u8s::LEN]);
                }
            }
            cursor.spots.store_slice(&mut spots[first..][..S::u8s::LEN]);
            self.put_dice(&dice, first);
        }
        if let Some((visits, width)) = visits {
            for (done, spots) in (0..).zip(&on_the_way[..moves.len()]) {
                let mut places = self.places;
                for (place, &spot) in places.iter_mut().zip(spots) {
                    *place = place.wrapping_add(windows::offset(spot, stride));
                }
                self.count(visits, &places, done, width);
            }
        }
        for (place, spot) in self.places.iter_mut().zip(spots) {
            *place = place.wrapping_add(windows::offset(spot, stride));
        }
        self.add_to_totals();
    }

    /// Makes move `i`. It adds to `large_scores` what does not fit a byte, and to `visits` the steps of
    /// so many games.
    #[inline(always)]
    pub(super) fn roll_on_tiles<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables<S>,
        i: usize,
        walk: &Walk,
        large_scores: Option<&mut [i128]>,
        visits: Option<(&mut VisitTally, usize)>,
    ) {
        let mut targets = self.places;
        for (target, byte) in targets.iter_mut().zip(self.moves[i / 4 % 8]) {
            let code = u32::from(byte) >> (2 * (i % 4));
            let forward = if code & 2 == 0 { 1 } else { walk.stride.wrapping_neg() };
            *target =
                target.wrapping_add(if code & 1 == 0 { forward } else { forward.wrapping_neg() });
        }
        let mut tiles = [0; GAMES];
        look_up(&walk.tiles, &targets, &mut tiles);
        for first in (0..GAMES).step_by(S::u8s::LEN) {
            let mut dice = self.dice(simd, first);
            let tiles = S::u8s::from_slice(simd, &tiles[first..][..S::u8s::LEN]);
            let is_blocked = dice.roll(tables, self.codes(simd, i, first), tiles);
            let rolled = !is_blocked.to_vector().bitcast::<S::u8s>();
            rolled.store_slice(&mut self.rolled[first..][..S::u8s::LEN]);
            self.put_dice(&dice, first);
        }
        for ((place, target), rolled) in self.places.iter_mut().zip(targets).zip(self.rolled) {
            *place ^= (*place ^ target) & i32::from(rolled as i8) as u32;
        }
        self.add_to_totals();
        if let Some(scores) = large_scores {
            self.add_large_scores(walk, scores);
        }
        if let Some((visits, width)) = visits {
            self.count(visits, &self.places, 0, width);
        }
    }

    /// Counts the `places` of the first `width` games, of those that have made more than `done` steps.
    #[inline(always)]
    fn count(&self, visits: &mut VisitTally, places: &[u32; GAMES], done: u8, width: usize) {
        let (spare, mut counted) = (visits.spare(), [0; GAMES]);
        for (game, counted) in counted.iter_mut().enumerate() {
            let is_idle = u32::from(self.steps[game] <= done).wrapping_neg();
            *counted = places[game] & !is_idle | (spare + game as u32) & is_idle;
        }
        visits.add_each(&counted[..width]);
    }

    #[inline(always)]
    fn add_large_scores(&self, walk: &Walk, scores: &mut [i128]) {
        for (game, score) in scores.iter_mut().enumerate().take(GAMES) {
            let orientation = Rotation::from_index_saturating(self.orientations[game]);
            let mask = i64::from(self.rolled[game] as i8);
            *score += i128::from(walk.score_at(self.places[game], orientation) & mask);
        }
    }
}
