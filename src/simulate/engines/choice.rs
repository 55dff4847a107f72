//! Which engine plays a run. All give the same result, so this decides only the speed.
//!
//! The first row that fits a run is taken.
//!
//! | Games of a walk | Engine |
//! |---|---|
//! | On a GPU, in a maze or with a series | The shader for walks |
//! | On the floor, with a series | [`FloorSeries`], or else the plain loop |
//! | Uniform ones on the floor, with no rule and no score | [`floor`](super::floor) |
//! | A few on the floor, if nothing blocks or ends them | [`Traced`](super::traced::Traced) |
//! | Any other on the floor, or a long run in a small maze of which only the ends are asked | Its table |
//! | In a maze, redrawn | [`RedrawnLanes`] |
//! | In a maze | [`MazeLanes`] |
//!
//! | Games on a table | Engine |
//! |---|---|
//! | On a GPU | The shader for tables |
//! | Of other than four moves, by a policy, or redrawn | [`PolicyKernel`] |
//! | On up to 32 rows at each parity, without visits | [`ByteLanes`], with the table in registers. Games that may be over within 32 moves are added up by [`ShortGames`](super::table::short::ShortGames) |
//! | On a table that fits the cache, in a run without visits that repays its making | [`MultiStep`] |
//! | If the scores are small and the run is not tiny | [`PackedTable`] |
//! | Any other | The plain loop |

use std::borrow::Cow;

use super::floor_series::FloorSeries;
use super::maze::MazeLanes;
use super::maze::redrawn::RedrawnLanes;
use super::on_table::{TableEngine, TableWay};
use super::on_walk::{WalkEngine, WalkWay};
use super::plan::Plan;
use super::table::RollKernel;
use super::table::bytes::ByteLanes;
use super::table::multistep::{self, MultiStep};
use super::table::packed::PackedTable;
use super::table::policy::PolicyKernel;
use crate::automaton::Automaton;
use crate::automaton::table::Table;
use crate::simd::games::{GAMES, MAX_ROUND, WORD_MOVES};
use crate::simulate::draw::policy::resolve;
#[cfg(feature = "gpu")]
use crate::simulate::gpu::GpuEngine;
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::Pool;
use crate::simulate::{Error, Policy, Walk};

/// With fewer games at a time, most byte lanes would be idle.
const MIN_GAMES_FOR_LANES: u64 = 8;
/// Past so many poses, a table of two moves a look-up leaves the second cache.
const MAX_POSES_IN_TABLE: usize = 1 << 13;
/// So many moves must be played for each pose before a table has saved the time of its making.
const MOVES_PER_POSE: u64 = 1000;

pub(crate) fn for_walk<'a>(walk: &'a Walk, mut plan: Plan<'a>) -> Result<WalkEngine<'a>, Error> {
    if plan.tracking.counts_visits && walk.size().is_none() {
        return Err(Error::Unsupported("the floor has no cells whose visits could be counted"));
    }
    plan.tracking.places = walk.tiles.len();
    plan.tracking.stride = walk.stride as usize;
    plan.tracking.has_distance = true;
    let (on_floor, in_maze) = (Pool::new(plan.tracking), Pool::new(plan.tracking));
    Ok(WalkEngine { walk, plan, way: walk_way(walk, plan)?, on_floor, in_maze })
}

