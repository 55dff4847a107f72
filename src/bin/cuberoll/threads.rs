//! The `--threads` option.

use clap::Args;

use crate::report::Failure;

#[derive(Args)]
pub struct Threads {
    /// The most threads to use [default: all cores]
    #[arg(long = "threads", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    count: Option<u16>,
}

impl Threads {
    /// Starts rayon's pool. Left to itself, rayon would panic if the system refused a thread.
    pub fn start(&self) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count.map_or(0, usize::from));
        pool.use_current_thread().build_global().map_err(|error| {
            Failure::input(format!("cannot start the threads: {error}; try a lower --threads"))
        })
    }
}
