//! A bar chart, with its median marked.

use std::io;

use super::page::{Anchor, Page, percent};
use super::svg::{self, MARGIN};
use crate::job::simulate::{Bar, Chart};

const BAR_COLOUR: &str = "#0072B2";
const MEDIAN_COLOUR: &str = "#E69F00";
const BAR_PITCH: f64 = 18.0;
const LONGEST_BAR: f64 = 360.0;
/// Of more bars than this, the longest are drawn.
const MAX_BARS: usize = 48;

impl Page {
    pub(super) fn bars(&mut self, chart: &Chart) -> io::Result<()> {
        self.bottom += MARGIN;
        if chart.remarks.is_empty() {
            self.line(chart.columns[0])?;
        }
        chart.remarks.iter().try_for_each(|remark| self.line(remark))?;
        let places = longest(&chart.bars);
        if places.len() < chart.bars.len() {
            self.line(&format!("the {MAX_BARS} most frequent of {} values", chart.bars.len()))?;
        }
        let bars = || places.iter().map(|&place| &chart.bars[place]);
        let left = bars().map(|bar| svg::caption_width(&bar.label)).fold(48.0, f64::max);
        let most = bars().map(|bar| bar.share).fold(f64::MIN_POSITIVE, f64::max);
        self.bottom += 6.0;
        for (&place, bar) in places.iter().zip(bars()) {
            let (length, baseline) = (LONGEST_BAR * bar.share / most, self.bottom + 12.0);
            let (colour, mark) = if chart.median == Some(place) {
                (MEDIAN_COLOUR, " ← median")
            } else {
                (BAR_COLOUR, "")
            };
            let figure = percent(bar.share) + mark;
            self.label((left, baseline), Anchor::End, &bar.label)?;
            self.rectangle((left + 6.0, self.bottom), (length, 15.0), colour)?;
            self.label((left + length + 11.0, baseline), Anchor::Start, &figure)?;
            self.right = self.right.max(left + length + svg::caption_width(&figure));
            self.bottom += BAR_PITCH;
        }
        Ok(())
    }
}

/// The places of at most [`MAX_BARS`], in their order.
fn longest(bars: &[Bar]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..bars.len()).collect();
    places.sort_by(|&a, &b| bars[b].share.total_cmp(&bars[a].share));
    places.truncate(MAX_BARS);
    places.sort_unstable();
    places
}
