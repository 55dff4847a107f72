//! Labelled dice.

use std::collections::{BTreeSet, HashSet};

use cuberoll::{Die, Face, Handedness, Rotation};

use crate::model::{Swapper, random_rolls};

/// Every way to label the faces with `0..labels`.
fn labellings(labels: u32) -> impl Iterator<Item = Die<u32>> {
    (0..labels.pow(6))
        .map(move |code| Die::new(std::array::from_fn(|i| code / labels.pow(i as u32) % labels)))
}

#[test]
fn a_die_shows_what_the_model_does() {
    let labels = ["a", "b", "c", "d", "e", "f"];
    let (mut die, mut model) = (Die::new(labels.map(String::from)), Swapper::new(labels));
    for roll in random_rolls(500, 1) {
        (die, model) = (die.rolled(roll), model.roll(roll));
        assert_eq!(die.faces(), model.faces());
        assert_eq!(die.each_ref().map(|label| label.as_str()), Die::new(model.faces()));
    }
}

#[test]
fn equality_order_and_hash_go_by_the_faces_as_they_lie() {
    let die = Die::new([1, 1, 2, 2, 3, 3]);
    let turned = Rotation::ALL.map(|rotation| die.rotated(rotation));
    let rebuilt = turned.map(|die| Die::new(die.faces().map(|label| *label)));
    assert_eq!(HashSet::from(turned), HashSet::from(rebuilt));
    assert_eq!(BTreeSet::from(turned), BTreeSet::from(rebuilt));
    assert_eq!(HashSet::from(turned).len() * die.symmetries().len(), 24);
}

#[test]
fn three_colours_make_57_cubes() {
    assert_eq!(labellings(3).map(|die| die.canonical()).collect::<HashSet<_>>().len(), 57);
    // Burnside's lemma gives the same count from the symmetries.
    assert_eq!(labellings(3).map(|die| die.symmetries().len()).sum::<usize>(), 57 * 24);
    assert!(labellings(3).all(|die| die.symmetries().is_subgroup() && die.handedness().is_none()));
}

#[test]
fn six_labels_make_30_dice_in_mirror_pairs() {
    let distinct = labellings(6).filter(|die| HashSet::from(die.faces()).len() == 6);
    let dice: BTreeSet<Die<u32>> = distinct.map(|die| die.canonical()).collect();
    assert_eq!(dice.len(), 30);
    for die in &dice {
        assert_eq!(dice.iter().filter(|other| other.is_rotation_of(die)).count(), 1);
        for turned in Rotation::ALL.map(|rotation| die.rotated(rotation)) {
            assert!(turned.is_rotation_of(die) && !turned.mirrored().is_rotation_of(die));
            assert_eq!(turned.handedness(), die.handedness());
            assert_ne!(turned.mirrored().handedness(), die.handedness());
            assert_eq!(turned.mirrored()[Face::East], turned[Face::West]);
        }
    }
    assert_eq!(Die::new([1, 2, 3, 4, 5, 6]).handedness(), Some(Handedness::Right));
    assert_eq!(Die::new([1, 3, 2, 5, 4, 6]).handedness(), Some(Handedness::Left));
}

#[test]
fn two_labels_give_the_rotation_that_shows_them() {
    let die = Die::new(*b"abcdef").rotated(Rotation::ALL[7]);
    for rotation in Rotation::ALL {
        let turned = die.rotated(rotation);
        let found = die.rotation_showing(
            (Face::West, &turned[Face::West]),
            (Face::Bottom, &turned[Face::Bottom]),
        );
        assert_eq!(found, Some(rotation));
    }
    assert_eq!(
        Die::new(*b"abbbbc").rotation_showing((Face::Top, &b'a'), (Face::South, &b'b')),
        None
    );
    assert_eq!(die.rotation_showing((Face::Top, &b'z'), (Face::South, &b'b')), None);
}
