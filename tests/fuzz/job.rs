//! The parsers of `job`: batch lines, shard files and the values of options.

use std::io::Cursor;

use cuberoll::interop::Frame;
use cuberoll::job::simulate::{Device, Merger, Sample, read_shards};
use cuberoll::job::{self, Form, Labels, Named, OptionValue, Until, batch, orient};
use cuberoll::picture::write_outcome;
use cuberoll::simulate::{Precision, Shard, Weights};
use cuberoll::{Face, Rotation, Symmetry};
use serde::de::IgnoredAny;

use crate::Trickle;

/// Every job gets one line of JSON, and how the input is cut changes nothing.
pub fn jobs(data: &[u8]) {
    let (mut whole, mut by_bytes) = (Vec::new(), Vec::new());
    let totals = batch::run(Cursor::new(data.to_vec()), 1, &mut whole).unwrap();
    batch::run(Trickle(Cursor::new(data.to_vec())), 1, &mut by_bytes).unwrap();
    assert_eq!(whole, by_bytes);
    let results = String::from_utf8(whole).unwrap();
    let is_json = |line: &&str| serde_json::from_str::<IgnoredAny>(line).is_ok();
    assert_eq!(results.lines().filter(is_json).count() as u64, totals.jobs);
}

/// What is accepted is written and read back unchanged.
pub fn shards(data: &[u8]) {
    if let Ok((sample, _)) = Sample::read_shard(data) {
        let text = serde_json::to_vec(&sample.json()).unwrap();
        let again = Sample::read_shard(&text).unwrap().0;
        assert_eq!(serde_json::to_vec(&again.json()).unwrap(), text);
    }
    let mut merger = Merger::default();
    match read_shards(data, &mut merger).and_then(|()| merger.finish()) {
        Ok(whole) => {
            serde_json::to_vec(&whole.json()).unwrap();
            whole.summary();
            write_outcome(&whole, &mut Vec::new()).unwrap();
        }
        Err(error) => {
            assert!(error.spot().is_none_or(|spot| spot.excerpt().get(spot.span()).is_some()))
        }
    }
}

/// A die, a line break, and a value to be read in every form. What is accepted reads back.
pub fn values(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (die, value) = text.split_once('\n').unwrap_or(("1,2,3,4,5,6", &text));
    let _ = (Shard::from_text(value), value.parse::<Face>());
    let _ = (u64::from_text(value), Weights::from_text(value), Until::from_text(value));
    let _ = (Precision::from_text(value), Device::from_text(value));
    assert!(value.parse::<Symmetry>().ok().is_none_or(|symmetry| symmetry.to_string() == value));
    assert!(value.parse::<Rotation>().ok().is_none_or(|rotation| rotation.to_string() == value));
    let Ok(die) = Labels::from_text(die) else { return };
    let options =
        &orient::Options { frame: Some(Frame::YUpLeft), die: Some(die), ..Default::default() };
    for (form, snap) in Form::all().flat_map(|form| [(form, false), (form, true)]) {
        let values = &[(form, value.to_owned())];
        let question = orient::Question { values, inverse: false, snap, options };
        if let Ok(answer) = question.answer()
            && let Ok(text) = answer.text(form)
        {
            assert!(answer.snapped_degrees.is_none_or(f64::is_finite));
            answer.reading_notes(job::Front::Program);
            let again = orient::Question { values: &[(form, text)], snap: false, ..question };
            assert_eq!(again.answer().unwrap().symmetry, answer.symmetry);
        }
    }
}
