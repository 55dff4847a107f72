//! The net rotation on several threads. A product is associative, so any split is exact.

use rayon::prelude::*;

use super::product;
use crate::group::Rotation;
use crate::simd::level::Vectors;

/// Twice the break-even length measured with AVX2, since a wider kernel needs a longer stream.
const MIN_BYTES: usize = 1 << 21;
/// Large enough to hide the cost of a task, and a whole number of blocks at every level.
const SHARE_BYTES: usize = 1 << 18;

pub(super) fn product(bytes: &[u8]) -> Rotation {
    if bytes.len() < MIN_BYTES { on_this_thread(bytes) } else { in_shares(bytes, SHARE_BYTES) }
}

pub(super) fn in_shares(bytes: &[u8], share: usize) -> Rotation {
    bytes.par_chunks(share).map(on_this_thread).reduce(Rotation::default, Rotation::then)
}

fn on_this_thread(bytes: &[u8]) -> Rotation {
    product::product(|| Vectors::chosen().level, bytes)
}
