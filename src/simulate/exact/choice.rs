//! Which method answers a question, and why. Each function is a plan: its attempts come in order.
//!
//! | Question | Method | Why |
//! |---|---|---|
//! | No rule reads a face | [`split`], and the rows below on the cells | One state a cell in place of twelve |
//! | Few steps, or games that end soon | [`Stepping`] | It meets only the states that games reach |
//! | No limit, or one that cannot matter | [`absorbing`] | Two linear systems |
//! | Any other number of steps | [`advance`] | It has a plan of its own |
//! | The shares of time | [`long_run`] | Ratios along a tree, or one linear system |
//!
//! A question that none of them can answer within the limit on the work is refused as soon as the
//! counts of its states and steps show that.

use std::num::NonZero;

use super::chain::Chain;
use super::observed::Observed;
use super::result::{Exact, Found};
use super::split::mixing::{self, Following};
use super::split::{self, Cells, Located, algebra};
use super::stepping::{ALWAYS_LISTED, Stepping};
use super::unlimited::Unlimited;
use super::{absorbing, advance, long_run, series};
use crate::simulate::outcome::counts::grouped;
use crate::simulate::progress::Reporter;
use crate::simulate::{Error, SeriesRow, Walk};

/// Up to so many steps a walk is not split. Its games have not come far, and have not yet mixed.
const FEW_STEPS: u64 = 64;

/// What is asked for besides the outcome, and how much work each part may take.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) max_work: u64,
    pub(super) counts_visits: bool,
    pub(super) every: Option<NonZero<u64>>,
}

/// `steps` is `None` if games go on until they finish.
pub(super) fn of_table<S: Observed>(
    chain: &mut Chain<'_, S>,
    steps: Option<u64>,
    request: Request,
    reporter: &mut Reporter<'_>,
) -> Result<Found<S>, Error> {
    let series = match steps.zip(request.every) {
        Some((steps, every)) => series::rows(chain, steps, every, request.max_work, reporter)?,
        None => Vec::new(),
    };
    Ok(Exact { series, ..of_chain(chain, steps, request, reporter)?.0 })
}

/// `steps` is `None` if games go on until they finish.
pub(super) fn of_walk(
    whole: &mut Chain<'_, Walk>,
    steps: Option<u64>,
    request: Request,
    reporter: &mut Reporter<'_>,
) -> Result<Located, Error> {
    let series = match steps.zip(request.every) {
        Some((steps, every)) => series_of_walk(whole, steps, every, request.max_work, reporter)?,
        None => Vec::new(),
    };
    if let Some(cells) = Cells::of(whole.on).filter(|_| steps.is_none_or(|steps| steps > FEW_STEPS))
    {
        let mut chain = Chain::new(&cells, whole.chances.clone())?;
        if let Some(found) = of_cells(&mut chain, steps, request, reporter)? {
            return Ok(Exact { series, ..found });
        }
        reporter.stop_counting();
    }
    let found = of_chain(whole, steps, request, reporter)?.0;
    Ok(Exact { ends: grouped(found.ends), series, ..found })
}

fn series_of_walk(
    whole: &mut Chain<'_, Walk>,
    steps: u64,
    every: NonZero<u64>,
    max_work: u64,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<SeriesRow<f64>>, Error> {
    if let Some(cells) = Cells::of(whole.on).filter(|_| steps > FEW_STEPS) {
        let mut chain = Chain::new(&cells, whole.chances.clone())?;
        let rows = series::rows(&mut chain, steps, every, max_work, reporter)?;
        let following = Following::for_series(&chain, &rows, every, max_work);
        let unmixed = mixing::follow(&mut chain, &following, reporter)?;
        if let Some(rows) = unmixed.and_then(|unmixed| unmixed.corrected_rows(rows)) {
            return Ok(rows);
        }
    }
    series::rows(whole, steps, every, max_work, reporter)
}

pub(super) fn long_run_of_walk(
    whole: &mut Chain<'_, Walk>,
    request: Request,
    reporter: &mut Reporter<'_>,
) -> Result<Located, Error> {
    if let Some(cells) = Cells::of(whole.on) {
        let chain = Chain::new(&cells, whole.chances.clone())?;
        if let Some(found) = split::long_run::solve(chain, request.max_work, reporter)? {
            return Ok(found);
        }
    }
    let found = long_run::solve(whole, reporter)?;
    Ok(Exact { ends: grouped(found.ends), ..found })
}

/// The outcome on the cells, and then how the die lies. It is `None` if the die's orientations must be
/// states after all.
fn of_cells(
    chain: &mut Chain<'_, Cells<'_>>,
    steps: Option<u64>,
    request: Request,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Located>, Error> {
    let (mut cells, longest_mean) = of_chain(chain, steps, request, reporter)?;
    cells.ends = grouped(cells.ends);
    if cells.ends.is_empty() {
        return Ok(Some(cells));
    }
    let following =
        Following::for_outcome(chain, steps, longest_mean, cells.mean_score, request.max_work);
    // Where it is cheap, a rare top is left to a method that finds its own digits.
    let is_small = 12 * chain.len() <= ALWAYS_LISTED;
    if let Some(unmixed) = mixing::follow(chain, &following, reporter)?
        && unmixed.excess.keeps_digits(cells.mean_score)
        && !(is_small && unmixed.blurs_a_top(&cells, chain))
    {
        return unmixed.corrected(cells, chain).map(Some);
    }
    if longest_mean.is_some()
        && let Some(finish) = algebra::solve(chain, reporter)?
    {
        return split::at_goals(cells, &finish, chain).map(Some);
    }
    Ok(None)
}

/// The outcome and, if it is that of games without a limit, the longest mean length from any node.
fn of_chain<S: Observed>(
    chain: &mut Chain<'_, S>,
    steps: Option<u64>,
    request: Request,
    reporter: &mut Reporter<'_>,
) -> Result<(Found<S>, Option<f64>), Error> {
    let counts_visits = request.counts_visits && chain.on.sites().is_some();
    let Some(steps) = steps else {
        let solved = absorbing::solve(chain, counts_visits, reporter)?;
        return Ok((solved.exact, Some(solved.longest_mean)));
    };
    let mut games = Stepping::new(steps, request.max_work).with_visits(counts_visits);
    let mut unlimited = Unlimited::new(counts_visits);

    advance::first_steps(chain, &mut games, reporter)?;

    if games.goes_on(chain) && !chain.is_small() {
        unlimited.solve(chain, reporter)?;
        if let Some(solved) = unlimited.take_if_same_as(steps, chain) {
            reporter.skip(games.steps_left);
            return Ok((solved.exact, Some(solved.longest_mean)));
        }
    }

    advance::remaining_steps(chain, &mut games, unlimited.horizon(), reporter)?;

    let mut found = games.finish(chain, reporter)?;
    found.is_cut_off = found.is_cut_off && !unlimited.has_lengths_of(&found, chain, reporter)?;
    Ok((found, None))
}
