//! A vector of probabilities, pushed through the chain a step at a time.

use super::chain::Chain;
use super::linear::{add_multiple, dot, sum};
use super::moments::Moments;
use super::observed::Observed;
use super::result::{Exact, Found};
use super::score::{self, Score};
use crate::memory::try_collect;
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// What the games that are still on may add to a mean, and be left out.
const LEFT_OUT: f64 = 1e-12;
/// A smaller probability is 0 to any result, and on its way to being slow.
pub(super) const TINY: f64 = 1e-150;
/// Games of fewer steps than this are given the chance of each length.
pub(super) const LISTED_STEPS: u64 = 4096;
/// Up to so many nodes, a game of few steps is followed to its end, however unlikely that is.
pub(super) const ALWAYS_LISTED: usize = 4096;

/// Where games are after some steps, and what they have added up so far.
pub(super) struct Stepping {
    /// By node, as far as games can have come.
    pub(super) probabilities: Vec<f64>,
    spare: Vec<f64>,
    /// The probability that a game is still on.
    pub(super) unfinished: f64,
    /// The share by which rounding has made `unfinished` too large. Every step repeats the same errors.
    surplus: f64,
    /// The lengths of the games that have finished.
    pub(super) finished: Moments,
    /// The chance of each length, if there are few steps.
    lengths: Option<Vec<(u64, f64)>>,
    pub(super) score: Score,
    /// If visits are counted: the mean number of steps that began on each node where games go on.
    departures: Option<Vec<f64>>,
    /// The step to stop at for now, and the last one that will be asked for.
    pub(super) steps: u64,
    last_step: u64,
    pub(super) steps_left: u64,
    pub(super) work_done: u64,
    max_work: u64,
}

impl Stepping {
    pub(super) fn new(steps: u64, max_work: u64) -> Self {
        let lengths = (steps < LISTED_STEPS).then(Vec::new);
        Self { lengths, steps, steps_left: steps, ..Self::in_legs(steps, max_work) }
    }

    /// Games that make their steps a few at a time, as [`begin_leg`](Self::begin_leg) allows.
    pub(super) fn in_legs(last_step: u64, max_work: u64) -> Self {
        Self {
            probabilities: vec![1.0],
            spare: Vec::new(),
            unfinished: 1.0,
            surplus: 0.0,
            finished: Moments::default(),
            lengths: None,
            score: Score::default(),
            departures: None,
            steps: 0,
            last_step,
            steps_left: 0,
            work_done: 0,
            max_work,
        }
    }

    pub(super) const fn begin_leg(&mut self, steps: u64) {
        self.steps += steps;
        self.steps_left += steps;
    }

    pub(super) fn with_visits(self, counts_visits: bool) -> Self {
        Self { departures: counts_visits.then(Vec::new), ..self }
    }

    pub(super) const fn counts_lengths(&self) -> bool {
        self.lengths.is_some()
    }

    pub(super) const fn counts_visits(&self) -> bool {
        self.departures.is_some()
    }

    pub(super) const fn steps_done(&self) -> u64 {
        self.steps - self.steps_left
    }

    pub(super) const fn work_left(&self) -> u64 {
        self.max_work - self.work_done
    }

    /// How many nodes games can have reached. No later step takes less work.
    pub(super) const fn reach(&self) -> usize {
        self.probabilities.len()
    }

    /// Whether there are steps left that can change a result.
    pub(super) fn goes_on<S: Stepper>(&self, chain: &Chain<'_, S>) -> bool {
        let left = (self.last_step - self.steps_done()) as f64;
        // At most, a game adds its scores to a mean, and the square of its steps to the variance.
        let effect = self.unfinished * left * chain.largest_score.max(self.last_step as f64);
        let cheap = LISTED_STEPS * chain.work_per_step(ALWAYS_LISTED);
        let is_cheap = chain.is_small() || self.last_step < LISTED_STEPS && self.work_done <= cheap;
        self.steps_left > 0 && effect > if is_cheap { 0.0 } else { LEFT_OUT }
    }

    /// Counts `work` for so many `steps`.
    pub(super) fn spend(
        &mut self,
        work: u64,
        steps: u64,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        if work > self.work_left() {
            return Err(Error::TooMuchWork);
        }
        self.work_done += work;
        self.steps_left -= steps;
        reporter.add_work(steps, work)
    }

    /// Counts `work` that is already done and reported.
    pub(super) fn charge(&mut self, work: u64) {
        self.work_done += work.min(self.work_left());
    }

    /// Adds a gain that was computed from the present probabilities.
    pub(super) fn add_score(&mut self, gain: f64, turnover: f64) {
        self.score.add(gain - self.surplus * gain, turnover);
    }

    /// Counts so many `steps` as begun with these `probabilities`, if visits are counted.
    pub(super) fn add_departures(
        &mut self,
        steps: f64,
        probabilities: &[f64],
    ) -> Result<(), Error> {
        if let Some(departures) = &mut self.departures {
            let len = departures.len().max(probabilities.len());
            departures.try_reserve(len - departures.len())?;
            departures.resize(len, 0.0);
            add_multiple(departures, steps, probabilities);
        }
        Ok(())
    }

