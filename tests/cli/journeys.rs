//! `--visits`, `--every`, quantiles and bins, with their shards and pictures.

use serde_json::{Value, json};

use crate::{assert_refused, json, output};

const IN_MAZE: &str =
    "simulate --maze docs/samples/maze.txt --until goal --score top --die 9,10,2,2,-1,7";
const WIDE: &str = "simulate --score top --die 70001,-90000,0,5,-33,12345 --steps 90 --games 3001";

fn shards(run: &str, count: u64) -> Vec<String> {
    (1..=count)
        .map(|number| output(&format!("{run} --json --shard {number}/{count}"), ""))
        .collect()
}

#[test]
fn a_row_is_the_run_of_so_many_steps_and_visits_are_its_steps() {
    for how in ["--games 500", "--exact"] {
        let whole = json(&format!("{IN_MAZE} {how} --steps 100 --every 30 --visits --json"), "");
        let is_near = |one: &Value, other: &Value| {
            (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-8
        };
        let rows = whole["series"].as_array().unwrap();
        assert!(rows.iter().map(|row| &row["step"]).eq(&[30, 60, 90]));
        for row in rows {
            let short = json(&format!("{IN_MAZE} {how} --steps {} --json", row["step"]), "");
            assert!(
                ["-1", "2", "7", "9", "10"]
                    .iter()
                    .all(|&top| is_near(&row["top"][top], &short["top"][top]))
            );
            assert!(
                is_near(&row["finished"], &short["finished"])
                    && is_near(&row["score"], &short["score"]["mean"])
            );
        }
        let cells =
            whole["visits"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let visits = cells.map(|visits| visits.as_f64().unwrap()).sum::<f64>();
        assert!(is_near(
            &json!(visits / whole["games"].as_f64().unwrap_or(1.0)),
            &whole["played"]["mean"]
        ));
    }
    let line = json(
        "simulate --maze - --until goal --blocked redraw --games 1 --steps 1 --visits --json",
        "S.G",
    );
    assert_eq!(line["visits"], json!([[0, 1, 0]]));
    let straight = json("simulate --weights 1,0,0,0 --games 9 --steps 7 --every 7 --json", "");
    assert_eq!(straight["series"][0]["squared_distance"], 49.0);
}

#[test]
fn quantiles_and_bins_are_those_of_the_rows() {
    let rows = output(&format!("{WIDE} --each"), "");
    let mut scores: Vec<i64> =
        rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect();
    scores.sort_unstable();
    let score = &json(&format!("{WIDE} --json"), "")["score"];
    let width = score["bins"]["width"].as_i64().unwrap();
    let bins = |width: i64| scores[3000].div_euclid(width) - scores[0].div_euclid(width);
    assert!(bins(width) < 4096 && bins(width / 2) >= 4096 && score.get("counts").is_none());
    for (key, rank) in [("median", 1501), ("p90", 2701), ("p99", 2971)] {
        assert_eq!(score[key], scores[rank - 1].div_euclid(width) * width, "{key}");
    }
    assert!(output(WIDE, "").contains(&format!("median about {}", score["median"])));
    // The 90th percentile of ten games is the ninth, although 0.9 is a little more than nine tenths.
    let ten = json("simulate --until top=6 --steps 999 --games 10 --json", "");
    assert!(ten["length"]["p90"].as_i64() < ten["length"]["max"].as_i64());
}

#[test]
fn shards_of_format_3_merge_to_the_whole() {
    let with_all = format!("{IN_MAZE} --blocked redraw --steps 90 --visits --every 7 --games");
    for run in [
        &format!("{with_all} 700"),
        &format!("{with_all} 2"),
        WIDE,
        "simulate --steps 9 --every 2 --games 99",
    ] {
        let shards = shards(run, 3);
        assert!(
            shards
                .iter()
                .all(|shard| shard.starts_with(r#"{"format":3,"#) && !shard.contains("median"))
        );
        // This sorts the keys of every object.
        let sorted: String = shards
            .iter()
            .rev()
            .map(|shard| serde_json::from_str::<Value>(shard).unwrap().to_string())
            .collect();
        for options in ["", " --json", " --svg -"] {
            let whole = output(&format!("{run}{options}"), "");
            assert_eq!(output(&format!("merge{options}"), shards.concat()), whole);
            assert_eq!(output(&format!("merge{options}"), &sorted), whole);
        }
    }
}

#[test]
fn shards_that_differ_or_were_edited_are_refused() {
    let run = format!("{IN_MAZE} --steps 20 --games 50");
    let first = &shards(&format!("{run} --visits --every 10"), 2)[0];
    for other in ["--visits", "--every 10", "--visits --every 9"] {
        assert_refused(
            "merge",
            first.clone() + &shards(&format!("{run} {other}"), 2)[1],
            1,
            "another run",
        );
    }
    let bins = &shards(WIDE, 1)[0];
    for (shard, from, to, says) in [
        (first, r#""format":3"#, r#""format":2"#, "format 3"),
        (first, r#""every":10,"#, "", "go together"),
        (first, r#""every":10"#, r#""every":5"#, "series"),
        (first, r#""visits":[["#, r#""visits":[[1"#, "visits"),
        (first, r#""step":20,"top":{"-1":"#, r#""step":20,"top":{"-1":1"#, "series"),
        (first, r#""score_sum":""#, r#""score_sum":"9999999999999999999999"#, "series"),
        (bins, r#""width":"#, r#""width":1"#, "statistics"),
        (bins, r#""counts":{"-"#, r#""counts":{"-1"#, "statistics"),
    ] {
        assert!(shard.contains(from), "{from}");
        assert_refused("merge", shard.replacen(from, to, 1), 1, says);
    }
}

#[test]
fn options_that_do_not_fit_are_wrong_usage() {
    for (options, says) in [
        ("--steps 9 --games 9 --visits", "--maze"),
        ("--steps 100001 --games 9 --every 1", "rows"),
        ("--steps 9 --games 9 --every 0", "at least 1"),
        ("--until top=6 --exact --every 2", "--steps"),
        ("--steps 9 --games 9 --every 2 --each", "--each"),
        ("--steps 9 --replay 9 --visits --maze no-such-file", "--replay"),
        ("--steps 9 --games 9 --every 2 --board no-such-file", "--board"),
    ] {
        assert_refused(&format!("simulate {options}"), "", 2, says);
    }
}

#[test]
fn text_and_pictures_stay_small_and_say_what_they_show() {
    let series = "simulate --steps 100000 --every 1 --games 2 --die a,<b>,c,d,e,f";
    let (text, curves) = (output(series, ""), output(&format!("{series} --svg -"), ""));
    assert!(text.lines().count() < 55 && text.contains("\n100000 "), "{text}");
    assert!(curves.len() < 200_000 && curves.matches("<polyline").count() == 7);
    assert!(
        [">step<", ">mean squared distance<", ">top &lt;b&gt;<"]
            .iter()
            .all(|text| curves.contains(text))
    );

    let map = output(&format!("{IN_MAZE} --steps 1e6 --games 99 --visits --svg -"), "");
    assert!(
        map.matches("← median").count() == 2
            && [">2<", ">10<"].iter().all(|tick| map.contains(tick))
    );
    let steep =
        output("simulate --maze - --weights 1,9,0,0 --steps 1e4 --exact --visits --svg -", "S....");
    let fills =
        steep.lines().filter(|line| line.contains("<title>row")).map(|cell| cell.split('#').nth(1));
    assert_eq!(fills.collect::<std::collections::HashSet<_>>().len(), 5);
    let long = output("simulate --maze - --blocked redraw --steps 1001 --replay 0 --svg -", "S.#.");
    assert!(
        ["column 0: 500<", "column 1: 501<", "column 3: 0<"].iter().all(|text| long.contains(text)),
        "{long}"
    );
}
