//! The probabilities that stand beside a sample of the plain game on the floor.

use nalgebra::SMatrix;

use super::outcome::{RulesDigest, Sample};
use crate::tables::TRANSITIONS;
use crate::{Face, Rotation};

impl Sample {
    /// On the floor and without options, the probability of each top label from 1 to 6.
    ///
    /// Shards of format 1 hold these digits, so the arithmetic must not change.
    pub(super) fn exact_tops(&self) -> Option<[f64; 6]> {
        /// From here on, more squarings would only compound rounding errors.
        const CONVERGED: u64 = 256;
        if self.run.rules != RulesDigest::None || self.run.board.is_some() {
            return None;
        }
        let one_roll = SMatrix::<f64, 24, 24>::from_fn(|to, from| {
            TRANSITIONS[from].iter().filter(|next| usize::from(next.index()) == to).count() as f64
                / 4.0
        });
        let power = one_roll.pow(self.run.steps.min(CONVERGED + self.run.steps % 2) as u32);
        let mut tops = [0.0; 6];
        for (end, probability) in Rotation::ALL.into_iter().zip(power.column(0).iter()) {
            tops[end.face_at(Face::Top) as usize] += probability;
        }
        Some(tops)
    }
}
