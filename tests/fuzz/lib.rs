//! What each fuzz target asserts. `docs/contributing.md` says how to run them.

#![allow(dead_code, reason = "only the program's parsers are called")]

pub mod library;
pub mod program;

#[path = "../../src/bin/cuberoll/forms/mod.rs"]
mod forms;
#[path = "../../src/bin/cuberoll/jobs/mod.rs"]
mod jobs;
#[path = "../../src/bin/cuberoll/json.rs"]
mod json;
#[path = "../../src/bin/cuberoll/labels.rs"]
mod labels;
#[path = "../../src/bin/cuberoll/lines.rs"]
mod lines;
#[path = "../../src/bin/cuberoll/numbers.rs"]
mod numbers;
#[path = "../../src/bin/cuberoll/puzzle.rs"]
mod puzzle;
#[path = "../../src/bin/cuberoll/report.rs"]
mod report;
#[path = "../../src/bin/cuberoll/shard_file.rs"]
mod shard_file;

use std::io::{self, Read};

/// Gives one byte a read, so that every token and character is cut.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}
