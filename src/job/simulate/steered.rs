//! A run in rounds, which may stop at a precision, be saved on the way, and go on from saved games.

use std::fmt;
use std::time::Duration;

use super::played_on::PlayedOn;
use super::sampling::EndKey;
use super::{Control, Experiment, Sample};
use crate::job::fault::ShardFault;
use crate::job::{Error, Fault, Key};
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{self, Outlook, Precision, Run, Summary};

/// The games from 0 on, as far as they have been played.
pub struct Steered<'a> {
    experiment: &'a Experiment,
    control: Control<'a>,
    precision: Option<Precision>,
    run: Box<dyn Rounds + 'a>,
    /// The games up to the last call of [`sample`](Self::sample), as the only shard of their run.
    sample: Sample,
}

/// A [`Run`], whatever it counts its ends by.
trait Rounds {
    fn advance(&mut self, pause: Option<Duration>) -> Result<bool, simulate::Error>;
    fn figures(&mut self) -> &mut Figures;
    fn outlook(&self) -> Option<Outlook>;
    fn is_precise(&self) -> bool;
    fn likely_games(&self) -> u64;
    /// The figures of all games, with the ends, visits and series of those since the last call.
    fn latest(&mut self, experiment: &Experiment, control: Control<'_>) -> Result<Sample, Error>;
}

impl<K: EndKey> Rounds for Run<'_, K> {
    fn advance(&mut self, pause: Option<Duration>) -> Result<bool, simulate::Error> {
        Run::advance(self, pause)
    }

    fn figures(&mut self) -> &mut Figures {
        Run::figures(self)
    }

    fn outlook(&self) -> Option<Outlook> {
        Run::outlook(self)
    }

    fn is_precise(&self) -> bool {
        Run::is_precise(self)
    }

    fn likely_games(&self) -> u64 {
        Run::likely_games(self)
    }

    fn latest(&mut self, experiment: &Experiment, control: Control<'_>) -> Result<Sample, Error> {
        let figures = Run::figures(self).clone();
        experiment
            .sample_of(self.take_details().map(|details| Summary { figures, details }), control)
    }
}

fn boxed<'a, K: EndKey + 'a>(
    run: Run<'a, K>,
    precision: Option<Precision>,
) -> Box<dyn Rounds + 'a> {
    Box::new(precision.into_iter().fold(run, Run::with_precision))
}

impl Experiment {
    /// A run of at most so many `games`.
    pub fn steered<'a>(
        &'a self,
        games: u64,
        precision: Option<Precision>,
        control: Control<'a>,
    ) -> Result<Steered<'a>, Error> {
        if precision.is_some() && !self.asked().length {
            self.options.check_precision()?;
        }
        let run = match &self.on {
            PlayedOn::Walk(walk, _) => {
                self.play(&**walk, control).run(games).map(|run| boxed(run, precision))
            }
            PlayedOn::Board(origin) => {
                self.play_on_board(origin, control).run(games).map(|run| boxed(run, precision))
            }
            PlayedOn::Table(table, policy) => {
                let play = self.play_on_table(table, policy.as_ref(), control);
                play.run(games).map(|run| boxed(run, precision))
            }
        };
        let mut run = run.map_err(|error| control.device.explain(error))?;
        let mut sample = run.latest(self, control)?;
        sample.run.games = games;
        Ok(Steered { experiment: self, control, precision, run, sample })
    }
}

impl Steered<'_> {
    /// Goes on after the games of `first`. No round may have been played.
    pub fn resume(&mut self, first: &Sample) -> Result<(), Error> {
        let (share, most) = (first.share(), self.sample.run.games);
        let refusal = match first.games() {
            _ if !self.sample.has_the_games_of(first) => Some(ShardFault::OtherGames),
            _ if share.number() > 1 => Some(ShardFault::NotFirst(share)),
            games if games > most => Some(ShardFault::MoreGames(games, most)),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Error::from(refusal).in_key(Key::RESUME));
        }
        *self.run.figures() = first.figures.clone();
        self.sample.add_details(first)
    }

    /// Plays one round, of about the time of `pause` at most, and says whether there is more to play.
    pub fn advance(&mut self, pause: Option<Duration>) -> Result<bool, Error> {
        self.run.advance(pause).map_err(|error| self.control.device.explain(error))
    }

    pub fn games(&mut self) -> u64 {
        self.run.figures().games
    }

    pub fn outlook(&self) -> Option<Outlook> {
        self.run.outlook()
    }

    /// How many games there will likely be in the end.
    pub fn likely_games(&self) -> u64 {
        self.run.likely_games()
    }

    /// The games so far, as the only shard of a run of so many.
    pub fn sample(&mut self) -> Result<&Sample, Error> {
        let mut latest = self.run.latest(self.experiment, self.control)?;
        latest.add_details(&self.sample)?;
        self.sample = latest;
        Ok(&self.sample)
    }

    /// The games so far, and an error if they lack the precision that was asked for.
    pub fn finish(mut self) -> Result<(Sample, Option<Error>), Error> {
        let games = self.games();
        // Only a sample that is up to date has the figures of all games.
        if games == 0 || self.sample.figures.games != games {
            self.sample()?;
        }
        let missed = self.precision.filter(|_| !self.run.is_precise());
        let shortfall = missed.map(|wanted| Fault::Imprecise(games, wanted, self.outlook()).into());
        Ok((self.sample.into_whole(), shortfall))
    }
}

impl fmt::Debug for Steered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steered").field("precision", &self.precision).finish_non_exhaustive()
    }
}
