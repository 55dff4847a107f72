//! The program, run as users run it.

mod batch;
mod devices;
mod faults;
mod games;
mod journeys;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
#[path = "../model/mod.rs"]
mod model;
mod orient;
mod pictures;
mod shards;
mod simulate;
mod steering;
mod stored;
mod tour;
mod walks;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cuberoll");

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

/// The program with its three streams piped. `args` are separated by single spaces.
fn command(args: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(out.lines().chain(err.lines()).all(|line| !line.ends_with(' ')), "a trailing blank");
    Outcome { status: output.status.code(), out, err }
}

fn run(args: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(&mut command(args), input)
}

#[track_caller]
fn output(args: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = run(args, input);
    assert_eq!(outcome.status, Some(0), "{args}: {}", outcome.err);
    outcome.out
}

#[track_caller]
fn json(args: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&output(args, input)).unwrap()
}

#[track_caller]
fn assert_refused(args: &str, input: impl AsRef<[u8]>, status: i32, says: &str) {
    let outcome = run(args, input);
    assert!(outcome.status == Some(status) && outcome.err.contains(says), "{args}: {outcome:?}");
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}
