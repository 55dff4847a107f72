//! What users have stored. The files in `stored/` were written for, or by, version 0.1.0, but for
//! the shards of format 2 and the weighted moves, which are from 0.1.1, the shards of a wide spread
//! without bins, from 0.3.0, and those of format 3 or with redrawn moves, from 0.4.0.

use crate::output;

const WIDE: &str = "--steps 3 --games 61 --seed 6 --score top --die 70001,-90000,0,5,-33,12345";

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("tests/cli/stored/{name}")).unwrap()
}

#[test]
fn stored_jobs_give_their_stored_results() {
    assert_eq!(output("batch", stored("jobs.jsonl")), stored("results.jsonl"));
}

#[test]
fn stored_shards_merge_and_are_written_again_byte_for_byte() {
    for (name, run) in [
        ("floor-shards.jsonl", "--steps 77 --games 70001 --seed 12345678901234567890"),
        (
            "board-shards.jsonl",
            "--steps 77 --games 7001 --seed 5 --board docs/samples/exchange.txt",
        ),
        (
            "maze-shards.jsonl",
            "--steps 60 --games 5001 --seed 3 --maze docs/samples/maze.txt --until goal --score top --weights 3,1,1,2 --no-reverse --never top=6",
        ),
        (
            "floor-rule-shards.jsonl",
            "--steps 50 --games 7001 --seed 9 --until all-tops --score south --die 1,1,2,3,5,8",
        ),
        (
            "board-rule-shards.jsonl",
            "--steps 40 --games 3001 --seed 4 --board docs/samples/exchange.txt --score bottom --weights 1,2,3,4",
        ),
        (
            "numbered-maze-shards.jsonl",
            "--steps 70 --games 2001 --seed 8 --maze tests/cli/stored/numbered-maze.txt --cells match-before --until home,top=1",
        ),
        (
            "weighted-maze-shards.jsonl",
            "--steps 9 --games 2001 --seed 8 --maze tests/cli/stored/numbered-maze.txt --cells weights --score top --to 0,2",
        ),
        (
            "redrawn-shards.jsonl",
            "--steps 50 --games 2001 --seed 2 --maze tests/cli/stored/two-goals.txt --until goal --blocked redraw --weights 3,1,1,2",
        ),
        (
            "journey-shards.jsonl",
            "--steps 30 --games 2001 --seed 2 --maze tests/cli/stored/two-goals.txt --until goal --score top --die 6,5,4,3,2,2 --visits --every 10",
        ),
        ("floor-series-shards.jsonl", "--steps 30 --games 2001 --seed 2 --every 15"),
        ("binned-shards.jsonl", WIDE),
    ] {
        let run = format!("simulate --json {run}");
        assert_eq!(output("merge --json", stored(name)), output(&run, ""));
        let shards = [3, 1, 2].map(|number| output(&format!("{run} --shard {number}/3"), ""));
        assert_eq!(shards.concat(), stored(name));
    }
}

#[test]
fn shards_without_bins_merge_with_those_that_have_them() {
    let [old, new] = ["unbinned-shards.jsonl", "binned-shards.jsonl"].map(stored);
    let mut want = crate::json(&format!("simulate --json {WIDE}"), "");
    for key in ["bins", "median", "p90", "p99"] {
        want["score"].as_object_mut().unwrap().remove(key).unwrap();
    }
    for mask in 1..8 {
        let pairs = old.lines().zip(new.lines()).enumerate();
        let mixed: String = pairs
            .map(|(place, (old, new))| if mask >> place & 1 == 1 { old } else { new })
            .collect();
        assert_eq!(crate::json("merge --json", &mixed), want);
        assert!(output("merge", &mixed).contains("stored without bins"));
    }
}

#[test]
fn a_seed_keeps_its_weighted_moves() {
    for line in stored("moves.txt").lines() {
        let (options, moves) = line.split_once(": ").unwrap();
        let run = format!("simulate --steps 100 --seed 11 --replay 123456789012 {options}");
        assert_eq!(output(&run, "").trim_end(), moves);
    }
}

#[test]
fn the_tables_columns_keep_their_places_and_values() {
    let (then, now) = (stored("table.csv"), output("table --format csv --frame y-up", ""));
    assert_eq!(now.lines().count(), 25);
    for (then, now) in then.lines().zip(now.lines()) {
        assert!(format!("{now},").starts_with(&format!("{then},")), "{now}");
    }
}

#[test]
fn ties_between_weighted_routes_are_frozen() {
    for (options, board, want) in [
        ("--cost steps", "S21/121/21G", "SEES\ncost 5\n"),
        ("--cost steps", "S12/2#1/12G", "EESS\ncost 5\n"),
        ("--cost steps", "S000/0000/000G", "EEESS\ncost 1\n"),
        ("--cost steps", "G00/0#0/00S", "WWNN\ncost 1\n"),
        ("--goal top=6", "S010/1001/010G", "SEEES\ncost 3\n"),
        ("--cost top --die 1,1,2,2,0,0", "S11/111/11G", "SSEE\ncost 3\n"),
        ("--cost bottom --goal south=1 --die 1,2,2,2,2,3", "1211/2S02/11G1", "SE\ncost 4\n"),
    ] {
        let args = format!("route --cells weights {options}");
        assert_eq!(output(&args, board.replace('/', "\n")), want, "{options} {board}");
    }
}
