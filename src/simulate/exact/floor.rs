//! Where a random walk ends, exactly.

use nalgebra::SMatrix;

use crate::group::tables::TRANSITIONS;

/// By this many steps the walk is as near its limit as an `f64` can tell, and more squarings
/// would only compound rounding errors.
const CONVERGED: u64 = 256;

/// The probability of each orientation, by index, after `steps` uniformly random rolls.
///
/// Every roll changes the parity, so only twelve orientations are possible at a time, and odd
/// and even numbers of steps have different limits.
///
/// ```
/// let after_two = cuberoll::batch::exact_distribution(2);
/// assert_eq!(after_two[0], 0.25);
/// assert_eq!(cuberoll::batch::exact_distribution(1001)[0], 0.0);
/// ```
#[must_use]
pub fn exact_distribution(steps: u64) -> [f64; 24] {
    let one_roll = SMatrix::<f64, 24, 24>::from_fn(|to, from| {
        TRANSITIONS[from].iter().filter(|next| next.slot() == to).count() as f64 / 4.0
    });
    let power = one_roll.pow(steps.min(CONVERGED + steps % 2) as u32);
    std::array::from_fn(|to| power[(to, 0)])
}
