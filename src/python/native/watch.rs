//! Long work that hears Ctrl-C and reports its progress.
//!
//! Python runs signal handlers only on its main thread, so the calling thread takes the GIL now and
//! then, whether it works or waits. Threads are started only for a large simulation, and are joined
//! before the call ends, so a `fork` never copies one.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use cuberoll::job::simulate::{Control, Device};
use cuberoll::job::{self, Key, OptionValue, thread_count};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::{Error, Result};

const INTERVAL: Duration = Duration::from_millis(50);

pub struct Watcher {
    on_progress: Option<Py<PyAny>>,
    caller: ThreadId,
    last_check: Mutex<Instant>,
    unreported: AtomicU64,
    /// The first exception, which stops the work and replaces its result.
    raised: OnceLock<PyErr>,
}

impl Watcher {
    pub fn new(on_progress: Option<Py<PyAny>>) -> Self {
        Self {
            on_progress,
            caller: thread::current().id(),
            last_check: Mutex::new(Instant::now()),
            unreported: AtomicU64::new(0),
            raised: OnceLock::new(),
        }
    }

    /// The library's progress callback.
    pub fn add(&self, units: u64) -> ControlFlow<()> {
        let _ =
            self.unreported.fetch_update(Relaxed, Relaxed, |sum| Some(sum.saturating_add(units)));
        if thread::current().id() == self.caller && self.is_due() {
            self.attempt(|| Python::attach(|py| py.check_signals().and_then(|()| self.report(py))));
        }
        if self.raised.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Hears Ctrl-C between the pieces of a loop of the binding's own.
    pub fn check(&self) -> Result<()> {
        if self.add(0).is_break() { Err(Error::value("cancelled")) } else { Ok(()) }
    }

    /// Calls into Python, unless an earlier call raised. An exception is kept for [`Self::finish`].
    #[inline]
    pub fn attempt<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.raised.get().is_some() {
            return None;
        }
        call().map_err(|exception| self.raised.set(exception)).ok()
    }

    /// The first exception if there was one, and otherwise `result`.
    pub fn finish<T>(&self, py: Python<'_>, result: Result<T>) -> Result<T> {
        if result.is_ok() {
            self.attempt(|| self.report(py));
        }
        self.raised.get().map_or(result, |exception| Err(Error::passing(exception.clone_ref(py))))
    }

    fn is_due(&self) -> bool {
        let mut last_check = self.last_check.lock().unwrap_or_else(PoisonError::into_inner);
        let is_due = last_check.elapsed() >= INTERVAL;
        if is_due {
            *last_check = Instant::now();
        }
        is_due
    }

    fn report(&self, py: Python<'_>) -> PyResult<()> {
        match (&self.on_progress, self.unreported.swap(0, Relaxed)) {
            (Some(callback), more @ 1..) => callback.call1(py, (more,)).map(drop),
            _ => Ok(()),
        }
    }
}

/// Does `work` on this thread, without the GIL.
pub fn watch<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Watcher) -> Result<T> + Send,
) -> Result<T> {
    let watcher = Watcher::new(None);
    let result = py.detach(|| work(&watcher));
    watcher.finish(py, result)
}

/// The `threads`, `progress` and `device` of a simulation.
#[derive(FromPyObject)]
pub struct RunOptions(Option<NonZero<usize>>, Option<Py<PyAny>>, String);

impl RunOptions {
    /// Does `work` without the GIL, on at most `useful_threads`.
    pub fn watch<T: Send>(
        self,
        py: Python<'_>,
        useful_threads: u64,
        work: impl FnOnce(Control<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        let named = Device::from_text(&self.2);
        let named = named.map_err(|error| job::Error::from(error).in_key(Key::DEVICE))?;
        let threads = if named == Device::Cpu { thread_count(self.0, useful_threads) } else { 1 };
        let watcher = Watcher::new(self.1);
        let progress = |moves| watcher.add(moves);
        let result = py.detach(|| {
            let device = named.open().map_err(|error| error.in_key(Key::DEVICE))?;
            let work = |is_single_threaded| {
                work(Control { progress: Some(&progress), is_single_threaded, device })
            };
            if threads == 1 { work(true) } else { in_pool(threads, &watcher, work) }
        });
        watcher.finish(py, result)
    }
}

/// `work` is told whether it has to do without the pool, as when the system has no thread to give.
fn in_pool<T: Send>(
    threads: usize,
    watcher: &Watcher,
    work: impl FnOnce(bool) -> Result<T> + Send,
) -> Result<T> {
    let mut handles = Vec::new();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|worker| {
        handles.push(thread::Builder::new().spawn(|| worker.run())?);
        Ok(())
    });
    let result = match builder.build() {
        Err(_) => work(true),
        Ok(pool) => pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(false))));
            loop {
                match receiver.recv_timeout(INTERVAL) {
                    Ok(result) => break result,
                    // The workers hear of an exception through the same watcher.
                    Err(RecvTimeoutError::Timeout) => drop(watcher.check()),
                    Err(error) => {
                        break Err(Error::passing(PyRuntimeError::new_err(error.to_string())));
                    }
                }
            }
        }),
    };
    // The pool has been dropped, which ends its threads.
    handles.into_iter().for_each(|handle| drop(handle.join()));
    result
}
