//! Bar charts of counts or of probabilities.

use std::cmp::Reverse;
use std::iter::Sum;

use crate::board::Position;
use crate::job::figures::chance;
use crate::job::simulate::outcome::Tops;

/// A histogram has at most so many bars. The last takes all that is left, and the others are equally wide.
const MAX_BARS: u64 = 25;
/// The equal bars of a histogram hold at least this share, so that a few rare games do not squeeze it.
const BULK: f64 = 0.995;
/// So many of the most frequent cells are listed.
const LISTED_CELLS: usize = 8;

/// Says that the length of a game is more than its rolls.
pub(super) const BLOCKED_MOVES: &str = "blocked moves count as steps";

#[derive(Debug)]
pub struct Chart {
    /// Lines that sum the chart up.
    pub remarks: Vec<String>,
    /// What the bars are values of, and then the name of each of their figures.
    pub columns: Vec<&'static str>,
    /// The bars, of which there may be none.
    pub bars: Vec<Bar>,
    /// The place of the bar that holds the median.
    pub median: Option<usize>,
    /// Whether the bars are cells, which a map shows better.
    pub lists_cells: bool,
}

#[derive(Debug)]
pub struct Bar {
    pub label: String,
    pub figures: Vec<String>,
    pub share: f64,
}

/// A number of games, or a probability.
pub(super) trait Amount: Copy + Default + Sum {
    /// The names of a bar's figures.
    const COLUMNS: &[&str];

    fn to_f64(self) -> f64;

    /// The amount as a table shows it, if it is a part of `total`.
    fn figures(self, total: Self) -> Vec<String>;

    /// Orders amounts, so that those which differ only by rounding are equal.
    fn rank(self, total: Self) -> u64;

    fn share(self, total: Self) -> f64 {
        if total.to_f64() == 0.0 { 0.0 } else { self.to_f64() / total.to_f64() }
    }

    fn bar(self, label: String, total: Self) -> Bar {
        Bar { label, figures: self.figures(total), share: self.share(total) }
    }
}

impl Amount for u64 {
    const COLUMNS: &[&str] = &["games", "share"];

    fn to_f64(self) -> f64 {
        self as f64
    }

    fn figures(self, total: Self) -> Vec<String> {
        vec![self.to_string(), chance(self.share(total), 6)]
    }

    fn rank(self, _: Self) -> u64 {
        self
    }
}

impl Amount for f64 {
    const COLUMNS: &[&str] = &["share"];

    fn to_f64(self) -> f64 {
        self
    }

    fn figures(self, total: Self) -> Vec<String> {
        vec![chance(self.share(total), 9)]
    }

    fn rank(self, total: Self) -> u64 {
        // The bits of a float from 0 up rise with it, and these are about its first ten digits.
        (self.share(total).to_bits() + (1 << 19)) >> 20
    }
}

impl Chart {
    pub(super) fn new<T: Amount>(name: &'static str, remarks: Vec<String>, bars: Vec<Bar>) -> Self {
        let columns = [&[name], T::COLUMNS].concat();
        Self { remarks, columns, bars, median: None, lists_cells: false }
    }

    pub(super) fn of_tops<T: Amount>(tops: &Tops<T>, total: T) -> Option<Self> {
        let bars = tops.spelled().into_iter().map(|(label, amount)| amount.bar(label, total));
        (!matches!(tops, Tops::None)).then(|| Self::new::<T>("top", Vec::new(), bars.collect()))
    }

    /// The cells with the largest `amounts`, of which the `remark` says what they are.
    pub(super) fn of_cells<T: Amount>(
        remark: &str,
        amounts: impl Iterator<Item = (Position, T)>,
        total: T,
    ) -> Self {
        let mut most: Vec<(u64, Position, T)> = Vec::new();
        for (position, amount) in amounts {
            let rank = amount.rank(total);
            if rank > most.get(LISTED_CELLS - 1).map_or(0, |&(least, ..)| least) {
                most.push((rank, position, amount));
                most.sort_by_key(|&(rank, ..)| Reverse(rank));
                most.truncate(LISTED_CELLS);
            }
        }
        let bar = |(_, at, amount): (_, Position, T)| {
            amount.bar(format!("{},{}", at.row, at.column), total)
        };
        let remarks = vec![format!("the cells, as row,column, {remark}")];
        Self {
            lists_cells: true,
            ..Self::new::<T>("cell", remarks, most.into_iter().map(bar).collect())
        }
    }

    /// Adds the histogram of `amounts` by rising value, each of which stands for `width` values.
    pub(super) fn with_histogram<T: Amount>(
        self,
        amounts: &[(i64, T)],
        width: u64,
        total: T,
    ) -> Self {
        let (Some(&(min, _)), Some(&(max, _))) = (amounts.first(), amounts.last()) else {
            return self;
        };
        let quantile = |share: f64| {
            let mut so_far = T::default();
            let is_reached = |&&(_, amount): &&(i64, T)| {
                so_far = [so_far, amount].into_iter().sum();
                so_far.share(total) >= share
            };
            amounts.iter().find(is_reached).map_or(max, |&(value, _)| value)
        };
        let span = (quantile(BULK).abs_diff(min) / width + 1).div_ceil(MAX_BARS - 1) * width;
        let place_of = |value: i64| (value.abs_diff(min) / span).min(MAX_BARS - 1);
        let bars = (0..=place_of(max)).map(|place| {
            let first = min.wrapping_add_unsigned(place * span);
            let last = match place == place_of(max) {
                true => max.saturating_add_unsigned(width - 1),
                false => first.wrapping_add_unsigned(span - 1),
            };
            let inside = amounts.iter().filter(|(value, _)| (first..=last).contains(value));
            let label =
                if first == last { first.to_string() } else { format!("{first} to {last}") };
            // An empty sum of floats would be -0.
            inside.map(|&(_, amount)| amount).chain([T::default()]).sum::<T>().bar(label, total)
        });
        let median = Some(place_of(quantile(0.5)) as usize);
        Self { bars: bars.collect(), median, ..self }
    }
}

pub(super) fn cut_off_remark(how_many: &str) -> String {
    format!(
        "cut off: {how_many}; for the length of a game, allow more steps, or compute it exactly with no limit"
    )
}
