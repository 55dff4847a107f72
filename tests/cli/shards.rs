//! `simulate`, its shard files, and `merge`.

use crate::{assert_refused, command, finish, json, output, utf16};

const RUN: &str = "simulate --games 1001 --steps 9 --seed 18446744073709551615";
const ON_BOARD: &str = "simulate --games 1001 --steps 9 --board docs/samples/exchange.txt";

fn shards(run: &str) -> [String; 3] {
    [1, 2, 3].map(|number| output(&format!("{run} --json --shard {number}/3"), ""))
}

#[test]
fn shards_merge_to_the_unsharded_output() {
    for run in [RUN, ON_BOARD] {
        let [a, b, c] = shards(run);
        assert_eq!(output("merge", format!("{c}\u{FEFF}{a}{b}")), output(run, ""));
        assert_eq!(
            output("merge --json", utf16(&(a + &b + &c), u16::to_le_bytes)),
            output(&format!("{run} --json"), "")
        );
    }
}

#[test]
fn the_vector_level_changes_no_result() {
    const WIDEST_FIRST: [&str; 5] = ["avx512", "avx2", "sse4.2", "neon", "scalar"];
    let at = |level: &str, args: &str| finish(command(args).env("CUBEROLL_VECTORS", level), "").out;
    let in_use = |level: &str| {
        let help = at(level, "--help");
        help.lines().find_map(|line| line.strip_prefix("Vector level: ")).unwrap().to_owned()
    };
    let widest = in_use("");
    let available = WIDEST_FIRST.into_iter().skip_while(|level| *level != widest);
    for level in available.filter(|level| *level != "neon" || widest == "neon") {
        assert_eq!(in_use(level), level);
        for run in [RUN, ON_BOARD, &format!("{RUN} --score top --no-reverse --until all-tops")] {
            assert_eq!(at(level, run), at("scalar", run), "{level}");
        }
    }
}

#[test]
fn a_shard_cut_anywhere_never_merges() {
    let [a, b, c] = shards(ON_BOARD);
    for len in 0..b.trim_end().len() {
        assert_refused("merge", format!("{a}{}{c}", &b[..len]), 1, "shard");
    }
    assert_refused("merge", format!("{a}{c}{}", &b[..b.len() - 2]), 1, "cut short");
    assert_refused("merge", "", 1, "cut short");
}

#[test]
fn strangers_are_refused() {
    let [a, b, c] = shards(RUN);
    for (third, says) in [
        (String::new(), "shard 3/3 is missing"),
        (b.clone(), "shard 2/3 is repeated"),
        (shards(ON_BOARD)[2].clone(), "another run"),
        (c.replace("\"format\":1", "\"format\":2"), "format 2"),
        (c.replace("\"format\":1", "\"format\":4"), "a later cuberoll"),
        (c.replace("\"board\":null,", ""), "board"),
        (c.replace("\"top\":{\"1\":", "\"top\":{\"1\":1"), "do not add up"),
        (output(&format!("{RUN} --json"), ""), "--shard"),
    ] {
        assert_refused("merge", format!("{a}{b}{third}"), 1, says);
    }
}

/// These are files that users have stored: they must go on merging with shards made today.
#[test]
fn format_1_is_frozen() {
    for (run, stored) in [
        (
            RUN,
            r#"{"format":1,"shard":"1/3","board":null,"games":1001,"steps":9,"seed":18446744073709551615,"top":{"1":63,"2":57,"3":56,"4":55,"5":59,"6":43},"exact":{"1":0.166015625,"2":0.1669921875,"3":0.1669921875,"4":0.1669921875,"5":0.1669921875,"6":0.166015625}}"#,
        ),
        (
            ON_BOARD,
            r#"{"format":1,"shard":"1/3","board":"ccdadabfeb0e57c5","games":1001,"steps":9,"seed":0,"top":{"0":117,"1":22,"2":46,"3":4,"4":50,"5":1,"6":32,"8":11,"9":50}}"#,
        ),
    ] {
        let [_, b, c] = shards(run);
        assert_eq!(
            json("merge --json", format!("{stored}{b}{c}")),
            json(&format!("{run} --json"), "")
        );
    }
}
