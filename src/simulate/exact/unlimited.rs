//! What games without a limit on their steps say about the same games with one.

use super::absorbing::{self, Solved};
use super::chain::Chain;
use super::observed::Observed;
use super::result::{Found, NEGLIGIBLE};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// The solution for games that go on until they finish, which is sought at most once.
pub(super) struct Unlimited<S: Observed> {
    counts_visits: bool,
    was_sought: bool,
    solved: Option<Solved<S::End>>,
}

impl<S: Observed> Unlimited<S> {
    pub(super) const fn new(counts_visits: bool) -> Self {
        Self { counts_visits, was_sought: false, solved: None }
    }

    /// Seeks the solution. It is no error that there is none, since other methods may do without it.
    pub(super) fn solve(
        &mut self,
        chain: &mut Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        if !std::mem::replace(&mut self.was_sought, true) {
            self.solved = match absorbing::solve(chain, self.counts_visits, reporter) {
                Err(Error::TooManyStates | Error::Inaccurate) => None,
                solved => Some(solved?),
            };
        }
        Ok(())
    }

    /// The steps that hardly any game outlasts, as far as that is known.
    pub(super) fn horizon(&self) -> f64 {
        let horizon = |all: &Solved<_>| all.exact.mean_length + 25.0 * all.exact.length_sd;
        self.solved.as_ref().map_or(f64::INFINITY, horizon)
    }

    /// The solution, if so few games last so many `steps` that they change no result.
    ///
    /// The further steps `t` have `Q t = t - 1 ≤ (1 - 1 / max t) t`, and are at least 1. So a game lasts `K`
    /// steps with a chance below `t exp(-K / max t)`, and from then on it lasts `max t` more, on average.
    pub(super) fn take_if_same_as(
        &mut self,
        steps: u64,
        chain: &Chain<'_, S>,
    ) -> Option<Solved<S::End>> {
        self.solved.take_if(|&mut Solved { ref exact, longest_mean }| {
            let chance = exact.mean_length * (-(steps as f64) / longest_mean).exp();
            let further = chance * longest_mean;
            // Each state's visits are a mean of their own, which may be less than 1.
            let least_mean = if exact.visits.is_some() { 1.0 } else { exact.mean_length };
            further <= NEGLIGIBLE * least_mean
                && further * chain.largest_score <= NEGLIGIBLE * exact.mean_score.abs().max(1.0)
                && 2.0 * further * (steps as f64 + longest_mean)
                    <= 1e-7 * exact.length_sd.max(1.0).powi(2)
        })
    }

    /// Whether the mean and the deviation of the lengths of `limited` are those of whole games, to the
    /// promised accuracy.
    pub(super) fn has_lengths_of(
        &mut self,
        limited: &Found<S>,
        chain: &mut Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<bool, Error> {
        // Each game that is cut off had a step to go at least. Where they are too few for that to
        // matter, or even to be a float, they may still have had very many.
        if limited.unfinished > 1e-9 * limited.mean_length.min(1e8) {
            return Ok(false);
        }
        self.solve(chain, reporter)?;
        Ok(self.solved.as_ref().is_some_and(|Solved { exact: whole, .. }| {
            (limited.mean_length - whole.mean_length).abs() <= 1e-9 * limited.mean_length.max(1.0)
                && (limited.length_sd - whole.length_sd).abs() <= 1e-6 * limited.length_sd.max(1.0)
        }))
    }
}
