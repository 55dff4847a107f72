//! The ways to play a round of moves on a table.

pub(crate) mod bytes;
pub(crate) mod multistep;
pub(crate) mod packed;
pub(crate) mod policy;
pub(crate) mod short;

use bytes::ByteLanes;
use fearless_simd::Level;
use multistep::MultiStep;
use packed::PackedTable;

use super::kernel::Kernel;
use super::plain;
use super::round::{Round, Slots};
use crate::automaton::table::{Edge, Table};
use crate::simd::games::{GAMES, WORD_MOVES};
use crate::simulate::tally::visits::VisitTally;
use crate::vectorized::vectorized;

/// A kernel for the four rolls, which are drawn ahead.
pub(crate) enum RollKernel {
    /// The table is in registers.
    Bytes(Level, Box<ByteLanes>),
    /// A table of several moves a look-up is in the cache.
    MultiStep(Option<Level>, MultiStep),
    /// A look-up for each move, for all games at once.
    Packed(Option<Level>, PackedTable),
    /// A look-up for each move, with scores of any size.
    Plain,
}

impl Kernel<Table> for RollKernel {
    fn play(
        &self,
        table: &Table,
        round: Round<'_>,
        slots: &mut Slots<Edge>,
        visits: Option<&mut VisitTally>,
    ) {
        match (self, visits) {
            (Self::Packed(level, packed), visits) if round.width > packed::FEW_GAMES => {
                vectorized!(*level, play_packed(packed, table, round, slots, visits));
            }
            (_, visits @ Some(_)) => self.play_plainly(table, round, slots, visits),
            (Self::Bytes(level, lanes), None) => lanes.play(*level, round, slots),
            (Self::MultiStep(level, steps), None) => steps.play(*level, table, round, slots),
            (Self::Packed(..) | Self::Plain, None) => plain::play(table, round, slots),
        }
    }
}

#[inline(always)]
fn play_packed(
    packed: &PackedTable,
    table: &Table,
    round: Round<'_>,
    slots: &mut Slots<Edge>,
    visits: Option<&mut VisitTally>,
) {
    packed.play(
        table,
        (round.moves, round.width),
        slots,
        visits,
        #[inline(always)]
        |step, _| {
            let mut rolls = [0; GAMES];
            for (roll, word) in rolls.iter_mut().zip(&round.words[step / WORD_MOVES]) {
                *roll = (word >> (step % WORD_MOVES * 2)) as u32 & 3;
            }
            rolls
        },
    );
}
