//! `cuberoll._native`: the library and its jobs, on the plain values and flat arrays that the
//! package's Python files make of their arguments. `_native.pyi` has the types.

mod algebra;
mod arrays;
mod automaton;
mod boards;
mod error;
mod grids;
mod options;
mod simulate;
mod streams;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::algebra::{from_matrix, inverse, matrix, orient, spell, then};
    #[pymodule_export]
    use crate::arrays::{turn, turned_shape};
    #[pymodule_export]
    use crate::automaton::Table;
    #[pymodule_export]
    use crate::boards::{exchange, exchange_ends, paint, route};
    #[pymodule_export]
    use crate::options::count;
    #[pymodule_export]
    use crate::simulate::{Experiment, draw_shard, merge, shard_result};
    #[pymodule_export]
    use crate::streams::{labels, net_of_text, net_rotations, read_moves, roll_each, trace};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
