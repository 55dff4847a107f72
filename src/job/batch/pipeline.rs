//! Reading, working and writing at the same time, in order and in bounded memory.
//!
//! The workers take turns at the input. Within its turn, a worker queues the place where the
//! results of its share will appear, so the queue is in the order of the input. The calling thread
//! writes from that queue, and when the queue is full the reading waits.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::cores::Cores;
use super::lines::{Line, Lines, READ_BYTES, Share};
use super::results::{Results, Totals};
use crate::job::Error;
use crate::text;

/// Shares that may be under way for each thread, so that one slow job leaves no other idle.
const SHARES_PER_THREAD: usize = 4;
/// Small shares stay in the cache, and the allocator reuses their memory instead of returning it.
const MIN_SHARES_PER_READ: usize = 8;

/// Answers every job of `input` on up to `threads` threads.
pub fn run(
    input: impl Read + Send + 'static,
    threads: usize,
    out: &mut impl Write,
) -> Result<Totals, Error> {
    let (queue, queued) = sync_channel(SHARES_PER_THREAD * threads);
    let lines = Lines::new(input, MIN_SHARES_PER_READ.max(SHARES_PER_THREAD * threads));
    let shared = Arc::new(Mutex::new(Input { lines, queue: Some(queue) }));
    let mut output = Output { out, totals: Totals::default() };
    if threads > 1 && start_worker(Arc::clone(&shared), Arc::new(Cores::new(threads)), threads - 1)
    {
        drop(shared);
        while let Some(place) = output.receive(&queued)? {
            let results = output.receive(&place)?.expect("a worker answers what it queues");
            output.write(&results?)?;
        }
    } else {
        let lines = &mut shared.lock().expect("no other thread has it").lines;
        while let Some(share) = lines.next_share().map_err(text::Error::from)? {
            output.write(&answer(&share.text, share.lines)?)?;
            output.out.flush()?;
        }
    }
    Ok(output.totals)
}

type Outcome = Result<Results, Error>;

struct Input<R> {
    lines: Lines<R>,
    /// `None` once the input has ended or failed.
    queue: Option<SyncSender<Receiver<Outcome>>>,
}

impl<R: Read> Input<R> {
    /// The next share, and where its results go.
    fn take_turn(&mut self) -> Option<(io::Result<Share>, SyncSender<Outcome>)> {
        let queue = self.queue.take()?;
        let share = self.lines.next_share().transpose()?;
        let (reply, place) = sync_channel(1);
        queue.send(place).ok()?;
        if share.is_ok() {
            self.queue = Some(queue);
        }
        Some((share, reply))
    }
}

/// Says whether the system had a thread to give. A worker starts the next when it finds work.
///
/// Workers are never joined: after a failure to write, one may be waiting for input for good.
fn start_worker<R: Read + Send + 'static>(
    shared: Arc<Mutex<Input<R>>>,
    cores: Arc<Cores>,
    mut more: usize,
) -> bool {
    let work = move || {
        while let Some((share, reply)) = shared.lock().ok().and_then(|mut turn| turn.take_turn()) {
            if more > 0 {
                start_worker(Arc::clone(&shared), Arc::clone(&cores), more - 1);
                more = 0;
            }
            let outcome = share
                .map_err(|error| text::Error::from(error).into())
                .and_then(|Share { text, lines }| cores.run(&text, || answer(&text, lines)));
            if reply.send(outcome).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().spawn(work).is_ok()
}

fn answer(text: &[u8], lines: Vec<Line>) -> Outcome {
    let mut results = Results::default();
    // Results tend to be as long as their jobs, and growing to that would copy them many times.
    results.text.0.try_reserve(text.len().min(READ_BYTES))?;
    for (number, bytes) in lines {
        results.add(number, bytes.map(|bytes| &text[bytes]))?;
    }
    Ok(results)
}

struct Output<'a, W> {
    out: &'a mut W,
    totals: Totals,
}

impl<W: Write> Output<'_, W> {
    fn write(&mut self, results: &Results) -> io::Result<()> {
        self.totals.jobs += results.totals.jobs;
        self.totals.failed += results.totals.failed;
        self.out.write_all(&results.text.0)
    }

    /// Flushes before it waits, since the next job may come only when these results are read.
    fn receive<T>(&mut self, channel: &Receiver<T>) -> io::Result<Option<T>> {
        match channel.try_recv() {
            Err(TryRecvError::Empty) => self.out.flush().map(|()| channel.recv().ok()),
            ready => Ok(ready.ok()),
        }
    }
}
