//! `--svg`.

use std::fs;
use std::path::Path;

use crate::{Outcome, command, finish};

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
    fs::write(&picture, "old").unwrap();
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
        ("old", 1)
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
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(draw("paint", &link, "SE").status, Some(0));
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().starts_with("<svg"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
