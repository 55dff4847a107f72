//! A figure for each cell of a maze.

use super::chart::Amount;
use crate::board::route::Cell;
use crate::board::{Grid, Position};
use crate::job::simulate::outcome::{Cells, Horizon};
use crate::job::simulate::{Probabilities, Sample};

#[derive(Debug)]
pub struct Map {
    pub kind: MapKind,
    /// `None` for a wall.
    pub cells: Grid<Option<f64>>,
}

/// What the figures of a map are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    /// The share of the games that end there.
    Ends,
    /// The share of the time that a game spends there in the long run.
    Time,
    /// The mean number of a game's steps that end there.
    Visits,
    /// The number of steps of one game that ended there. It started and ended on these cells.
    Replay([Position; 2]),
}

impl Map {
    fn of_ends<T: Amount>(kind: MapKind, ends: &Cells<T>, total: T) -> Self {
        let mut cells = ends.walls.map(|&is_wall| (!is_wall).then_some(0.0));
        ends.amounts.iter().for_each(|&(cell, amount)| cells[cell] = Some(amount.share(total)));
        Self { kind, cells }
    }

    fn of_visits<T: Amount>(kind: MapKind, walls: &Grid<bool>, visits: &[T], games: T) -> Self {
        let mut visits = visits.iter().map(|visits| visits.share(games));
        Self { kind, cells: walls.map(|&is_wall| visits.next().filter(|_| !is_wall)) }
    }

    pub(crate) fn of_replay(maze: &Grid<Cell>, visits: &[u64], ends: [Position; 2]) -> Self {
        Self::of_visits(MapKind::Replay(ends), &maze.map(|&cell| cell == Cell::Wall), visits, 1)
    }

    pub(crate) fn of_sample(sample: &Sample) -> Option<Self> {
        let ends = sample.ends.cells.as_ref()?;
        Some(match sample.visits() {
            Some(visits) => Self::of_visits(MapKind::Visits, &ends.walls, visits, sample.games()),
            None => Self::of_ends(MapKind::Ends, ends, sample.games()),
        })
    }

    pub(crate) fn of_probabilities(answer: &Probabilities) -> Option<Self> {
        let ends = answer.ends.cells.as_ref()?;
        Some(match answer.exact.visits() {
            Some(visits) => Self::of_visits(MapKind::Visits, &ends.walls, visits, 1.0),
            None if answer.horizon == Horizon::LongRun => Self::of_ends(MapKind::Time, ends, 1.0),
            None => Self::of_ends(MapKind::Ends, ends, 1.0),
        })
    }
}
