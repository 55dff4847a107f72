//! How to make a given number of steps.
//!
//! | Steps | Method | Why |
//! |---|---|---|
//! | Many, each of which can be taken back | [`leap`] | Its cost does not depend on the steps |
//! | Too many to make, on any other chain | Single steps until nothing moves, and then a [`leap`] | A leap cannot follow games that go round in a cycle, and the steps show that none does |
//! | Many, on few states | [`squaring`] | It follows any cycle |
//! | Any others | [`Stepping`] | |

use super::chain::Chain;
use super::leap::{self, Leap};
use super::linear::{Cost, PRODUCTS_PER_WORK};
use super::observed::Observed;
use super::result::NEGLIGIBLE;
use super::squaring;
use super::stepping::{Stepping, distance};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// Steps are made for so much work before anything else is tried, since games may end soon.
pub(super) const TRIAL_WORK: u64 = 1 << 18;
/// A leap takes about as long as so many steps, besides its elimination.
const STEPS_PER_LEAP: u64 = 2048;
/// Up to so many nodes, squaring is quicker than waiting for nothing to move.
const SQUARED_BEFORE_WAITING: usize = 512;

/// Makes all the steps if they are few, and otherwise as many as take no time.
pub(super) fn first_steps<S: Stepper>(
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    let is_wanted = |games: &Stepping| games.counts_lengths() || games.work_done < TRIAL_WORK;
    step_while(is_wanted, chain, games, reporter).map(drop)
}

/// Makes the steps that are left. Hardly any game lasts beyond `horizon`, as far as that is known.
pub(super) fn remaining_steps<S: Observed>(
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    horizon: f64,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    if games.goes_on(chain) && steps_needed(games, horizon) > 2.0 * STEPS_PER_LEAP as f64 {
        // On the floor, rolls in one direction go round in a cycle.
        let has_no_cycle =
            chain.on.is_reversible() && chain.on.sites().is_some() && !chain.chances.can_steer();
        let can_leap = leap::complete(chain, reporter)?;
        if can_leap && has_no_cycle && !chain.is_small() {
            leap_when_accurate(chain, games, horizon, reporter)?;
        } else if can_leap
            && chain.len() > SQUARED_BEFORE_WAITING
            && is_hopeless(games, chain.len(), horizon)
        {
            leap_when_at_rest(chain, games, horizon, reporter)?;
        }
    }
    // Where games may end but the chain is too large to say when, only stepping can tell.
    let must_square = |chain: &Chain<'_, S>, games: &Stepping| {
        (chain.is_complete() || !chain.on.may_end()) && is_hopeless(games, games.reach(), horizon)
    };
    while games.goes_on(chain) {
        if squaring::pays(chain, games) {
            return squaring::advance(games, chain, reporter);
        }
        if must_square(chain, games) && !squaring::fits(chain.len()) {
            return Err(Error::TooMuchWork);
        }
        step(chain, games, reporter)?;
    }
    Ok(())
}

/// Leaps at once, or else after single steps have spread the games out enough.
fn leap_when_accurate<S: Stepper>(
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    horizon: f64,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    if !games.steps_left.is_multiple_of(2) {
        step(chain, games, reporter)?;
    }
    let first = games.steps_done();
    loop {
        match leap::attempt(games, chain, allowance(games, chain, horizon), reporter)? {
            Leap::Landed(landing) => return landing.apply(games, chain, reporter),
            Leap::Unsure if games.work_done <= games.work_left() / 4 => {}
            _ => return Ok(()),
        }
        let next = 2 * games.steps_done() - first + STEPS_PER_LEAP;
        if !step_while(|games| games.steps_done() < next, chain, games, reporter)? {
            return Ok(());
        }
    }
}

