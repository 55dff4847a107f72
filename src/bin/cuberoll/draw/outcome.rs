//! A simulation's result, as text or JSON, and as a picture.

use std::io::Write;
use std::path::Path;

use cuberoll::job::simulate::Outcome;
use cuberoll::job::write_json;
use cuberoll::picture::write_outcome;

use super::{layout, with_picture};
use crate::report::Failure;

/// Prints `result`, and draws it if there is an `svg` to draw it in.
pub fn outcome(
    result: &impl Outcome,
    as_json: bool,
    svg: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    with_picture(
        svg,
        |svg| write_outcome(result, svg),
        out,
        |out| {
            Ok(if as_json {
                write_json(out, &result.json())
            } else {
                layout::report(out, &result.report()?)
            }?)
        },
    )
}
