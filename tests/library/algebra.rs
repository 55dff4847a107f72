//! The known facts about the group.

use std::collections::BTreeSet;

use cuberoll::{ConjugacyClass, Roll, Rotation, RotationSet};
use rand::RngExt;

use crate::{model, pairs};

#[test]
fn powers_repeat_with_the_order() {
    for rotation in Rotation::ALL {
        let mut power = Rotation::IDENTITY;
        for exponent in 1..=25 {
            power *= rotation;
            assert_eq!((rotation.pow(exponent), rotation.pow(-exponent)), (power, power.inverse()));
            assert_eq!(power == Rotation::IDENTITY, exponent % i64::from(rotation.order()) == 0);
        }
        assert_eq!(rotation.pow(i64::MIN) * rotation.pow(i64::MAX), rotation.inverse());
    }
}

#[test]
fn the_five_classes_are_the_orbits_under_conjugation() {
    use ConjugacyClass::*;
    let classes = [Identity, FaceQuarterTurn, FaceHalfTurn, CornerThirdTurn, EdgeHalfTurn];
    assert_eq!(classes.map(|class| RotationSet::from_class(class).len()), [1, 6, 3, 8, 6]);
    for rotation in Rotation::ALL {
        let orbit: RotationSet =
            Rotation::ALL.into_iter().map(|mover| rotation.conjugated_by(mover)).collect();
        assert_eq!(orbit, RotationSet::from_class(rotation.conjugacy_class()));
    }
    assert!(pairs(Rotation::ALL).all(|(a, b)| a.conjugated_by(b) == b * a * b.inverse()));
}

#[test]
fn shortest_rolls_are_the_first_of_the_shortest() {
    let mut at_distance = [0; 5];
    let mut seen = RotationSet::EMPTY;
    for len in 0..=4 {
        for code in 0..4_usize.pow(len) {
            let rolls: Vec<Roll> = (0..len).rev().map(|i| Roll::ALL[code >> (2 * i) & 3]).collect();
            let end = rolls.iter().copied().fold(Rotation::IDENTITY, Rotation::roll);
            assert_eq!(end.is_even(), len % 2 == 0);
            if !seen.contains(end) {
                assert_eq!(end.shortest_rolls(), rolls);
                at_distance[len as usize] += 1;
                seen = seen.with(end);
            }
        }
    }
    assert_eq!(at_distance, [1, 4, 10, 8, 1]);
}

#[test]
fn there_are_thirty_subgroups_and_their_cosets_partition_the_group() {
    let generated =
        pairs(Rotation::ALL).map(|(a, b)| RotationSet::from_iter([a, b]).generated_subgroup());
    let subgroups: BTreeSet<RotationSet> = generated.collect();
    assert_eq!(subgroups.len(), 30);
    for &subgroup in &subgroups {
        assert!(
            subgroup.is_subgroup()
                && subgroup.iter().all(|a| subgroup.iter().all(|b| subgroup.contains(a * b)))
        );
        let cosets: BTreeSet<RotationSet> =
            Rotation::ALL.into_iter().map(|r| subgroup.left_coset(r)).collect();
        assert_eq!(cosets.len() * subgroup.len(), 24);
        for rotation in Rotation::ALL {
            assert!(
                subgroups.contains(&subgroup.with(rotation).generated_subgroup()),
                "a third generator adds none"
            );
            assert_eq!(
                subgroup.left_coset(rotation),
                subgroup.iter().map(|member| rotation * member).collect()
            );
            assert_eq!(
                subgroup.right_coset(rotation),
                subgroup.iter().map(|member| member * rotation).collect()
            );
        }
        assert_eq!(
            (subgroup | !subgroup, subgroup & !subgroup),
            (RotationSet::ALL, RotationSet::EMPTY)
        );
    }
    assert!(!RotationSet::EMPTY.is_subgroup());
    assert_eq!(RotationSet::from_bits(1 << 24), None);
}

#[test]
fn random_rotations_are_uniform() {
    let (mut rng, mut counts) = (model::rng(1), [0_i32; 24]);
    for _ in 0..24_000 {
        counts[usize::from(rng.random::<Rotation>().index())] += 1;
    }
    // Five standard deviations.
    assert!(counts.iter().all(|count| (count - 1000).abs() < 155), "{counts:?}");
}

#[test]
fn a_spun_roll_is_the_roll_about_the_spun_axis() {
    for (roll, turns) in Roll::ALL
        .into_iter()
        .flat_map(|roll| [i32::MIN, -1, 0, 1, 2, i32::MAX].map(|turns| (roll, turns)))
    {
        let spun = Rotation::from(roll).conjugated_by(Rotation::IDENTITY.spin(turns));
        assert_eq!(Rotation::from(roll.spin(turns)), spun);
    }
}
