//! How a seed and a game's number become that game's moves. Stored seeds depend on every line.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// Output `n`, from 1, of SplitMix64 started at `state`.
#[inline]
const fn split_mix(state: u64, n: u64) -> u64 {
    let mut z = state.wrapping_add(n.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// The generator whose 64-bit outputs are the packed moves of `game`.
///
/// The last word of its state fixes the seed, and the first then fixes the game, so no two games
/// of any runs start from the same state.
#[inline]
pub(super) fn generator(seed: u64, game: u64) -> Xoshiro256PlusPlus {
    let key = split_mix(seed, 1);
    let [a, b, c] = [1, 2, 3].map(|i| split_mix(key, game.wrapping_mul(3).wrapping_add(i)));
    let mut state = [0; 32];
    state.copy_from_slice([a, b, c, key].map(u64::to_le_bytes).as_flattened());
    Xoshiro256PlusPlus::from_seed(state)
}
