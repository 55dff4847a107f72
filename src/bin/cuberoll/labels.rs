//! The `DIE` and `FACE=LABEL` arguments.

use cuberoll::{Die, Face, Rotation, RotationSet};

pub type Labels = Die<String>;

pub const USUAL: &str = "1,2,3,4,5,6";
/// The painting task's own die, a mirror image of the usual one.
pub const PAINTERS: &str = "1,3,2,5,4,6";
const MAX_LABEL_CHARS: usize = 1024;

pub fn parse(text: &str) -> Result<Labels, String> {
    parse_with_default(text, USUAL)
}

pub fn parse_for_paint(text: &str) -> Result<Labels, String> {
    parse_with_default(text, PAINTERS)
}

fn parse_with_default(text: &str, default: &str) -> Result<Labels, String> {
    if !text.contains('=') {
        let labels =
            text.splitn(7, ',').map(parse_label).collect::<Result<Vec<String>, String>>()?;
        let wanted = "expected six labels, for top, south, east, west, north and bottom, or named faces such as top=1,north=2,east=3";
        return Ok(Die::new(labels.try_into().map_err(|_| wanted)?));
    }
    let named = parse_named_faces(text)?;
    let label =
        |face: Face| named.iter().find(|(named, _)| *named == face).map(|(_, label)| label.clone());
    let completed = Face::ALL.map(|face| {
        label(face).or_else(|| Some((7 - pips(&label(face.opposite())?)?).to_string()))
    });
    let die = if completed.contains(&None) {
        let default = parse(default)?;
        only_pose(&default, &named)
            .map(|pose| Die::new(default.rotated(pose).faces().map(String::clone)))
    } else {
        Some(Die::new(completed.map(Option::unwrap_or_default)))
    };
    let has_each_number = |die: &Labels| {
        (1..=6).all(|number| die.faces().iter().any(|label| pips(label) == Some(number)))
    };
    die.filter(|die| named.len() == 6 || has_each_number(die)).ok_or_else(|| {
        "these faces do not make a die: name all six, or at least two adjacent ones of a die with 1 to 6 whose opposite faces add up to 7".into()
    })
}

fn pips(label: &str) -> Option<u8> {
    match label.as_bytes() {
        &[digit @ b'1'..=b'6'] => Some(digit - b'0'),
        _ => None,
    }
}

fn parse_label(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("a label is empty".into()),
        label if label.contains('=') => Err("a label cannot hold `=`".into()),
        label if label.chars().count() > MAX_LABEL_CHARS => {
            Err(format!("a label is over the limit of {MAX_LABEL_CHARS} characters"))
        }
        label => Ok(label.to_owned()),
    }
}

pub fn parse_named_face(text: &str) -> Result<(Face, String), String> {
    let (face, label) = text.split_once('=').ok_or("expected FACE=LABEL, as top=1")?;
    Ok((face.trim().parse().map_err(|error| format!("{error}"))?, parse_label(label)?))
}

pub fn parse_named_faces(text: &str) -> Result<Vec<(Face, String)>, String> {
    let mut named: Vec<(Face, String)> = Vec::new();
    for part in text.split(',') {
        let (face, label) = parse_named_face(part)?;
        if named.iter().any(|(earlier, _)| *earlier == face) {
            return Err(format!("{face} is named twice"));
        }
        named.push((face, label));
    }
    Ok(named)
}

/// The rotations after which `die` shows all of `named`.
pub fn poses(die: &Labels, named: &[(Face, String)]) -> RotationSet {
    named
        .iter()
        .fold(RotationSet::ALL, |poses, (face, label)| poses & die.rotations_showing(*face, label))
}

pub fn only_pose(die: &Labels, named: &[(Face, String)]) -> Option<Rotation> {
    let poses = poses(die, named);
    poses.iter().next().filter(|_| poses.len() == 1)
}
