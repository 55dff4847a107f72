//! When the world goes wrong: pipes, disks, files and stray bytes.

mod advice;

use std::io::{Read, Write};

use crate::{assert_refused, command, finish, run};

const READERS: [&str; 6] = ["roll", "exchange", "paint", "route", "batch", "merge"];
const WRITERS: [&str; 8] = [
    "--help",
    "completions zsh",
    "table",
    "orient index:1",
    "roll -m E",
    "exchange docs/samples/exchange.txt",
    "batch docs/samples/jobs.jsonl",
    "simulate --games 1 --steps 1",
];

#[test]
fn a_missing_file_a_directory_and_a_binary_are_named() {
    for reader in READERS {
        assert_refused(&format!("{reader} no-such-file"), "", 1, "no-such-file: ");
        assert_refused(&format!("{reader} docs"), "", 1, "docs: ");
        for binary in
            [&b"\x89PNG\r\n\x1A\n\0\0"[..], b"\xFF\xD8\xFF\xE0\0\x10", b"\xFF", b"\xFF\xFE\x00\xD8"]
        {
            assert_refused(reader, binary, 1, "<stdin>");
        }
    }
}

#[test]
fn output_onto_the_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    std::fs::write(&path, "E\n").unwrap();
    let appended = || std::fs::File::options().append(true).open(&path).unwrap();
    for args in
        READERS.into_iter().chain(["roll --each", "tour", "simulate --exact --steps 1 --maze"])
    {
        let named = finish(command(args).arg(&path).stdout(appended()), "");
        assert!(named.status == Some(2) && named.err.contains("another file"), "{args}: {named:?}");
        let mut redirected = command(args);
        redirected.arg("-").stdin(std::fs::File::open(&path).unwrap()).stdout(appended());
        assert_eq!(redirected.output().unwrap().status.code(), Some(2), "{args}");
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), "E\n");

    let null = std::process::Stdio::null;
    assert!(command("roll").stdin(null()).stdout(null()).status().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = finish(command(args).stdout(writer), "");
        assert_eq!((outcome.status, outcome.err.as_str()), (Some(0), ""), "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    for args in WRITERS {
        let outcome = finish(command(args).stdout(full()), "");
        assert!(
            outcome.status == Some(1) && outcome.err.contains("cannot write the output"),
            "{args}: {outcome:?}"
        );
    }
    assert_eq!(finish(command("roll -m ?").stderr(full()), "").status, Some(1));
}

#[test]
fn control_characters_never_reach_a_message() {
    let in_arguments = [
        "roll \x1B[2J",
        "roll --show \x1B[2J",
        "roll -m \x1B[2J",
        "orient rolls:\x1B\x07",
        "route --goal top=\x1B[2J",
        "\x1B[2J",
    ];
    let outcomes = in_arguments
        .map(|args| run(args, ""))
        .into_iter()
        .chain(READERS.map(|reader| run(reader, "\x1B[2J\u{9B}\u{202E}\x07")));
    for outcome in outcomes {
        assert!(
            !outcome.err.is_empty()
                && !outcome.err.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202E}'),
            "{outcome:?}"
        );
    }
}

#[test]
fn wrong_usage_exits_with_2_and_wrong_moves_with_1() {
    for args in [
        "roll --json --each",
        "roll --threads 0",
        "roll file -m E",
        "orient nope:1",
        "orient 5",
        "simulate --games 1 --steps 1 --shard 3/2",
    ] {
        assert_refused(args, "", 2, "error");
    }
    assert_refused("roll -m N1", "", 1, "-m:1:2");
}

#[test]
fn moves_from_an_open_pipe_are_answered_at_once() {
    let mut child = command("roll --each").spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for (line, want) in [("E\n", b"4\n"), ("east\r\n", b"6\n")] {
        stdin.write_all(line.as_bytes()).unwrap();
        let mut answer = [0; 2];
        stdout.read_exact(&mut answer).unwrap();
        assert_eq!(&answer, want);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn no_more_threads_start_than_are_of_use() {
    let count = |threads: &str| {
        let mut child = command(&format!("simulate --games 1e9 --steps 999 --each{threads}"));
        let mut child = child.env("RAYON_NUM_THREADS", "1").spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).map(Iterator::count);
        child.kill().and_then(|()| child.wait()).unwrap();
        tasks.unwrap()
    };
    assert_eq!(count(""), 1);
    assert_eq!(count(" --threads 4096"), std::thread::available_parallelism().unwrap().get());
}

#[test]
fn what_may_mean_two_things_or_nothing_is_refused() {
    for command in ["route", "tour", "simulate --games 1 --steps 1 --maze -"] {
        assert_refused(&format!("{command} --cells match-after"), "S*G\n...", 1, "wild card");
        assert_refused(
            &format!("{command} --cells match-before --die a,b,c,d,e,f"),
            "S1G",
            1,
            "no label",
        );
    }
    assert_refused("route --goal top=1,top=6", "S.G", 2, "at once");
    assert_refused("tour --goal top=1,south=6", "S.G", 2, "at once");
    assert_refused("simulate --exact --until top=1 --until top=6", "", 2, "at once");
    assert_refused("simulate --exact --until top=1 --never bottom=6", "", 2, "no game can finish");
    for (level, status) in [("avx3", 2), ("", 0), ("NEON", 0)] {
        let outcome = crate::finish(crate::command("roll -m E").env("CUBEROLL_VECTORS", level), "");
        assert_eq!(outcome.status, Some(status), "{level}");
    }
}

#[test]
fn an_option_of_simulate_is_answered_with_the_puzzles_spelling() {
    for puzzle in ["route", "tour"] {
        assert_refused(&format!("{puzzle} --until top=4"), "SG", 2, "--goal FACE=LABEL");
        assert_eq!(run(&format!("{puzzle} --goal top=4"), "SG").status, Some(0));
        assert_refused(
            &format!("{puzzle} --maze m.txt"),
            "",
            2,
            &format!("`cuberoll {puzzle} m.txt`"),
        );
    }
}
