//! JSON Lines in and out.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{command, json, output, run};

fn results(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_result_is_the_commands_own() {
    let route = "route --json --from 1,0 --to 0,0 --goal top=4 --never top=6 --never east=5 --cells weights --cost bottom --count-start";
    for (job, args, input) in [
        (
            r#"{"job":"roll","moves":"up left","die":"a,b,c,d,e,\"f"}"#,
            "roll --json --die a,b,c,d,e,\"f",
            "UL",
        ),
        (
            r#"{"job":"exchange","board":[[0,-2],[3,4]],"start":[1,0],"moves":"1324"}"#,
            "exchange --json",
            "2 2 1 0 4 0 -2 3 4 1324",
        ),
        (r##"{"job":"paint","grid":["S#","E#"],"budget":5}"##, "paint --json", "S#\nE#"),
        (
            r#"{"job":"simulate","games":1e3,"steps":9,"seed":4,"weights":[1,2,3,4],"no_reverse":true,"until":"top=6","score":"top"}"#,
            "simulate --json --games 1000 --steps 9 --seed 4 --weights 1,2,3,4 --no-reverse --until top=6 --score top",
            "",
        ),
        (
            r#"{"job":"simulate","exact":true,"grid":["S..","..."],"to":[1,2],"until":["goal"]}"#,
            "simulate --json --exact --maze - --to 1,2 --until goal",
            "S..\n...",
        ),
        (
            r#"{"job":"route","grid":[". 3 .","2 . ."],"from":[1,0],"to":[0,0],"goal":["top=4"],"never":["top=6","east=5"],"cells":"weights","cost":"bottom","count_start":true}"#,
            route,
            ". 3 .\n2 . .",
        ),
    ] {
        assert_eq!(json("batch", job), json(args, input));
    }
}

#[test]
fn results_keep_their_order_and_their_ids() {
    let jobs: String = (0..30_000)
        .map(|id| {
            format!("{{\"job\":\"roll\",\"moves\":\"{}\",\"id\":{id}}}\r\n", "E".repeat(id % 50))
        })
        .collect();
    for threads in [1, 4] {
        let got = results(&output(&format!("batch --threads {threads}"), &jobs));
        assert!(
            got.len() == 30_000
                && got
                    .iter()
                    .enumerate()
                    .all(|(id, result)| result["id"] == id && result["rolls"] == id % 50)
        );
    }
    for id in ["null", "123456789012345678901234567890", "1.10", r#"{"a": ["\u001b"]}"#] {
        assert!(
            output("batch", format!(r#"{{"id":{id},"job":"roll","moves":""}}"#))
                .starts_with(&format!(r#"{{"id":{id},"#))
        );
    }
}

#[test]
fn a_bad_job_costs_only_its_own_line() {
    let deep = format!(r#"{{"id":1,"x":{}"#, "[".repeat(100_000));
    for (job, says) in [
        (r#"{"id":1,"job":"roll","moves":"E","dye":"x"}"#, "`dye` is unknown"),
        (r#"{"id":1,"job":"roll","moves":"E","moves":"N"}"#, "`moves` is unknown or repeated"),
        (r#"{"id":1,"job":"route","grid":["SG"],"never":{"top":1,"top":2}}"#, "`top` is unknown"),
        (r#"{"id":1,"job":"roll"}"#, "`moves` is missing"),
        (r#"{"id":1,"job":"roll","moves":"EX"}"#, "`moves`: 1:2: found `X`"),
        (r#"{"id":1,"job":"fly"}"#, "found `fly`"),
        (
            r#"{"id":1,"job":"exchange","board":[[1],[2,3]],"start":[0,0],"moves":""}"#,
            "`board`: row 1",
        ),
        (r#"{"id":1,"job":"exchange","board":[[1]],"start":[0,1],"moves":""}"#, "`start`"),
        (r#"{"id":1,"job":"paint","grid":["xx","SE"]}"#, "`grid`: 1:1"),
        (r#"{"id":1,"job":"paint","grid":["S.E"]}"#, "`grid`: 1:3: no path"),
        (r#"{"id":1,"job":"ro"#, "at column 17"),
        (&deep, "not a JSON job"),
    ] {
        let good = r#"{"job":"roll","moves":"E"}"#;
        let outcome = run("batch", format!("{good}\r\n\r\n{job}\n{good}"));
        let got = results(&outcome.out);
        assert_eq!(
            (outcome.status, got.len(), &got[0], &got[1]["id"], &got[1]["line"]),
            (Some(1), 3, &got[2], &json!(1), &json!(3))
        );
        assert!(got[1]["error"].as_str().unwrap().contains(says), "{}", got[1]);
    }
}

#[test]
fn a_line_over_the_limit_is_dropped_whole() {
    let got =
        results(&run("batch", format!("{{\"moves\":\"{}\"}}\n[]\n", "E".repeat(65 << 20))).out);
    assert!(
        got.len() == 2
            && got[0]["error"].as_str().unwrap().contains("limit")
            && got[1]["line"] == 2,
        "{got:?}"
    );
}

#[test]
fn a_worker_answers_without_waiting_for_the_end() {
    let mut child = command("batch").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for id in 0..3 {
        writeln!(stdin, r#"{{"id":{id},"job":"roll","moves":"N"}}"#).unwrap();
        assert_eq!(results(&answers.next().unwrap().unwrap())[0]["id"], id);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn jobs_may_be_spelled_as_json_writers_spell_them() {
    let roll = json!({"job": "roll", "moves": "EN"});
    let exchange = json!({"job": "exchange", "board": [[0, 2]], "start": [0, 0], "moves": "12"});
    let paint = json!({"job": "paint", "grid": ["S#", "E#"]});
    let weighed = json!({"job": "route", "grid": ["S 12 G"], "cells": "weights"});
    let route = json!({"job": "route", "grid": ["S.G", "..."], "goal": ["top=1", "south=5"]});
    for (job, key, value) in [
        (&roll, "moves", json!(["east", "N"])),
        (&roll, "moves", json!([1, 3.0])),
        (&roll, "die", json!([1, "2", 3.0, 4, 5, 6])),
        (&roll, "grid", json!(null)),
        (&exchange, "board", json!([[-0.0, 2.0]])),
        (&exchange, "start", json!([0.0, 0])),
        (&paint, "grid", json!([["S", "#"], ["E", "#"]])),
        (&paint, "budget", json!(1e9)),
        (&weighed, "grid", json!([["S", 12.0, "G"]])),
        (&route, "goal", json!("top=1, south=5")),
        (&route, "goal", json!(["top=1,south=5", "top=1"])),
    ] {
        let mut changed = job.clone();
        changed[key] = value;
        assert_eq!(output("batch", changed.to_string()), output("batch", job.to_string()));
    }
    let column = r#"{"job":"route","grid":[["S"],[12],["G"]],"cells":"weights"}"#;
    assert_eq!(json("batch", column)["cost"], 13, "a cell alone in its row stays whole");
}

#[test]
fn a_plain_board_reads_as_any_other() {
    let numbers = "0 7 -7 -0 10 007 -01 1.0 1e1 1.5 999999999 -999999999 2147483647 -2147483648 \
                   2147483648 4294967297 - +1 1x null";
    let boards =
        numbers.split(' ').flat_map(|n| [format!("[[{n},1]]"), format!("[[1, 2], [3, {n}]]")]);
    let shapes =
        ["[]", "[[]]", "[[1,]]", "[[1],]", "[[1],[2,3]]", "[[1 2]]", "[[1]", "[[1]]]", "[[[1]]]"];
    let surroundings = [
        r#"{"job":"exchange","board":@,"start":[0,0],"moves":"ES"}"#,
        r#"{"id":{"board":[[5]]},"job":"exchange","board":@,"start":[0,0],"moves":"ES"}"#,
        r#"{"job":"exchange","board":@,"board":[[5]],"start":[0,0],"moves":"ES"}"#,
        r#"{"job":"exchange","board":@,"start":[0,0] "moves":"ES"}"#,
        r#"{"job":"roll","board":@,"moves":"ES"}"#,
    ];
    let jobs: String = boards
        .chain(shapes.map(String::from))
        .flat_map(|board| surroundings.map(|job| job.replace('@', &board) + "\n"))
        .collect();
    // The fast path takes a space before the board, and leaves a tab to the general reader.
    let [plain, general] = [" [", "\t["].map(|opening| {
        run("batch", jobs.replace(r#"e","board":["#, &format!(r#"e","board":{opening}"#))).out
    });
    assert_eq!(plain, general);
    assert_eq!(plain.matches("tops").count(), 4 * 11);
}

#[test]
fn an_error_names_keys_and_never_flags() {
    for (job, says) in [
        (r#""job":"route","grid":["S 3 G"]"#, "`cells` match-before"),
        (r#""job":"route","grid":["S.."]"#, "give `to`"),
        (r#""job":"route","grid":["S.G"],"never":"top=7""#, "`never`: top=7"),
        (r#""job":"route","grid":[["S","1 2","G"]]"#, "`grid`: found `1 2`, expected one cell"),
        (r#""job":"route","grid":["Title","S.G"]"#, "`grid`: 1:1"),
        (r#""job":"route","grid":["S.G"],"from":[0,0,0]"#, "`from`: expected a row and a column"),
        (r####""job":"paint","grid":["S##","###","##E"],"budget":0"####, "`budget` raises"),
        (r#""job":"exchange","board":[[0.5]],"start":[0,0],"moves":"""#, "`board`: found 0.5"),
        (r#""job":"roll","moves":[0,1]"#, "`moves`: found 0"),
        (r#""job":"roll","moves":["E",1]"#, "`moves`: 2:1"),
        (r#""job":"roll","moves":"E","die":["a,b",3,4,5,6]"#, "`die`: a label cannot"),
        (r#""job":"roll","moves":"E","budget":1"#, "`budget` is unknown"),
    ] {
        let got = &results(&run("batch", format!(r#"{{{job},"id":7}}"#)).out)[0];
        let error = got["error"].as_str().unwrap();
        assert!(error.contains(says) && !error.contains("--") && got["id"] == 7, "{got}");
    }
}

#[test]
fn jobs_larger_than_a_read_keep_their_order() {
    let lens = [700_000, 3, 300_000, 262_144, 0, 1_500_000, 9, 600_001];
    let jobs = lens.map(|len| json!({"job": "roll", "moves": "N".repeat(len)}).to_string());
    for threads in [1, 2] {
        let got = results(&output(&format!("batch --threads {threads}"), jobs.join("\r\n")));
        assert!(got.iter().map(|result| &result["rolls"]).eq(&lens));
    }
}

#[test]
fn a_closed_output_ends_a_batch_whose_input_is_still_open() {
    let mut child = command("batch --threads 2").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    drop(child.stdout.take());
    writeln!(stdin, r#"{{"job":"roll","moves":"N"}}"#).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn large_simulations_among_small_jobs_keep_their_results_and_their_order() {
    let job = |id: u32| match id % 50 {
        7 => format!(r#"{{"id":{id},"job":"simulate","games":9000,"steps":200,"seed":{id}}}"#),
        _ => format!(r#"{{"id":{id},"job":"roll","moves":"NE"}}"#),
    };
    let jobs: String = (0..200).map(|id| job(id) + "\n").collect();
    let shared = output("batch --threads 2", &jobs);
    assert_eq!(shared, output("batch --threads 1", &jobs));
    let alone = output("simulate --games 9000 --steps 200 --seed 7 --json", "");
    assert_eq!(shared.lines().nth(7), Some(alone.replacen('{', r#"{"id":7,"#, 1).trim_end()));
}
