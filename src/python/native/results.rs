//! What simulations give. JSON and pictures are made when they are asked for.

use std::borrow::Cow;

use cuberoll::job::simulate::{self, Merger, Outcome, Quantity, SeriesTable, read_shards};
use cuberoll::job::write_json;
use cuberoll::picture::{check_outcome, write_outcome};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::slice;
use crate::error::{Error, Result};
use crate::objects::{Array, Str, array, list, written};
use crate::options::{self, text_of};

/// Named arrays of any types.
type Columns<'py> = Vec<(String, Bound<'py, PyAny>)>;

fn draw<'py>(py: Python<'py>, outcome: &(impl Outcome + Sync)) -> Result<Str<'py>> {
    check_outcome(outcome).map_err(Error::value)?;
    written(py, |out| write_outcome(outcome, out))
}

/// The `visits` of an outcome, in the shape of its maze if it has one.
fn shaped<'py>(
    outcome: &impl Outcome,
    visits: Array<'py, impl Element>,
) -> Result<Bound<'py, PyAny>> {
    match outcome.maze_size() {
        Some(shape) => Ok(visits.reshape(shape).map_err(Error::passing)?.into_any()),
        None => Ok(visits.into_any()),
    }
}

/// The columns of a series, with each number of games or chance as an `amount`.
fn columns<'py, T: Copy, A: Element>(
    py: Python<'py>,
    series: &SeriesTable<T>,
    amount: impl Fn(T) -> A,
) -> Result<Columns<'py>> {
    let rows = || series.rows.iter();
    let steps = match series.rows.last() {
        Some(last) if i64::try_from(last.step).is_err() => {
            array(py, rows().map(|row| row.step))?.into_any()
        }
        _ => array(py, rows().map(|row| row.step.cast_signed()))?.into_any(),
    };
    let mut columns = vec![("step".into(), steps)];
    for (place, label) in series.labels.iter().enumerate() {
        let tops = array(py, rows().map(|row| amount(row.tops[place])))?;
        columns.push((format!("top_{label}"), tops.into_any()));
    }
    if series.has_finished {
        columns.push((
            "finished".into(),
            array(py, rows().map(|row| amount(row.finished)))?.into_any(),
        ));
    }
    if series.has_score {
        columns.push(("score".into(), array(py, rows().map(|row| row.mean_score))?.into_any()));
    }
    if series.has_distance {
        let distances = rows().map(|row| row.mean_squared_distance.unwrap_or(f64::NAN));
        columns.push(("squared_distance".into(), array(py, distances)?.into_any()));
    }
    Ok(columns)
}

#[pyclass(frozen, module = "cuberoll._native")]
pub struct Sample(pub simulate::Sample);

#[pymethods]
impl Sample {
    /// The inverse of `shard_json`.
    #[staticmethod]
    fn read(py: Python<'_>, shard: &str, is_whole: bool) -> Result<Self> {
        py.detach(|| {
            let (sample, _) = simulate::Sample::read_shard(shard.as_bytes())?;
            if !is_whole {
                return Ok(Self(sample));
            }
            let mut merger = Merger::default();
            merger.add(Cow::Owned(sample))?;
            Ok(Self(merger.finish()?))
        })
    }

    fn json<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| write_json(out, &self.0.json()))
    }

    fn json_without_grids<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| write_json(out, &self.0.json_without_grids()))
    }

    /// A list for each row of the maze, and none on the floor.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        let rows = PyList::empty(py);
        for row in self.0.cells().into_iter().flatten() {
            py.check_signals().map_err(Error::passing)?;
            rows.append(list(py, row)?).map_err(Error::passing)?;
        }
        Ok(rows)
    }

    fn visits<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        let counts = |visits: &[u64]| array(py, visits.iter().map(|count| count.cast_signed()));
        self.0.visits().map(|visits| shaped(&self.0, counts(visits)?)).transpose()
    }

    fn series<'py>(&self, py: Python<'py>) -> Result<Option<Columns<'py>>> {
        self.0.series()?.map(|series| columns(py, &series, u64::cast_signed)).transpose()
    }

    fn quantiles<'py>(
        &self,
        what: Bound<'py, PyAny>,
        shares: PyReadonlyArray1<'_, f64>,
    ) -> Result<Array<'py, i64>> {
        let found =
            self.0.quantiles(options::value::<Quantity>("what", &what)?, slice(&shares)?)?;
        Ok(PyArray1::from_vec(what.py(), found))
    }

    /// A whole run is the only shard of itself.
    fn shard_json<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| write_json(out, &self.0.shard_json()))
    }

    fn summary(&self) -> Vec<(String, f64)> {
        self.0.summary()
    }

    fn headline(&self) -> String {
        self.0.headline()
    }

    fn svg<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        draw(py, &self.0)
    }
}

/// Each shard is a `Sample`, or the text of one or more.
#[pyfunction]
pub fn merge(py: Python<'_>, shards: &Bound<'_, PyList>) -> Result<Sample> {
    let mut merger = Merger::default();
    for (place, shard) in shards.iter().enumerate() {
        py.check_signals().map_err(Error::passing)?;
        if let Ok(sample) = shard.cast::<Sample>() {
            merger
                .add(Cow::Borrowed(&sample.get().0))
                .map_err(|error| Error::in_item("shards", place, error))?;
        } else {
            let text = text_of(&shard)?;
            py.detach(|| read_shards(text.as_bytes(), &mut merger))
                .map_err(|error| Error::in_item("shards", place, error))?;
        }
    }
    Ok(Sample(merger.finish()?))
}

#[pyclass(frozen, module = "cuberoll._native")]
pub struct Probabilities(pub simulate::Probabilities);

#[pymethods]
impl Probabilities {
    fn json<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| write_json(out, &self.0.json()))
    }

    fn summary(&self) -> Vec<(String, f64)> {
        self.0.summary()
    }

    fn headline(&self) -> String {
        self.0.headline()
    }

    fn svg<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        draw(py, &self.0)
    }

    fn visits<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        let means = |visits: &[f64]| array(py, visits.iter().copied());
        self.0.exact.visits().map(|visits| shaped(&self.0, means(visits)?)).transpose()
    }

    fn series<'py>(&self, py: Python<'py>) -> Result<Option<Columns<'py>>> {
        self.0.series()?.map(|series| columns(py, &series, |chance| chance)).transpose()
    }

    fn ends<'py>(&self, py: Python<'py>) -> Result<Option<Array<'py, f64>>> {
        let ends = self.0.exact.ends();
        (!ends.is_empty()).then(|| array(py, ends.iter().copied())).transpose()
    }
}
