//! What every picture is made of.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::board::Grid;
use crate::job::printable;

const MAX_CELLS: usize = 1 << 16;
pub(super) const INK: &str = "#222222";
pub(super) const MARGIN: f64 = 12.0;
pub(super) const LEGEND_LINE: f64 = 20.0;

pub(super) type Point = (f64, f64);

/// What a cell of a board looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Off a painted path.
    Blank,
    Free,
    Wall,
    Number(u32),
}

/// A picture that no viewer could show.
#[derive(Debug, thiserror::Error)]
#[error(
    "the board of {height} by {width} is too large to draw: a picture has a limit of {MAX_CELLS} cells"
)]
pub struct TooLarge {
    height: usize,
    width: usize,
}

pub fn check_size<T>(grid: &Grid<T>) -> Result<(), TooLarge> {
    check_sides(grid.height(), grid.width())
}

pub(super) const fn check_sides(height: usize, width: usize) -> Result<(), TooLarge> {
    if height * width > MAX_CELLS { Err(TooLarge { height, width }) } else { Ok(()) }
}

pub(super) fn open(out: &mut impl Write, (width, height): Point, title: &str) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle" fill="{INK}">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

pub(super) fn close(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "</svg>")
}

/// A line of text from the left margin.
pub(super) fn caption(out: &mut impl Write, y: f64, text: &str) -> io::Result<()> {
    let text = escaped(text);
    writeln!(out, r#"<text x="{MARGIN}" y="{y}" font-size="12" text-anchor="start">{text}</text>"#)
}

/// About where a [`caption`] ends.
pub(super) fn caption_width(text: &str) -> f64 {
    MARGIN + 7.5 * text.width() as f64
}

pub(super) fn square(
    out: &mut impl Write,
    square: Square,
    (x, y): Point,
    side: f64,
) -> io::Result<()> {
    let fill = match square {
        Square::Wall => "#4A4F57",
        Square::Blank => "#E4E6EA",
        Square::Free | Square::Number(_) => "white",
    };
    writeln!(
        out,
        r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="#B8BCC4"/>"##
    )?;
    if let Square::Number(number) = square {
        let size = fitted(&number.to_string(), 14.0, side - 8.0);
        writeln!(
            out,
            r#"<text x="{}" y="{}" font-size="{size:.1}" font-weight="bold" text-anchor="start">{number}</text>"#,
            x + 3.0,
            y + side - 4.0
        )?;
    }
    Ok(())
}

/// The font size, up to `most`, at which `text` is about `room` wide.
pub(super) fn fitted(text: &str, most: f64, room: f64) -> f64 {
    most.min(room / (0.68 * text.width().max(1) as f64))
}

pub(super) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
