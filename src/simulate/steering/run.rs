//! The loop that plays a run in rounds.

use std::fmt;
use std::time::{Duration, Instant};

use super::possible::Possible;
use super::{Outlook, Precision};
use crate::simd::games::GAMES;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::sampler::Sampler;
use crate::simulate::outcome::summary::{Details, Figures};
use crate::simulate::{Error, Summary};

/// Precision is judged at so many games, and then whenever they have grown by a quarter. The sizes are
/// fixed, so that where a run stops depends neither on its speed nor on where it was resumed.
const FIRST_JUDGED: u64 = 10_000;
/// The first round that is timed has about so many moves, and each later one at most so many times more.
const FIRST_MOVES: u64 = 1 << 22;
const MAX_GROWTH: f64 = 64.0;

/// The games from 0 on, played in rounds: until they are precise enough, or with pauses to save them.
///
/// Tables and the GPU's programs are made once. After any round, the summary is just that of
/// `summarize(0..n)`.
///
/// ```
/// use cuberoll::simulate::{Precision, RandomPlay, Walk};
/// use cuberoll::{Die, Face};
///
/// let six_on_top = Die::new([1, 2, 3, 4, 5, 6]).rotations_showing(Face::Top, &6);
/// let walk = Walk::on_floor().until(six_on_top);
/// let play = RandomPlay::new(&walk, 1000);
/// let mut run = play.run(u64::MAX)?.with_precision(Precision::new(0.01).unwrap());
/// while run.advance(None)? {}
/// assert!(run.is_precise());
/// let summary = run.summary()?;
/// assert_eq!(summary, &play.summarize(0..summary.games())?);
/// # Ok::<(), cuberoll::simulate::Error>(())
/// ```
pub struct Run<'a, K> {
    sampler: Box<dyn Sampler<Key = K> + 'a>,
    possible: Possible,
    most_games: u64,
    precision: Option<Precision>,
    /// Without the details that the sampler still has.
    summary: Summary<K>,
    /// With fewer games in a round, threads or lanes would be idle.
    least_round: u64,
    /// The games and the time of the last round.
    pace: Option<(u64, Duration)>,
    /// The error of a round, some of whose games may have been counted.
    failure: Option<Error>,
}

impl<'a, K: Copy + Ord> Run<'a, K> {
    pub(crate) fn new(
        sampler: impl Sampler<Key = K> + 'a,
        plan: &Plan<'_>,
        possible: Possible,
    ) -> Self {
        let lanes = || (plan.workers(0..plan.games).threads() * GAMES) as u64;
        Self {
            sampler: Box::new(sampler),
            possible,
            most_games: plan.games,
            precision: None,
            summary: Summary { figures: Figures::default(), details: Details::default() },
            least_round: plan.control.gpu_threads().unwrap_or_else(lanes),
            pace: None,
            failure: None,
        }
    }

    /// Stops the run once the share that finished, the mean of the steps played and the mean score are
    /// all that precise, as far as games can finish and score. A share of 0 never is.
    ///
    /// This is judged at 10,000 games and whenever they have grown by a quarter, on any threads or device.
    #[must_use]
    pub const fn with_precision(mut self, precision: Precision) -> Self {
        self.precision = Some(precision);
        self
    }

    /// Goes on after `first`, which must be the summary of the first games of the same play.
    ///
    /// # Errors
    ///
    /// If it has more games than the run or other visits or series, or the run has begun.
    pub fn resumed(mut self, first: Summary<K>) -> Result<Self, Error> {
        if self.games() > 0 || first.games() > self.most_games {
            return Err(Error::OtherRun);
        }
        self.summary.details = self.sampler.drain()?;
        self.summary = self.summary.merge(first)?;
        Ok(self)
    }

    /// Plays one round, and says whether there is more to play. With a `pause`, the round is cut to about
    /// that time, unless single games take longer.
    ///
    /// # Errors
    ///
    /// As `summarize`. The run cannot go on after one.
    pub fn advance(&mut self, pause: Option<Duration>) -> Result<bool, Error> {
        self.failure.map_or(Ok(()), Err)?;
        if self.is_over() {
            return Ok(false);
        }
        let first = self.games();
        let left = self.next_judged(first + 1).min(self.most_games) - first;
        let wanted = pause.map_or(left, |pause| self.games_within(pause));
        // A small rest would make a round of its own, with most lanes idle.
        let games = if left / 5 * 4 <= wanted { left } else { wanted };
        let begun = Instant::now();
        let played = self.sampler.play(first..first + games);
        let joined = played.and_then(|more| std::mem::take(&mut self.summary.figures).joined(more));
        self.summary.figures = joined.inspect_err(|&error| self.failure = Some(error))?;
        self.pace = Some((games, begun.elapsed()));
        Ok(!self.is_over())
    }

    /// How many games have been played, those of a resumed summary too.
    #[must_use]
    pub const fn games(&self) -> u64 {
        self.summary.figures.games
    }

    /// The figure that is furthest from the precision, if one is asked for and there are games to judge.
    #[must_use]
    pub fn outlook(&self) -> Option<Outlook> {
        self.precision?.outlook(&self.summary.figures, &self.possible)
    }

    /// How many games there will be in the end, if the figures so far are to be believed.
    #[must_use]
    pub fn likely_games(&self) -> u64 {
        let needed = self.outlook().map_or(u64::MAX, |outlook| outlook.games_needed.ceil() as u64);
        self.next_judged(needed.max(self.games())).min(self.most_games)
    }

    /// Whether the games so far have the precision that was asked for.
    #[must_use]
    pub fn is_precise(&self) -> bool {
        let has_enough = |outlook: Outlook| outlook.games_needed <= self.games() as f64;
        self.games() > 0 && self.outlook().is_none_or(has_enough)
    }

    /// All the games so far, added up.
    ///
    /// # Errors
    ///
    /// If memory runs out, the GPU fails, or a round has failed.
    pub fn summary(&mut self) -> Result<&Summary<K>, Error> {
        let details = self.take_details()?;
        self.summary.details = details;
        Ok(&self.summary)
    }

    /// Takes out the details of the games so far, for a caller that keeps them in another form.
    pub(crate) fn take_details(&mut self) -> Result<Details<K>, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let known = std::mem::take(&mut self.summary.details);
        let details = self.sampler.drain().and_then(|more| known.joined(more));
        details.inspect_err(|&error| self.failure = Some(error))
    }

    /// The figures so far, which a caller that keeps the details may also set before the first round.
    #[cfg(feature = "job")]
    pub(crate) const fn figures(&mut self) -> &mut Figures {
        &mut self.summary.figures
    }

    fn is_over(&self) -> bool {
        let games = self.games();
        games >= self.most_games || (self.next_judged(games) == games && self.is_precise())
    }

    /// The first size from so many `games` on at which precision is judged.
    fn next_judged(&self, games: u64) -> u64 {
        let first = self.precision.map(|_| FIRST_JUDGED);
        let mut sizes = std::iter::successors(first, |size| size.checked_add(size / 4));
        sizes.find(|&size| size >= games).unwrap_or(u64::MAX)
    }

    fn games_within(&self, pause: Duration) -> u64 {
        let games = self.pace.map_or(FIRST_MOVES / self.possible.steps.max(1), |(games, time)| {
            (games as f64 * pause.div_duration_f64(time).min(MAX_GROWTH)) as u64
        });
        games.max(self.least_round)
    }
}

impl<K> fmt::Debug for Run<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("games", &self.summary.figures.games)
            .field("most_games", &self.most_games)
            .field("precision", &self.precision)
            .finish_non_exhaustive()
    }
}
