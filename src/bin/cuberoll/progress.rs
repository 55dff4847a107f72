//! The progress of long work, on a terminal.

use std::ops::ControlFlow;
use std::sync::Once;
use std::time::{Duration, Instant};

use cuberoll::simulate::SharedProgress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Shorter work shows nothing.
const DELAY: Duration = Duration::from_millis(500);

/// What work counts as it goes.
#[derive(Clone, Copy)]
pub enum Measure {
    /// So many moves in all.
    Moves(u64),
    /// The steps of a search, which may end well within this budget.
    Budget(u64),
    /// The states that a search has met.
    States,
    /// Something that means nothing to a user, and has no known end.
    Time,
}

/// A bar that shows once the work has taken a while, and only on a terminal. Dropping it clears it.
pub struct Bar {
    bar: ProgressBar,
    started: Instant,
    reveal: Once,
}

impl Bar {
    pub fn new(measure: Measure) -> Self {
        let (template, length) = match measure {
            Measure::Moves(moves) => ("{msg}{wide_bar} {percent:>3}%  {eta} left", moves),
            Measure::Budget(steps) => ("{wide_bar} {percent:>3}% of the budget", steps),
            Measure::States => ("{spinner} searching: {human_pos} states, {elapsed}", u64::MAX),
            Measure::Time => ("{spinner} solving: {elapsed}", u64::MAX),
        };
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        bar.set_length(length);
        Self { bar, started: Instant::now(), reveal: Once::new() }
    }

    /// The callback of the work, which is told what has been `done` since the last call.
    pub fn add(&self, done: u64) -> ControlFlow<()> {
        if self.started.elapsed() > DELAY {
            self.reveal.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(done);
        ControlFlow::Continue(())
    }

    /// Sets how much there is likely to do in all, and a line to show above the bar.
    pub fn expect(&self, length: u64, remark: Option<String>) {
        self.bar.set_length(length);
        self.bar.set_message(remark.map_or(String::new(), |remark| remark + "\n"));
    }

    /// Takes the bar away while `write` writes.
    pub fn suspend(&self, write: impl FnOnce()) {
        self.bar.suspend(write);
    }
}

/// Runs `work`, which reports what it has done.
pub fn with_bar<T>(measure: Measure, work: impl FnOnce(SharedProgress<'_>) -> T) -> T {
    let bar = Bar::new(measure);
    work(&|done| bar.add(done))
}
