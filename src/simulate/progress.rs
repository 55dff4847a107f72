//! Telling the caller how far a run is, from any thread, and hearing that it should stop.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Error;
#[cfg(feature = "gpu")]
use super::device::Gpu;

/// The callback is told after about so much work: a few milliseconds at the most.
const MOVES_PER_REPORT: u64 = 1 << 20;

/// A [`Progress`](crate::Progress) callback that any thread may call.
pub type SharedProgress<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

/// The options of a run that change no result.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunControl<'a> {
    pub(crate) progress: Option<SharedProgress<'a>>,
    pub(crate) is_single_threaded: bool,
    #[cfg(feature = "gpu")]
    pub(crate) gpu: Option<&'a Gpu>,
}

impl RunControl<'_> {
    /// How many games the GPU plays at a time, if there is one.
    pub(crate) fn gpu_threads(&self) -> Option<u64> {
        #[cfg(feature = "gpu")]
        return self.gpu.map(|gpu| gpu.threads().into());
        #[cfg(not(feature = "gpu"))]
        None
    }
}

/// One thread's way to the callback.
pub(crate) struct Reporter<'a> {
    progress: Option<SharedProgress<'a>>,
    is_stopped: &'a AtomicBool,
    /// Moves not yet reported, and the work that they took.
    done: u64,
    work: u64,
    is_counting: bool,
}

impl<'a> Reporter<'a> {
    pub(crate) const fn new(
        progress: Option<SharedProgress<'a>>,
        is_stopped: &'a AtomicBool,
    ) -> Self {
        Self { progress, is_stopped, done: 0, work: 0, is_counting: true }
    }

    /// Counts moves that a finished game no longer has to make.
    #[inline]
    pub(crate) const fn skip(&mut self, moves: u64) {
        self.done = self.done.saturating_add(if self.is_counting { moves } else { 0 });
    }

    /// Counts no more moves, because those that follow have been counted once.
    pub(crate) const fn stop_counting(&mut self) {
        self.is_counting = false;
    }

    /// Counts moves that were played.
    #[inline]
    pub(crate) fn add(&mut self, moves: u64) -> Result<(), Error> {
        self.add_work(moves, moves)
    }

    /// Counts `moves` that took as long as playing `work` would.
    #[inline]
    pub(crate) fn add_work(&mut self, moves: u64, work: u64) -> Result<(), Error> {
        self.skip(moves);
        self.work = self.work.saturating_add(work);
        if self.work >= MOVES_PER_REPORT { self.report() } else { Ok(()) }
    }

    pub(crate) fn report(&mut self) -> Result<(), Error> {
        let done = std::mem::take(&mut self.done);
        self.work = 0;
        let goes_on = !self.is_stopped.load(Ordering::Relaxed)
            && self.progress.is_none_or(|progress| progress(done).is_continue());
        if goes_on { Ok(()) } else { Err(Error::Cancelled) }
    }
}
