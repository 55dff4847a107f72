//! Probabilities and means without sampling. [`choice`] says which method answers which question.

mod absorbing;
mod advance;
mod chain;
mod chances;
mod choice;
mod distribution;
mod leap;
mod linear;
mod long_run;
mod moments;
mod observed;
mod result;
mod score;
mod series;
mod split;
mod squaring;
mod stepping;
#[cfg(test)]
mod tests;
mod unlimited;
mod values;

use std::num::NonZero;
use std::sync::atomic::AtomicBool;

use chain::Chain;
pub(super) use chances::Chances;
use choice::Request;
pub use distribution::Distribution;
use observed::Observed;
pub use result::Exact;
use result::Found;
pub use values::Values;

use super::error::MAX_WORK;
use super::progress::{Reporter, SharedProgress};
use super::stepper::Stepper;
use super::{Error, Walk};

/// Random play whose outcome is to be computed.
pub(super) struct Question<'a, S> {
    pub(super) on: &'a S,
    pub(super) chances: Chances,
    pub(super) progress: Option<SharedProgress<'a>>,
    pub(super) max_work: u64,
    pub(super) counts_visits: bool,
    /// The steps from one row of a series to the next.
    pub(super) every: Option<NonZero<u64>>,
}

impl<'a, S: Stepper> Question<'a, S> {
    pub(super) const fn new(
        on: &'a S,
        chances: Chances,
        progress: Option<SharedProgress<'a>>,
    ) -> Self {
        Self { on, chances, progress, max_work: MAX_WORK, counts_visits: false, every: None }
    }

    /// The same play on a smaller chain that stands for this one.
    pub(super) fn about<T>(self, on: &'a T) -> Question<'a, T> {
        let Self { chances, progress, max_work, counts_visits, every, .. } = self;
        Question { on, chances, progress, max_work, counts_visits, every }
    }

    fn answer<T>(
        self,
        method: impl FnOnce(&mut Chain<'a, S>, Request, &mut Reporter<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Self { on, chances, progress, max_work, counts_visits, every } = self;
        let is_stopped = AtomicBool::new(false);
        let mut reporter = Reporter::new(progress, &is_stopped);
        let request = Request { max_work, counts_visits, every };
        let answer = method(&mut Chain::new(on, chances)?, request, &mut reporter)?;
        reporter.report().map(|()| answer)
    }

    pub(super) fn values(self, starts: impl Iterator<Item = S::At>) -> Result<Values, Error> {
        self.answer(|chain, _, reporter| values::solve(chain, starts, reporter))
    }

    pub(super) fn lengths(self, steps: u64) -> Result<Distribution, Error> {
        self.answer(|chain, request, reporter| {
            distribution::lengths(chain, steps, request.max_work, reporter)
        })
    }

    pub(super) fn scores(self, steps: u64) -> Result<Distribution, Error> {
        self.answer(|chain, request, reporter| {
            distribution::scores(chain, steps, request.max_work, reporter)
        })
    }

    pub(super) fn long_run(self) -> Result<Found<S>, Error> {
        self.answer(|chain, _, reporter| long_run::solve(chain, reporter))
    }
}

impl<S: Observed> Question<'_, S> {
    /// `steps` is `None` if games go on until they finish.
    pub(super) fn outcome(self, steps: Option<u64>) -> Result<Found<S>, Error> {
        self.answer(|chain, request, reporter| choice::of_table(chain, steps, request, reporter))
    }
}

impl Question<'_, Walk> {
    /// The [`outcome`](Self::outcome) of a walk, whose ends are in rising order, once each.
    pub(super) fn outcome_of_walk(self, steps: Option<u64>) -> Result<Found<Walk>, Error> {
        self.answer(|chain, request, reporter| choice::of_walk(chain, steps, request, reporter))
    }

    /// The [`long_run`](Self::long_run) of a walk, whose ends are in rising order, once each.
    pub(super) fn long_run_of_walk(self) -> Result<Found<Walk>, Error> {
        self.answer(|chain, request, reporter| choice::long_run_of_walk(chain, request, reporter))
    }
}
