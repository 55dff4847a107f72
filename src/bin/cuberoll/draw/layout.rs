//! Plain text layouts: the unfolded die, aligned columns and the histogram.

use std::io::{self, Write};

use cuberoll::batch::{Shard, Tally};
use cuberoll::{Die, Face};
use unicode_width::UnicodeWidthStr;

use cuberoll::job::printable;

const LONGEST_BAR: u128 = 36;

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

/// `exact` has the probabilities of the labels 1 to 6.
pub fn histogram(out: &mut impl Write, tally: &Tally, exact: Option<[f64; 6]>) -> io::Result<()> {
    let (run, played) = (tally.run(), tally.tops().values().sum::<u64>());
    let share = if tally.shard() == Shard::WHOLE {
        String::new()
    } else {
        format!(", shard {}", tally.shard())
    };
    writeln!(out, "{played} games of {} moves, seed {}{share}", run.steps, run.seed)?;
    let most = tally.tops().values().copied().fold(1, u64::max);
    let header = ["top", "games", "share"]
        .into_iter()
        .chain(exact.map(|_| "exact"))
        .chain([""])
        .map(String::from)
        .collect();
    let rows = tally.tops().iter().enumerate().map(|(i, (top, &count))| {
        let bar = "█".repeat((u128::from(count) * LONGEST_BAR).div_ceil(most.into()) as usize);
        let shares = [Some(count as f64 / played.max(1) as f64), exact.map(|exact| exact[i])];
        let shares = shares.into_iter().flatten().map(|share| format!("{share:.6}"));
        [top.to_string(), count.to_string()].into_iter().chain(shares).chain([bar]).collect()
    });
    columns(out, &[header].into_iter().chain(rows).collect::<Vec<Vec<String>>>())
}
