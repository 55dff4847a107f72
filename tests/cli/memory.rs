//! Under a cap on memory, a command gives its answer or an error, and never aborts.

use std::process::Command;

use crate::{Outcome, PROGRAM};

/// The megabytes by which the engine makes the program itself larger.
const GPU_ENGINE: u32 = if cfg!(feature = "gpu") { 14 } else { 0 };

/// Runs `args` on a file that holds `input`, under caps from very tight to ample.
fn under_caps(args: &str, input: &str) -> Vec<Outcome> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let run = |megabytes: u32| {
        let script =
            format!("ulimit -v {}; exec \"$0\" {args} \"$1\"", (megabytes + GPU_ENGINE) << 10);
        let done =
            Command::new("sh").args(["-c", &script, PROGRAM]).arg(file.path()).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(done.status.code(), Some(0 | 1)), "{args} in {megabytes} MB: {err}");
        Outcome { status: done.status.code(), out, err }
    };
    let outcomes = Vec::from([24, 32, 44, 64, 400].map(run));
    assert!(format!("{:?}", outcomes[0]).contains("memory"), "{args}: {}", outcomes[0].err);
    assert_eq!(outcomes[4].status, Some(0), "{args}: {}", outcomes[4].err);
    outcomes
}

#[test]
fn a_simulation_reports_it() {
    let board = format!("2000 2000 0 0 0\n{}", ("1 ".repeat(2000) + "\n").repeat(2000));
    under_caps("simulate --games 100000 --steps 10 --threads 2 --board", &board);
    let maze = (".".repeat(2000) + "\n").repeat(2000);
    under_caps("simulate --games 10 --steps 10 --from 0,0 --maze", &maze);
}

#[test]
fn a_search_reports_it() {
    let maze = (".".repeat(2000) + "\n").repeat(2000);
    under_caps("route --from 0,0 --to 99,99 --cost top --count", &maze);
}

#[test]
fn a_merge_reports_it() {
    let tops: Vec<String> = (0..800_000).map(|top| format!("\"{top}\":1")).collect();
    let shard = r#"{"format":1,"shard":"1/1","board":"1","games":800000,"steps":1,"seed":0,"top":"#;
    under_caps("merge --json", &format!("{shard}{{{}}}}}", tops.join(",")));
}

#[test]
fn a_batch_fails_only_the_job_that_is_too_large() {
    let route = format!(r#"{{"job":"route","grid":["S",{}"G"]}}"#, r#"".","#.repeat(1_000_000));
    let exchange = format!(
        r#"{{"job":"exchange","start":[0,0],"moves":"E","board":[{}[1]]}}"#,
        "[0],".repeat(3_000_000)
    );
    for job in [route, exchange] {
        for outcome in
            under_caps("batch --threads 1", &format!("{job}\n{}", r#"{"job":"roll","moves":"E"}"#))
        {
            assert!(outcome.out.lines().nth(1).unwrap().starts_with(r#"{"rolls":1,"#));
        }
    }
}

#[test]
fn a_picture_reports_it() {
    let maze = (".".repeat(256) + "\n").repeat(256);
    under_caps("tour --from 0,0 --to 255,0 --svg -", &maze);
}