/// Makes single steps until the probabilities have come to rest, and then leaps over the others.
fn leap_when_at_rest<S: Stepper>(
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    horizon: f64,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    if !games.steps_left.is_multiple_of(2) {
        step(chain, games, reporter)?;
    }
    // The first leap is not trusted. It only shows where games would come to rest.
    let most = allowance(games, chain, horizon);
    let (mut rest, mut approach) = (None::<Vec<f64>>, Approach::default());
    while games.work_done <= games.work_left() / 2 {
        let now = games.distribution()?;
        let gap = rest.as_deref().map(|rest| distance(&now, rest));
        if gap.is_none_or(|gap| gap <= NEGLIGIBLE / 2.0) {
            match leap::attempt(games, chain, most, reporter)? {
                Leap::Landed(landing) if distance(&now, &landing.probabilities) <= NEGLIGIBLE => {
                    return landing.apply(games, chain, reporter);
                }
                Leap::Landed(landing) => rest = Some(landing.probabilities),
                Leap::Unsure => rest = None,
                Leap::TooLarge => return Ok(()),
            }
        } else if gap.is_some_and(|gap| approach.is_too_slow(gap, games)) {
            return Ok(());
        }
        let wait = if rest.is_some() { 256 } else { 2 * (games.steps_done() / 2) + STEPS_PER_LEAP };
        let next = games.steps_done().saturating_add(wait);
        if !step_while(|games| games.steps_done() < next, chain, games, reporter)? {
            return Ok(());
        }
    }
    Ok(())
}

/// How quickly the probabilities have been coming to rest.
#[derive(Default)]
struct Approach {
    /// The work done at the last measurement, and the distance from rest then.
    last: Option<(u64, f64)>,
}

impl Approach {
    /// Whether the `gap` to rest, if it goes on falling at its present rate, will outlast the work that is
    /// allowed for waiting. A large gap says nothing, since it stays until a drift has brought games there.
    fn is_too_slow(&mut self, gap: f64, games: &Stepping) -> bool {
        let Some((work, earlier)) = self.last.replace((games.work_done, gap)) else { return false };
        let rate = (earlier / gap).ln() / (games.work_done - work) as f64;
        let work_needed = games.work_done as f64 + (gap / NEGLIGIBLE).ln() / rate;
        gap < 0.1 && rate > 0.0 && work_needed > 0.4 * (games.work_done + games.work_left()) as f64
    }
}

/// Makes single steps while they are wanted, and gives whether a leap could still help after them.
fn step_while<S: Stepper>(
    is_wanted: impl Fn(&Stepping) -> bool,
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    reporter: &mut Reporter<'_>,
) -> Result<bool, Error> {
    while games.goes_on(chain) && !squaring::pays(chain, games) {
        if !is_wanted(games) {
            return Ok(true);
        }
        step(chain, games, reporter)?;
    }
    Ok(false)
}

/// Makes one step. If the chain is too large for any other method, it refuses once the steps so far
/// show that games end too slowly.
fn step<S: Stepper>(
    chain: &mut Chain<'_, S>,
    games: &mut Stepping,
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    let is_only_way = games.counts_lengths() || !chain.is_complete();
    if is_only_way && games.work_done >= games.work_left() / 32 {
        let at_this_rate =
            games.steps_done() as f64 * NEGLIGIBLE.ln() / games.unfinished.min(0.999).ln();
        if is_hopeless(games, games.reach(), at_this_rate) {
            return Err(Error::TooMuchWork);
        }
    }
    games.push(chain, reporter).map(drop)
}

fn steps_needed(games: &Stepping, horizon: f64) -> f64 {
    (horizon - games.steps_done() as f64).min(games.steps_left as f64)
}

/// Whether single steps through so many `nodes` would take more work than is left.
fn is_hopeless(games: &Stepping, nodes: usize, horizon: f64) -> bool {
    steps_needed(games, horizon) * nodes as f64 > games.work_left() as f64
}

/// What the elimination of a leap may cost: no more than the single steps would, nor than is left.
fn allowance<S: Stepper>(games: &Stepping, chain: &Chain<'_, S>, horizon: f64) -> Cost {
    let work = (steps_needed(games, horizon) * chain.len() as f64).min(games.work_left() as f64);
    Cost { products: (PRODUCTS_PER_WORK as f64 * work).min(Cost::MOST.products), ..Cost::MOST }
}
