//! Which vector instructions the kernels use.

use std::sync::LazyLock;

use fearless_simd::Level;

/// A set of vector instructions that this processor has, or none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    pub(crate) name: &'static str,
    /// `None` selects the scalar code.
    pub(crate) level: Option<Level>,
}

impl Vectors {
    /// The widest level, unless `CUBEROLL_VECTORS` names another one that is available.
    #[inline]
    pub(crate) fn chosen() -> Self {
        static CHOSEN: LazyLock<Vectors> = LazyLock::new(|| {
            let wanted = std::env::var("CUBEROLL_VECTORS").unwrap_or_default();
            let available = Vectors::available();
            let named = available.iter().find(|level| level.name.eq_ignore_ascii_case(&wanted));
            *named.unwrap_or(&available[0])
        });
        *CHOSEN
    }

    /// Widest first, and scalar last. SSE2 is left out because it has no byte shuffle.
    pub(crate) fn available() -> Vec<Self> {
        let vectors = detect().into_iter().filter(|(_, level)| level.is_some());
        vectors.chain([("scalar", None)]).map(|(name, level)| Self { name, level }).collect()
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn detect() -> [(&'static str, Option<Level>); 3] {
    let best = Level::new();
    [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
    ]
}

#[cfg(target_arch = "aarch64")]
fn detect() -> [(&'static str, Option<Level>); 1] {
    [("neon", Level::new().as_neon().map(Level::Neon))]
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
fn detect() -> [(&'static str, Option<Level>); 0] {
    []
}

/// The vector instructions in use: `"avx512"`, `"avx2"`, `"sse4.2"`, `"neon"` or `"scalar"`.
///
/// The widest that the processor has are chosen on first use. AVX-512 needs the extensions of Ice
/// Lake or later. To compare levels, set the environment variable `CUBEROLL_VECTORS` to a narrower
/// one. Results never depend on the level.
#[must_use]
pub fn vector_level() -> &'static str {
    Vectors::chosen().name
}
