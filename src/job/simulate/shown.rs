//! What every front shows of a result, sampled or computed.

use serde::Serialize;

use super::{Map, Probabilities, Report, Sample};
use crate::job::Error;

pub trait Outcome {
    fn json(&self) -> impl Serialize;

    fn report(&self) -> Result<Report, Error>;

    /// The height and the width of the maze, if there is one.
    fn maze_size(&self) -> Option<(usize, usize)>;

    /// In a maze, the visits if there are any, and otherwise the ends.
    fn map(&self) -> Option<Map>;
}

impl Outcome for Sample {
    fn json(&self) -> impl Serialize {
        self.json()
    }

    fn report(&self) -> Result<Report, Error> {
        self.report()
    }

    fn maze_size(&self) -> Option<(usize, usize)> {
        self.ends.maze_size()
    }

    fn map(&self) -> Option<Map> {
        Map::of_sample(self)
    }
}

impl Outcome for Probabilities {
    fn json(&self) -> impl Serialize {
        self.json()
    }

    fn report(&self) -> Result<Report, Error> {
        self.report()
    }

    fn maze_size(&self) -> Option<(usize, usize)> {
        self.ends.maze_size()
    }

    fn map(&self) -> Option<Map> {
        Map::of_probabilities(self)
    }
}
