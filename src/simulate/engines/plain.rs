//! One move at a time, on anything.
//!
//! ```text
//! for roll in game { (at, gain) = step(at, roll); score += gain }
//! ```
//!
//! Each move waits for the one before it, and in a large table for the memory too. Here the inner
//! loop is over the games, so 64 games wait at the same time.

use super::observe::Observable;
use super::round::{Round, Slots};
use crate::automaton::Move;
use crate::simd::games::with_counts;
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::visits::VisitTally;

pub(crate) fn play<S: Stepper>(on: &S, round: Round<'_>, slots: &mut Slots<S::At>) {
    for (words, count) in with_counts(round.words, round.moves) {
        if round.width == 1 {
            play_one(on, words[0], count, slots, 0);
            continue;
        }
        for shift in (0..2 * count).step_by(2) {
            for (slot, word) in words[..round.width].iter().enumerate() {
                play_one(on, word >> shift, 1, slots, slot);
            }
        }
    }
}

/// Makes the first `count` moves of `word` in one slot.
#[inline(always)]
pub(crate) fn play_one<S: Stepper>(
    on: &S,
    word: u64,
    count: usize,
    slots: &mut Slots<S::At>,
    slot: usize,
) {
    play_chosen(on, count, slots, slot, |_, i| Move((word >> (2 * i)) as u8 & 3));
}

/// Makes `count` moves in one slot. `choose` gives each, from where the game stands and its place.
#[inline(always)]
fn play_chosen<S: Stepper>(
    on: &S,
    count: usize,
    slots: &mut Slots<S::At>,
    slot: usize,
    choose: impl Fn(S::At, usize) -> Move,
) {
    let (mut at, mut steps, mut score) = (slots.at[slot], slots.steps[slot], slots.scores[slot]);
    for i in 0..count {
        let (next, gain) = on.step(at, choose(at, i));
        steps += u64::from(!S::has_ended(at));
        score += i128::from(gain);
        at = next;
    }
    (slots.at[slot], slots.steps[slot], slots.scores[slot]) = (at, steps, score);
}

/// [`play_chosen`], which also counts each step in `visits` if those are given.
#[inline(always)]
pub(crate) fn play_visiting<S: Observable>(
    on: &S,
    count: usize,
    slots: &mut Slots<S::At>,
    slot: usize,
    choose: impl Fn(S::At, usize) -> Move,
    visits: Option<&mut VisitTally>,
) {
    let Some(visits) = visits else { return play_chosen(on, count, slots, slot, choose) };
    for i in 0..count {
        if !S::has_ended(slots.at[slot]) {
            play_chosen(on, 1, slots, slot, |at, _| choose(at, i));
            visits.add_each(&[on.visited(slots.at[slot])]);
        }
    }
}
