//! Compiling a kernel once for each vector level.

/// Runs `$work`, with `$simd` as the token of `$level`, in code that is compiled for that level.
///
/// `fearless_simd`'s own macro would add SSE2, which is never chosen, and whose emulated shuffles
/// take longer to compile than any other level.
macro_rules! dispatch {
    (@ $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx512(token) => $crate::simd::dispatch!(@ token, $simd => $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Avx2(token) => $crate::simd::dispatch!(@ token, $simd => $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            fearless_simd::Level::Sse4_2(token) => $crate::simd::dispatch!(@ token, $simd => $work),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            _ => unreachable!("`Vectors` offers no other level"),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            level => fearless_simd::dispatch!(level, $simd => $work),
        }
    };
}

pub(crate) use dispatch;
