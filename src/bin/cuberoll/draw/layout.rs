//! Plain text layouts: the unfolded die, aligned columns and histograms.

use std::io::{self, Write};

use cuberoll::job::printable;
use cuberoll::job::simulate::{Chart, Curves, Report, Section};
use cuberoll::{Die, Face};
use unicode_width::UnicodeWidthStr;

const LONGEST_BAR: f64 = 36.0;

/// The die unfolded around its top face, seen from above.
pub fn net(out: &mut impl Write, die: Die<&String>) -> io::Result<()> {
    let die = die.map(|label| printable(label));
    let width = die.faces().iter().map(|label| label.width()).fold("bottom".len(), usize::max) + 2;
    let cell = |text: &str| {
        let spare = width - text.width();
        format!("{}{text}{}|", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
    };
    let boxes = |indent: &str, faces: &[Face]| {
        let names: String = faces.iter().map(|face| cell(&face.to_string())).collect();
        let labels: String = faces.iter().map(|&face| cell(&die[face])).collect();
        format!("{indent}|{names}\n{indent}|{labels}")
    };
    let (indent, edge) = (" ".repeat(width + 1), "-".repeat(width) + "+");
    let (short, long) = (format!("{indent}+{edge}"), format!("+{}", edge.repeat(4)));
    let belt = boxes("", &[Face::West, Face::Top, Face::East, Face::Bottom]);
    writeln!(
        out,
        "{short}\n{}\n{long}\n{belt}\n{long}\n{}\n{short}",
        boxes(&indent, &[Face::North]),
        boxes(&indent, &[Face::South])
    )
}

/// Rows of equal length, with all columns but the last aligned to the right.
pub fn columns(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let aligned = rows.first().map_or(0, |row| row.len() - 1);
    let widths: Vec<usize> = (0..aligned)
        .map(|i| rows.iter().map(|row| printable(&row[i]).width()).fold(0, usize::max))
        .collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().map(|cell| printable(cell)).zip(&widths);
        let line: String = cells
            .map(|(cell, width)| format!("{}{cell}  ", " ".repeat(width - cell.width())))
            .collect();
        writeln!(out, "{}", (line + &printable(&row[aligned])).trim_end())
    })
}

pub fn report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{}", report.headline)?;
    for (place, section) in report.sections.iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        match section {
            Section::Chart(chart) => bars(out, chart),
            Section::Series(curves) => series(out, curves),
        }?;
    }
    Ok(())
}

fn bars(out: &mut impl Write, chart: &Chart) -> io::Result<()> {
    chart.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    if chart.bars.is_empty() && !chart.remarks.is_empty() {
        return Ok(());
    }
    let most = chart.bars.iter().map(|bar| bar.share).fold(f64::MIN_POSITIVE, f64::max);
    let rows = chart.bars.iter().map(|bar| {
        // A bar is rounded up, but not for a rounding error.
        let drawn = "█".repeat((LONGEST_BAR * bar.share / most - 1e-9).ceil() as usize);
        [bar.label.clone()].into_iter().chain(bar.figures.clone()).chain([drawn]).collect()
    });
    let header = chart.columns.iter().chain([&""]).map(ToString::to_string).collect();
    columns(out, &[header].into_iter().chain(rows).collect::<Vec<Vec<String>>>())
}

fn series(out: &mut impl Write, curves: &Curves) -> io::Result<()> {
    writeln!(out, "{}", curves.remark())?;
    let mut rows = curves.table();
    // The last column of figures is aligned like the others.
    rows.iter_mut().for_each(|row| row.push(String::new()));
    if curves.steps.is_empty() { Ok(()) } else { columns(out, &rows) }
}
