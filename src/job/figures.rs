//! Chances, means and intervals as text, with no more certainty than they have and no digit lost.

use crate::simulate::{Estimate, Figure, Outlook};

/// A chance with so many `decimals`, or with an exponent where those would show less than two digits.
pub(super) fn chance(chance: f64, decimals: usize) -> String {
    if chance > 0.0 && chance < 10_f64.powi(decimals as i32 - 1).recip() {
        format!("{chance:.1e}")
    } else {
        format!("{chance:.decimals$}")
    }
}

/// With so many `decimals`, or with an exponent where even the digits before the point mean nothing.
pub(super) fn number(value: f64, decimals: usize) -> String {
    if value.abs() < 1e20 { format!("{value:.decimals$}") } else { format!("{value:.decimals$e}") }
}

/// An estimate and its interval, with at least so many `decimals`, and enough to tell its ends apart.
pub(super) fn estimated(estimate: &Estimate, decimals: usize) -> String {
    let Estimate { value, low, high } = *estimate;
    let needed = (1.0 - (high - low).log10().floor()).clamp(0.0, 17.0) as usize;
    let is_small = high.abs().max(low.abs()) < 1e-4;
    let spelled = |figure: f64| match figure {
        0.0 if is_small => "0".into(),
        _ if is_small => {
            let digits = (needed as f64 + figure.abs().log10().floor()).max(1.0) as usize;
            format!("{figure:.digits$e}")
        }
        _ => number(figure, decimals.max(needed)),
    };
    format!("{} (95% interval {} to {})", spelled(value), spelled(low), spelled(high))
}

/// The figure of a run that is furthest from its precision, and its interval.
pub fn describe_outlook(outlook: &Outlook) -> String {
    let name = match outlook.figure {
        Figure::Finished => "the share that finished",
        Figure::Played => "the mean of the steps played",
        Figure::Score => "the mean score",
    };
    format!("{name} is {}", estimated(&outlook.estimate, 2))
}
