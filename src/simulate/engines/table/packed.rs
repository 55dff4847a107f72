//! A table of any size and any moves, with each move's score beside its edge.
//!
//! ```text
//! for chosen in game { at = rows[at][chosen]; score += scores[at] }
//! ```
//!
//! Each move waits for the memory, so what counts is how many loads are under way at once. The loads
//! of all games stand next to each other, with the sums in a vector loop of their own.

use crate::automaton::table::{Edge, Table};
use crate::memory::try_collect;
use crate::simd::games::{GAMES, MAX_ROUND, look_up};
use crate::simulate::Error;
use crate::simulate::engines::round::Slots;
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::visits::VisitTally;

/// Up to so many games are played by the plain loop, since most loads would be for nothing.
pub(super) const FEW_GAMES: usize = 16;

pub(crate) struct PackedTable {
    edges: Vec<(Edge, i32)>,
}

impl PackedTable {
    /// `None` unless the scores of a round of so many `moves` fit 32 bits.
    pub(crate) fn new(table: &Table, moves: usize) -> Result<Option<Self>, Error> {
        debug_assert!(moves <= MAX_ROUND);
        let fits = u32::try_from(table.edges.len()).is_ok()
            && table.largest_score() <= i32::MAX as u64 / moves as u64;
        let edges = table.edges.iter().map(|&edge| (edge, table.score(edge) as i32));
        Ok(fits.then(|| try_collect(edges)).transpose()?.map(|edges| Self { edges }))
    }

    /// Makes so many `moves` in the first `width` slots. `choose` gives each game's move at a step.
    #[inline(always)]
    pub(super) fn play(
        &self,
        table: &Table,
        (moves, width): (usize, usize),
        slots: &mut Slots<Edge>,
        mut visits: Option<&mut VisitTally>,
        choose: impl Fn(usize, &[Edge; GAMES]) -> [u32; GAMES],
    ) {
        let mut at = slots.at;
        let (mut totals, mut steps) = ([0_i32; GAMES], [0_u32; GAMES]);
        let mut found = [(at[0], 0); GAMES];
        for step in 0..moves {
            let mut indices = choose(step, &at);
            for slot in 0..GAMES {
                indices[slot] += at[slot].row() as u32 * table.width as u32;
                steps[slot] += u32::from(!at[slot].has_ended());
            }
            look_up(&self.edges, &indices, &mut found);
            if let Some(visits) = &mut visits {
                for (slot, spare) in (0..GAMES).zip(visits.spare()..) {
                    let state = table.number(found[slot].0).0;
                    indices[slot] = if at[slot].has_ended() { spare } else { state };
                }
                visits.add_each(&indices[..width]);
            }
            for slot in 0..GAMES {
                at[slot] = found[slot].0;
                totals[slot] += found[slot].1;
            }
        }
        for slot in 0..GAMES {
            slots.at[slot] = Edge::new(at[slot].row(), at[slot].has_ended());
            slots.scores[slot] += i128::from(totals[slot]);
            slots.steps[slot] += u64::from(steps[slot]);
        }
    }
}
