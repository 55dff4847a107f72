//! The stored forms. A change that fails here breaks what users have saved.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use cuberoll::voxel::{FaceMask, NeighbourMask, Placement, Shape};
use cuberoll::{Die, Face, Motion, Roll, Rolls, Rotation, RotationSet, Symmetry, SymmetrySet};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn texts<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(values: &[T]) -> String {
    let texts: Vec<String> = values.iter().map(T::to_string).collect();
    assert_eq!(texts.iter().map(|text| text.parse().unwrap()).collect::<Vec<T>>(), values);
    texts.join(" ")
}

fn json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) -> String {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
    text
}

fn is_refused<T: DeserializeOwned>(text: &str) -> bool {
    serde_json::from_str::<T>(text).is_err()
}

#[test]
fn text_forms_are_frozen() {
    assert_eq!(texts(&Face::ALL), "top south east west north bottom");
    assert_eq!(texts(&Roll::ALL), "E W N S");
    assert_eq!(texts(&[Rolls::from(&Roll::ALL[..]), Rolls::new()]), "EWNS ");
    let labels = texts(&Rotation::ALL).replace("top=", "").replace(",south=", "");
    assert_eq!(labels, "12 13 14 15 21 23 24 26 31 32 35 36 41 42 45 46 51 53 54 56 62 63 64 65");
    assert!(texts(&Symmetry::ALL).ends_with(" top=6,south=4,mirrored top=6,south=5,mirrored"));
    assert_eq!(
        texts(&[Symmetry::IDENTITY, Symmetry::MIRROR]),
        "top=1,south=2 top=1,south=2,mirrored"
    );
    for text in ["", "top=1,south=6", "top=1,south=7", "top=1,south=2,mirrored", "top=1"] {
        assert!(text.parse::<Rotation>().is_err(), "{text}");
    }
}

#[test]
fn serde_forms_are_frozen() {
    let east = Rotation::from(Roll::East);
    assert_eq!(
        json((east, Symmetry::new(east, true), Face::Top, Roll::West)),
        r#"[13,37,"top","W"]"#
    );
    assert_eq!(json(Rolls::from(&Roll::ALL[..])), r#""EWNS""#);
    assert_eq!(json(RotationSet::EMPTY.with(east)), "8192");
    assert_eq!(json(Die::new([1, 2, 3, 4, 5, 6]).rotated(east)), "[[1,2,3,4,5,6],13]");
    assert_eq!(json(Motion::new(east, [1, -2, 3])), "[13,[1,-2,3]]");
    let mirrored = Symmetry::new(east, true);
    assert_eq!(json(SymmetrySet::EMPTY.with(mirrored)), "137438953472");
    assert_eq!(json(Placement::new(mirrored, [1, -2, 3])), "[37,[1,-2,3]]");
    assert_eq!(json(Face::ALL.map(|face| FaceMask::EMPTY.with(face))), "[1,2,4,8,16,32]");
    let offsets = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, -1, -1]];
    assert_eq!(json(offsets.map(|at| NeighbourMask::EMPTY.with(at))), "[16384,65536,4194304,1]");
    assert_eq!(json(Shape::new([[6, 5, 5], [5, 7, 5]]).unwrap()), "[[0,2,0],[1,0,0]]");
    assert_eq!(json((Shape::default(), FaceMask::ALL, NeighbourMask::ALL)), "[[],63,134217727]");
}

#[test]
fn serde_validates() {
    assert!(
        is_refused::<Rotation>("24")
            && is_refused::<Rotation>("-1")
            && is_refused::<Symmetry>("48")
    );
    assert!(
        is_refused::<RotationSet>("16777216")
            && is_refused::<Face>(r#""up""#)
            && is_refused::<Rolls>(r#""NEX""#)
    );
    assert!(is_refused::<Die<u8>>("[[1,2,3,4,5],0]") && is_refused::<Motion>("[24,[0,0,0]]"));
    assert!(is_refused::<FaceMask>("64") && is_refused::<NeighbourMask>("134217728"));
    assert!(
        is_refused::<SymmetrySet>("281474976710656") && is_refused::<Placement>("[48,[0,0,0]]")
    );
    assert!(is_refused::<Shape>("[[0,0]]") && is_refused::<Shape>("[[-1,0,0],[2147483647,0,0]]"));
    let untidy: Shape = serde_json::from_str("[[6,5,5],[5,7,5],[6,5,5]]").unwrap();
    assert_eq!(untidy.cells(), [[0, 2, 0], [1, 0, 0]]);
}

#[test]
fn display_honours_a_width() {
    let position = cuberoll::board::Position::new(usize::MAX, usize::MAX);
    let rolls: Rolls = "NE".parse().unwrap();
    let turns = cuberoll::interop::cubing::encode(Rotation::ALL[5]);
    let values: [&dyn Display; 7] =
        [&Face::Top, &Roll::East, &Rotation::ALL[5], &Symmetry::MIRROR, &rolls, &position, &turns];
    for value in values {
        assert_eq!(format!("{value:*>60}"), format!("{:*>60}", value.to_string()));
    }
}
