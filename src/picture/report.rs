//! A simulation's result as SVG: a heat map on a maze, and then its histograms and curves.

use std::io::{self, Write};

use super::page::Page;
use super::svg::{TooLarge, check_sides};
use crate::job::simulate::{Map, Outcome, Report, Section};

pub fn check_outcome(outcome: &impl Outcome) -> Result<(), TooLarge> {
    outcome.maze_size().map_or(Ok(()), |(height, width)| check_sides(height, width))
}

/// Draws a result. It is an error if its maze is too large for a picture.
pub fn write_outcome(outcome: &impl Outcome, out: &mut impl Write) -> io::Result<()> {
    check_outcome(outcome).map_err(io::Error::other)?;
    let report = outcome.report().map_err(|_| io::ErrorKind::OutOfMemory)?;
    write_report(&report, outcome.map().as_ref(), out)
}

/// Draws the cells that one game visited.
pub fn write_visits(headline: String, map: &Map, out: &mut impl Write) -> io::Result<()> {
    write_report(&Report { headline, sections: Vec::new() }, Some(map), out)
}

fn write_report(report: &Report, map: Option<&Map>, out: &mut impl Write) -> io::Result<()> {
    let mut page = Page::new();
    page.line(&report.headline)?;
    map.into_iter().try_for_each(|map| page.heat_map(map))?;
    for section in &report.sections {
        match section {
            // Below a map, only what sums the games up is of interest.
            Section::Chart(chart)
                if map.is_some() && (chart.lists_cells || chart.remarks.is_empty()) => {}
            Section::Chart(chart) => page.bars(chart)?,
            Section::Series(curves) => page.curves(curves)?,
        }
    }
    page.write(&report.headline, out)
}
