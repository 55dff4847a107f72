//! The engine of games on the floor or in a maze.

use std::convert::identity;
use std::ops::{ControlFlow, Range};

use fearless_simd::Level;

use super::floor::{self, NetRotations};
use super::floor_series::FloorSeries;
use super::kernel::{Kernel, Redrawing, Staying};
use super::lockstep::Lockstep;
use super::maze::MazeLanes;
use super::maze::redrawn::RedrawnLanes;
use super::observe::{Observable, Plane};
use super::on_table::TableEngine;
use super::plan::Plan;
use super::sampler::{Sampler, add_up};
use super::traced::Traced;
use crate::board::Position;
use crate::group::Rotation;
use crate::simulate::draw::moves::Draw;
#[cfg(feature = "gpu")]
use crate::simulate::gpu::GpuEngine;
use crate::simulate::outcome::summary::{Details, Figures};
use crate::simulate::stepper::Stepper;
use crate::simulate::tally::Pool;
use crate::simulate::tally::ends::{Occurring, OnFloor};
use crate::simulate::walk::{Pose, Walk};
use crate::simulate::{Error, Record};

/// The cell and the orientation in which a game ends.
pub(crate) type End = (Position, Rotation);

pub(crate) enum WalkWay<'a> {
    NetRotations,
    Traced,
    FloorSeries(Level),
    /// The plain loop on a [`Plane`].
    Plane,
    Maze(MazeLanes),
    RedrawnMaze(Box<RedrawnLanes>),
    /// The walk's table, and its states.
    Table(Box<TableEngine<'a>>, Vec<Pose>),
    #[cfg(feature = "gpu")]
    Gpu(Box<GpuEngine<Walk>>),
}

pub(crate) struct WalkEngine<'a> {
    pub(super) walk: &'a Walk,
    pub(super) plan: Plan<'a>,
    pub(crate) way: WalkWay<'a>,
    /// Only one of the two is used.
    pub(super) on_floor: Pool<OnFloor>,
    pub(super) in_maze: Pool<Occurring<End>>,
}

impl WalkEngine<'_> {
    /// Gives `take` the records of these games in order, some at a time.
    pub(crate) fn in_order(
        &self,
        games: Range<u64>,
        mut take: impl FnMut(&[Record<End>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (walk, plan) = (self.walk, &self.plan);
        let workers = || plan.workers(games.clone());
        match &self.way {
            WalkWay::NetRotations => floor::in_tiles(workers(), plan.steps)
                .in_order(|| Ok(NetRotations::new(plan.steps, plan.draw.seed)), take),
            WalkWay::Traced => workers().in_order(|| traced(walk, plan), take),
            WalkWay::FloorSeries(_) | WalkWay::Plane => unreachable!("records have no series"),
            WalkWay::Maze(kernel) => workers().in_order(|| player(walk, kernel, plan), take),
            WalkWay::RedrawnMaze(kernel) => {
                workers().in_order(|| player(walk, &**kernel, plan), take)
            }
            WalkWay::Table(engine, poses) => {
                let ends: Vec<End> = poses.iter().map(|&pose| walk.end(pose)).collect();
                let mut buffer = Vec::new();
                engine.in_order(games, |records| {
                    // Pieces of this size stay in the first cache.
                    records.chunks(256).try_for_each(|piece| {
                        buffer.clear();
                        buffer.extend(piece.iter().map(|game| game.map_end(|at| ends[at.index()])));
                        take(&buffer)
                    })
                })
            }
            #[cfg(feature = "gpu")]
            WalkWay::Gpu(engine) => engine.in_order(walk, plan, games, take),
        }
    }
}

impl Sampler for WalkEngine<'_> {
    type Key = End;

    fn play(&mut self, games: Range<u64>) -> Result<Figures, Error> {
        let Self { walk, plan, way, on_floor, in_maze } = self;
        let (walk, plane) = (*walk, Plane(walk));
        let workers = || plan.workers(games.clone());
        match way {
            WalkWay::NetRotations => floor::add_up(workers(), on_floor, plan.steps, plan.draw.seed),
            WalkWay::Traced => add_up(&workers(), on_floor, || traced(walk, plan), identity),
            WalkWay::FloorSeries(level) => {
                add_up(&workers(), on_floor, || Ok(FloorSeries::new(*level, walk, plan)), identity)
            }
            WalkWay::Plane if plan.draw.redraws() => {
                let kernel = Redrawing::new(&plan.draw);
                add_up(&workers(), on_floor, || player(&plane, &kernel, plan), identity)
            }
            WalkWay::Plane => {
                add_up(&workers(), on_floor, || player(&plane, &Staying, plan), identity)
            }
            WalkWay::Maze(kernel) => {
                add_up(&workers(), in_maze, || player(walk, kernel, plan), identity)
            }
            WalkWay::RedrawnMaze(kernel) => {
                add_up(&workers(), in_maze, || player(walk, &**kernel, plan), identity)
            }
            WalkWay::Table(engine, _) => engine.play(games),
            #[cfg(feature = "gpu")]
            WalkWay::Gpu(engine) => engine.play(walk, plan, games),
        }
    }

    fn drain(&mut self) -> Result<Details<End>, Error> {
        match &mut self.way {
            WalkWay::Table(engine, poses) => {
                engine.drain()?.grouped_by(|state| self.walk.end(poses[state.index()]))
            }
            #[cfg(feature = "gpu")]
            WalkWay::Gpu(engine) => engine.drain(self.walk),
            WalkWay::Maze(_) | WalkWay::RedrawnMaze(_) => self.in_maze.drain(),
            _ => self.on_floor.drain(),
        }
    }
}

fn traced(walk: &Walk, plan: &Plan<'_>) -> Result<Traced, Error> {
    Ok(Traced::new(plan.draw, plan.steps, walk.points))
}

fn player<'k, S: Observable, K: Kernel<S>>(
    on: &'k S,
    kernel: &'k K,
    plan: &Plan<'_>,
) -> Result<Lockstep<'k, S, K>, Error> {
    // A kernel that redraws has the weights, and takes the generators' outputs as they are.
    let draw = if plan.draw.redraws() { Draw::uniform(plan.draw.seed) } else { plan.draw };
    Ok(Lockstep::new(plan.level, on, kernel, &draw, plan.steps))
}
