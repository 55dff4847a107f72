//! A refusal's advice, followed. That of `orient` is tested with the pasted values.

use crate::{assert_refused, output, run};

/// The first run fails and `says` what to do. The second does that, and prints `want`.
#[track_caller]
fn assert_cured(refused: (&str, &str), says: &str, followed: (&str, &str), want: &str) {
    let outcome = run(refused.0, refused.1);
    let message = outcome.err + &outcome.out;
    assert!(outcome.status != Some(0) && message.contains(says), "{message}");
    let printed = output(followed.0, followed.1);
    assert!(printed.contains(want), "{printed}");
}

#[test]
fn advice_to_change_a_file_works() {
    let weighed = "route --cells weights --from 0,0 --to 0,1";
    let matched = "route --cells match-after";
    for (args, input, says, changed, want) in [
        ("roll --json", "step,move\n1,1\n2,3", "every column that", "1\n3", "\"rolls\":2"),
        ("roll --json", "4\n1 3 3 2", "remove it if", "1 3 3 2", "\"rolls\":4"),
        ("roll --json", "4\n1 3 3 2", "join it", "4 1 3 3 2", "\"rolls\":5"),
        ("exchange", "aa bb cc dd ee\n1 2 0 0 1\n0 7\n1", "remove this", "1 2 0 0 1\n0 7\n1", "0"),
        (weighed, ",aa,bb\n1,5,7\n2,5,5", "any column that", "5,7\n5,5", "cost 7"),
        (weighed, "0,1,2\n5,5,5", "list of rows", "[[0, 1, 2], [\"S\", 9, \"G\"]]", "cost 1"),
        (weighed, "fliplr([[7, 5]])", "list that it gives", "[[5, 7]]", "cost 7"),
        (weighed, "5 1,000", "plain numbers", "5 1000", "cost 1000"),
        (matched, "S*G\n...", "`#` for a wall", "S#G\n...", "cost 4"),
        (matched, "S*G\n...", "`.` for a cell", "S.G\n...", "cost 2"),
        ("route", "S..", "mark one", "S.G", "cost 2"),
        (
            "batch",
            r#"[{"job":"roll","moves":"E"}]"#,
            "one job a line",
            r#"{"job":"roll","moves":"E"}"#,
            "\"rolls\":1",
        ),
    ] {
        assert_cured((args, input), says, (args, changed), want);
    }
}

#[test]
fn advice_to_change_an_option_works() {
    let open = "S...\n....\n....\nG...";
    for (input, args, says, changed, want) in [
        ("S..", "route", "give --to", "route --to 0,2", "cost 2"),
        ("..G", "route", "give --from", "route --from 0,0", "cost 2"),
        ("S4G", "route", "match-after or weights", "route --cells weights", "cost 5"),
        ("S4G", "route", "match-after or weights", "route --cells match-after", "cost 2"),
        ("S1G", "tour", "match-before", "tour --cells match-before", "EE"),
        ("S4G", "tour --cells weights", "match-after", "tour --cells match-after", "EE"),
        (
            "S4G",
            "route --cells match-after --die a,b,c,d,e,f",
            "--die with numbers",
            "route --cells match-after --die 1,2,3,4,5,6",
            "cost 2",
        ),
        ("SG", "route --goal top=4,top=6", "give one", "route --goal top=4", "cost 1"),
        (open, "tour --count --budget 1", "--budget raises", "tour --count --budget 1e6", "tours"),
        (
            "",
            "orient godot:0 --to quat",
            "y-up for Godot",
            "orient godot:0 --to quat --frame y-up",
            "0,0,0,1",
        ),
    ] {
        assert_cured((args, input), says, (changed, input), want);
    }
    assert_refused("paint --budget 1", "S##\n###\n##E", 1, "--budget raises");
    assert_refused("paint --budget 1e6", "S##\n###\n##E", 1, "is ambiguous");
}
