//! The library's errors as Python exceptions.

use cuberoll::job::{self, Fault, Front};
use cuberoll::{automaton, simulate};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

/// An error of a job, or an exception on its way through.
pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn value(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub fn passing(exception: impl Into<PyErr>) -> Self {
        Self(exception.into())
    }
}

impl<E: Into<job::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        let error: job::Error = error.into();
        let message = error.message(Front::Python);
        match error.fault() {
            Fault::OutOfMemory
            | Fault::Table(automaton::Error::OutOfMemory)
            | Fault::Simulation(simulate::Error::OutOfMemory) => {
                Self::passing(PyMemoryError::new_err(message))
            }
            _ => Self::value(message),
        }
    }
}

impl From<Error> for PyErr {
    fn from(Error(exception): Error) -> Self {
        exception
    }
}

/// What `write` writes, which is JSON or SVG.
pub fn written<E: Into<Error>>(
    write: impl FnOnce(&mut Vec<u8>) -> std::result::Result<(), E>,
) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Into::into)?;
    String::from_utf8(bytes).map_err(Error::value)
}
