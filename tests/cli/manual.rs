//! The examples in the README, the docs and `--help`.

use std::path::Path;

use crate::{PROGRAM, output};

#[test]
fn the_transcripts_are_true() {
    trycmd::TestCases::new()
        .register_bin("cuberoll", Path::new(PROGRAM))
        .case("README.md")
        .case("docs/*.md")
        .run();
}

#[test]
fn the_pages_draw_their_pictures() {
    for (page, name) in [
        ("README.md", "visits"),
        ("README.md", "route"),
        ("docs/simulation.md", "ends"),
        ("docs/simulation.md", "series"),
        ("docs/cli.md", "tour"),
    ] {
        let (page, file) = (std::fs::read_to_string(page).unwrap(), format!("docs/{name}.svg"));
        let line = page.lines().find_map(|line| line.strip_suffix(&file)).unwrap();
        let args =
            line.trim_start_matches("cuberoll ").trim_start_matches("cargo run --release -- ");
        let picture = output(&format!("{args}-"), "");
        assert!(picture == std::fs::read_to_string(&file).unwrap(), "draw {file} again");
    }
}

#[cfg(unix)]
#[test]
fn every_command_has_examples_that_run() {
    let help = output("--help", "");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let names: Vec<&str> = listed.filter(|&name| name != "help").collect();
    assert_eq!(names.len(), 12);
    // What `devices` prints depends on the build and the machine.
    for name in names.into_iter().filter(|&name| name != "devices") {
        let help = output(&format!("{name} --help"), "");
        let examples: Vec<&str> =
            help.lines().skip_while(|line| !line.starts_with("Example")).skip(1).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let script = format!("cuberoll() {{ \"$0\" \"$@\"; }}; {example}");
            let done =
                std::process::Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap();
            assert!(done.status.success() && !done.stdout.is_empty(), "{example}: {done:?}");
        }
    }
}
