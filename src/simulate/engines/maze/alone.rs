//! One game by itself, for a run of too few games to fill the lanes.
//!
//! Its speed is that of the chain from one move to the next: load a tile, test it, and choose a place. Where only
//! walls block a roll, each place gets a byte that says which of its rolls are free. A move is then decided by the byte
//! that the move before has loaded, and its own load runs meanwhile. The die makes two turns with one look-up.

use std::hint::select_unpredictable as select;

use crate::group::{Roll, Rotation, const_array};
use crate::simd::games::{WORD_MOVES, with_counts};
use crate::simulate::Error;
use crate::simulate::engines::round::{Round, Slots};
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{FINISH, Pose, TOPS, Walk};

/// Stands in for the orientation after a move that is blocked, and scores nothing.
const BLOCKED: u8 = 24;

/// What two moves do to the die.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Pair {
    after: Rotation,
    /// For each move, the index of the orientation that it rolls into, or [`BLOCKED`].
    scored: [u8; 2],
}

/// By the codes of two moves with a bit below them for each that is not blocked, and by the orientation.
static PAIRS: [[Pair; 32]; 64] = const_array!(64, |made| const_array!(32, |slot| {
    let (before, rolls) = (Rotation::ALL[slot % 24], [made & 2 != 0, made & 1 != 0]);
    let middle = if rolls[0] { before.roll(Roll::ALL[made >> 2 & 3]) } else { before };
    let after = if rolls[1] { middle.roll(Roll::ALL[made >> 4]) } else { middle };
    let first = if rolls[0] { middle.index() } else { BLOCKED };
    Pair { after, scored: [first, if rolls[1] { after.index() } else { BLOCKED }] }
}));

/// The rolls that are free from each place, for a walk that only walls block.
pub(super) struct Exits {
    /// A bit for each roll that is free, and [`FINISH`] on a goal cell.
    by_place: Vec<u8>,
    /// By the index of an orientation, or [`BLOCKED`].
    points: [i64; 32],
}

impl Exits {
    /// `None` if they do not suit the walk, or if so many `moves` in all do not repay their making.
    pub(super) fn new(walk: &Walk, moves: u64) -> Result<Option<Self>, Error> {
        let is_suited = walk.is_blocked_by_walls_only()
            && walk.multipliers.is_empty()
            && !walk.needs_all_tops
            && (walk.anywhere == 0 || !walk.may_end());
        if !is_suited || moves < walk.tiles.len() as u64 / 4 {
            return Ok(None);
        }
        let mut by_place = walk.walls_around()?;
        by_place.iter_mut().zip(&walk.tiles).for_each(|(bits, tile)| *bits ^= 15 | tile & FINISH);
        let points =
            std::array::from_fn(|slot| walk.points.get(slot).map_or(0, |&points| points.into()));
        Ok(Some(Self { by_place, points }))
    }

    /// The pose and the score after all moves of `word`, or `None` if one of them meets a goal cell.
    #[inline(never)]
    fn play(&self, offsets: [u32; 4], from: Pose, mut word: u64) -> Option<(Pose, i64)> {
        let (mut place, mut slot, by_place) =
            (from.place, from.orientation.slot(), &self.by_place[..]);
        let (mut exits, mut score, mut met) = (u32::from(by_place[place as usize]), 0, 0);
        for _ in 0..WORD_MOVES / 2 {
            let mut made = word as usize & 15;
            for code in [made & 3, made >> 2] {
                let (target, is_free) = (place.wrapping_add(offsets[code]), exits >> code & 1 != 0);
                let beyond = u32::from(by_place[target as usize]);
                (place, exits) = select(is_free, (target, beyond), (place, exits));
                (made, met) = (2 * made + usize::from(is_free), met | beyond);
            }
            let Pair { after, scored: [first, second] } = PAIRS[made][slot & 31];
            score += self.points[usize::from(first & 31)] + self.points[usize::from(second & 31)];
            (slot, word) = (after.slot(), word >> 4);
        }
        let orientation = Rotation::from_index_saturating(slot as u8);
        (met as u8 & FINISH == 0).then_some((Pose { place, orientation, ..from }, score))
    }
}

pub(super) fn play(
    walk: &Walk,
    exits: Option<&Exits>,
    round: Round<'_>,
    slots: &mut Slots<Pose>,
    slot: usize,
) {
    let (has_only_walls, offsets) = (walk.is_blocked_by_walls_only(), walk.offsets());
    let (mut at, mut score, mut steps) = (slots.at[slot], 0, 0);
    for (words, count) in with_counts(round.words, round.moves) {
        if at.has_ended {
            break;
        }
        let word = words[slot];
        let by_pairs =
            exits.filter(|_| count == WORD_MOVES).and_then(|exits| exits.play(offsets, at, word));
        let (next, gain, played) = match by_pairs {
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
