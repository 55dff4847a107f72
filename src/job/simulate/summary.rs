//! The few figures that sum an outcome up, as one row of a sweep. One that has no value is NaN.

use super::outcome::Tops;
use super::{Probabilities, Sample};
use crate::job::{Error, Fault, Key, Named};
use crate::simulate::{Estimate, Statistics};

/// What each game of a sample has a value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Played,
    Length,
    Score,
}

impl Named for Quantity {
    const NAMES: &[(Self, &str, &str)] =
        &[(Self::Played, "played", ""), (Self::Length, "length", ""), (Self::Score, "score", "")];
}

impl Sample {
    /// The share that finished, the means and the shares of the tops, as far as they apply.
    pub fn summary(&self) -> Vec<(String, f64)> {
        let (games, known) = (self.games() as f64, self.unstored);
        // Equal values say nothing of the error, unless the rules allow no other.
        let error = |sd: f64, is_certain: bool| match sd {
            0.0 if is_certain => 0.0,
            0.0 => f64::NAN,
            _ => sd / (games - 1.0).sqrt(),
        };
        let mean = |quantity: Quantity, is_certain: bool| {
            let values = self.values(quantity);
            let (mean, sd) = values.map_or((f64::NAN, f64::NAN), |of| (of.mean(), of.sd()));
            let name = quantity.name();
            [(name.to_owned(), mean), (format!("{name}_se"), error(sd, is_certain))]
        };
        let mut figures = Vec::new();
        if let Some(finished) = self.finished() {
            let share = finished as f64 / games;
            let interval = Estimate::of_share(finished, self.games());
            let of_share = [
                ("finished", share),
                ("finished_se", error((share * (1.0 - share)).sqrt(), known.never_finishes)),
                ("finished_low", interval.map_or(f64::NAN, |interval| interval.low)),
                ("finished_high", interval.map_or(f64::NAN, |interval| interval.high)),
            ];
            figures.extend(of_share.map(|(name, value)| (name.to_owned(), value)));
            figures.extend(mean(Quantity::Played, known.has_one_length));
            figures.extend(mean(Quantity::Length, known.has_one_length));
        }
        if self.asked.score {
            figures.extend(mean(Quantity::Score, known.has_one_score));
        }
        figures.extend(top_shares(&self.ends.tops, |count| count as f64 / games));
        figures
    }

    fn values(&self, quantity: Quantity) -> Option<&Statistics> {
        match quantity {
            Quantity::Played => self.figures.length.as_ref(),
            Quantity::Length => self.length(),
            Quantity::Score => self.figures.score.as_ref(),
        }
    }

    /// For each of the `shares`, the least value that at least that share of the games does not exceed,
    /// or the lower edge of its bin.
    pub fn quantiles(&self, quantity: Quantity, shares: &[f64]) -> Result<Vec<i64>, Error> {
        let (key, is_asked) = match quantity {
            Quantity::Played | Quantity::Length => (Key::UNTIL, self.asked.length),
            Quantity::Score => (Key::SCORE, self.asked.score),
        };
        let refusal = |words: &str| Error::from(Fault::Option(words.into()));
        let histogram = match self.values(quantity) {
            _ if !is_asked => {
                Err(refusal("the run had none, so it has no such quantiles").in_key(key))
            }
            _ if self.games() == 0 => Err(refusal("there are no games, and so no quantiles")),
            None => Err(refusal(
                "some games were cut off, so their length is not known; allow more steps, or ask for \"played\"",
            )),
            Some(values) => values.histogram().ok_or_else(|| {
                refusal("a shard of these games was stored without bins, so there are no quantiles")
            }),
        }?;
        let quantile = |&share: &f64| {
            let outside = || refusal(&format!("found {share}, expected a share from 0 to 1"));
            histogram.quantile(share).ok_or_else(|| outside().in_option("shares"))
        };
        shares.iter().map(quantile).collect()
    }
}

impl Probabilities {
    /// The chance to finish, the means and the chances of the tops, as far as they apply.
    pub fn summary(&self) -> Vec<(String, f64)> {
        let played = self.with_means().map_or(f64::NAN, |exact| exact.mean_length());
        let figures = [
            (self.asked.length, "finished", self.exact.finished()),
            (self.asked.length, "played", played),
            (self.asked.length, "length", if self.exact.is_cut_off() { f64::NAN } else { played }),
            (self.asked.score, "score", self.exact.mean_score()),
        ];
        figures
            .into_iter()
            .filter(|&(applies, ..)| applies)
            .map(|(_, name, value)| (name.to_owned(), value))
            .chain(top_shares(&self.ends.tops, |share| share))
            .collect()
    }
}

fn top_shares<T: Copy>(tops: &Tops<T>, share: impl Fn(T) -> f64) -> Vec<(String, f64)> {
    let named = |(label, amount): (String, T)| (format!("top_{label}"), share(amount));
    tops.spelled().into_iter().map(named).collect()
}
