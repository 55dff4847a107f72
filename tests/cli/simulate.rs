//! `simulate` with rules, against a die that swaps its fields.

use std::collections::BTreeMap;

use cuberoll::Roll;
use serde_json::{Value, json};

use crate::model::{self, Swapper, neighbour};
use crate::{assert_refused, json, output, run};

const MAZE: &str = "S . 3 #\n. # . 0\n2 . . G\n";
const IN_MAZE: &str =
    "simulate --maze - --cells weights --die 1,-2,3,3,5,6 --never south=6 --score east --steps 40";

/// A row of `--each` in [`MAZE`], but for the orientation.
fn play(
    game: u64,
    moves: &[Roll],
    is_over: fn((usize, usize), Swapper<i64>, usize) -> bool,
) -> String {
    let cells: Vec<Vec<&str>> = MAZE.lines().map(|row| row.split(' ').collect()).collect();
    let (mut die, mut faces) = (Swapper::new([1, -2, 3, 3, 5, 6]), model::USUAL);
    let mut tops = vec![faces.top];
    let (mut at, mut score, mut steps, mut finished) = ((0, 0), 0, 0, false);
    for &roll in moves {
        steps += 1;
        let to = neighbour(at, roll, (3, 4)).filter(|to| cells[to.0][to.1] != "#");
        let Some(to) = to.filter(|_| die.roll(roll).south != 6) else { continue };
        (at, die, faces) = (to, die.roll(roll), faces.roll(roll));
        tops.extend(Some(faces.top).filter(|top| !tops.contains(top)));
        score += die.east * cells[at.0][at.1].parse().unwrap_or(1);
        finished = is_over(at, die, tops.len());
        if finished {
            break;
        }
    }
    format!("{game},{steps},{},{},{},{},{score}", u8::from(finished), at.0, at.1, die.top)
}

#[test]
fn every_game_in_a_maze_is_the_models_and_the_summary_adds_them_up() {
    type IsOver = fn((usize, usize), Swapper<i64>, usize) -> bool;
    let stops: [(&str, IsOver); 4] = [
        ("goal", |at, _, _| at == (2, 3)),
        ("home,top=3", |at, die, _| at == (0, 0) && die.top == 3),
        ("all-tops", |_, _, tops| tops == 6),
        ("up=5 --until west=3", |_, die, _| die.top == 5 && die.west == 3),
    ];
    for (until, is_over) in stops {
        let args = format!("{IN_MAZE} --until {until} --seed 4 --weights 2,1,1,2 --no-reverse");
        let drawn = |game: u64| model::drawn(4, game, 40, [2, 1, 1, 2], true);
        let csv = output(&format!("{args} --games 300 --each"), MAZE);
        let mut rows = csv.lines().map(|row| row.split(',').collect::<Vec<&str>>());
        assert_eq!(
            rows.next().unwrap().join(" "),
            "game steps finished row column orientation top score"
        );
        let rows: Vec<Vec<&str>> = rows.collect();
        let got = rows.iter().map(|row| [&row[..5], &row[6..]].concat().join(","));
        assert!(got.eq((0..300).map(|game| play(game, &drawn(game), is_over))), "{until}");

        let counted = |column: usize| {
            let mut counts = BTreeMap::new();
            rows.iter().for_each(|row| *counts.entry(row[column]).or_insert(0) += 1);
            counts
        };
        let summary = json(&format!("{args} --games 3e2 --json"), MAZE);
        assert_eq!(
            [&summary["played"]["counts"], &summary["score"]["counts"]],
            [&json!(counted(1)), &json!(counted(7))]
        );
        assert_eq!(summary["finished"], counted(2).get("1").copied().unwrap_or(0));
        assert_eq!(summary["top"]["3"], counted(6)["3"]);
        assert_eq!(
            summary["cells"][2][1],
            rows.iter().filter(|row| row[3..5] == ["2", "1"]).count()
        );
        assert!(summary["exact"].is_null());
        let replayed: String =
            drawn(7)[..rows[7][1].parse().unwrap()].iter().map(Roll::to_string).collect();
        assert_eq!(output(&format!("{args} --replay 7"), MAZE), replayed + "\n");

        let exact = json(&format!("{args} --exact --json"), MAZE);
        let sampled = json(&format!("{args} --games 100_000 --json"), MAZE);
        let number = |value: &Value| value.as_f64().unwrap();
        for key in ["played", "score"] {
            let error = number(&exact[key]["mean"]) - number(&sampled[key]["mean"]);
            assert!(
                error.abs() <= 5.0 * number(&sampled[key]["sd"]) / 316.0 + 1e-9,
                "{until} {key}"
            );
        }
    }
}

