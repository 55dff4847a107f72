//! What becomes of a move that is blocked. Stored seeds depend on this.

use super::moves::{Draw, Thresholds};
use super::weights::{chances, rounded, thresholds};

/// What a game does about the moves that its rules forbid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blocked {
    /// A blocked move is drawn like any other. It counts as a step and changes nothing, as in a gridworld.
    #[default]
    Stay,
    /// A game chooses among the moves that are not blocked, by their weights, as the simple random walk
    /// of the textbooks does. It stays only where none of those has a weight.
    Redraw,
}

/// Takes the weights of blocked moves as 0, unless that would leave none.
pub(super) fn clear_blocked(weights: &mut [f64], is_blocked: impl Fn(usize) -> bool) {
    if weights.iter().enumerate().any(|(i, &weight)| weight > 0.0 && !is_blocked(i)) {
        (0..weights.len()).filter(|&i| is_blocked(i)).for_each(|i| weights[i] = 0.0);
    }
}

impl Draw {
    fn weights_without(&self, blocked_rolls: u8) -> [f64; 4] {
        let mut weights = self.weights.given;
        clear_blocked(&mut weights, |roll| blocked_rolls >> roll & 1 != 0);
        weights
    }

    /// The chance of each roll in a game that redraws, where the rolls with these bits are blocked.
    pub(crate) fn chances_without(&self, blocked_rolls: u8) -> Vec<f64> {
        chances(&self.weights_without(blocked_rolls)).collect()
    }

    /// The thresholds of a game that redraws, by the bits of the rolls that are blocked.
    pub(crate) fn redrawn_thresholds(&self) -> [Thresholds; 16] {
        std::array::from_fn(|blocked_rolls| {
            let weights = self.weights_without(blocked_rolls as u8);
            let mut each = rounded(&weights).into_iter().flat_map(thresholds);
            [(); 3].map(|()| each.next().unwrap_or(0))
        })
    }
}
