//! What simulations give. JSON and pictures are made when they are asked for.

use cuberoll::job::Object;
use cuberoll::job::simulate::{self, Merger, Report, read_shards};
use cuberoll::picture::ReportPicture;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::objects::{Array, Str, array, list, of_json, written};
use crate::options::text_of;

type Figures<'py> = Vec<(&'static str, Bound<'py, PyAny>)>;

fn figures<'py>(py: Python<'py>, figures: Vec<(&'static str, Value)>) -> PyResult<Figures<'py>> {
    figures.into_iter().map(|(name, value)| Ok((name, of_json(py, &value)?))).collect()
}

/// It is empty if the maze is too large to draw.
fn draw<'py>(py: Python<'py>, report: &Report<'_>) -> Result<Str<'py>> {
    written(py, |out| ReportPicture::new(report).map_or(Ok(()), |picture| picture.write(out)))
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
            merger.add(sample)?;
            Ok(Self(merger.finish()?))
        })
    }

    fn json<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| self.0.write_json(Object::new(out)))
    }

    fn json_without_cells<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| self.0.write_json_without_cells(Object::new(out)))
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

    /// A whole run is the only shard of itself.
    fn shard_json<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        written(py, |out| self.0.write_shard(Object::new(out)))
    }

    fn figures<'py>(&self, py: Python<'py>) -> PyResult<Figures<'py>> {
        figures(py, self.0.figures())
    }

    fn svg<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        draw(py, &self.0.report())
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
                .add_copy(&sample.get().0)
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
        written(py, |out| self.0.write_json(Object::new(out)))
    }

    fn figures<'py>(&self, py: Python<'py>) -> PyResult<Figures<'py>> {
        figures(py, self.0.figures())
    }

    fn svg<'py>(&self, py: Python<'py>) -> Result<Str<'py>> {
        draw(py, &self.0.report())
    }

    fn ends<'py>(&self, py: Python<'py>) -> Result<Option<Array<'py, f64>>> {
        self.0.ends.as_ref().map(|ends| array(py, ends.iter().copied())).transpose()
    }
}
