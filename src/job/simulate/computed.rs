//! What games come to exactly, and its JSON.

use std::io::{self, Write};

use super::sample::{Cells, Tops, add_cells, sort_ends};
use super::{Experiment, Field, Progress};
use crate::automaton::StateNumber;
use crate::job::json::{Map, Object};
use crate::job::{Error, Fault, Key};

/// Probabilities and means.
#[derive(Clone, Debug, PartialEq)]
pub struct Computed {
    pub(super) steps: u64,
    pub(super) tops: Tops<f64>,
    pub(super) finished: Option<f64>,
    pub(super) mean_length: Option<f64>,
    pub(super) mean_score: Option<f64>,
    pub(super) cells: Option<Cells<f64>>,
}

impl Experiment {
    pub fn compute(&self, progress: Progress<'_>) -> Result<Computed, Error> {
        let (exact, (tops, cells)) = match &self.field {
            Field::Board(_) => return Err(Fault::Conflict(Key::Exact, Key::Board).into()),
            Field::Rule(table) => {
                (self.play(&**table).with_progress(progress).exact()?, (Tops::None, None))
            }
            Field::Walk(walk) => {
                let exact = self.play(&walk.table).with_progress(progress).exact()?;
                let ends = (0..).map(StateNumber).zip(exact.ends().iter().copied());
                let sorted = sort_ends(walk, self.die(), ends)?;
                (exact, sorted)
            }
        };
        Ok(Computed {
            steps: self.question.steps,
            tops,
            finished: self.can_finish().then(|| exact.finished()),
            mean_length: self.can_finish().then(|| exact.mean_length()),
            mean_score: self.is_scored().then(|| exact.mean_score()),
            cells,
        })
    }
}

impl Computed {
    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        let mean = |mean: f64| Map([("mean", mean)]);
        let object = self
            .tops
            .add_field(object.field("steps", self.steps)?)?
            .optional("finished", self.finished)?
            .optional("length", self.mean_length.map(mean))?
            .optional("score", self.mean_score.map(mean))?;
        add_cells(object, self.cells.as_ref())?.end()
    }
}
