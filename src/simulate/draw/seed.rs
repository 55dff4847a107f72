//! How a seed and a game's number become that game's random numbers. Stored seeds depend on every line.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What the state of SplitMix64 grows by with each output.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Output `n`, from 1, of SplitMix64 started at `state`.
#[inline]
const fn split_mix(state: u64, n: u64) -> u64 {
    let mut z = state.wrapping_add(n.wrapping_mul(GOLDEN));
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// A seed, mixed once for all of its games.
#[derive(Clone, Copy)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) const fn new(seed: u64) -> Self {
        Self(split_mix(seed, 1))
    }

    /// The state of SplitMix64 whose next three outputs seed this `game`. For game 0 it is the key.
    #[cfg(feature = "gpu")]
    pub(crate) const fn counter(self, game: u64) -> u64 {
        self.0.wrapping_add(game.wrapping_mul(3).wrapping_mul(GOLDEN))
    }

    /// The state from which a game's generator starts.
    ///
    /// The last word fixes the seed, and the first then fixes the game, so no two games of any
    /// runs start from the same state.
    #[inline(always)]
    pub(crate) const fn state(self, game: u64) -> [u64; 4] {
        let before = game.wrapping_mul(3);
        [
            split_mix(self.0, before.wrapping_add(1)),
            split_mix(self.0, before.wrapping_add(2)),
            split_mix(self.0, before.wrapping_add(3)),
            self.0,
        ]
    }

    /// The halves of a game's outputs, low before high, each as the low half of a word.
    pub(crate) fn halves(self, game: u64) -> impl Iterator<Item = u64> + use<> {
        let mut generator = self.generator(game);
        std::iter::repeat_with(move || generator.next_u64()).flat_map(|word| [word, word >> 32])
    }

    #[inline]
    pub(crate) fn generator(self, game: u64) -> Xoshiro256PlusPlus {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(self.state(game).map(u64::to_le_bytes).as_flattened());
        Xoshiro256PlusPlus::from_seed(bytes)
    }
}
