//! The program's parsers: batch lines, shard files and the values of arguments.

use std::io::Read;

use clap::ValueEnum;
use cuberoll::batch::Tally;
use cuberoll::interop::Frame;
use cuberoll::{Face, Rotation, Symmetry};
use serde::de::IgnoredAny;

use crate::forms::{Form, Forms};
use crate::lines::Lines;
use crate::{Trickle, jobs, labels, shard_file};

/// Every line gets one line of JSON, and how the input is cut changes nothing.
pub fn jobs(data: &[u8]) {
    let [whole, by_bytes] = [&mut { data } as &mut dyn Read, &mut Trickle(data)].map(|reader| {
        let (mut lines, mut out, mut count) = (Lines::new(reader), Vec::new(), 0);
        while let Some(batch) = lines.next_batch().unwrap() {
            batch.iter().try_for_each(|line| jobs::run(line, &mut out).map(drop)).unwrap();
            count += batch.len();
        }
        let out = String::from_utf8(out).unwrap();
        assert_eq!(
            out.lines().filter(|line| serde_json::from_str::<IgnoredAny>(line).is_ok()).count(),
            count
        );
        out
    });
    assert_eq!(whole, by_bytes);
}

/// What is accepted is written and read back unchanged.
pub fn shards(data: &[u8]) {
    match shard_file::read(data) {
        Ok(tallies) => {
            let mut text = Vec::new();
            tallies.iter().try_for_each(|tally| shard_file::write(&mut text, tally, true)).unwrap();
            assert_eq!(shard_file::read(&text).ok().as_ref(), Some(&tallies));
            if let Ok(whole) = Tally::merge(&tallies) {
                assert_eq!(whole.tops().values().sum::<u64>(), whole.run().games);
            }
        }
        Err(failure) => {
            assert!(failure.place.is_none_or(|place| place.excerpt.get(place.span).is_some()))
        }
    }
}

/// A die, a line break, and a value to be read in every form. What is accepted reads back.
pub fn values(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (die, value) = text.split_once('\n').unwrap_or((labels::USUAL, &text));
    let _ = (labels::parse_for_paint(die), shard_file::parse_shard(value), value.parse::<Face>());
    assert!(value.parse::<Symmetry>().ok().is_none_or(|symmetry| symmetry.to_string() == value));
    assert!(value.parse::<Rotation>().ok().is_none_or(|rotation| rotation.to_string() == value));
    let Ok(die) = labels::parse(die) else { return };
    let forms = Forms { die: &die, frame: Frame::YUpLeft };
    for (&form, snap) in
        Form::value_variants().iter().flat_map(|form| [(form, false), (form, true)])
    {
        if let Ok((symmetry, degrees)) = forms.read(form, value, snap) {
            assert!(degrees.is_none_or(|degrees| (0.0..=180.0).contains(&degrees)));
            if let Ok(spelling) = forms.text(form, symmetry) {
                assert_eq!(forms.read(form, &spelling, false), Ok((symmetry, None)));
            }
        }
    }
}
