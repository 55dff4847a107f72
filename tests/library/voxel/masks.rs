//! The masks as sets, and in other axes.

use std::collections::BTreeSet;

use cuberoll::interop::Frame;
use cuberoll::voxel::{FaceMask, NeighbourMask, TextureTurn};
use cuberoll::{Face, Rotation, RotationSet, Symmetry, SymmetrySet};
use rand::RngExt;

use crate::{model, pairs};

/// Holds a kind of set, whose possible members are `$all` in the order of their bits, to `BTreeSet`.
macro_rules! check_set {
    ($set:ident, $all:expr) => {{
        let (all, mut rng) = ($all, model::rng(3));
        assert!($set::ALL.iter().eq(all) && $set::EMPTY.is_empty());
        let members = |set: $set| set.iter().collect::<BTreeSet<_>>();
        for _ in 0..200 {
            let [a, b]: [BTreeSet<_>; 2] =
                [(); 2].map(|()| all.into_iter().filter(|_| rng.random()).collect());
            let [one, other]: [$set; 2] = [&a, &b].map(|set| set.iter().copied().collect());
            assert_eq!((members(one), one.len()), (a.clone(), a.len()));
            assert_eq!(
                [one | other, one & other, one & !other].map(members),
                [&a | &b, &a & &b, &a - &b]
            );
            let (mut union, mut both) = (one, one);
            union |= other;
            both &= other;
            assert_eq!((union, both), (one | other, one & other));
            assert_eq!($set::from_bits((!one).bits()), Some(!one));
            for member in all {
                let only = BTreeSet::from([member]);
                assert_eq!(one.contains(member), a.contains(&member));
                assert_eq!(
                    [one.with(member), one.without(member)].map(members),
                    [&a | &only, &a - &only]
                );
            }
        }
    }};
}

#[test]
fn every_mask_is_a_set() {
    let offsets: [[i8; 3]; 27] =
        std::array::from_fn(|bit| [1, 3, 9].map(|step| (bit / step % 3) as i8 - 1));
    check_set!(FaceMask, Face::ALL);
    check_set!(NeighbourMask, offsets);
    check_set!(RotationSet, Rotation::ALL);
    check_set!(SymmetrySet, Symmetry::ALL);
}

#[test]
fn a_cell_that_is_no_neighbour_is_never_taken_for_one() {
    for far in [[2, 0, 0], [0, -2, 1], [3, -1, 0], [i8::MIN; 3], [i8::MAX; 3]] {
        assert!(!NeighbourMask::ALL.contains(far) && NeighbourMask::EMPTY.with(far).is_empty());
        assert_eq!(NeighbourMask::ALL.without(far), NeighbourMask::ALL);
    }
}

#[test]
fn in_every_frame_one_turn_moves_neighbours_faces_and_textures_alike() {
    for (basis, by) in pairs(Symmetry::ALL) {
        let axes = [Face::East, Face::North, Face::Top].map(|end| basis.position_of(end));
        let frame = Frame::from_axes(axes).unwrap();
        let image =
            |face: Face| Face::from_normal_in(by.apply(face.normal_in(frame)), frame).unwrap();
        let touching = |faces: FaceMask| -> NeighbourMask {
            faces.iter().map(|face| face.normal_in(frame)).collect()
        };
        for face in Face::ALL {
            let faces = FaceMask::EMPTY.with(face);
            assert_eq!(touching(faces.turned_in(by, frame)), touching(faces).turned(by));
        }
        // The same change, as the library's own axes have it.
        let is_same =
            |turn: &Symmetry| Face::ALL.map(|face| turn.position_of(face)) == Face::ALL.map(image);
        let same = Symmetry::ALL.into_iter().find(is_same).unwrap();
        assert_eq!(
            Face::ALL.map(|face| TextureTurn::of_in(face, by, frame)),
            Face::ALL.map(|face| TextureTurn::of(face, same))
        );
    }
}

#[test]
fn a_mask_shows_its_members() {
    let masks =
        (FaceMask::from_iter([Face::East, Face::Top]), NeighbourMask::EMPTY.with([1, 0, -1]));
    assert_eq!(format!("{masks:?}"), "({Top, East}, {[1, 0, -1]})");
}
