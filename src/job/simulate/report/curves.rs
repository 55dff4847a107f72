//! A series as curves, and as a short table.

use super::chart::Amount;
use crate::job::figures::{chance, number};
use crate::job::simulate::SeriesTable;
use crate::simulate::SeriesRow;

/// A longer table leaves rows out.
const MAX_TABLE_ROWS: usize = 40;

#[derive(Debug)]
pub struct Curves {
    /// The step of each value of a curve.
    pub steps: Vec<u64>,
    pub panels: Vec<Panel>,
}

/// Curves that share their axes.
#[derive(Debug)]
pub struct Panel {
    /// What the values are.
    pub axis: &'static str,
    pub is_share: bool,
    pub curves: Vec<Curve>,
}

#[derive(Debug)]
pub struct Curve {
    pub name: String,
    pub values: Vec<f64>,
}

impl Curves {
    /// The series of games that come to this `total`.
    pub(super) fn new<T: Amount>(series: &SeriesTable<T>, total: T) -> Self {
        let curve = |name: &str, value: &dyn Fn(&SeriesRow<T>) -> f64| Curve {
            name: name.into(),
            values: series.rows.iter().map(value).collect(),
        };
        let of_label = |(place, label)| {
            curve(&format!("top {label}"), &|row| row.tops[place as usize].share(total))
        };
        let panels = [
            series.has_finished.then(|| {
                ("share finished", true, vec![curve("finished", &|row| row.finished.share(total))])
            }),
            series
                .has_score
                .then(|| ("mean score", false, vec![curve("score", &|row| row.mean_score)])),
            series.has_distance.then(|| {
                let distance = |row: &SeriesRow<T>| row.mean_squared_distance.unwrap_or(f64::NAN);
                ("mean squared distance", false, vec![curve("squared distance", &distance)])
            }),
            (!series.labels.is_empty()).then(|| {
                ("share on top", true, (0_u8..).zip(&series.labels).map(of_label).collect())
            }),
        ];
        let panel = |(axis, is_share, curves)| Panel { axis, is_share, curves };
        Self {
            steps: series.rows.iter().map(|row| row.step).collect(),
            panels: panels.into_iter().flatten().map(panel).collect(),
        }
    }

    /// Says what the table shows.
    pub fn remark(&self) -> String {
        match (self.steps.len(), self.shown().count()) {
            (0, _) => "series: it has no rows, since games have fewer steps than its first".into(),
            (all, shown) if shown < all => {
                format!("series: shares and means, in {shown} of its {all} rows")
            }
            _ => "series: shares and means".into(),
        }
    }

    /// A header, and evenly spaced rows with the last.
    pub fn table(&self) -> Vec<Vec<String>> {
        let curves = || {
            self.panels
                .iter()
                .flat_map(|panel| panel.curves.iter().map(|curve| (curve, panel.is_share)))
        };
        let header =
            ["step".into()].into_iter().chain(curves().map(|(curve, _)| curve.name.clone()));
        let rows = self.shown().map(|row| {
            let figures = curves().map(|(curve, is_share)| match curve.values[row] {
                share if is_share => chance(share, 6),
                mean => number(mean, 4),
            });
            [self.steps[row].to_string()].into_iter().chain(figures).collect()
        });
        [header.collect()].into_iter().chain(rows).collect()
    }

    fn shown(&self) -> impl Iterator<Item = usize> {
        let rows = self.steps.len();
        let stride = rows.div_ceil(MAX_TABLE_ROWS);
        (1..=rows).filter(move |&row| row % stride == 0 || row == rows).map(|row| row - 1)
    }
}