fn walk_way<'a>(walk: &'a Walk, plan: Plan<'a>) -> Result<WalkWay<'a>, Error> {
    let (is_on_floor, is_tracked) = (walk.size().is_none(), plan.tracking.is_asked());
    #[cfg(feature = "gpu")]
    if let Some(gpu) = plan.control.gpu {
        return match is_on_floor && !is_tracked {
            true => by_table(walk, plan),
            false => Ok(WalkWay::Gpu(Box::new(GpuEngine::for_walk(gpu, walk, &plan)?))),
        };
    }
    if is_on_floor && is_tracked {
        let suits_lanes = plan.games >= MIN_GAMES_FOR_LANES && FloorSeries::applies(walk, &plan);
        return Ok(plan.level.filter(|_| suits_lanes).map_or(WalkWay::Plane, WalkWay::FloorSeries));
    }
    if is_on_floor && walk.is_blocked_by_walls_only() && !walk.may_end() && !plan.draw.redraws() {
        if walk.points == [0; 24] && plan.draw.is_uniform() {
            return Ok(WalkWay::NetRotations);
        }
        // Weighted moves are drawn far faster in lanes.
        if plan.games < if plan.draw.is_uniform() { GAMES as u64 / 2 } else { 2 } {
            return Ok(WalkWay::Traced);
        }
    }
    let poses = walk.most_poses();
    let table_pays = poses <= MAX_POSES_IN_TABLE && plan.moves() / MOVES_PER_POSE >= poses as u64;
    if is_on_floor || (table_pays && !is_tracked && !plan.draw.redraws()) {
        return by_table(walk, plan);
    }
    // Windows serve three moves at once, so they hide what is blocked between them.
    let moves = if plan.draw.redraws() { 0 } else { plan.moves() };
    let lanes = MazeLanes::new(plan.level, walk, moves, plan.workers(0..plan.games).block())?;
    Ok(match plan.draw.redraws() {
        true => WalkWay::RedrawnMaze(Box::new(RedrawnLanes::new(
            lanes,
            walk,
            &plan.draw,
            plan.moves(),
        )?)),
        false => WalkWay::Maze(lanes),
    })
}

fn by_table<'a>(walk: &Walk, plan: Plan<'a>) -> Result<WalkWay<'a>, Error> {
    let Automaton { states, table } = walk.table_with(|pose| walk.score_of(pose))?;
    Ok(WalkWay::Table(Box::new(for_table(Cow::Owned(table), None, plan)?), states))
}

pub(crate) fn for_table<'a>(
    table: Cow<'a, Table>,
    policy: Option<&Policy>,
    mut plan: Plan<'a>,
) -> Result<TableEngine<'a>, Error> {
    let (draw, policy) = resolve(&table, policy, plan.draw)?;
    plan.draw = draw;
    plan.tracking.places = table.goals.len();
    plan.tracking.stride = 0;
    let way = table_way(&table, policy.as_deref(), plan)?;
    Ok(TableEngine { table, plan, way, pool: Pool::new(plan.tracking) })
}

fn table_way(table: &Table, policy: Option<&Policy>, plan: Plan<'_>) -> Result<TableWay, Error> {
    #[cfg(feature = "gpu")]
    if let Some(gpu) = plan.control.gpu {
        return Ok(TableWay::Gpu(Box::new(GpuEngine::for_table(gpu, table, policy, &plan)?)));
    }
    let (level, moves) = (plan.level, plan.moves());
    if let Some(policy) = policy {
        return Ok(TableWay::Policy(PolicyKernel::new(level, table, policy, moves)?));
    }
    // The quickest kernels skip the states between their moves.
    let may_skip_states = !plan.tracking.counts_visits;
    let games_at_a_time = plan.workers(0..plan.games).block();
    if let Some(level) = level.filter(|_| may_skip_states && games_at_a_time >= MIN_GAMES_FOR_LANES)
        && let Some(lanes) = ByteLanes::new(table)
    {
        let may_be_short = plan.steps <= WORD_MOVES as u64 || table.may_end();
        let is_short = may_be_short
            && games_at_a_time >= GAMES as u64
            && lanes.has_small_scores()
            && !plan.tracking.is_asked();
        let kernel = RollKernel::Bytes(level, Box::new(lanes));
        return Ok(if is_short { TableWay::Short(kernel) } else { TableWay::Rolls(kernel) });
    }
    for span in multistep::SPANS {
        if may_skip_states
            && MultiStep::pays(table, span, moves)
            && let Some(multistep) = MultiStep::new(table, span)?
        {
            return Ok(TableWay::Rolls(RollKernel::MultiStep(level, multistep)));
        }
    }
    if moves >= table.edges.len() as u64
        && let Some(packed) = PackedTable::new(table, MAX_ROUND)?
    {
        return Ok(TableWay::Rolls(RollKernel::Packed(level, packed)));
    }
    Ok(TableWay::Rolls(RollKernel::Plain))
}
