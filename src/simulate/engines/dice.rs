//! A walk's rules for a die in each byte lane: `Walk::attempt`, with its tables in registers.

use fearless_simd::prelude::*;

use crate::simd::lanes::Table24;
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{FINISH, OPEN, TOPS, Walk};
use crate::stream::many::RollTables;

pub(super) struct Tables<S: Simd> {
    rolls: RollTables<S>,
    flags: Table24<S>,
    gains: Table24<S>,
    matches_before: bool,
    anywhere: u8,
    has_rules: bool,
}

impl<S: Simd> Tables<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, walk: &Walk, gains: &[u8; 24]) -> Self {
        Self {
            rolls: RollTables::new(simd),
            flags: Table24::new(simd, &walk.flags),
            gains: Table24::new(simd, gains),
            matches_before: walk.matches_before,
            anywhere: walk.anywhere,
            has_rules: !walk.is_blocked_by_walls_only() || walk.may_end(),
        }
    }
}

pub(super) struct Dice<S: Simd> {
    pub(super) orientations: S::u8s,
    /// The faces that have been on top, and [`FINISH`] once the game has ended.
    pub(super) progress: S::u8s,
    /// Since these were made. The gains of four rolls fit.
    pub(super) gains: S::u8s,
    pub(super) steps: S::u8s,
}

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub(super) fn new(orientations: S::u8s, progress: S::u8s) -> Self {
        let zeros = S::u8s::splat(orientations.token(), 0);
        Self { orientations, progress, gains: zeros, steps: zeros }
    }

    /// Tries a roll onto each of `tiles`, and says which were blocked.
    #[inline(always)]
    pub(super) fn roll(&mut self, tables: &Tables<S>, codes: S::u8s, tiles: S::u8s) -> S::mask8s {
        let after = tables.rolls.roll(self.orientations, codes);
        let mut is_blocked = tiles.simd_eq(0);
        if tables.has_rules {
            let flags = tables.flags.at(after);
            let shown =
                if tables.matches_before { tables.flags.at(self.orientations) } else { flags };
            let has_ended = (self.progress & FINISH).simd_eq(FINISH);
            is_blocked = (tiles & shown & TOPS).simd_eq(0) | (flags & OPEN).simd_eq(0) | has_ended;
            let tops = self.progress | flags & TOPS;
            let finish = flags & (tiles | tables.anywhere) & FINISH;
            self.progress =
                is_blocked.select(self.progress, tops.simd_eq(TOPS).select(tops | finish, tops));
            self.steps = has_ended.select(self.steps, self.steps + 1);
        } else {
            self.steps += 1;
        }
        self.gains = is_blocked.select(self.gains, self.gains + tables.gains.at(after));
        self.orientations = is_blocked.select(self.orientations, after);
        is_blocked
    }
}
