//! Writes the tables and the chart of `docs/performance.md`, and the README's table, from the
//! latest results.
//!
//! A table stands between `<!-- NAME -->` and `<!-- end -->`. Those of whole commands and of Python
//! are taken from `target/NAME.md`, and that of other vector levels from criterion's results in
//! `target/levels/LEVEL`. Each stays as it is if those have not been made.

mod chart;
mod tables;
mod timings;

use std::error::Error;
use std::fs;

const PAGE: &str = "docs/performance.md";
const README: &str = "README.md";
const CHARTED: &str = "net rotation, random";
const CHART_FILE: &str = "docs/speed.svg";
const LEVELS: [&str; 5] = ["avx512", "avx2", "sse4.2", "neon", "scalar"];

fn replace_table(page: &mut String, name: &str, table: &str) -> Result<(), String> {
    let mark = format!("<!-- {name} -->\n");
    let missing = || format!("there is no place for the table `{name}`");
    let start = page.find(&mark).ok_or_else(missing)? + mark.len();
    let len = page[start..].find("<!-- end -->").ok_or_else(missing)?;
    page.replace_range(start..start + len, &format!("\n{table}\n"));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let timings =
        timings::read_all(&std::env::var("CRITERION_HOME").unwrap_or("target/criterion".into()))?;
    let mut readme = fs::read_to_string(README)?;
    replace_table(&mut readme, "headlines", &tables::summary(&timings, &tables::HEADLINES)?)?;
    fs::write(README, readme)?;
    let mut page = fs::read_to_string(PAGE)?;
    replace_table(&mut page, "summary", &tables::summary(&timings, &tables::SUMMARY)?)?;
    replace_table(&mut page, "library", &tables::all(&timings))?;
    let read_level =
        |level| Some((level, timings::read_all(&format!("target/levels/{level}")).ok()?));
    let levels: Vec<_> = LEVELS.into_iter().filter_map(read_level).collect();
    if !levels.is_empty() {
        replace_table(&mut page, "levels", &tables::by_level(&levels))?;
    }
    for name in ["commands", "python"] {
        if let Ok(table) = fs::read_to_string(format!("target/{name}.md")) {
            replace_table(&mut page, name, &table)?;
        }
    }
    for group in
        timings.chunk_by(|a, b| a.group == b.group).filter(|group| group[0].group == CHARTED)
    {
        fs::write(CHART_FILE, chart::chart(group)?)?;
    }
    Ok(fs::write(PAGE, page)?)
}
