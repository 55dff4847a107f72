//! `--precision` and `--resume`.

use std::fs;
use std::path::Path;

use crate::{Outcome, assert_refused, command, finish, json, output, run};

const RUN: &str =
    "simulate --maze docs/samples/maze.txt --until goal --steps 200 --die f,e,d,c,b,a --json";

fn resumed(args: &str, file: &Path) -> Outcome {
    finish(command(args).arg("--resume").arg(file), "")
}

#[test]
fn a_precise_run_is_the_ordinary_run_of_its_games() {
    for run in [
        &format!("{RUN} --visits --every 50"),
        "simulate --score top --steps 3 --json",
        "simulate --score top --steps 3 --json --board docs/samples/exchange.txt",
    ] {
        let precise = output(&format!("{run} --games 1e12 --precision 1%"), "");
        let games = serde_json::from_str::<serde_json::Value>(&precise).unwrap()["games"].clone();
        assert_eq!(precise, output(&format!("{run} --games {games}"), ""));
        assert_eq!(
            precise,
            output(&format!("{run} --games 1e12 --precision 0.01 --threads 1"), "")
        );
    }
}

#[test]
fn too_few_games_are_printed_with_advice_that_works() {
    let args = "simulate --until top=6 --steps 500 --json --precision 0.5% --games";
    let few = run(&format!("{args} 20000"), "");
    assert!(few.status == Some(1) && few.out.contains(r#""games":20000"#), "{few:?}");
    let advised = few.err.split_once("about ").unwrap().1.split(' ').next().unwrap();
    let enough = 1.05 * advised.parse::<f64>().unwrap();
    assert!(json(&format!("{args} {enough:.0}"), "")["games"].as_f64() > Some(0.9 * enough));
    assert_refused(
        "simulate --until top=6 --steps 1 --precision 0.1 --games 99",
        "",
        1,
        "at least",
    );
}

#[test]
fn options_that_do_not_fit_are_wrong_usage() {
    for options in [
        "--games 9 --precision 0.1",
        "--games 9 --score top --precision 0",
        "--games 9 --score top --precision 100%",
        "--games 9 --score top --precision nan",
        "--games 9 --score top --precision 0.1 --each",
        "--games 9 --score top --precision 0.1 --shard 1/2",
        "--exact --score top --precision 0.1",
        "--games 9 --resume -",
        "--games 9 --resume no-such-file --each",
        "--games 9 --resume no-such-file --shard 1/1",
        "--games 9 --resume no-such-file --svg ./no-such-file",
    ] {
        assert_refused(&format!("simulate --steps 9 {options}"), "", 2, "error");
    }
}

#[test]
fn a_resumed_run_is_an_unbroken_one_and_its_file_is_its_only_shard() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        &format!("{RUN} --visits --every 50"),
        "simulate --steps 9",
        "simulate --steps 9 --score top --board docs/samples/exchange.txt",
    ];
    for (number, run) in runs.into_iter().enumerate() {
        let file = folder.path().join(format!("{number}.json"));
        for games in [0, 1, 700, 700, 3001] {
            let args = format!("{run} --games {games}");
            let outcome = resumed(&args, &file);
            assert_eq!(
                (outcome.status, outcome.out),
                (Some(0), output(&args, "")),
                "{}",
                outcome.err
            );
            let shard = format!("{} --shard 1/1 --json", args.replace(" --json", ""));
            assert_eq!(fs::read_to_string(&file).unwrap(), output(&shard, ""));
        }
    }
    let precise = format!("{} --games 1e9 --precision 2%", runs[0]);
    for _ in 0..2 {
        assert_eq!(resumed(&precise, &folder.path().join("0.json")).out, output(&precise, ""));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn any_other_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.json");
    let shard = |options: &str| output(&format!("{RUN} {options}"), "");
    for (text, says) in [
        (shard("--games 99 --shard 1/1 --seed 1"), "another run"),
        (shard("--games 99 --shard 1/1 --visits"), "another run"),
        (shard("--games 101 --shard 1/1"), "more than the 100"),
        (shard("--games 99 --shard 1/2"), "missing"),
        (shard("--games 99"), "not a shard"),
        ("my notes\n".into(), "not a shard"),
        (String::new(), "found nothing"),
    ] {
        fs::write(&file, &text).unwrap();
        let outcome = resumed(&format!("{RUN} --games 100"), &file);
        assert!(outcome.status == Some(1) && outcome.err.contains(says), "{outcome:?}");
        assert_eq!((outcome.out, fs::read_to_string(&file).unwrap()), (String::new(), text));
    }
    for path in [folder.path(), &folder.path().join("no/such.json")] {
        let outcome = resumed("simulate --games 1e18 --steps 1e9", path);
        assert!(outcome.status == Some(1) && outcome.err.contains("cannot save"), "{outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn without_room_the_old_file_stays_and_the_result_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, args) = (folder.path().join("run.json"), format!("{RUN} --every 1 --games"));
    resumed(&format!("{args} 10"), &file);
    let before = fs::read(&file).unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {args} 20 --resume \"$1\"");
    let done = std::process::Command::new("sh")
        .args(["-c", &script, crate::PROGRAM])
        .arg(&file)
        .output()
        .unwrap();
    assert!(
        done.status.code() == Some(1)
            && String::from_utf8_lossy(&done.stderr).contains("cannot save")
    );
    assert_eq!(done.stdout, output(&format!("{args} 20"), "").as_bytes());
    assert!(fs::read(&file).unwrap() == before && fs::read_dir(&folder).unwrap().count() == 1);
}

#[test]
fn a_killed_run_has_saved_its_games_and_keeps_off_the_file_of_another() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let [own, taken] = ["own.json", "taken.json"].map(|name| folder.path().join(name));
    let args = "simulate --steps 1000 --score top --threads 1 --games";
    let start =
        |file: &Path| command(&format!("{args} 1e15")).arg("--resume").arg(file).spawn().unwrap();
    let (mut first, mut second) = (start(&own), start(&taken));
    while !own.exists() || !taken.exists() {
        assert!(first.try_wait().unwrap().is_none() && second.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    let (other, staged) =
        (output(&format!("{RUN} --games 9 --shard 1/1"), ""), folder.path().join("new"));
    fs::write(&staged, &other).and_then(|()| fs::rename(&staged, &taken)).unwrap();

    let saved = json("merge --json", fs::read(&own).unwrap())["games"].as_u64().unwrap();
    let more = format!("{args} {}", saved + 999);
    assert_eq!(resumed(&more, &own).out, output(&more, ""));

    let note = BufReader::new(second.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    second.kill().and_then(|()| second.wait()).unwrap();
    assert!(note.contains("another run has taken") && fs::read_to_string(&taken).unwrap() == other);
}
