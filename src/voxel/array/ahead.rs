//! Asking for the next plane while this one is copied. Its runs lie too far apart for the
//! processor to foresee them.

use super::plan::Plan;

/// A smaller array is in the cache already.
pub(super) const CACHED_BYTES: usize = 1 << 20;

/// How many bytes on the same place of the next plane is.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "std"), expect(dead_code, reason = "prefetching needs a vector level"))]
pub(super) struct Ahead {
    #[cfg(feature = "std")]
    level: Option<fearless_simd::Level>,
    source: isize,
    target: isize,
}

#[cfg_attr(not(feature = "std"), expect(unused_variables))]
impl Ahead {
    /// For the planes of the fastest axis and the one at `place`.
    pub(super) fn new<T>(plan: &Plan, place: usize, target: &[T]) -> Self {
        let next = plan.axes().get(if place == 1 { 2 } else { 1 });
        let in_bytes = |stride: isize| stride.wrapping_mul(size_of::<T>() as isize);
        Self {
            #[cfg(feature = "std")]
            level: crate::simd::level::Vectors::chosen()
                .level
                .filter(|_| next.is_some() && size_of_val(target) >= CACHED_BYTES),
            source: next.map_or(0, |axis| in_bytes(axis.source_stride)),
            target: next.map_or(0, |axis| in_bytes(axis.target_stride as isize)),
        }
    }

    #[inline(always)]
    pub(super) fn of_source<T>(self, run: &[T]) {
        #[cfg(feature = "std")]
        if let Some(level) = self.level {
            crate::simd::lanes::prefetch(level, run, self.source);
        }
    }

    #[inline(always)]
    pub(super) fn of_target<T>(self, run: &[T]) {
        #[cfg(feature = "std")]
        if let Some(level) = self.level {
            crate::simd::lanes::prefetch(level, run, self.target);
        }
    }
}
