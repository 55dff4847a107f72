//! One game by itself, for a run of too few games to fill the lanes.
//!
//! Its speed is that of the chain of loads from one move to the next. Where only walls block a roll, the
//! three tiles that two moves may meet are loaded at once, and the die makes both turns as one. That
//! halves the chain.

use std::hint::select_unpredictable as select;

use crate::group::{Roll, Rotation};
use crate::simd::games::{WORD_MOVES, with_counts};
use crate::simulate::engines::round::{Round, Slots};
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{FINISH, Pose, TOPS, Walk};

pub(super) fn play(walk: &Walk, round: Round<'_>, slots: &mut Slots<Pose>, slot: usize) {
    let has_only_walls = walk.is_blocked_by_walls_only();
    let suits_pairs = has_only_walls
        && walk.multipliers.is_empty()
        && !walk.needs_all_tops
        && (walk.anywhere == 0 || !walk.may_end());
    let (mut at, mut score, mut steps) = (slots.at[slot], 0, 0);
    for (words, count) in with_counts(round.words, round.moves) {
        if at.has_ended {
            break;
        }
        let word = words[slot];
        let by_pairs = (suits_pairs && count == WORD_MOVES).then(|| play_pairs(walk, at, word));
        let (next, gain, played) = match by_pairs.flatten() {
            Some((next, gain)) => (next, gain.into(), count),
            None if has_only_walls => play_singly(walk, at, word, count, |tile, _, _| tile != 0),
            None => {
                play_singly(walk, at, word, count, |tile, from, to| walk.allows(tile, from, to))
            }
        };
        (at, score, steps) = (next, score + gain, steps + played as u64);
    }
    slots.at[slot] = at;
    slots.scores[slot] += score;
    slots.steps[slot] += steps;
}

/// The pose and the score after all moves of `word`, or `None` if one of them met a goal cell.
#[inline(always)]
fn play_pairs(walk: &Walk, from: Pose, mut word: u64) -> Option<(Pose, i64)> {
    let Pose { mut place, mut orientation, .. } = from;
    let (offsets, tiles, mut score, mut met) = (walk.offsets(), &walk.tiles[..], 0, 0);
    // The tile behind a wall may be off the maze, and is not used.
    let tile = |place: u32| tiles.get(place as usize).copied().unwrap_or(0);
    let turn = |tile: u8, roll: Roll| select(tile != 0, Rotation::from(roll), Rotation::IDENTITY);
    let points = |tile: u8, after: Rotation| select(tile != 0, walk.points[after.slot()], 0);
    for _ in 0..WORD_MOVES / 2 {
        let rolls = [word as u8, word as u8 >> 2].map(Roll::from_low_bits);
        let [one, other] = rolls.map(|roll| offsets[roll as usize]);
        let target = place.wrapping_add(one);
        let first = tile(target);
        let second =
            select(first != 0, tile(target.wrapping_add(other)), tile(place.wrapping_add(other)));
        let middle = select(first != 0, target, place);
        place = select(second != 0, middle.wrapping_add(other), middle);
        score += i64::from(points(first, orientation.roll(rolls[0])));
        orientation = (turn(second, rolls[1]) * turn(first, rolls[0])) * orientation;
        score += i64::from(points(second, orientation));
        (met, word) = (met | first | second, word >> 4);
    }
    (met & FINISH == 0).then_some((Pose { place, orientation, ..from }, score))
}

/// The pose, the score and the steps after up to `count` moves of `word`.
#[inline(always)]
fn play_singly(
    walk: &Walk,
    from: Pose,
    mut word: u64,
    count: usize,
    allows: impl Fn(u8, Rotation, Rotation) -> bool,
) -> (Pose, i128, usize) {
    let Pose { mut place, mut orientation, mut tops, .. } = from;
    let (offsets, mut score) = (walk.offsets(), 0);
    for steps in 1..count + 1 {
        let roll = Roll::from_low_bits(word as u8);
        let (target, rolled) = (place.wrapping_add(offsets[roll as usize]), orientation.roll(roll));
        let (tile, flags) = (walk.tiles[target as usize], walk.flags[rolled.slot()]);
        let is_allowed = allows(tile, orientation, rolled);
        place = select(is_allowed, target, place);
        orientation = select(is_allowed, rolled, orientation);
        score += i128::from(walk.score_at(target, rolled) & -i64::from(is_allowed));
        let flags = flags & u8::from(is_allowed).wrapping_neg();
        (tops, word) = (tops | flags & TOPS, word >> 2);
        if tops | flags & (tile | walk.anywhere) & FINISH == TOPS | FINISH {
            return (Pose { place, orientation, tops, has_ended: true }, score, steps);
        }
    }
    (Pose { place, orientation, tops, has_ended: false }, score, count)
}
