//! What `--svg` may replace, and what becomes of the result when it cannot.

use std::fs;
use std::io::Write;

use super::draw;
use crate::{command, output, utf16};

/// Each would fail on its input or run for days, were its target not refused first.
const DRAWERS: [&str; 7] = [
    "paint",
    "route",
    "tour",
    "merge",
    "simulate --games 1e15 --steps 1000",
    "simulate --games 1 --steps 1 --maze -",
    "simulate --games 1 --steps 1 --board -",
];

#[test]
fn a_file_that_is_no_picture_stays() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.svg");
    let assert_kept = |args: &str, text: &[u8]| {
        fs::write(&kept, text).unwrap();
        let outcome = draw(args, &kept, "?");
        assert!(outcome.status == Some(2) && outcome.err.contains("not an SVG"), "{outcome:?}");
        assert_eq!(fs::read(&kept).unwrap(), text);
    };
    for args in DRAWERS {
        assert_kept(args, b"S.G\n");
    }
    for text in [
        "<!DOCTYPE html>\n<svg></svg>",
        "<html><svg></svg></html>",
        "<svg></svg>\nEE\ncost 2\n",
        "<svg></svg>\n<p>My notes</p>",
        "<svg></svg>\n<br/>",
        "<svg\nS.G\n",
        "S.G <svg></svg>",
        "<svgs></svgs>",
        "<?xml version=\"1.0\"?><page><svg/></page>",
        "<!-- <svg></svg>",
    ] {
        assert_kept("route", text.as_bytes());
    }
    assert_kept("route", b"\x89PNG\r\n\x1A\n");
}

#[test]
fn an_empty_file_or_a_picture_from_any_editor_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out");
    let own = output("route --svg -", "S.G");
    let saved = [
        String::new(),
        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>".into(),
        "<svg:svg\n></svg:svg >".into(),
        format!("\u{FEFF}{own}"),
        format!("<?xml version=\"1.0\"?>\r\n<!-- a > b -->\r\n\r\n{own}<!-- <p> -->\r\n"),
        format!("<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\">{own}"),
        format!("<!DOCTYPE svg [\n<!ENTITY a \"b\">\n]>\n{own}"),
        format!("<svg>{}</svg>", "<g/>é".repeat(50_000)),
    ];
    for old in saved.map(String::into_bytes).into_iter().chain([utf16(&own, u16::to_le_bytes)]) {
        fs::write(&picture, old).unwrap();
        let outcome = draw("route", &picture, "S.G");
        assert_eq!(fs::read_to_string(&picture).ok().as_ref(), Some(&own), "{outcome:?}");
    }
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let long = "x".repeat(300);
    for args in DRAWERS {
        for place in [".", "new/", "no/such.svg", &long] {
            let outcome = draw(args, &folder.path().join(place), "?");
            let is_refused = outcome.err.contains("cannot write the picture");
            assert!(outcome.status == Some(1) && is_refused, "{args} {place}: {outcome:?}");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_that_fails_late_does_not_cost_the_result() {
    for args in ["route", "tour", "simulate --games 9 --steps 9 --each --maze -"] {
        let outcome = draw(args, "/dev/full".as_ref(), "SG");
        assert_eq!((outcome.status, outcome.out), (Some(1), output(args, "SG")));
        assert!(outcome.err.contains("cannot write the picture"));
    }
}

#[test]
fn a_file_that_appears_during_the_run_stays() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    let mut child = command("route --svg").arg(&picture).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // A pipe holds less than this, so the first check is over when the write returns.
    write!(stdin, "SG{}", "\n".repeat(1 << 21)).unwrap();
    fs::write(&picture, "notes").unwrap();
    drop(stdin);
    let outcome = child.wait_with_output().unwrap();
    assert_eq!((outcome.status.code(), &outcome.stdout[..]), (Some(1), &b"E\ncost 1\n"[..]));
    assert_eq!(fs::read_to_string(picture).unwrap(), "notes");
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_opened_once() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_eq!(draw("route", &pipe, "S#G").status, Some(3));
    std::thread::scope(|scope| {
        scope.spawn(|| draw("route", &pipe, "SG"));
        assert_eq!(fs::read_to_string(&pipe).unwrap(), output("route --svg -", "SG"));
    });
}
