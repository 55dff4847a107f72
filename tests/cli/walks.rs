//! Redrawn moves, several goals and the long run, on problems whose answers are published.

use serde_json::Value;

use crate::{assert_refused, json, output};

const SQUARE: &str = "S..\n...\n..G";

#[track_caller]
fn assert_near(got: &Value, want: &[f64]) {
    let got: Vec<f64> = match got {
        Value::Array(items) => items.iter().map(|item| item.as_f64().unwrap()).collect(),
        Value::Object(items) => items.values().map(|item| item.as_f64().unwrap()).collect(),
        one => vec![one.as_f64().unwrap()],
    };
    let is_near = got.iter().zip(want).all(|(got, want)| (got - want).abs() < 1e-9 * want.max(1.0));
    assert!(is_near && got.len() == want.len(), "{got:?} for {want:?}");
}

#[test]
fn a_bump_counts_as_a_step_unless_it_is_redrawn() {
    for (blocked, mean) in [("stay", 27.0), ("redraw", 18.0)] {
        let run = format!("simulate --maze - --until goal --blocked {blocked}");
        assert_near(&json(&format!("{run} --exact --json"), SQUARE)["length"]["mean"], &[mean]);
        for how in ["--exact", "--games 99 --steps 1e6"] {
            let text = output(&format!("{run} {how}"), SQUARE);
            assert!(text.lines().nth(1).unwrap().starts_with("length: mean"), "{text}");
            assert_eq!(text.contains("blocked moves count as steps"), blocked == "stay");
        }
        let job = format!(
            r#"{{"job":"simulate","grid":["S..","...","..G"],"until":"goal","blocked":"{blocked}","exact":true}}"#
        );
        assert_near(&json("batch", job)["length"]["mean"], &[mean]);
    }
    assert!(!output("simulate --until top=6 --exact", "").contains("blocked"));
    assert!(output("simulate --until top=6 --never east=6 --exact", "").contains("blocked"));
}

#[test]
fn a_gambler_is_ruined_at_either_goal() {
    let (run, line) = ("simulate --maze - --until goal --blocked redraw --json", "G.S.......G");
    let exact = json(&format!("{run} --exact"), line);
    assert_near(&exact["cells"][0], &[0.8, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.2]);
    assert_near(&exact["length"]["mean"], &[16.0]);
    assert_eq!(json(&format!("{run} --to 0,5 --games 50 --steps 1e6"), line)["cells"][0][5], 50);
    assert_refused("route", line, 1, "second goal");
    assert_refused(&format!("{run} --exact"), "S..", 1, "no goal");
}

#[test]
fn the_long_run_is_the_share_of_time() {
    let drift = json("simulate --maze - --weights 2,1,0,0 --exact --json --visits", "S..");
    assert_near(&drift["cells"][0], &[1.0 / 7.0, 2.0 / 7.0, 4.0 / 7.0]);
    assert!(["steps", "visits"].iter().all(|&key| drift.get(key) == Some(&Value::Null)));
    let cycle = json("simulate --weights 1,0,0,0 --exact --json", "");
    assert_near(&cycle["top"], &[0.25, 0.0, 0.25, 0.25, 0.0, 0.25]);
    assert_refused("simulate --exact --score top", "", 2, "needs an end");
}

#[test]
fn only_other_games_are_another_run() {
    let shard = |options: &str, maze: &str| {
        output(&format!("simulate --maze - --games 9 --steps 9 --json --shard {options}"), maze)
    };
    assert_eq!(shard("1/2 --blocked stay", SQUARE), shard("1/2", SQUARE));
    let plain = "simulate --games 9 --steps 9 --json --shard 1/2";
    assert_eq!(output(&format!("{plain} --blocked stay"), ""), output(plain, ""));
    for (one, other) in [
        (shard("1/2", SQUARE), shard("2/2 --blocked redraw", SQUARE)),
        (shard("1/2 --until goal", "G.S.G"), shard("2/2 --until goal", "G.S..")),
        (
            shard("1/2 --until goal --from 0,4", "G...G"),
            shard("2/2 --until goal,home --from 0,4", "G...."),
        ),
    ] {
        assert_refused("merge", one + &other, 1, "another run");
    }
}

#[test]
fn redrawing_goes_with_neither_a_board_nor_a_ban_on_reversal() {
    for other in ["--no-reverse", "--board"] {
        let file = if other == "--board" { " no-such-file" } else { "" };
        assert_refused(
            &format!("simulate --games 9 --steps 9 --blocked redraw {other}{file}"),
            "",
            2,
            other,
        );
    }
}

#[test]
fn the_spelling_of_route_is_answered_with_advice_that_works() {
    let maze = "docs/samples/maze.txt";
    assert_refused(&format!("simulate {maze} --exact"), "", 2, &format!("--maze {maze}"));
    assert_refused(
        &format!("simulate --maze {maze} --exact --goal top=1"),
        "",
        2,
        "--until goal,top=1",
    );
    assert_refused(&format!("simulate --maze {maze} --goal"), "", 2, "--until goal");
    assert_near(
        &json(&format!("simulate --maze {maze} --exact --until goal,top=1 --json"), "")["top"]["1"],
        &[1.0],
    );
}

#[test]
fn weights_that_hardly_differ_pair_a_fair_run_with_weighted_ones() {
    let moves = |weights: &str| {
        output(&format!("simulate --steps 1000 --replay 0 --weights {weights}"), "")
    };
    let weighted = moves("1.01,1,1,1");
    let shared =
        |fair: &str| moves(fair).chars().zip(weighted.chars()).filter(|(a, b)| a == b).count();
    assert!(shared("1,1,1,1.000000001") > 980 && shared("1,1,1,1") < 320);
}

#[test]
fn no_figure_has_more_certainty_or_fewer_digits_than_it_should() {
    let far = format!("S{}G", ".".repeat(19));
    assert!(
        output("simulate --maze - --until goal --exact --steps 23", &far)
            .contains("a share of 2.6e-10")
    );
    let unseen = output("simulate --maze - --until goal --games 1000 --steps 3", &far);
    assert!(unseen.contains("0.000000 (95% interval 0.000000 to 0.003827)"), "{unseen}");
    assert!(unseen.contains("played: mean 3.0000, sd"), "{unseen}");
    let pit = "##.\n".repeat(8) + "G#.\nS#.\n" + &".#.\n".repeat(109) + "...";
    let rarely_lost = "simulate --maze - --until goal --weights 1,1,1000,1 --exact --steps 1000";
    assert!(json(&format!("{rarely_lost} --json"), &pit)["length"].is_null());
    assert!(output(rarely_lost, &pit).contains("cut off: a tiny share"));
}
