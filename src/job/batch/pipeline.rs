//! Reading, working and writing at the same time, in order and in bounded memory.
//!
//! One thread reads. For each share it queues the place where the results will appear, and gives the
//! share to a pool, so the queue is in the order of the input. The calling thread writes from that
//! queue, and when the queue is full the reading waits. A large simulation spreads over the same
//! pool, so no more threads are at work than it has.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lines::{Lines, READ_BYTES, Share};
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
    let mut lines = Lines::new(input, MIN_SHARES_PER_READ.max(SHARES_PER_THREAD * threads));
    let mut output = Output { out, totals: Totals::default() };
    let (queue, queued) = sync_channel(SHARES_PER_THREAD * threads);
    if let Some(reader) = start_threads(threads, queue) {
        reader.send(lines).expect("the reader waits for its input");
        while let Some(place) = output.receive(&queued)? {
            let results = output.receive(&place)?.expect("the pool answers all that is queued");
            output.write(&results?)?;
        }
    } else {
        while let Some(share) = lines.next_share().map_err(text::Error::from)? {
            output.write(&answer(share)?)?;
            output.out.flush()?;
        }
    }
    Ok(output.totals)
}

type Outcome = Result<Results, Error>;
type Queue = SyncSender<Receiver<Outcome>>;

/// Where to send the input, or `None` if one thread is wanted or the system has no more to give.
///
/// The reader is never joined: after a failure to write, it may be waiting for input for good.
fn start_threads<R: Read + Send + 'static>(
    threads: usize,
    queue: Queue,
) -> Option<SyncSender<Lines<R>>> {
    if threads < 2 {
        return None;
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    // The C library aborts if a thread starts up while the work has taken all the memory.
    pool.broadcast(|_| ());
    let (reader, input) = sync_channel(0);
    let read = move || input.recv().map(|lines| hand_out(lines, &pool, &queue));
    thread::Builder::new().spawn(read).ok().map(|_| reader)
}

/// Gives each share to the `pool`, until the input ends or fails, or nobody takes the results.
fn hand_out(mut lines: Lines<impl Read>, pool: &ThreadPool, queue: &Queue) {
    while let Some(share) = lines.next_share().transpose() {
        let has_failed = share.is_err();
        let (reply, place) = sync_channel(1);
        if queue.send(place).is_err() {
            return;
        }
        pool.spawn(move || {
            let outcome = share.map_err(|error| text::Error::from(error).into()).and_then(answer);
            // Nobody waits for it after a failure to write.
            let _ = reply.send(outcome);
        });
        if has_failed {
            return;
        }
    }
}

fn answer(Share { text, lines }: Share) -> Outcome {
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
