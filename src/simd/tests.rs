//! The levels that the kernels are tested at.

use std::io::Write;

use super::level::Vectors;

#[test]
fn levels_are_listed_widest_first() {
    let names: Vec<&str> = Vectors::available().iter().map(|vectors| vectors.name).collect();
    // Straight to standard error, because the test harness hides what is printed.
    writeln!(std::io::stderr(), "vector levels tested: {}", names.join(", ")).unwrap();
    let mut want = Vec::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    for (name, is_there) in [
        ("avx512", is_x86_feature_detected!("avx512vbmi2")),
        ("avx2", is_x86_feature_detected!("avx2")),
        ("sse4.2", is_x86_feature_detected!("sse4.2")),
    ] {
        want.extend(is_there.then_some(name));
    }
    want.extend(cfg!(target_arch = "aarch64").then_some("neon"));
    want.push("scalar");
    assert_eq!(names, want);
}
