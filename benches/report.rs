//! Turns criterion's latest results into the table and the chart of `docs/performance.md`.
//!
//! Each time is a method's fastest sample, since other work on a machine only ever adds time.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde_json::Value;

const CHARTED: &str = "net rotation, random";
const CHART_FILE: &str = "docs/speed.svg";

struct Timing {
    measured: SystemTime,
    group: String,
    method: String,
    /// Nanoseconds for each roll, cell or product.
    each: f64,
}

fn read_timing(folder: &Path) -> Option<Timing> {
    let json =
        |name: &str| serde_json::from_slice::<Value>(&fs::read(folder.join(name)).ok()?).ok();
    let (benchmark, sample) = (json("benchmark.json")?, json("sample.json")?);
    let runs = sample["times"].as_array()?.iter().zip(sample["iters"].as_array()?);
    let fastest =
        runs.filter_map(|(time, count)| Some(time.as_f64()? / count.as_f64()?)).reduce(f64::min)?;
    Some(Timing {
        measured: folder.join("sample.json").metadata().ok()?.modified().ok()?,
        group: benchmark["group_id"].as_str()?.into(),
        method: benchmark["function_id"].as_str()?.into(),
        each: fastest / benchmark["throughput"]["Elements"].as_f64()?,
    })
}

/// To two significant digits, or three from 100 up.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).max(0.0) as usize)
}

/// Bars on a linear scale, which is what shows the size of the gap.
fn chart(timings: &[Timing]) -> Result<String, std::fmt::Error> {
    let methods: Vec<&Timing> =
        timings.iter().filter(|timing| timing.method != "plain read").collect();
    let ratio = |timing: &Timing| timings[0].each / timing.each;
    let (best, height) =
        (methods.iter().map(|timing| ratio(timing)).fold(1.0, f64::max), 50 + 26 * methods.len());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="13">"#
    );
    writeln!(svg, r#"<rect width="720" height="{height}" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="10" y="22" font-weight="bold">Net rotation of a million random rolls on one thread, against field swapping</text>"#
    )?;
    for (timing, y) in methods.into_iter().zip((38..).step_by(26)) {
        let (width, baseline) = (470.0 * ratio(timing) / best, y + 14);
        let fill = if timing.method.starts_with("cuberoll") { "#0072B2" } else { "#767676" };
        writeln!(
            svg,
            r#"<text x="172" y="{baseline}" text-anchor="end">{}</text>"#,
            timing.method
        )?;
        writeln!(svg, r#"<rect x="180" y="{y}" width="{width:.1}" height="19" fill="{fill}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{:.1}" y="{baseline}">{}x</text>"#,
            186.0 + width,
            rounded(ratio(timing))
        )?;
    }
    Ok(svg + "</svg>\n")
}

fn main() -> Result<(), Box<dyn Error>> {
    let results = std::env::var("CRITERION_HOME").unwrap_or("target/criterion".into());
    let groups = fs::read_dir(&results)
        .map_err(|error| format!("{results}: {error}; run `cargo bench` first"))?;
    let methods =
        groups.flatten().filter_map(|group| fs::read_dir(group.path()).ok()).flatten().flatten();
    let mut timings: Vec<Timing> =
        methods.filter_map(|method| read_timing(&method.path().join("new"))).collect();
    // In the order they ran, each group's baseline comes first.
    timings.sort_by_key(|timing| timing.measured);

    println!("| Work | Method | ns each | Against the first |\n|---|---|--:|--:|");
    for group in timings.chunk_by(|a, b| a.group == b.group) {
        for (i, timing) in group.iter().enumerate() {
            let work = if i == 0 { &timing.group } else { "" };
            println!(
                "| {work} | {} | {} | {}x |",
                timing.method,
                rounded(timing.each),
                rounded(group[0].each / timing.each)
            );
        }
        if group[0].group == CHARTED && std::env::args().any(|arg| arg == "--chart") {
            fs::write(CHART_FILE, chart(group)?)?;
        }
    }
    Ok(())
}