#[test]
fn the_floor_is_exact_at_any_length() {
    let exact = json("simulate --exact --steps 1e18 --until top=6 --score top --json", "");
    assert!(
        (exact["length"]["mean"].as_f64().unwrap() - 6.0).abs() < 1e-9 && exact["games"].is_null()
    );
    let biased =
        json("simulate --exact --steps 1e9 --weights 1,2,3,4 --no-reverse --score top --json", "");
    assert!((biased["score"]["mean"].as_f64().unwrap() / 3.5e9 - 1.0).abs() < 1e-9);
    let open = format!("S{}", ".".repeat(299)) + &format!("\n{}", ".".repeat(300)).repeat(299);
    assert_refused("simulate --exact --steps 1e9 --never top=6 --maze -", open, 1, "limit");
}

#[test]
fn shards_with_rules_merge_to_the_whole_and_refuse_strangers() {
    let on_board = "simulate --board docs/samples/exchange.txt --score bottom --steps 9";
    let wide = "simulate --die 2000000000,-2000000000,3,4,5,6 --score top --steps 9";
    for run in [&format!("{IN_MAZE} --until goal"), on_board, wide] {
        for games in [1001, 2] {
            let run = format!("{run} --games {games}");
            let shards = [2, 3, 1]
                .map(|number| output(&format!("{run} --json --shard {number}/3"), MAZE))
                .concat();
            let format = if shards.contains("bins") { 3 } else { 2 };
            assert!(shards.starts_with(&format!(r#"{{"format":{format},"#)));
            for options in ["", " --json", " --svg -"] {
                assert_eq!(
                    output(&format!("merge{options}"), &shards),
                    output(&format!("{run}{options}"), MAZE)
                );
            }
        }
    }
    let shard = |options: &str, maze: &str| {
        output(&format!("{IN_MAZE} --games 90 --json --until goal --shard {options}"), maze)
    };
    let first = shard("1/2", MAZE);
    for other in [
        "--weights 2,1,1,1",
        "--no-reverse",
        "--until top=6",
        "--never top=6",
        "--from 0,1",
        "--to 2,2",
        "--seed 1",
    ] {
        assert_refused(
            "merge",
            first.clone() + &shard(&format!("2/2 {other}"), MAZE),
            1,
            "another run",
        );
    }
    assert_refused("merge", first + &shard("2/2", &MAZE.replace('3', "4")), 1, "another run");
    let whole = shard("1/1", MAZE);
    for (from, to, says) in [
        (r#""games""#, r#""extra":1,"games""#, "unknown field"),
        (r#""sum":""#, r#""sum":"1"#, "do not fit"),
        (r#""cells":[["#, r#""cells":[[1"#, "shard"),
        (r#""walls":[3"#, r#""walls":[99"#, "wall"),
    ] {
        assert_refused("merge", whole.replacen(from, to, 1), 1, says);
    }
}

#[test]
fn options_that_do_not_fit_are_wrong_usage() {
    for options in [
        "--games 1 --weights 0,0,0,0",
        "--games 1 --weights -1,1,1,1",
        "--games 1 --until goal",
        "--games 1 --until top=9",
        "--games 1 --from 0,0",
        "--games 1 --die a,b,c,d,e,f --score top",
        "--games 1 --die 1,2,3,4,5,2147483648 --score top",
        "--games 1 --board no-such-file --never top=1",
        "--games 1.5",
        "--exact --board no-such-file",
        "--exact --each",
        "--replay 1 --shard 1/2",
        "--replay 1 --svg -",
        "--seed 1",
    ] {
        assert_refused(&format!("simulate --steps 1 {options}"), "", 2, "error");
    }
    let heavy = "simulate --games 9 --steps 99 --maze - --cells weights --score top --die 2147483647,2147483647,2147483647,2147483647,2147483647,2147483647";
    assert_refused(heavy, "S 4294967295", 1, "overflows");
}

#[test]
fn labels_stay_text_in_rows_and_pictures() {
    let args = "simulate --games 50 --steps 1 --die a,@b,\"c,<d>,e,f";
    let csv = output(&format!("{args} --each"), "");
    assert!(csv.contains(",'@b\n") && csv.contains(",\"\"\"c\"\n"), "{csv}");
    assert!(output(&format!("{args} --svg -"), "").contains(">&lt;d&gt;<"));
    let map = output(&format!("{IN_MAZE} --exact --svg -"), MAZE);
    assert_eq!(map.matches("<title>row ").count(), 10);
    let path = output("simulate --maze - --steps 900 --replay 0 --svg -", "S.");
    assert!(path.matches("<circle").count() > 100);
}

#[test]
fn routes_are_counted_and_held_to_some_directions() {
    assert_eq!(output("route --count", "S..\n..G"), "EES\ncost 3\nroutes 3\n");
    assert_eq!(output("route --count --cells weights", "S 0 0 G"), "EEE\ncost 1\nroutes many\n");
    let corner = |side: usize| {
        json(
            &format!("route --count --json --from 0,0 --to {0},{0}", side - 1),
            (".".repeat(side) + "\n").repeat(side),
        )
    };
    assert_eq!(
        [&corner(34)["routes"], &corner(35)["routes"]],
        [&json!(7_219_428_434_016_265_740_u64), &Value::Null]
    );
    assert_eq!(run("route --only ES", "S#G\n...").status, Some(3));
    assert_eq!(output("route --only north,east,south", "S#G\n..."), "SEEN\ncost 4\n");
    assert_eq!(
        json("batch", r#"{"job":"route","grid":["S#G","..."],"only":["E","S"],"count":true}"#)["routes"],
        0
    );
    assert_refused("route --to 0,0", "S", 3, "at least one roll");
}

#[test]
fn a_sum_is_the_total_of_each() {
    let moves: String = model::random_rolls(20_011, 6).iter().map(Roll::to_string).collect();
    let options = "--show north --die 1,-20,300,9223372036854775807,5,6";
    let total: i128 = output(&format!("roll --each {options}"), &moves)
        .lines()
        .map(|line| line.parse::<i128>().unwrap())
        .sum();
    assert_eq!(output(&format!("roll --sum {options}"), &moves), format!("{total}\n"));
    assert_refused("roll --sum --die a,2,3,4,5,6", "E", 2, "`a`");
}

#[test]
fn games_that_are_cut_off_have_no_length() {
    for (how, is_cut_off) in [
        ("--steps 3 --games 999", true),
        ("--steps 999 --games 999", false),
        ("--steps 30 --exact", true),
        ("--steps 999 --exact", false),
        ("--steps 1e9 --exact", false),
    ] {
        let args = format!("simulate --until top=6 {how}");
        let (result, text) = (json(&format!("{args} --json"), ""), output(&args, ""));
        assert!(result["played"]["mean"].is_f64(), "{how}");
        let length = if is_cut_off { &serde_json::Value::Null } else { &result["played"] };
        assert_eq!(&result["length"], length, "{how}");
        assert_eq!([text.contains("cut off"), !text.contains("length: mean")], [is_cut_off; 2]);
    }
    // One game in 1e12 steps south, and then never finishes.
    let rare = json(
        "simulate --exact --json --maze - --until goal --weights 1,0,0,1e-12 --steps 99",
        "SG\n..",
    );
    assert!(rare["finished"].as_f64().unwrap() > 1.0 - 1e-11 && rare["length"].is_null());
}
