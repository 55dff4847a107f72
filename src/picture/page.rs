//! A picture whose parts stand one below the other.

use std::io::{self, Write};

use super::svg::{self, LEGEND_LINE, MARGIN, Point, escaped};
use crate::job::Buffer;

/// The parts so far, and how far they reach.
pub(super) struct Page {
    pub(super) body: Buffer,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

/// Which point of a text is put at its place.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Page {
    pub(super) fn new() -> Self {
        Self { body: Buffer::default(), right: 0.0, bottom: MARGIN / 2.0 }
    }

    /// Adds a line of text below all else.
    pub(super) fn line(&mut self, text: &str) -> io::Result<()> {
        self.bottom += LEGEND_LINE;
        self.right = self.right.max(svg::caption_width(text));
        svg::caption(&mut self.body, self.bottom, text)
    }

    /// Puts a small text on the baseline of a point.
    pub(super) fn label(&mut self, (x, y): Point, anchor: Anchor, text: &str) -> io::Result<()> {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let text = escaped(text);
        writeln!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="11" text-anchor="{anchor}">{text}</text>"#
        )
    }

    pub(super) fn rule(
        &mut self,
        (x1, y1): Point,
        (x2, y2): Point,
        colour: &str,
    ) -> io::Result<()> {
        writeln!(
            self.body,
            r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" stroke="{colour}"/>"#
        )
    }

    pub(super) fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): Point,
        fill: &str,
    ) -> io::Result<()> {
        writeln!(
            self.body,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height}" fill="{fill}"/>"#
        )
    }

    pub(super) fn write(self, title: &str, out: &mut impl Write) -> io::Result<()> {
        svg::open(out, (self.right + MARGIN, self.bottom + MARGIN), title)?;
        out.write_all(&self.body.0)?;
        svg::close(out)
    }
}

pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        ..0.005 => format!("{:.0e}%", 100.0 * share),
        percent @ ..1.0 => format!("{percent:.2}%"),
        percent => format!("{percent:.1}%"),
    }
}

/// A number with three significant digits at the most, and with an exponent if it is far from 1.
pub(super) fn short(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-3..1e6 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
