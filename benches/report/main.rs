//! Writes the figures of the docs and of `benches/README.md`, and the chart, from criterion's baselines
//! and the other records.
//!
//! Each stands between `<!-- NAME -->` and `<!-- end -->`.

mod baseline;
mod chart;
mod records;
mod tables;

use std::error::Error;
use std::fs;

use records::{Race, Record, rounded, spelled};

const CHARTED: &str = "Net rotation of a million rolls";

const LADDER: [&str; 4] = ["field swapping", "24x4 table", "table of eight moves", "cuberoll"];

/// The record, the job, and whether the README shows it too.
const SUMMARY: [(&str, &str, bool); 30] = [
    ("rust", CHARTED, false),
    ("rust", "Top after each of a million rolls", false),
    ("rust", "Net rotations of streams of 1 to 200 rolls", false),
    ("rust", "Random games on the floor, with a score", true),
    ("rust", "Random games with weighted moves", false),
    ("rust", "Random games until a six", false),
    ("rust", "A 20x20 maze, 20000 games of 1024 moves", false),
    ("rust", "A 1000x1000 maze, 2000 games of 10240 moves", true),
    ("rust", "Redrawn moves in a 1000x1000 maze, 2000 games of 10240 moves", false),
    ("rust", "Visits in a 1000x1000 maze, 2000 games of 10240 moves", false),
    ("rust", "A series on the floor, every 1 of 1024 moves", false),
    ("rust", "A rule of 3072 states, 50000 games of 1024 moves", false),
    ("rust", "Random exchange games, 20x20", false),
    ("python", "Exact mean and spread, 100x100 maze, until goal", true),
    ("python", "Exact mean and spread, 100x100 maze, until goal,top=6", false),
    ("python", "Exact mean with a drift, open 200x200", false),
    ("python", "A policy in a 30x30 maze, 20000 games of 1000 moves", false),
    ("crates", "A route over an open 300x300 board", true),
    ("crates", "A route through a winding 300x300 maze", false),
    ("crates", "Solving a large puzzle", false),
    ("python", "Solving a rule of 76800 states", false),
    ("rust", "All red-faced tours of 10x8", true),
    ("crates", "Turning 256^3 bytes", true),
    ("python", "Turning a 240x240x155 scan in Fortran order", false),
    ("python", "A turn for each of 512 volumes of 16^3", false),
    ("python", "Compose 1000000 pairs", false),
    ("python", "Running products of 1 x 1000000 orientations", false),
    ("python", "Canonical forms of 200000 arrays of 3^3", true),
    ("python", "Turn 1000000 vectors", false),
    ("python", "Nearest to 1000000 quaternions", true),
];

fn write(path: &str, parts: &[(&str, String)]) -> Result<(), Box<dyn Error>> {
    let mut page = fs::read_to_string(path)?;
    for (name, text) in parts {
        let mark = format!("<!-- {name} -->\n");
        let missing = || format!("{path} has no place for `{name}`");
        let start = page.find(&mark).ok_or_else(missing)? + mark.len();
        let len = page[start..].find("<!-- end -->").ok_or_else(missing)?;
        page.replace_range(start..start + len, &format!("\n{text}\n"));
    }
    Ok(fs::write(path, page)?)
}

/// The first race as a ladder, from field swapping up.
fn headline(race: &Race, machine: &str) -> Result<String, String> {
    let time =
        |method: &str| race.method(method).map(|timing| timing.nanos).ok_or(method.to_owned());
    let mut text = format!(
        "The net rotation of a million random rolls, on one thread ({machine}):\n\n\
         | Method | Time for a roll | Speed |\n|---|--:|--:|\n"
    );
    for method in LADDER {
        let speed = rounded(time(LADDER[0])? / time(method)?);
        text += &format!("| {method} | {} | {speed}x |\n", spelled(time(method)?));
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    let level = cuberoll::stream::vector_level();
    let (rust, crates) = (baseline::read("rust", level)?, baseline::read("crates", level)?);
    let python = Record::read("python")?;
    let lower_levels: Vec<Record> = ["avx2", "sse4.2", "scalar"]
        .into_iter()
        .filter_map(|level| baseline::read(level, level).ok())
        .collect();
    let records =
        [("rust", "Rust", &rust), ("crates", "Rust", &crates), ("python", "Python", &python)];

    let (mut summary, mut short_summary, mut losses) = (Vec::new(), Vec::new(), Vec::new());
    for (source, job, is_in_readme) in SUMMARY {
        let &(_, language, record) =
            records.iter().find(|(name, ..)| *name == source).ok_or(source)?;
        let row = (language, record.race(job)?);
        summary.push(row);
        short_summary.extend(is_in_readme.then_some(row));
    }
    for (_, language, record) in records {
        for race in &record.races {
            if race.lead_over(race.best_alternative()?)? < 1.0 {
                losses.push((language, race));
            }
        }
    }

    let headline = ("headline", headline(rust.race(CHARTED)?, &rust.machine)?);
    write("README.md", &[headline.clone(), ("summary", tables::summary(short_summary)?)])?;
    write(
        "docs/performance.md",
        &[headline, ("summary", tables::summary(summary)?), ("losses", tables::summary(losses)?)],
    )?;
    let coverage = tables::as_recorded("coverage", &["Figure", "Games", "Seeds", "Held"])?;
    write("docs/simulation.md", &[("coverage", coverage)])?;
    write(
        "benches/README.md",
        &[
            ("levels", tables::by_level(&lower_levels)?),
            (
                "commands",
                tables::as_recorded("commands", &["Command and input", "Seconds", "Peak MB"])?,
            ),
            (
                "tours",
                tables::as_recorded("tours", &["Boards", "Solved", "Median, ms", "Slowest, ms"])?,
            ),
            ("rust", tables::all(&rust)?),
            ("crates", tables::all(&crates)?),
            ("python", tables::all(&python)?),
        ],
    )?;
    Ok(fs::write("docs/speed.svg", chart::chart(&rust.race(CHARTED)?.timings)?)?)
}
