//! A walk as a table. An array numbers its states, which is several times as fast as hashing them.

use super::Error;
use super::stepper::Stepper;
use super::walk::{Pose, Walk};
use crate::automaton::table::{Edge, Table};
use crate::automaton::{Automaton, DEFAULT_MAX_STATES};
use crate::board::parity::rank;
use crate::group::{Roll, Rotation, const_array};
use crate::memory::{try_collect, try_extend, try_filled, try_push, try_zeroed};
use crate::search::numbering::Numbering;

/// So many states are explored together, by three short loops that keep their values in registers.
const BATCH: usize = 32;

/// By the bits of the rolls that are blocked, a mask for each roll. A branch on that could not be predicted.
const UNLESS_BLOCKED: [[u32; 4]; 16] =
    const_array!(16, |blocked| const_array!(4, |roll| if blocked >> roll & 1 == 0 {
        !0
    } else {
        0
    }));

impl Walk {
    /// The game as an [`Automaton`], whose states are numbered as those of a rule written by hand would
    /// be. Without [`with_score`](Self::with_score), each state scores 1.
    ///
    /// # Errors
    ///
    /// Past [`DEFAULT_MAX_STATES`], or if memory runs out.
    pub fn to_automaton(&self) -> Result<Automaton<Pose>, Error> {
        self.table_with(|pose| if self.is_scored { self.score_of(pose) } else { 1 })
    }

    pub(super) fn table_with(&self, score: impl Fn(Pose) -> i64) -> Result<Automaton<Pose>, Error> {
        let has_slots = (1..u32::MAX as usize).contains(&self.slots());
        let (states, mut edges) = if has_slots { self.explore() } else { self.explore_by_hash() }?;
        let goals = match self.may_end() {
            true => try_collect(states.iter().map(|&pose| self.is_goal(pose))),
            false => try_filled(false, states.len()),
        }?;
        let flagged = if self.may_end() { edges.len() } else { 0 };
        for (place, edge) in edges[..flagged].iter_mut().enumerate() {
            let has_ended = goals[edge.row()] && (place >= 4 || !edge.is_blocked());
            let onward = Edge::new(edge.row(), has_ended);
            *edge = if edge.is_blocked() { onward.blocked() } else { onward };
        }
        let scores = try_collect(states.iter().map(|&pose| score(pose)))?;
        let mut table = Table { edges, goals, scores, ..Table::new(Roll::ALL.len()) };
        table.add_row_for_return()?;
        if self.ignores_the_die() && self.may_end() && table.len() == states.len() {
            let mut firsts = try_filled(u32::MAX, self.tiles.len())?;
            table.same_cell = try_collect(states.iter().zip(0..).map(|(pose, row)| {
                let first = &mut firsts[pose.place as usize];
                *first = row.min(*first);
                *first
            }))?;
        }
        Ok(Automaton { states, table })
    }

    #[inline(always)]
    fn is_goal(&self, pose: Pose) -> bool {
        self.finishes(self.tiles[pose.place as usize], pose.orientation, pose.tops)
    }

    /// The states, breadth first, and their edges, none of which is yet marked as the end of a game.
    fn explore_by_hash(&self) -> Result<(Vec<Pose>, Vec<Edge>), Error> {
        let (mut numbers, mut states, mut edges) =
            (Numbering::new(), vec![self.start()], Vec::new());
        numbers.number(self.start())?;
        while let Some(&pose) = states.get(edges.len() / 4) {
            let row = edges.len() / 4;
            let pose = Pose { has_ended: row > 0 && self.is_goal(pose), ..pose };
            for roll in Roll::ALL {
                let (next, is_allowed) = self.attempt(pose, roll);
                let next = Pose { has_ended: false, ..next };
                let to = if is_allowed { numbers.number(next)?.0 } else { row };
                if to == states.len() {
                    try_push(&mut states, next)?;
                }
                let edge = Edge::new(to, false);
                try_push(&mut edges, if is_allowed { edge } else { edge.blocked() })?;
            }
            if states.len() > DEFAULT_MAX_STATES {
                return Err(Error::LargeTable);
            }
        }
        Ok((states, edges))
    }

    /// The same, where a state is only a place and an orientation, and so has a slot in an array.
    fn explore(&self) -> Result<(Vec<Pose>, Vec<Edge>), Error> {
        let (start, offsets, may_end) = (self.start(), self.offsets(), self.may_end());
        let (walls, forbidden) = (self.walls_around()?, self.forbidden_rolls());
        let slot_of = |place: u32, die: Rotation| {
            let within_cell = if self.size().is_none() { die.slot() } else { rank(die) };
            place.wrapping_mul(12).wrapping_add(1 + within_cell as u32)
        };
        // By orientation and roll, the slot of the next state, less twelve times the place.
        let onward = Rotation::ALL
            .map(|die| Roll::ALL.map(|roll| slot_of(offsets[roll as usize], die.roll(roll))));
        // By its slot, one more than a state's number. Blocked rolls have the first slot.
        let mut numbers = try_zeroed::<u32>(1 + self.slots())?;
        (numbers[0], numbers[slot_of(start.place, start.orientation) as usize]) = (u32::MAX, 1);
        let (mut states, mut edges) = (vec![start], Vec::new());
        // Room that is not used is never touched, and growing would copy.
        states.try_reserve(numbers.len().min(1 << 21))?;
        edges.try_reserve(states.capacity())?;
        let (mut found, mut fresh) = ([[0; 4]; BATCH], [start; 4 * BATCH]);
        while edges.len() < states.len() {
            let (first, known, mut met) = (edges.len(), states.len(), 0);
            let batch = &states[first..known.min(first + BATCH)];
            for (row, (&from, slots)) in (first..).zip(batch.iter().zip(&mut found)) {
                let blocked = match from.orientation.slot() {
                    _ if may_end && row > 0 && self.is_goal(from) => 15,
                    _ if self.is_matched => self.blocked_rolls(from),
                    die => walls[from.place as usize] | forbidden[die],
                };
                let (onward, kept) =
                    (onward[from.orientation.slot()], UNLESS_BLOCKED[usize::from(blocked & 15)]);
                *slots = std::array::from_fn(|roll| {
                    onward[roll].wrapping_add(12 * from.place) & kept[roll]
                });
            }
            for (from, found) in batch.iter().zip(&mut found) {
                for (roll, slot) in Roll::ALL.into_iter().zip(*found) {
                    let number = &mut numbers[slot as usize];
                    if *number == 0 {
                        let next = &mut fresh[met % (4 * BATCH)];
                        next.place = from.place.wrapping_add(offsets[roll as usize]);
                        next.orientation = from.orientation.roll(roll);
                        met += 1;
                        *number = (known + met) as u32;
                    }
                    found[roll as usize] = *number;
                }
            }
            edges.try_reserve(batch.len())?;
            edges.extend((first..).zip(&found[..batch.len()]).map(|(row, found)| {
                let stays = Edge::new(row, false).blocked();
                found.map(|number| {
                    if number == u32::MAX { stays } else { Edge::new(number as usize - 1, false) }
                })
            }));
            try_extend(&mut states, &fresh[..met])?;
            if states.len() > DEFAULT_MAX_STATES {
                return Err(Error::LargeTable);
            }
        }
        Ok((states, edges.into_flattened()))
    }
}
