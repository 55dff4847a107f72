//! Sums of many numbers, in an order that does not depend on the processor.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// Eight numbers in one line of the cache. A row of these needs no scalar loop at its end.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Octet(pub(crate) [f64; 8]);

/// Adds `term` to `total`, and the rounding error of that to `lost`: Knuth's two-sum.
#[inline(always)]
pub(crate) fn add_exactly(total: &mut f64, lost: &mut f64, term: f64) {
    let sum = *total + term;
    let added = sum - *total;
    *lost += (*total - (sum - added)) + (term - added);
    *total = sum;
}

/// A sum whose error does not grow with the number of terms.
pub(crate) fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    let (mut total, mut lost) = (0.0, 0.0);
    terms.for_each(|term| add_exactly(&mut total, &mut lost, term));
    total + lost
}

/// The product of `one` with as much of `other`. It keeps eight sums at a time.
#[inline(always)]
pub(crate) fn dot(one: &[f64], other: &[f64]) -> f64 {
    let (one, one_rest) = one.as_chunks::<8>();
    let (other, other_rest) = other.split_at(8 * one.len());
    let mut sums = [0.0; 8];
    for (a, b) in one.iter().zip(other.as_chunks::<8>().0) {
        for i in 0..8 {
            sums[i] += a[i] * b[i];
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    let rest: f64 = one_rest.iter().zip(other_rest).map(|(a, b)| a * b).sum();
    (a + e + (c + g)) + (b + f + (d + h)) + rest
}

/// Combines the absolute values, eight at a time so that none waits for the one before.
pub(super) fn fold_sizes(entries: &[f64], combine: impl Fn(f64, f64) -> f64) -> f64 {
    let (chunks, rest) = entries.as_chunks::<8>();
    let mut partial = [0.0; 8];
    for chunk in chunks {
        partial = std::array::from_fn(|i| combine(partial[i], chunk[i].abs()));
    }
    partial.iter().chain(rest).fold(0.0, |all, entry| combine(all, entry.abs()))
}

/// Adds `factor` times `row` to the start of `sums`.
#[inline(always)]
pub(crate) fn add_multiple(sums: &mut [f64], factor: f64, row: &[f64]) {
    sums.iter_mut().zip(row).for_each(|(sum, entry)| *sum += factor * entry);
}

/// Adds a multiple of the end of each of the `four` rows to `sums`, which it then reads only once.
#[inline(always)]
pub(crate) fn add_four(sums: &mut [Octet], factors: [f64; 4], four: &[Octet]) {
    if factors == [0.0; 4] {
        return;
    }
    let (sums, four): (&mut [f64], &[f64]) = (cast_slice_mut(sums), cast_slice(four));
    let (stride, len) = (four.len() / 4, sums.len());
    let end = |row: usize| &four[(row + 1) * stride - len..][..len];
    let ([a, b, c, d], [p, q, r, s]) = ([end(0), end(1), end(2), end(3)], factors);
    for i in 0..len {
        sums[i] += p * a[i] + q * b[i] + (r * c[i] + s * d[i]);
    }
}
