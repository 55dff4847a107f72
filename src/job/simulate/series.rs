//! A series with the labels of its die.

use std::ops::AddAssign;

use super::outcome::{Asked, Probabilities, Sample, Tops, label_order};
use crate::job::{Error, Labels};
use crate::memory::try_collect;
use crate::simulate::SeriesRow;

/// The rows of a series, and which of their fields apply. `T` is a number of games or a probability.
#[derive(Clone, Debug)]
pub struct SeriesTable<T> {
    /// What the first of each row's `tops` stand for. A table has none.
    pub labels: Vec<String>,
    pub has_finished: bool,
    pub has_score: bool,
    pub has_distance: bool,
    pub rows: Vec<SeriesRow<T>>,
}

impl<T> SeriesTable<T> {
    fn new(tops: &Tops<T>, asked: Asked, has_distance: bool, rows: Vec<SeriesRow<T>>) -> Self {
        let labels = tops.sorted_labels().into_iter().map(String::from).collect();
        Self { labels, has_finished: asked.length, has_score: asked.score, has_distance, rows }
    }
}

impl<T> Tops<T> {
    pub(super) fn sorted_labels(&self) -> Vec<&str> {
        let Self::Labels(tops) = self else { return Vec::new() };
        sorted(tops.iter().map(|(label, _)| label))
    }
}

fn sorted<'a>(labels: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut labels: Vec<&str> = labels.into_iter().map(String::as_str).collect();
    labels.sort_by_key(|&label| label_order(label));
    labels.dedup();
    labels
}

/// Turns amounts by the faces of `die` into amounts by its sorted labels.
pub(super) fn by_label<T: Copy + Default + AddAssign>(die: &Labels) -> impl Fn([T; 6]) -> [T; 6] {
    let labels = sorted(die.faces());
    let places = die.faces().map(|label| labels.iter().take_while(|known| *known != label).count());
    move |by_face| {
        let mut amounts = [T::default(); 6];
        places.into_iter().zip(by_face).for_each(|(place, amount)| amounts[place] += amount);
        amounts
    }
}

impl Sample {
    pub fn series(&self) -> Result<Option<SeriesTable<u64>>, Error> {
        let Some(series) = &self.series else { return Ok(None) };
        let rows = try_collect(series.means(self.games()))?;
        Ok(Some(SeriesTable::new(&self.ends.tops, self.asked, series.has_distance, rows)))
    }
}

impl Probabilities {
    pub fn series(&self) -> Result<Option<SeriesTable<f64>>, Error> {
        if self.asked.every.is_none() {
            return Ok(None);
        }
        let mut rows = try_collect(self.exact.series().iter().copied())?;
        if let Some(relabel) = self.die.as_ref().map(by_label) {
            rows.iter_mut().for_each(|row| row.tops = relabel(row.tops));
        }
        Ok(Some(SeriesTable::new(&self.ends.tops, self.asked, self.ends.cells.is_some(), rows)))
    }
}
