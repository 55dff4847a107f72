//! `--svg`.

mod targets;

use std::fs;
use std::path::Path;

use crate::{Outcome, command, finish};

const OLD: &str = "<svg></svg>";

fn draw(args: &str, picture: &Path, board: &str) -> Outcome {
    finish(command(args).arg("--svg").arg(picture), board)
}

#[test]
fn labels_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    assert_eq!(
        draw("paint --die <b>,a&b,c\u{1},d,e,</text>", &picture, "S#E").out,
        "</text> c\u{1} <b>\n"
    );
    let svg = fs::read_to_string(picture).unwrap();
    assert!(
        [">&lt;b&gt;<", "is &lt;/text&gt;<", ">c\u{FFFD}<"].iter().all(|text| svg.contains(text)),
        "{svg}"
    );
    assert_eq!((svg.matches("<circle").count(), svg.matches("<polygon").count()), (3, 2));
}

#[test]
fn visits_to_one_cell_are_drawn_apart() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    let rolls = draw("route --from 0,0 --to 0,0 --goal top=6", &picture, "...\n...")
        .out
        .find('\n')
        .unwrap();
    let svg = fs::read_to_string(picture).unwrap();
    let centres: std::collections::HashSet<&str> =
        svg.lines().filter_map(|line| line.strip_prefix("<circle")?.split(" r=").next()).collect();
    assert_eq!(centres.len(), rolls + 1);
}

#[test]
fn a_failed_run_leaves_the_old_picture_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    fs::write(&picture, OLD).unwrap();
    let too_large = draw("route", &picture, &format!("SG{}", ".".repeat(65_535)));
    assert!(too_large.status == Some(1) && too_large.err.contains("too large to draw"));
    assert_eq!(
        [draw("route", &picture, "S#G").status, draw("paint", &picture, "S?").status],
        [Some(3), Some(1)]
    );
    if cfg!(target_os = "linux") {
        let full = fs::File::create("/dev/full").unwrap();
        assert_eq!(finish(command("paint --svg").arg(&picture).stdout(full), "SE").status, Some(1));
    }
    assert_eq!(
        (fs::read_to_string(&picture).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        (OLD, 1)
    );
    assert!(
        draw("paint", &folder.path().join("no/such.svg"), "SE")
            .err
            .contains("such.svg: cannot write")
    );
}

#[cfg(unix)]
#[test]
fn a_link_and_its_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.svg"), folder.path().join("link.svg"));
    fs::write(&real, OLD).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(draw("paint", &link, "SE").status, Some(0));
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("<circle"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_dash_is_standard_output_and_the_input_is_no_target() {
    let alone = draw("route", Path::new("-"), "SG").out;
    assert!(alone.starts_with("<svg") && alone.ends_with("</svg>\n"), "{alone}");

    let folder = tempfile::tempdir().unwrap();
    let (maze, twin) = (folder.path().join("m.txt"), folder.path().join("twin.txt"));
    fs::write(&maze, "SE").unwrap();
    fs::hard_link(&maze, &twin).unwrap();
    for args in ["route", "paint"] {
        assert_eq!(finish(command(args).arg(&maze).arg("--svg").arg(&twin), "").status, Some(2));
        let mut redirected = command(args);
        redirected.arg("--svg").arg(&maze).stdin(fs::File::open(&maze).unwrap());
        assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(fs::read_to_string(maze).unwrap(), "SE");
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_stream_is_added_to_and_a_dangling_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| {
        let mut shell = std::process::Command::new("sh");
        let script = format!("echo SG > m; echo old > log; \"$0\" route m {script}; cat log");
        shell.args(["-c", &script, crate::PROGRAM]).current_dir(&folder);
        String::from_utf8(shell.output().unwrap().stdout).unwrap()
    };
    for script in ["--svg /dev/stdout >> log", "--svg log >> log"] {
        let log = shell(script);
        assert!(log.starts_with("old\n<svg") && log.ends_with("</svg>\nE\ncost 1\n"), "{log}");
    }
    for script in ["--svg /dev/stderr 2>> log", "--svg /dev/fd/3 3>> log"] {
        assert!(shell(script).starts_with("E\ncost 1\nold\n<svg"), "{script}");
    }
    let link = folder.path().join("link.svg");
    std::os::unix::fs::symlink("new.svg", &link).unwrap();
    assert_eq!(draw("route", &link, "SG").status, Some(0));
    assert!(link.is_symlink() && folder.path().join("new.svg").is_file());
}

#[test]
fn a_read_only_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    fs::write(&picture, OLD).unwrap();
    let mut permissions = picture.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&picture, permissions).unwrap();
    let outcome = draw("route", &picture, "SG");
    assert!(
        outcome.status == Some(1) && outcome.err.contains("read-only") && outcome.out.is_empty()
    );
    assert_eq!(fs::read_to_string(picture).unwrap(), OLD);
}

#[test]
fn nothing_is_staged_while_the_text_waits_to_be_read() {
    use std::io::{Read, Write};

    let folder = tempfile::tempdir().unwrap();
    let args = format!("paint --die {}", vec!["x".repeat(1000); 6].join(","));
    let mut child = command(&args).arg("--svg").arg(folder.path().join("out.svg")).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "S{}E", "#".repeat(3000)).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn labels_that_begin_or_end_alike_stay_distinct() {
    for die in
        ["face1,face2,face3,face4,face5,face6", "aaa1aaa,aaa2aaa,aaa3aaa,aaa4aaa,aaa5aaa,aaa6aaa"]
    {
        let svg = draw(&format!("route --die {die}"), Path::new("-"), "SG").out;
        let legend = svg.lines().filter_map(|line| line.split_once('>')?.1.split_once(" is "));
        let short: std::collections::HashSet<&str> = legend.map(|(short, _)| short).collect();
        assert_eq!(short.len(), 6, "{svg}");
    }
}
