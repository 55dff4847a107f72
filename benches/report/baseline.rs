//! The baselines that criterion has saved as JSON.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::records::{Record, Timing};

/// The time of one item for each method of the baseline `name`, in the order of the run.
pub fn read(name: &str, level: &str) -> Result<Record, Box<dyn Error>> {
    let mut saved = Vec::new();
    for job in folders(&criterion_home())? {
        for method in folders(&job)? {
            if let Ok(file) = method.join(name).join("estimates.json").metadata() {
                saved.push((file.modified()?, method.join(name)));
            }
        }
    }
    if saved.is_empty() {
        return Err(format!("no run has had `--save-baseline {name}`").into());
    }
    saved.sort();

    let mut record = Record { machine: format!("{}, {level}", processor()), races: Vec::new() };
    for (_, folder) in saved {
        let json = |file: &str| -> Result<Value, Box<dyn Error>> {
            Ok(serde_json::from_slice(&fs::read(folder.join(file))?)?)
        };
        let (names, estimates) = (json("benchmark.json")?, json("estimates.json")?);
        let (job, timing) = timing(&names, &estimates)
            .ok_or_else(|| format!("{} is no method of a race", folder.display()))?;
        record.add(job, timing);
    }
    Ok(record)
}

fn timing<'a>(names: &'a Value, estimates: &Value) -> Option<(&'a str, Timing)> {
    let items = names["throughput"]["Elements"].as_f64()?;
    // Criterion prints the slope, and the mean where its samples were all equally long.
    let estimate = |name: &str| estimates[name]["point_estimate"].as_f64();
    let nanos = estimate("slope").or_else(|| estimate("mean"))? / items;
    let method = names["function_id"].as_str()?.into();
    Some((names["group_id"].as_str()?, Timing { method, nanos }))
}

/// Where criterion saves, by its own order of preference.
fn criterion_home() -> PathBuf {
    let target = || env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).or_else(target_of_cargo);
    env::var_os("CRITERION_HOME").map_or_else(
        || target().unwrap_or_else(|| "target".into()).join("criterion"),
        PathBuf::from,
    )
}

fn target_of_cargo() -> Option<PathBuf> {
    let arguments = ["metadata", "--format-version", "1", "--no-deps"];
    let output = Command::new(env::var_os("CARGO")?).args(arguments).output().ok()?;
    let metadata: Value = serde_json::from_slice(&output.stdout).ok()?;
    metadata["target_directory"].as_str().map(PathBuf::from)
}

fn folders(parent: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let entries = fs::read_dir(parent).map_err(|error| format!("{}: {error}", parent.display()))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

/// The processor of this machine. A virtual machine hides its generation, so the command line may
/// name it instead.
fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let detected = name.map_or(env::consts::ARCH, |(_, name)| name);
    env::args().nth(1).unwrap_or_else(|| detected.into())
}
