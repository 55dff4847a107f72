//! A series as curves over the steps, on labelled axes.

use std::io::{self, Write};

use super::page::{Anchor, Page, short};
use super::svg::{self, INK, MARGIN, Point};
use crate::job::simulate::{Curves, Panel};

const LEFT: f64 = 96.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 180.0;
const GRID: &str = "#E4E6EA";
/// Okabe and Ito's colours for colour-blind readers, without the yellow, which is too faint for a line.
const COLOURS: [&str; 6] = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"];
/// Up to so many values are each marked with a dot.
const MAX_DOTS: usize = 40;

/// A range of round numbers that holds 0.
struct Axis {
    /// The first and the last tick, in units of the `gap` between two.
    ticks: (i32, i32),
    gap: f64,
}

impl Axis {
    fn holding(values: impl Iterator<Item = f64>, least_gap: f64) -> Self {
        let (low, high) =
            values.fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let rough = if high > low { ((high - low) / 5.0).max(least_gap) } else { 1.0 };
        let unit = 10_f64.powf(rough.log10().floor());
        let gap =
            unit * [1.0, 2.0, 5.0].into_iter().find(|times| unit * times >= rough).unwrap_or(10.0);
        let first = (low / gap).floor() as i32;
        Self { ticks: (first, ((high / gap).ceil() as i32).max(first + 1)), gap }
    }

    /// Where `value` is, from 0 to 1.
    fn place(&self, value: f64) -> f64 {
        (value / self.gap - f64::from(self.ticks.0)) / f64::from(self.ticks.1 - self.ticks.0)
    }

    /// The place and the text of each tick.
    fn labels(&self) -> impl Iterator<Item = (f64, String)> {
        let values = (self.ticks.0..=self.ticks.1).map(|tick| f64::from(tick) * self.gap);
        values.map(|value| (self.place(value), short(value)))
    }
}

impl Page {
    pub(super) fn curves(&mut self, series: &Curves) -> io::Result<()> {
        if series.steps.is_empty() {
            return self.line(&series.remark());
        }
        series.panels.iter().try_for_each(|panel| self.panel(panel, &series.steps))
    }

    fn panel(&mut self, panel: &Panel, steps: &[u64]) -> io::Result<()> {
        let across = Axis::holding(steps.iter().map(|&step| step as f64), 1.0);
        let values = panel.curves.iter().flat_map(|curve| &curve.values).copied();
        let up = Axis::holding(values.filter(|value| value.is_finite()), f64::MIN_POSITIVE);
        let (top, base) = (self.bottom + 2.0 * MARGIN, self.bottom + 2.0 * MARGIN + HEIGHT);
        self.axes(&across, &up, panel.axis, base)?;
        for ((curve, colour), line) in panel.curves.iter().zip(COLOURS).zip(0..) {
            let point = |(&step, &value): (&u64, &f64)| {
                (LEFT + WIDTH * across.place(step as f64), base - HEIGHT * up.place(value))
            };
            let points = steps.iter().zip(&curve.values).filter(|(_, value)| value.is_finite());
            self.curve(&points.map(point).collect::<Vec<Point>>(), colour)?;
            if panel.curves.len() > 1 {
                let (x, y) = (LEFT + WIDTH + MARGIN, top + 16.0 * f64::from(line));
                self.rectangle((x, y + 3.0), (14.0, 3.0), colour)?;
                self.label((x + 18.0, y + 8.0), Anchor::Start, &curve.name)?;
                self.right = self.right.max(x + 6.0 + svg::caption_width(&curve.name));
            }
        }
        self.right = self.right.max(LEFT + WIDTH + 2.0 * MARGIN);
        self.bottom = base + 32.0;
        Ok(())
    }

    fn axes(&mut self, across: &Axis, up: &Axis, name: &str, base: f64) -> io::Result<()> {
        for (place, text) in up.labels() {
            let y = base - HEIGHT * place;
            self.rule((LEFT, y), (LEFT + WIDTH, y), GRID)?;
            self.label((LEFT - 6.0, y + 4.0), Anchor::End, &text)?;
        }
        for (place, text) in across.labels() {
            let x = LEFT + WIDTH * place;
            self.rule((x, base), (x, base + 4.0), INK)?;
            self.label((x, base + 16.0), Anchor::Middle, &text)?;
        }
        self.rule((LEFT, base - HEIGHT), (LEFT, base), INK)?;
        self.rule((LEFT, base), (LEFT + WIDTH, base), INK)?;
        self.label((LEFT + WIDTH / 2.0, base + 32.0), Anchor::Middle, "step")?;
        let (x, y) = (2.0 * MARGIN, base - HEIGHT / 2.0);
        writeln!(
            self.body,
            r#"<text transform="translate({x} {y}) rotate(-90)" font-size="12">{name}</text>"#
        )
    }

    fn curve(&mut self, points: &[Point], colour: &str) -> io::Result<()> {
        write!(
            self.body,
            r#"<polyline fill="none" stroke="{colour}" stroke-width="1.5" points=""#
        )?;
        // The lowest and the highest point of each column of pixels draw the same line as all would.
        for column in points.chunk_by(|a, b| a.0.floor() == b.0.floor()) {
            let by_height = |a: &&Point, b: &&Point| a.1.total_cmp(&b.1);
            let mut ends = Vec::from_iter(column.iter().min_by(by_height));
            ends.extend(column.iter().max_by(by_height).filter(|_| column.len() > 1));
            ends.sort_by(|a, b| a.0.total_cmp(&b.0));
            ends.iter().try_for_each(|(x, y)| write!(self.body, "{x:.1},{y:.1} "))?;
        }
        writeln!(self.body, r#""/>"#)?;
        points.iter().filter(|_| points.len() <= MAX_DOTS).try_for_each(|(x, y)| {
            writeln!(self.body, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)
        })
    }
}
