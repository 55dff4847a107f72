//! Two or four moves a look-up, while such a table fits the cache.
//!
//! ```text
//! for roll in game { at = rows[at][roll]; score += scores[at] }
//! ```
//!
//! Scores add, so an entry can hold where several moves lead, what they score together, and how
//! many of them came before the end. On the endless floor with the top label as the score, `EN`
//! from the start is one entry: row of `top=2,south=3`, score 4 + 2, and 2 steps.
//!
//! Only the look-ups are scalar. The indices before them and the sums after them are loops over
//! all the games, which compile to vector code.

use fearless_simd::Level;

use crate::automaton::table::{Edge, Table};
use crate::memory::try_filled;

use crate::simd::games::{GAMES, WORD_MOVES, look_up, with_counts};
use crate::simulate::Error;
use crate::simulate::engines::plain;
use crate::simulate::engines::round::{Round, Slots};
use crate::vectorized::vectorized;

/// Moves a look-up, best first.
pub(crate) const SPANS: [usize; 2] = [4, 2];
/// For each span, the most rows: 256 KiB and 1 MiB of entries, beyond which the next is faster.
const MAX_ROWS: [usize; 2] = [1 << 8, 1 << 14];
/// An entry has the row in its low half. Its high half is the score, above this many bits for the
/// steps, which is enough for the steps of a whole word.
const STEP_BITS: u32 = 6;
/// Up to so many games are played one after another, since most of a vector would be idle.
const FEW_GAMES: usize = 12;

pub(crate) struct MultiStep {
    span: usize,
    /// At `row << 2 * span | moves`.
    pub(crate) entries: Vec<i32>,
}

impl MultiStep {
    /// Whether the table would stay in the cache, and take less time to build than it saves.
    pub(crate) fn pays(table: &Table, span: usize, moves: u64) -> bool {
        let rows = table.len();
        SPANS.into_iter().zip(MAX_ROWS).any(|(known, most)| span == known && rows <= most)
            && ((rows * span) as u64) << (2 * span) <= moves
    }

    /// `None` if the scores are too large for an entry. The table has at most 2^16 rows.
    pub(crate) fn new(table: &Table, span: usize) -> Result<Option<Self>, Error> {
        debug_assert!(table.len() <= 1 << 16);
        let len = table.len() << (2 * span);
        let mut entries = try_filled(0, len)?;
        for (index, entry) in entries.iter_mut().enumerate() {
            let mut at = table.at(index >> (2 * span));
            let mut gain = 0;
            for i in 0..span {
                gain += i128::from(!at.has_ended());
                at = table.rows_of_rolls()[at.row()][index >> (2 * i) & 3];
                gain += i128::from(table.score(at)) << STEP_BITS;
            }
            let Ok(gain) = i16::try_from(gain) else { return Ok(None) };
            *entry = i32::from(gain) << 16 | at.row() as i32;
        }
        Ok(Some(Self { span, entries }))
    }

    pub(super) fn play(
        &self,
        level: Option<Level>,
        table: &Table,
        round: Round<'_>,
        slots: &mut Slots<Edge>,
    ) {
        let whole = Round { moves: round.moves / self.span * self.span, ..round };
        if round.width <= FEW_GAMES {
            (0..round.width).for_each(|slot| self.play_one_game(table, whole, slots, slot));
        } else if self.span == 4 {
            vectorized!(level, self.play_all_games::<4>(table, whole, slots));
        } else {
            vectorized!(level, self.play_all_games::<2>(table, whole, slots));
        }
        if whole.moves < round.moves {
            let words = &round.words[whole.moves / WORD_MOVES][..round.width];
            for (slot, word) in words.iter().enumerate() {
                let rest = word >> (whole.moves % WORD_MOVES * 2);
                plain::play_one(table, rest, round.moves - whole.moves, slots, slot);
            }
        }
    }

    fn play_one_game(&self, table: &Table, round: Round<'_>, slots: &mut Slots<Edge>, slot: usize) {
        let bits = 2 * self.span as u32;
        let mut entry = slots.at[slot].row() as i32;
        let mut sums = RoundTotals::default();
        for (words, count) in with_counts(round.words, round.moves) {
            let mut word = words[slot];
            let mut gain = 0;
            for _ in 0..count / self.span {
                entry = self.entries[index(entry, word as u32, bits) as usize];
                gain += entry >> 16;
                word >>= bits;
            }
            sums.add(gain);
        }
        sums.put(table, entry, slots, slot);
    }

    #[inline(always)]
    fn play_all_games<const SPAN: usize>(
        &self,
        table: &Table,
        round: Round<'_>,
        slots: &mut Slots<Edge>,
    ) {
        let bits = 2 * SPAN as u32;
        let mut entries: [i32; GAMES] = std::array::from_fn(|slot| slots.at[slot].row() as i32);
        let mut sums = [RoundTotals::default(); GAMES];
        for (words, count) in with_counts(round.words, round.moves) {
            let mut gains = [0; GAMES];
            for (half, count) in
                [(0, count.min(WORD_MOVES / 2)), (32, count.saturating_sub(WORD_MOVES / 2))]
            {
                let moves: [u32; GAMES] = std::array::from_fn(|slot| (words[slot] >> half) as u32);
                for shift in (0..2 * count as u32).step_by(bits as usize) {
                    let mut indices = [0; GAMES];
                    for slot in 0..GAMES {
                        indices[slot] = index(entries[slot], moves[slot] >> shift, bits);
                    }
                    look_up(&self.entries, &indices, &mut entries);
                    for slot in 0..GAMES {
                        gains[slot] += entries[slot] >> 16;
                    }
                }
            }
            sums.iter_mut().zip(gains).for_each(|(sums, gain)| sums.add(gain));
        }
        for (slot, (sums, entry)) in sums.into_iter().zip(entries).enumerate() {
            sums.put(table, entry, slots, slot);
        }
    }
}

/// Where the lowest `bits` of `moves` lead from the row of `entry`.
#[inline(always)]
const fn index(entry: i32, moves: u32, bits: u32) -> u32 {
    (entry as u32 & 0xFFFF) << bits | moves & !(!0 << bits)
}

/// What a game has added up in a round.
#[derive(Clone, Copy, Default)]
struct RoundTotals {
    score: i32,
    steps: i32,
}

impl RoundTotals {
    /// Adds the high halves of one word's entries.
    #[inline(always)]
    const fn add(&mut self, gain: i32) {
        self.score += gain >> STEP_BITS;
        self.steps += gain & !(!0 << STEP_BITS);
    }

    #[inline(always)]
    fn put(self, table: &Table, entry: i32, slots: &mut Slots<Edge>, slot: usize) {
        slots.at[slot] = table.at(entry as usize & 0xFFFF);
        slots.scores[slot] += i128::from(self.score);
        slots.steps[slot] += self.steps as u64;
    }
}
