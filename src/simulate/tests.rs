//! Every kernel at every level that the host has, against a model that plays game by game.

use crate::Roll;
use crate::model::{USUAL, random_rolls, shown};
use crate::simd::level::Vectors;

#[test]
fn streams_abreast_come_back_in_their_order() {
    for level in Vectors::available().into_iter().filter_map(|vectors| vectors.level) {
        for len in [1, 32, 77] {
            let streams: Vec<Vec<Roll>> = (0..1100).map(|seed| random_rolls(len, seed)).collect();
            let words = streams.iter().map(|rolls| {
                let mut words = rolls
                    .chunks(32)
                    .map(|rolls| rolls.iter().rev().fold(0, |word, &roll| word << 2 | roll as u64));
                move || words.next().unwrap()
            });
            let mut ends = Vec::new();
            super::abreast::Abreast::new(len).net_rotations(level, words, |end| ends.push(end));
            let want = streams.iter().map(|rolls| USUAL.roll_all(rolls));
            assert!(ends.into_iter().map(shown).eq(want), "{level:?}, {len}");
        }
    }
}
