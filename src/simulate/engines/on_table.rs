//! The engine of games on a table.

use std::borrow::Cow;
use std::convert::identity;
use std::ops::{ControlFlow, Range};

use super::kernel::Kernel;
use super::lockstep::Lockstep;
use super::plan::Plan;
use super::sampler::{Sampler, add_up};
use super::table::RollKernel;
use super::table::policy::PolicyKernel;
use super::table::short::ShortGames;
use crate::automaton::StateNumber;
use crate::automaton::table::Table;
#[cfg(feature = "gpu")]
use crate::simulate::gpu::GpuEngine;
use crate::simulate::outcome::summary::{Details, Figures};
use crate::simulate::tally::Pool;
use crate::simulate::tally::ends::ByState;
use crate::simulate::{Error, Record};

pub(crate) enum TableWay {
    Rolls(RollKernel),
    /// Byte lanes, whose games are added up by [`ShortGames`].
    Short(RollKernel),
    Policy(PolicyKernel),
    #[cfg(feature = "gpu")]
    Gpu(Box<GpuEngine<Table>>),
}

/// It borrows a user's table, and owns that of a walk.
pub(crate) struct TableEngine<'a> {
    pub(super) table: Cow<'a, Table>,
    pub(super) plan: Plan<'a>,
    pub(crate) way: TableWay,
    pub(super) pool: Pool<ByState>,
}

impl TableEngine<'_> {
    /// Gives `take` the records of these games in order, some at a time.
    pub(crate) fn in_order(
        &self,
        games: Range<u64>,
        take: impl FnMut(&[Record<StateNumber>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Self { table, plan, .. } = self;
        match &self.way {
            TableWay::Rolls(kernel) | TableWay::Short(kernel) => {
                plan.workers(games).in_order(|| player(table, kernel, plan), take)
            }
            TableWay::Policy(kernel) => {
                plan.workers(games).in_order(|| player(table, kernel, plan), take)
            }
            #[cfg(feature = "gpu")]
            TableWay::Gpu(engine) => engine.in_order(table, plan, games, take),
        }
    }
}

impl Sampler for TableEngine<'_> {
    type Key = StateNumber;

    fn play(&mut self, games: Range<u64>) -> Result<Figures, Error> {
        let Self { table, plan, way, pool } = self;
        match way {
            TableWay::Rolls(kernel) => {
                add_up(&plan.workers(games), pool, || player(table, kernel, plan), identity)
            }
            TableWay::Short(kernel) => ShortGames::new(table, kernel, plan).add_up(games, pool),
            TableWay::Policy(kernel) => {
                add_up(&plan.workers(games), pool, || player(table, kernel, plan), identity)
            }
            #[cfg(feature = "gpu")]
            TableWay::Gpu(engine) => engine.play(table, plan, games),
        }
    }

    fn drain(&mut self) -> Result<Details<StateNumber>, Error> {
        #[cfg(feature = "gpu")]
        if let TableWay::Gpu(engine) = &mut self.way {
            return engine.drain(&self.table);
        }
        self.pool.drain()
    }
}

fn player<'k, K: Kernel<Table>>(
    table: &'k Table,
    kernel: &'k K,
    plan: &Plan<'_>,
) -> Result<Lockstep<'k, Table, K>, Error> {
    Ok(Lockstep::new(plan.level, table, kernel, &plan.draw, plan.steps))
}
