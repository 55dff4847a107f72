//! A result as people see it: charts and a map, whatever they are drawn with.

use std::cmp::Reverse;

use super::sample::{Cells, Tops};
use super::{Computed, Sample};
use crate::batch::Shard;
use crate::board::Grid;
use crate::simulate::Statistics;

/// A histogram has at most so many bars, each of as many values.
const MAX_BINS: u64 = 24;
/// So many of the cells where most games end are listed.
const LISTED_CELLS: usize = 8;
/// A normal variable is within so many deviations of its mean 95 times in 100.
const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Debug)]
pub struct Report<'a> {
    pub headline: String,
    pub charts: Vec<Chart>,
    map: Map<'a>,
}

#[derive(Debug)]
enum Map<'a> {
    None,
    Counts(&'a Cells<u64>, u64),
    Shares(&'a Cells<f64>),
}

#[derive(Debug)]
pub struct Chart {
    /// What the bars are values of.
    pub name: &'static str,
    /// Lines that sum it up.
    pub remarks: Vec<String>,
    /// There may be none.
    pub bars: Vec<Bar>,
}

#[derive(Debug)]
pub struct Bar {
    pub label: String,
    /// `None` if nothing was sampled.
    pub games: Option<u64>,
    pub share: f64,
    /// The probability, beside a sampled share.
    pub exact: Option<f64>,
}

impl Bar {
    fn sampled(label: String, games: u64, played: u64) -> Self {
        Self { label, games: Some(games), share: games as f64 / played.max(1) as f64, exact: None }
    }

    const fn computed(label: String, share: f64) -> Self {
        Self { label, games: None, share, exact: None }
    }
}

impl Report<'_> {
    /// The size of the maze, if there is one.
    pub fn map_size(&self) -> Option<(usize, usize)> {
        match self.map {
            Map::None => None,
            Map::Counts(cells, _) => Some((cells.height(), cells.width())),
            Map::Shares(cells) => Some((cells.height(), cells.width())),
        }
    }

    /// The share of the games that ends on each cell of the maze, with `None` for a wall.
    pub fn map(&self) -> Option<Grid<Option<f64>>> {
        match self.map {
            Map::None => None,
            Map::Counts(cells, played) => {
                Some(cells.map(|cell| cell.map(|games| games as f64 / played.max(1) as f64)))
            }
            Map::Shares(cells) => Some(cells.clone()),
        }
    }
}

impl Sample {
    pub fn report(&self) -> Report<'_> {
        let played = self.played();
        let share = match self.shard {
            None | Some(Shard::WHOLE) => String::new(),
            Some(shard) => format!(", shard {shard}"),
        };
        let up_to = if self.finished.is_some() { "up to " } else { "" };
        let headline = format!(
            "{played} games of {up_to}{} moves, seed {}{share}",
            self.setup.steps, self.setup.seed
        );
        let bar = |label: String, games: u64| Bar::sampled(label, games, played);
        let mut charts = Vec::from_iter(top_chart(&self.tops, bar));
        if let (Some(chart), Some(exact)) = (charts.first_mut(), self.exact_tops()) {
            chart.bars.iter_mut().zip(exact).for_each(|(bar, exact)| bar.exact = Some(exact));
        }
        if let (Some(finished), Some(Some(length))) = (self.finished, &self.length) {
            let mut chart = histogram("length", length);
            chart.remarks.insert(
                0,
                format!(
                    "finished: {finished} games, a share of {:.6}",
                    finished as f64 / played as f64
                ),
            );
            charts.push(chart);
        }
        charts.extend(self.score.iter().flatten().map(|score| histogram("score", score)));
        charts.extend(self.cells.as_ref().map(|cells| cell_chart(cells, |games| games, bar)));
        Report {
            headline,
            charts,
            map: self.cells.as_ref().map_or(Map::None, |cells| Map::Counts(cells, played)),
        }
    }
}

impl Computed {
    pub fn report(&self) -> Report<'_> {
        let up_to = if self.finished.is_some() { "up to " } else { "" };
        let headline = format!("exact, for games of {up_to}{} moves", self.steps);
        let mut charts = Vec::from_iter(top_chart(&self.tops, Bar::computed));
        let remarks = [
            self.finished.map(|finished| format!("finished: a share of {finished:.9}")),
            self.mean_length.map(|mean| format!("length: mean {mean:.9}")),
            self.mean_score.map(|mean| format!("score: mean {mean:.9}")),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        charts.extend((!remarks.is_empty()).then(|| Chart {
            name: "means",
            remarks,
            bars: Vec::new(),
        }));
        // Shares that differ only by rounding are listed in the order of their cells.
        let rank = |share: f64| (share * 1e12).round() as u64;
        charts.extend(self.cells.as_ref().map(|cells| cell_chart(cells, rank, Bar::computed)));
        Report { headline, charts, map: self.cells.as_ref().map_or(Map::None, Map::Shares) }
    }
}

fn top_chart<T: Copy>(tops: &Tops<T>, bar: impl Fn(String, T) -> Bar) -> Option<Chart> {
    let bars = match tops {
        Tops::Labels(tops) => {
            tops.iter().map(|(label, amount)| bar(label.clone(), *amount)).collect()
        }
        Tops::Numbers(tops) => {
            tops.iter().map(|(number, amount)| bar(number.to_string(), *amount)).collect()
        }
        Tops::None => return None,
    };
    Some(Chart { name: "top", remarks: Vec::new(), bars })
}

fn cell_chart<T: Copy>(
    cells: &Cells<T>,
    rank: impl Fn(T) -> u64,
    bar: impl Fn(String, T) -> Bar,
) -> Chart {
    let mut most = Vec::new();
    for (position, amount) in cells.positions().filter_map(|at| Some((at, cells[at]?))) {
        if rank(amount) > 0 {
            most.push((position, amount));
            most.sort_by_key(|&(_, amount)| Reverse(rank(amount)));
            most.truncate(LISTED_CELLS);
        }
    }
    let bars =
        most.into_iter().map(|(at, amount)| bar(format!("{},{}", at.row, at.column), amount));
    Chart {
        name: "cell",
        remarks: vec!["the cells, as row,column, where most games end".into()],
        bars: bars.collect(),
    }
}

fn histogram(name: &'static str, statistics: &Statistics) -> Chart {
    let Statistics { games, min, max, .. } = *statistics;
    let (mean, sd) = (statistics.mean(), statistics.sd());
    // The standard error, with Bessel's correction. One game says nothing of it.
    let interval = match Z_95 * sd / ((games - 1) as f64).sqrt() {
        margin if games > 1 => {
            format!(" (95% interval {:.4} to {:.4})", mean - margin, mean + margin)
        }
        _ => String::new(),
    };
    let remarks =
        vec![format!("{name}: mean {mean:.4}{interval}, sd {sd:.4}, from {min} to {max}")];
    let Some(counts) = statistics.counts() else {
        return Chart { name, remarks, bars: Vec::new() };
    };
    let width = (max.abs_diff(min) + 1).div_ceil(MAX_BINS) as i64;
    let bars = (min..=max).step_by(width as usize).map(|first| {
        let last = first.saturating_add(width - 1).min(max);
        let inside = counts.iter().filter(|(value, _)| (first..=last).contains(value));
        let label = if first == last { first.to_string() } else { format!("{first} to {last}") };
        Bar::sampled(label, inside.map(|&(_, count)| count).sum(), games)
    });
    Chart { name, remarks, bars: bars.collect() }
}
