//! Where a share of jobs is worked on: on its worker, or on a pool over which a simulation can spread.
//!
//! Handing a share to a pool costs small jobs a tenth of their time, so the pool starts only with the
//! first simulation. From then on the workers only wait for it, and so no more threads are at work
//! than were asked for.

use std::sync::{OnceLock, PoisonError, RwLock};

use memchr::memmem;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(super) struct Cores {
    count: usize,
    /// Each share that runs on its worker holds this for reading, so that the pool starts after it.
    wants_pool: RwLock<bool>,
    /// `None` within, if the system has no more threads to give.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Cores {
    pub(super) const fn new(count: usize) -> Self {
        Self { count, wants_pool: RwLock::new(false), pool: OnceLock::new() }
    }

    /// Does the `work` of the jobs in `text`.
    pub(super) fn run<T: Send>(&self, text: &[u8], work: impl FnOnce() -> T + Send) -> T {
        let wants_pool = self.wants_pool.read().unwrap_or_else(PoisonError::into_inner);
        if !*wants_pool && memmem::find(text, br#""simulate""#).is_none() {
            return work();
        }
        drop(wants_pool);
        match self.pool.get_or_init(|| self.start_pool()) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    fn start_pool(&self) -> Option<ThreadPool> {
        *self.wants_pool.write().unwrap_or_else(PoisonError::into_inner) = true;
        let pool = ThreadPoolBuilder::new().num_threads(self.count).build().ok()?;
        // The C library aborts if a thread starts up while the work has taken all the memory.
        pool.broadcast(|_| ());
        Some(pool)
    }
}
