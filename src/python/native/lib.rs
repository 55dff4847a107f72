//! `cuberoll._native`: the library and its jobs, on the plain values and flat arrays that the
//! package's Python files make of their arguments. `_native.pyi` has the types.

mod algebra;
mod arrays;
mod automaton;
mod error;
mod exchange;
mod forms;
mod games;
mod grids;
mod group;
mod nearest;
mod objects;
mod options;
mod orientation;
mod puzzles;
mod results;
mod rule;
mod simulate;
mod streams;
mod volumes;
mod watch;

// Nothing is tested without the GIL, so a free-threaded Python turns it on for this module.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::algebra::{apply, compose, inverse, turn_vectors};
    #[pymodule_export]
    use crate::arrays::are_ready_codes;
    #[pymodule_export]
    use crate::automaton::{Poses, Table, solve};
    #[pymodule_export]
    use crate::exchange::{exchange, exchange_ends};
    #[pymodule_export]
    use crate::forms::{from_matrix, into_frame, matrix_of, orient, spell, turned_origin};
    #[pymodule_export]
    use crate::group::{canonical, products, subgroup, tables, turns_onto};
    #[pymodule_export]
    use crate::nearest::nearest;
    #[pymodule_export]
    use crate::orientation::{Faces, Orientation, register};
    #[pymodule_export]
    use crate::puzzles::{draw_paint, draw_path, paint, route, tour};
    #[pymodule_export]
    use crate::results::{Probabilities, Sample, merge};
    #[pymodule_export]
    use crate::simulate::{Experiment, devices};
    #[pymodule_export]
    use crate::streams::{
        labels, net_rotations, read_column, read_moves, read_streams, roll_each, trace,
    };
    #[pymodule_export]
    use crate::volumes::{turn, turn_small, turned_shape};

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        // Nothing imports `*` from here, and the stub would have to repeat the list.
        pyo3::types::PyAnyMethods::delattr(module.as_any(), "__all__")?;
        Ok(cuberoll::job::check_vector_level().map_err(crate::error::Error::from)?)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
