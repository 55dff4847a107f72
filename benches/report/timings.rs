//! Criterion's latest results. Each time is a method's fastest sample, since other work on a
//! machine only ever adds time.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde_json::Value;

pub struct Timing {
    measured: SystemTime,
    pub group: String,
    pub method: String,
    /// Nanoseconds for each roll, cell or product.
    pub each: f64,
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
pub fn rounded(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).max(0.0) as usize)
}

/// In the order they ran, so that each group's baseline comes first.
pub fn read_all(results: &str) -> Result<Vec<Timing>, String> {
    let groups = fs::read_dir(results)
        .map_err(|error| format!("{results}: {error}; run `cargo bench` first"))?;
    let methods =
        groups.flatten().filter_map(|group| fs::read_dir(group.path()).ok()).flatten().flatten();
    let mut timings: Vec<Timing> =
        methods.filter_map(|method| read_timing(&method.path().join("new"))).collect();
    timings.sort_by_key(|timing| timing.measured);
    Ok(timings)
}
