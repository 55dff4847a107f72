//! What exact answers need to know of a game, besides its moves.

use crate::automaton::StateNumber;
use crate::automaton::table::Table;
use crate::board::Position;
use crate::group::{Face, Rotation};
use crate::simulate::Walk;
use crate::simulate::stepper::Stepper;

pub(crate) trait Observed: Stepper {
    /// How many sites visits are counted for: the states of a table, or the cells of a maze. The floor
    /// has `None`.
    fn sites(&self) -> Option<usize>;

    fn site(&self, end: Self::End) -> usize;

    /// The face on top, if the states tell how a die lies.
    fn top(_end: Self::End) -> Option<Face> {
        None
    }

    /// From the start, if the states are cells.
    fn squared_distance(&self, _end: Self::End) -> Option<f64> {
        None
    }
}

impl Observed for Table {
    fn sites(&self) -> Option<usize> {
        Some(self.goals.len())
    }

    fn site(&self, end: StateNumber) -> usize {
        end.index()
    }
}

impl Observed for Walk {
    fn sites(&self) -> Option<usize> {
        self.size().map(|(height, width)| height * width)
    }

    fn site(&self, (cell, _): (Position, Rotation)) -> usize {
        cell.row * self.size().map_or(0, |(_, width)| width) + cell.column
    }

    fn top((_, orientation): (Position, Rotation)) -> Option<Face> {
        Some(orientation.face_at(Face::Top))
    }

    fn squared_distance(&self, (cell, _): (Position, Rotation)) -> Option<f64> {
        let start = self.end(self.start()).0;
        let (rows, columns) = (cell.row.abs_diff(start.row), cell.column.abs_diff(start.column));
        self.size().map(|_| (rows as f64).powi(2) + (columns as f64).powi(2))
    }
}
