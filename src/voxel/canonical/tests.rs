//! Canonical forms and symmetries at every level, against turning each cell by itself.

use std::cell::Cell;
use std::ops::ControlFlow;

use rand::RngExt;

use super::Comparison;
use crate::simd::level::Vectors;
use crate::voxel::{ArrayError, UpTo};
use crate::{Symmetry, SymmetrySet, model};

fn turned(item: &[u8], size: [usize; 3], turn: Symmetry) -> ([usize; 3], Vec<u8>) {
    let (new_size, mut copy) = (turn.apply_to_size(size), item.to_vec());
    for (place, &value) in item.iter().enumerate() {
        let cell = [place / size[2] / size[1], place / size[2] % size[1], place % size[2]];
        let [x, y, z] = turn.apply_to_cell(cell, size).unwrap();
        copy[(x * new_size[1] + y) * new_size[2] + z] = value;
    }
    (new_size, copy)
}

#[test]
fn every_level_gives_the_least_copy_and_the_turns_onto_another() {
    let sizes = [[1; 3], [2; 3], [5, 1, 3], [4, 2, 2], [17, 1, 1], [3; 3], [2, 4, 4], [3, 11, 1]];
    let larger = [[4; 3], [13, 5, 1], [8; 3], [3, 19, 9], [2, 0, 3]];
    let mut rng = model::rng(5);
    for (case, size) in sizes.into_iter().chain(larger).enumerate() {
        let (cells, up_to) =
            (size.iter().product::<usize>(), [UpTo::Rotation, UpTo::Mirroring][case % 2]);
        let mut items = Vec::new();
        for item in 0..129 {
            let (colours, share) =
                ([[0, 1], [255, 254], [255, 0]][item % 3], [0.5, 0.03][item % 2]);
            items.extend((0..cells).map(|_| colours[usize::from(rng.random_bool(share))]));
        }
        let copies: Vec<Vec<_>> = (0..129)
            .map(|item| &items[item * cells..][..cells])
            .map(|item| {
                up_to.turns().iter().map(|&turn| (turned(item, size, turn), turn)).collect()
            })
            .collect();
        for (Vectors { name, level }, count) in Vectors::available()
            .into_iter()
            .flat_map(|level| [0, 1, 31, 32, 33, 63, 64, 65, 129].map(|count| (level, count)))
        {
            let items = &items[..count * cells];
            let (mut forms, mut turns) = (items.to_vec(), vec![Symmetry::MIRROR; count]);
            let comparison = Comparison { level, ..Comparison::new(up_to) };
            let sorted = comparison.canonical_into(items, size, &mut forms, &mut turns).unwrap();
            let mut sets = vec![SymmetrySet::ALL; count];
            comparison.turns_onto_into((items, size), (&forms, sorted), &mut sets).unwrap();
            for (item, copies) in copies[..count].iter().enumerate() {
                let got = ((sorted, forms[item * cells..][..cells].to_vec()), turns[item]);
                assert_eq!(Some(&got), copies.iter().min(), "{name}, {size:?}, {item} of {count}");
                let same = copies.iter().filter(|copy| copy.0 == got.0).map(|copy| copy.1);
                assert_eq!(sets[item], same.collect(), "{name}, {size:?}, {item} of {count}");
            }
        }
    }
}

/// A blank item with some dots, each repeated by every turn of `group` that keeps the size.
fn dotted(size: [usize; 3], dots: usize, group: SymmetrySet, rng: &mut impl RngExt) -> Vec<u8> {
    let mut item = vec![1; size.iter().product()];
    for _ in 0..dots {
        let (dot, colour) = (size.map(|len| rng.random_range(0..len)), rng.random_range(0..4));
        for turn in group.iter().filter(|turn| turn.apply_to_size(size) == size) {
            let [x, y, z] = turn.apply_to_cell(dot, size).unwrap();
            item[(x * size[1] + y) * size[2] + z] = colour;
        }
    }
    item
}

#[test]
fn large_items_that_are_nearly_blank_or_symmetric_get_the_right_turns() {
    let sizes = [[13; 3], [17; 3], [35; 3], [70, 3, 70], [5000, 1, 1], [34, 40, 5], [1, 65, 65]];
    let tiled = [[32, 260, 32], [51; 3], [1, 370, 370], [260, 260, 2], [3, 3, 15_000]];
    let mut rng = model::rng(6);
    let cases = sizes.into_iter().cycle().take(105).chain(tiled.into_iter().flat_map(|s| [s; 5]));
    for (case, size) in cases.enumerate() {
        let up_to = [UpTo::Rotation, UpTo::Mirroring][rng.random_range(0..2)];
        let generators = (0..case % 4).map(|_| Symmetry::ALL[rng.random_range(0..48)]);
        let group = generators.collect::<SymmetrySet>().generated_subgroup();
        let mut item = dotted(size, [1, 0, 2, 5, 300][case % 5], group, &mut rng);
        if rng.random_bool(0.4) {
            // The copies then agree well past their first dots, and one more cell decides.
            item = dotted(size, 40, SymmetrySet::ALL, &mut rng);
            let odd = rng.random_range(0..item.len());
            item[odd] = 4;
        }
        let copies: Vec<_> =
            up_to.turns().iter().map(|&turn| (turned(&item, size, turn), turn)).collect();
        let (comparison, mut form, mut turn) =
            (Comparison::new(up_to), item.clone(), [Symmetry::MIRROR]);
        let sorted = comparison.canonical_into(&item, size, &mut form, &mut turn).unwrap();
        assert!(Some(&((sorted, form), turn[0])) == copies.iter().min(), "case {case}");

        let other = turned(&item, size, Symmetry::ALL[rng.random_range(0..48)]);
        let mut found = [SymmetrySet::ALL];
        comparison.turns_onto_into((&item, size), (&other.1, other.0), &mut found).unwrap();
        let same = copies.iter().filter(|copy| copy.0 == other).map(|copy| copy.1);
        assert_eq!(found[0], same.collect(), "case {case}");
    }
}

#[test]
fn a_form_is_written_whole_across_its_tiles() {
    let (size, mut rng) = ([300, 2, 257], model::rng(7));
    let item: Vec<u8> = (0..300 * 2 * 257).map(|_| rng.random()).collect();
    let (mut form, mut turn) = (item.clone(), [Symmetry::MIRROR]);
    let sorted = Comparison::new(UpTo::Rotation).canonical_into(&item, size, &mut form, &mut turn);
    assert!((sorted.unwrap(), form) == turned(&item, size, turn[0]));
}

#[test]
fn every_path_stops_at_the_first_refusal() {
    let (items, calls) = (vec![0_u8; 1 << 18], Cell::new(0));
    let refuse = |_| {
        calls.set(calls.get() + 1);
        ControlFlow::Break(())
    };
    let comparison = Comparison::new(UpTo::Mirroring).with_progress(&refuse);
    for side in [2_usize, 16, 64] {
        let (size, count) = ([side; 3], items.len() / side.pow(3));
        let (forms, turns) = (&mut items.clone(), &mut vec![Symmetry::IDENTITY; count]);
        assert_eq!(
            comparison.canonical_into(&items, size, forms, turns),
            Err(ArrayError::Cancelled)
        );
        let (side, sets) = ((&items[..], size), &mut vec![SymmetrySet::EMPTY; count]);
        assert_eq!(comparison.turns_onto_into(side, side, sets), Err(ArrayError::Cancelled));
        assert_eq!(calls.take(), 2);
    }
}
