//! One game by itself, for a run of too few games to fill the lanes.
//!
//! Its speed is that of the chain of loads from one move to the next. Where only walls block a
//! roll, the place waits for one tile and never for the die.

use std::hint::select_unpredictable as select;

use crate::group::{Roll, Rotation};
use crate::simd::games::with_counts;
use crate::simulate::engines::round::{Round, Slots};
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{FINISH, Pose, TOPS, Walk};

pub(super) fn play(walk: &Walk, round: Round<'_>, slots: &mut Slots<Pose>, slot: usize) {
    if slots.at[slot].has_ended {
        return;
    }
    if !walk.is_blocked_by_walls_only() {
        play_with(walk, round, slots, slot, |tile, before, after| walk.allows(tile, before, after));
    } else if walk.may_end() || !walk.multipliers.is_empty() {
        play_with(walk, round, slots, slot, |tile, _, _| tile != 0);
    } else {
        wander(walk, round, slots, slot);
    }
}

/// Among walls alone, without weights and without an end, a move takes half the instructions.
fn wander(walk: &Walk, round: Round<'_>, slots: &mut Slots<Pose>, slot: usize) {
    let Pose { mut place, mut orientation, .. } = slots.at[slot];
    let (offsets, mut score) = (walk.offsets(), 0_i64);
    for (words, count) in with_counts(round.words, round.moves) {
        for i in 0..count {
            let roll = Roll::from_low_bits((words[slot] >> (2 * i)) as u8);
            let (target, rolled) =
                (place.wrapping_add(offsets[roll as usize]), orientation.roll(roll));
            let is_free = walk.tiles[target as usize] != 0;
            place = select(is_free, target, place);
            orientation = select(is_free, rolled, orientation);
            score += i64::from(walk.points[rolled.slot()]) & -i64::from(is_free);
        }
    }
    slots.at[slot] = Pose { place, orientation, ..slots.at[slot] };
    slots.scores[slot] += i128::from(score);
    slots.steps[slot] += round.moves as u64;
}

#[inline(always)]
fn play_with(
    walk: &Walk,
    round: Round<'_>,
    slots: &mut Slots<Pose>,
    slot: usize,
    allows: impl Fn(u8, Rotation, Rotation) -> bool,
) {
    let Pose { mut place, mut orientation, mut tops, mut has_ended } = slots.at[slot];
    let (offsets, mut score, mut steps) = (walk.offsets(), 0, 0);
    'round: for (words, count) in with_counts(round.words, round.moves) {
        let mut word = words[slot];
        for _ in 0..count {
            let roll = Roll::from_low_bits(word as u8);
            let (target, rolled) =
                (place.wrapping_add(offsets[roll as usize]), orientation.roll(roll));
            let (tile, flags) = (walk.tiles[target as usize], walk.flags[rolled.slot()]);
            let is_allowed = allows(tile, orientation, rolled);
            place = select(is_allowed, target, place);
            orientation = select(is_allowed, rolled, orientation);
            score += i128::from(walk.score_at(target, rolled) & -i64::from(is_allowed));
            let flags = flags & u8::from(is_allowed).wrapping_neg();
            tops |= flags & TOPS;
            (word, steps) = (word >> 2, steps + 1);
            if tops | flags & (tile | walk.anywhere) & FINISH == TOPS | FINISH {
                has_ended = true;
                break 'round;
            }
        }
    }
    slots.at[slot] = Pose { place, orientation, tops, has_ended };
    slots.scores[slot] += score;
    slots.steps[slot] += steps;
}
