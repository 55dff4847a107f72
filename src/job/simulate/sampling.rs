//! Playing an experiment's games, and putting what they come to in the user's terms.

use super::outcome::{Ends, Sample, Tops, Unstored};
use super::played_on::PlayedOn;
use super::series::by_label;
use super::{Control, Experiment, identity};
use crate::Rotation;
use crate::automaton::StateNumber;
use crate::board::Position;
use crate::job::Error;
use crate::simulate::outcome::summary::{Details, Figures};
use crate::simulate::{self, Shard, Statistics, Summary};

/// What the library counts the ends of games by.
pub(super) trait EndKey: Copy + Ord {
    fn labelled(ends: Vec<(Self, u64)>, experiment: &Experiment) -> Result<Ends<u64>, Error>;
}

impl EndKey for (Position, Rotation) {
    fn labelled(ends: Vec<(Self, u64)>, experiment: &Experiment) -> Result<Ends<u64>, Error> {
        Ok(Ends::of_walk(&ends, experiment.die(), experiment.maze())?)
    }
}

/// The number on top, on a board.
impl EndKey for i32 {
    fn labelled(ends: Vec<(Self, u64)>, _: &Experiment) -> Result<Ends<u64>, Error> {
        Ok(Ends::of_tops(Tops::Numbers(ends)))
    }
}

impl EndKey for StateNumber {
    fn labelled(_: Vec<(Self, u64)>, _: &Experiment) -> Result<Ends<u64>, Error> {
        Ok(Ends::of_tops(Tops::None))
    }
}

impl Experiment {
    /// Plays `games`, or one share of them.
    pub fn sample(
        &self,
        games: u64,
        shard: Option<Shard>,
        control: Control<'_>,
    ) -> Result<Sample, Error> {
        let share = shard.unwrap_or(Shard::WHOLE).games(games);
        let sample = match &self.on {
            PlayedOn::Walk(walk, _) => {
                self.sample_of(self.play(&**walk, control).summarize(share), control)
            }
            PlayedOn::Board(origin) => {
                self.sample_of(self.play_on_board(origin, control).summarize(share), control)
            }
            PlayedOn::Table(table, policy) => {
                let play = self.play_on_table(table, policy.as_ref(), control);
                self.sample_of(play.summarize(share), control)
            }
        };
        let mut sample = sample?;
        (sample.run.games, sample.shard) = (games, shard);
        Ok(if shard.is_some() { sample } else { sample.into_whole() })
    }

    /// The games of a summary, as the only shard of a run of so many.
    pub(super) fn sample_of<K: EndKey>(
        &self,
        summary: Result<Summary<K>, simulate::Error>,
        control: Control<'_>,
    ) -> Result<Sample, Error> {
        let Summary { figures, details } =
            summary.map_err(|error| control.device.explain(error))?;
        let (asked, Details { ends, visits, mut series }) = (self.asked(), details);
        let figures = Figures {
            length: figures.length.filter(|_| asked.length),
            score: figures.score.filter(|_| asked.score),
            ..figures
        };
        if let Some((series, die)) = series.as_mut().zip(self.labels()) {
            let relabel = by_label(die);
            series.rows.iter_mut().for_each(|row| row.tops = relabel(row.tops));
        }
        Ok(Sample {
            run: identity::run(figures.games, &self.options, &self.on)?,
            shard: Some(Shard::WHOLE),
            asked,
            unstored: self.unstored(&figures)?,
            figures,
            ends: K::labelled(ends, self)?,
            visits,
            series,
        })
    }

    fn unstored(&self, figures: &Figures) -> Result<Unstored, Error> {
        let mut unstored =
            Unstored { counts_blocked_moves: self.counts_blocked_moves(), ..Unstored::default() };
        let is_one_value = |values: &Statistics| values.min() == values.max();
        // Games that differ show that they can, and looking at the rules takes time.
        if figures.length.iter().chain(&figures.score).any(is_one_value) {
            let control = Control::default();
            let possible = match &self.on {
                PlayedOn::Walk(walk, _) => self.play(&**walk, control).possible(),
                PlayedOn::Board(origin) => self.play_on_board(origin, control).possible(),
                PlayedOn::Table(table, policy) => {
                    self.play_on_table(table, policy.as_ref(), control).possible()?
                }
            };
            unstored.never_finishes = !possible.has_goal;
            unstored.has_one_length = possible.has_one_length;
            unstored.has_one_score = possible.has_one_score;
        }
        Ok(unstored)
    }
}
