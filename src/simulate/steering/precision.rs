//! How precise a run's figures are, and how many games they still need.

use super::possible::Possible;
use crate::simulate::outcome::interval::Z_95;
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{Estimate, Statistics};

/// How far the 95% interval of a figure may reach to either side, as a share of that figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision(f64);

impl Precision {
    /// A precision of 0.001 for 0.1%. It is `None` unless the `share` is between 0 and 1.
    #[must_use]
    pub fn new(share: f64) -> Option<Self> {
        (share > 0.0 && share < 1.0).then_some(Self(share))
    }

    /// The share that it was made of.
    #[must_use]
    pub const fn share(self) -> f64 {
        self.0
    }
}

/// One of the figures by which a run's precision is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The share of the games that finished.
    Finished,
    /// The mean of the steps played.
    Played,
    /// The mean score.
    Score,
}

/// The figure of a run that is furthest from its precision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// Which figure that is.
    pub figure: Figure,
    /// Its value so far, and its interval.
    pub estimate: Estimate,
    /// About how many games in all would make it precise. The run is precise if it has as many. For a
    /// share of 0 this is only the least that might do, and for a mean of 0 it is infinite.
    pub games_needed: f64,
}

impl Precision {
    /// `None` if there are no games, or no figure can vary.
    pub(super) fn outlook(self, figures: &Figures, possible: &Possible) -> Option<Outlook> {
        let steps = possible.steps as f64;
        let score_range = 2.0 * steps * possible.largest_score as f64;
        let length = figures.length.as_ref().filter(|_| !possible.has_one_length);
        let score = figures.score.as_ref().filter(|_| !possible.has_one_score);
        let each = [
            self.of_share(figures).filter(|_| possible.has_goal),
            length.and_then(|length| self.of_mean(Figure::Played, length, steps)),
            score.and_then(|score| self.of_mean(Figure::Score, score, score_range)),
        ];
        each.into_iter().flatten().max_by(|a, b| a.games_needed.total_cmp(&b.games_needed))
    }

    fn of_share(self, &Figures { games, finished, .. }: &Figures) -> Option<Outlook> {
        let estimate = Estimate::of_share(finished, games)?;
        let growth = match finished {
            // The share is hardly above the end of its interval, and needs some (Z / precision)^2 hits.
            0 => ((Z_95 / self.0).powi(2) / (estimate.high * games as f64)).max(2.0),
            _ if finished == games => self.excess(&estimate),
            _ => self.excess(&estimate).powi(2),
        };
        Some(Outlook { figure: Figure::Finished, estimate, games_needed: growth * games as f64 })
    }

    /// No two values that are possible are more than `range` apart.
    fn of_mean(self, figure: Figure, values: &Statistics, range: f64) -> Option<Outlook> {
        let (estimate, growth) = match values.estimate() {
            Some(estimate) => (estimate, self.excess(&estimate).powi(2)),
            None => {
                // Any other value is so far unseen, which bounds its share and so what it adds to the mean.
                let margin = range * Estimate::of_share(0, values.games())?.high;
                let value = values.mean();
                let estimate = Estimate { value, low: value - margin, high: value + margin };
                (estimate, self.excess(&estimate))
            }
        };
        Some(Outlook { figure, estimate, games_needed: growth * values.games() as f64 })
    }

    /// How many times too wide the interval is.
    fn excess(self, estimate: &Estimate) -> f64 {
        estimate.margin() / (self.0 * estimate.value.abs())
    }
}
