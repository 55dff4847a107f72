//! `devices` and `simulate --device`. With the feature `gpu`, they need a GPU or a software driver.

use crate::assert_refused;

#[test]
fn a_gpu_has_no_part_in_some_runs() {
    for options in ["--exact", "--replay 1", "--games 1 --board no-such-file"] {
        assert_refused(
            &format!("simulate --steps 5 --device gpu:0 {options}"),
            "",
            2,
            "--device gpu cannot",
        );
    }
    for name in ["tpu", "gpu:", "gpu:-1", "gpu0"] {
        assert_refused(&format!("simulate --steps 5 --games 1 --device {name}"), "", 2, "gpu:N");
    }
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_engine_says_how_to_get_it() {
    for args in ["devices", "devices --json", "simulate --steps 5 --games 1 --device gpu --each"] {
        assert_refused(args, "", 1, "--features gpu");
        assert_eq!(crate::run(args, "").out, "");
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_device_prints_what_the_processor_does() {
    use crate::output;

    let in_maze = "simulate --maze docs/samples/maze.txt --until goal --steps 300 --games 999";
    for run in [
        format!("{in_maze} --each"),
        format!("{in_maze} --visits --every 50 --blocked redraw --svg -"),
        "simulate --until top=6 --steps 99 --games 1e9 --precision 2%".into(),
        "simulate --steps 99 --games 1e12 --shard 999999999/1000000000 --json".into(),
    ] {
        assert_eq!(output(&format!("{run} --device gpu:0"), ""), output(&run, ""), "{run}");
    }
}

#[cfg(feature = "gpu")]
#[test]
fn only_a_listed_device_is_taken_and_a_software_one_only_by_its_number() {
    let listed = crate::json("devices --json", "").as_array().unwrap().clone();
    assert!(!listed.is_empty() && listed[0]["device"] == "gpu:0" && listed[0]["name"].is_string());
    assert_eq!(crate::output("devices", "").lines().count(), listed.len());
    let run = "simulate --steps 5 --games 1 --device";
    assert_refused(&format!("{run} gpu:{}", listed.len()), "", 1, "`cuberoll devices`");
    if listed[0]["software"] == true {
        assert_refused(&format!("{run} gpu"), "", 1, "found no GPU");
    }
}

#[cfg(all(feature = "gpu", target_os = "linux"))]
#[test]
fn without_a_driver_the_list_is_empty() {
    let mut command = crate::command("devices --json");
    let outcome =
        crate::finish(command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"), "");
    assert_eq!((outcome.status, outcome.out.as_str()), (Some(0), "[]\n"));
}
