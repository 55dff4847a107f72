//! Timings as Markdown tables.

use crate::timings::{Timing, rounded};

/// A group, the method of cuberoll's that reads the same input as the others, and what to call it.
type Work = (&'static str, &'static str, &'static str);

pub const SUMMARY: [Work; 12] = [
    ("net rotation, random", "cuberoll, byte a roll", "Net rotation of a million rolls"),
    ("trace", "cuberoll", "Top label after every roll"),
    ("many dice, one roll each", "cuberoll", "One roll for each of a million dice"),
    ("simulate, 1000 steps", "cuberoll", "Random games on the floor"),
    ("simulate, floor with a score", "cuberoll", "The same, with a score"),
    ("simulate, weighted moves", "cuberoll", "The same, with weighted moves"),
    ("simulate, 20x20 maze with a score", "cuberoll", "Random games in a 20x20 maze"),
    ("simulate, until a six", "cuberoll", "Random games until a six"),
    ("simulate, exchange on 20x20", "cuberoll", "Random exchange games, 20x20"),
    ("turn 256^3 u8", "cuberoll", "Turning 256^3 bytes"),
    ("route, maze 300x300", "cuberoll", "A route through a 300x300 maze"),
    ("route, open 300x300", "cuberoll", "A route over an open 300x300 board"),
];

/// The README's part of the summary.
pub const HEADLINES: [Work; 8] = [
    SUMMARY[0],
    SUMMARY[1],
    SUMMARY[3],
    SUMMARY[4],
    SUMMARY[6],
    SUMMARY[8],
    SUMMARY[9],
    SUMMARY[11],
];

/// Methods that do less than the whole job, and are there for scale.
const YARDSTICKS: [&str; 3] = ["plain read", "plain copy", "net rotation by field swapping"];

pub fn summary(timings: &[Timing], works: &[Work]) -> Result<String, String> {
    let mut table = String::from(
        "| Work | ns each | Against field swapping | Against the fastest peer |\n|---|--:|--:|---|\n",
    );
    for &(group, method, work) in works {
        let methods = || timings.iter().filter(|timing| timing.group == group);
        let find = |method: &str| methods().find(|timing| timing.method == method);
        let peers = methods().filter(|timing| {
            !timing.method.starts_with("cuberoll") && !YARDSTICKS.contains(&&*timing.method)
        });
        let (ours, peer) = find(method)
            .zip(peers.min_by(|a, b| a.each.total_cmp(&b.each)))
            .ok_or(format!("no results for `{group}`; run all of `cargo bench` first"))?;
        let ratio = |other: &Timing| rounded(other.each / ours.each) + "x";
        let swapping = find("field swapping").map(ratio).unwrap_or_default();
        table += &format!(
            "| {work} | {} | {swapping} | {}, {} |\n",
            rounded(ours.each),
            ratio(peer),
            peer.method
        );
    }
    Ok(table)
}

/// The summary's rows that were run at every one of the other vector `levels`, and packed rolls.
pub fn by_level(levels: &[(&str, Vec<Timing>)]) -> String {
    let names: Vec<&str> = levels.iter().map(|&(name, _)| name).collect();
    let mut table =
        format!("| Work | {} |\n|---|{}\n", names.join(" | "), "--:|".repeat(names.len()));
    let packed =
        ("net rotation, random", "cuberoll, packed", "Net rotation of a million packed rolls");
    for (group, method, work) in [packed].into_iter().chain(SUMMARY) {
        let cell = |(_, timings): &(&str, Vec<Timing>)| {
            let find = |method: &str| {
                timings.iter().find(|timing| timing.group == group && timing.method == method)
            };
            let (ours, swapping) = (find(method)?.each, find("field swapping")?.each);
            Some(format!("{} ({}x)", rounded(ours), rounded(swapping / ours)))
        };
        if let Some(cells) = levels.iter().map(cell).collect::<Option<Vec<String>>>() {
            table += &format!("| {work} | {} |\n", cells.join(" | "));
        }
    }
    table
}

/// A row for each group. Of the 23 single turns, only the best and the worst are shown.
pub fn all(timings: &[Timing]) -> String {
    let mut table =
        String::from("| Work | Each method: ns each (speed against the first) |\n|---|---|\n");
    for group in timings.chunk_by(|a, b| a.group == b.group) {
        let (mut turns, mut shown): (Vec<_>, Vec<_>) =
            group.iter().partition(|timing| timing.method.starts_with("rotation "));
        turns.sort_by(|a, b| a.each.total_cmp(&b.each));
        shown.extend(turns.first().into_iter().chain(turns.last()));
        let cell = |timing: &&Timing| {
            format!(
                "{}: {} ({}x)",
                timing.method,
                rounded(timing.each),
                rounded(group[0].each / timing.each)
            )
        };
        let cells: Vec<String> = shown.iter().map(cell).collect();
        table += &format!("| {} | {} |\n", group[0].group, cells.join("<br>"));
    }
    table
}
