//! `orient` and `table`.

use crate::{assert_refused, command, finish, json, output, run};

fn convert(value: &str, options: &str) -> String {
    let outcome = finish(command(&format!("orient {options}")).arg(value), "");
    assert_eq!(outcome.status, Some(0), "{value}: {outcome:?}");
    outcome.out.trim_end().to_owned()
}

#[test]
fn every_form_reads_back() {
    for (index, frame) in (0..24).zip(["z-up", "y-up", "y-up-left"].into_iter().cycle()) {
        let described = convert(&format!("index:{index}"), &format!("--frame {frame}"));
        assert_eq!(described.lines().count(), if index == 0 { 12 } else { 13 });
        for line in described.lines().take(10) {
            let (form, value) = line.split_once(' ').unwrap_or((line, ""));
            assert_eq!(
                convert(&format!("{form}:{value}"), &format!("--frame {frame} --to index")),
                index.to_string(),
                "{line}"
            );
        }
    }
    let die = "--die a,a,b,a,a,c";
    assert_eq!(
        convert(
            &format!("faces:{}", convert("index:0", &format!("{die} --to faces"))),
            &format!("{die} --to index")
        ),
        "0"
    );
}

#[test]
fn a_frame_is_noted_only_where_it_can_surprise() {
    for (args, is_noted) in [
        ("godot:16 --to matrix", true),
        ("quat:0,0,0,1 --to luanti", true),
        ("godot:16 --to matrix --frame z-up", false),
        ("vox:17 --to matrix", false),
        ("godot:16 --to luanti", false),
    ] {
        assert_eq!(run(&format!("orient {args}"), "").err.contains("--frame"), is_noted, "{args}");
    }
}

#[test]
fn snapping_is_asked_for_and_reported() {
    assert_refused("orient quat:0,0,1,2", "", 1, "--snap");
    let outcome = run("orient quat:0,0,1e300,2e300 --snap --to index", "");
    assert!(outcome.out == "2\n" && outcome.err.contains("36.87 degrees"), "{outcome:?}");
    assert_eq!(convert("matrix:1,-1,0,1,1,0,0,0,1", "--snap --to index"), "0", "a tie");
    assert_eq!(
        convert("matrix:[[-2,0.1,0],[0,3,0],[0,0,1]]", "--snap --to axcodes"),
        "LAS",
        "a mirror stays one"
    );
    for value in [
        "quat:0,0,0,0",
        "quat:nan,0,0,1",
        "matrix:1,0,0",
        "matrix:0,0,0,0,0,0,0,0,0",
        "index:24",
        "luanti:256",
        "faces:top=1",
        "cubing:R",
    ] {
        assert_refused(&format!("orient {value} --snap"), "", 1, value);
    }
}

#[test]
fn a_mirror_image_has_only_some_forms() {
    assert_refused("orient vox:20 --to quat", "", 1, "mirror");
    let described = json("orient axcodes:RAI --json", "");
    assert!(
        described["mirrored"] == true
            && described["faces"].is_null()
            && described["rotation"]["angle"] == 180
    );
}

#[test]
fn the_table_agrees_with_orient_and_keeps_labels_as_text() {
    for (index, row) in
        json("table --format json --frame y-up", "").as_array().unwrap().iter().enumerate()
    {
        let mut described = json(&format!("orient index:{index} --json --frame y-up"), "");
        described["next"] = row["next"].clone();
        assert_eq!(row, &described);
        assert_eq!(
            convert(&format!("rolls:{}N", row["rolls"].as_str().unwrap()), "--to index"),
            row["next"]["north"].to_string()
        );
    }
    let csv = output("table --format csv --die @a,+b,-1,\"d\",-e,f", "");
    assert!(csv.lines().nth(1).unwrap().ends_with(r#",'@a,'+b,-1,"""d""",'-e,f"#), "{csv}");
}
