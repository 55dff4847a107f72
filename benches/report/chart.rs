//! One group of timings as a picture.

use std::fmt::Write;

use crate::timings::{Timing, rounded};

/// Bars on a linear scale, which is what shows the size of the gap.
pub fn chart(timings: &[Timing]) -> Result<String, std::fmt::Error> {
    let methods: Vec<&Timing> =
        timings.iter().filter(|timing| timing.method != "plain read").collect();
    let ratio = |timing: &Timing| timings[0].each / timing.each;
    let (best, height) =
        (methods.iter().map(|timing| ratio(timing)).fold(1.0, f64::max), 50 + 26 * methods.len());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="13">"#
    );
    writeln!(svg, r#"<rect width="720" height="{height}" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="10" y="22" font-weight="bold">Net rotation of a million random rolls on one thread, against field swapping</text>"#
    )?;
    for (timing, y) in methods.into_iter().zip((38..).step_by(26)) {
        let (width, baseline) = (470.0 * ratio(timing) / best, y + 14);
        let fill = if timing.method.starts_with("cuberoll") { "#0072B2" } else { "#767676" };
        writeln!(
            svg,
            r#"<text x="172" y="{baseline}" text-anchor="end">{}</text>"#,
            timing.method
        )?;
        writeln!(svg, r#"<rect x="180" y="{y}" width="{width:.1}" height="19" fill="{fill}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{:.1}" y="{baseline}">{}x</text>"#,
            186.0 + width,
            rounded(ratio(timing))
        )?;
    }
    Ok(svg + "</svg>\n")
}