    /// Takes the probabilities that another method has found, and gives back those before.
    pub(super) fn replace_probabilities<S: Stepper>(
        &mut self,
        probabilities: Vec<f64>,
        chain: &Chain<'_, S>,
    ) -> Vec<f64> {
        (self.unfinished, self.surplus) = (chain.unfinished(&probabilities), 0.0);
        std::mem::replace(&mut self.probabilities, probabilities)
    }

    /// The probabilities, scaled so that they add up to 1.
    pub(super) fn distribution(&self) -> Result<Vec<f64>, Error> {
        let total = sum(self.probabilities.iter().copied());
        Ok(try_collect(self.probabilities.iter().map(|probability| probability / total))?)
    }

    /// Makes one step, and gives the chance that a game finishes with it.
    pub(super) fn push<S: Stepper>(
        &mut self,
        chain: &mut Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<f64, Error> {
        let reach = chain.reach(self.steps_done() + 1, reporter)?;
        let before = std::mem::take(&mut self.probabilities);
        let mut after = std::mem::take(&mut self.spare);
        after.clear();
        after.try_reserve(reach)?;
        after.resize(reach, 0.0);
        let gain = match chain.chances.width {
            4 => spread(chain, 4, &before, &mut after),
            width => spread(chain, width, &before, &mut after),
        };
        let may_cancel = chain.scores_may_cancel();
        self.add_score(gain, if may_cancel { dot(&before, &chain.turnovers) } else { gain.abs() });
        self.add_departures(1.0, &before)?;
        let (mut ended, mut unfinished) = (0.0, 0.0);
        for (number, (node, probability)) in chain.nodes.iter().zip(&mut after).enumerate() {
            if node.has_ended {
                ended += *probability;
                *probability += before.get(number).unwrap_or(&0.0);
            } else {
                unfinished += *probability;
            }
        }
        self.surplus += (unfinished - self.unfinished + ended) / self.unfinished.max(TINY.sqrt());
        (self.probabilities, self.spare, self.unfinished) = (after, before, unfinished);
        self.spend(chain.work_per_step(reach), 1, reporter)?;
        self.note_length(self.steps_done(), ended);
        self.finished.add(Moments::point(self.steps_done() as f64, ended));
        Ok(ended)
    }

    fn note_length(&mut self, length: u64, probability: f64) {
        if let Some(lengths) = &mut self.lengths
            && probability > 0.0
        {
            let earlier =
                lengths.pop_if(|(last, _)| *last == length).map_or(0.0, |(_, earlier)| earlier);
            lengths.push((length, earlier + probability));
        }
    }

    /// Drops the games that were too rare to follow. They would be somewhere else by now.
    pub(super) fn drop_unfollowed<S: Stepper>(&mut self, chain: &Chain<'_, S>) {
        if self.steps_left > 0 {
            let nodes = chain.nodes.iter().zip(&mut self.probabilities);
            nodes.filter(|(node, _)| !node.has_ended).for_each(|(_, chance)| *chance = 0.0);
            self.unfinished = 0.0;
        }
    }

    /// The mean score so far, unless too much of it has cancelled.
    pub(super) fn mean_score<S: Stepper>(&self, chain: &Chain<'_, S>) -> Result<f64, Error> {
        self.score.trusted(score::roundings(self.steps_done() as f64, chain.len()))
    }

    /// The outcome. It counts as cut off unless it is certain that every game has finished.
    pub(super) fn finish<S: Observed>(
        mut self,
        chain: &Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Found<S>, Error> {
        reporter.skip(self.steps_left);
        let may_have_underflowed = || chain.chances.rarest().powf(self.steps_done() as f64) <= TINY;
        let is_cut_off = self.unfinished > 0.0 || may_have_underflowed();
        self.drop_unfollowed(chain);
        self.note_length(self.steps, self.unfinished);
        let mut length = self.finished;
        length.add(Moments::point(self.steps_done() as f64, self.unfinished));
        // The probabilities of the moves may miss 1 by a rounding error, which every step repeats.
        let total = length.weight;
        self.probabilities.iter_mut().for_each(|probability| *probability /= total);
        let departures = self.departures.as_ref().map(|all| all.iter().copied().enumerate());
        Ok(Exact {
            ends: chain.ends(&self.probabilities)?,
            finished: self.finished.weight / total,
            unfinished: self.unfinished / total,
            mean_length: length.mean,
            length_sd: length.sd(),
            mean_score: self.mean_score(chain)?,
            is_cut_off,
            visits: departures.map(|departures| chain.visits(departures)).transpose()?,
            series: Vec::new(),
            lengths: self.lengths,
        })
    }
}

/// Adds to `after` where the games that are still on go, and gives their mean score.
#[inline(always)]
pub(super) fn spread<S: Stepper>(
    chain: &Chain<'_, S>,
    width: usize,
    before: &[f64],
    after: &mut [f64],
) -> f64 {
    let mut score = 0.0;
    for (number, (node, &probability)) in chain.nodes.iter().zip(before).enumerate() {
        if probability > TINY && !node.has_ended {
            score += probability * node.mean_score;
            for (next, of_move) in chain.moves_among(number, width) {
                after[next] += probability * of_move;
            }
        }
    }
    score
}

/// The sum of the differences between some probabilities, and those of at least as many nodes.
pub(super) fn distance(fewer: &[f64], more: &[f64]) -> f64 {
    let padded = fewer.iter().chain(std::iter::repeat(&0.0));
    padded.zip(more).map(|(one, other)| (one - other).abs()).sum()
}
