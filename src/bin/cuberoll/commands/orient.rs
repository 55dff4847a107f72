use std::io::{self, Write};

use cuberoll::Symmetry;

use crate::args;
use crate::forms::{Form, Forms};
use crate::json::Object;
use crate::report::{self, Failure};

pub fn run(args: &args::Orient, out: &mut impl Write) -> Result<(), Failure> {
    let (form, value) = &args.orientation;
    let forms = Forms { die: &args.die, frame: args.frame.unwrap_or_default() };
    let refusal = |message: String| Failure::input(format!("{form}:{value}: {message}"));
    let (symmetry, snapped) = forms.read(*form, value, args.snap).map_err(refusal)?;
    if let Some(degrees) = snapped {
        report::note(format!("snapped by {degrees:.2} degrees"));
    }
    if args.frame.is_none() {
        note_frame(*form, args.to);
    }
    Ok(match args.to {
        Some(to) => writeln!(out, "{}", forms.text(to, symmetry).map_err(refusal)?),
        None if args.json => forms.add_fields(Object::new(out), symmetry)?.end(),
        None => describe(out, forms, symmetry),
    }?)
}

/// Warns of the easy mistake of reading z-up numbers as another system's own.
fn note_frame(from: Form, to: Option<Form>) {
    // A full description holds forms of both kinds.
    let to = to.unwrap_or(if from.follows_frame() { Form::Godot } else { Form::Matrix });
    for (numbers, other) in [(from, to), (to, from)] {
        if let Some(frame) = other.foreign_frame().filter(|_| numbers.follows_frame()) {
            report::note(format!(
                "{numbers} is in z-up axes here; for the axes that {other} uses, add --frame {frame}"
            ));
        }
    }
}

fn describe(out: &mut impl Write, forms: Forms<'_>, symmetry: Symmetry) -> io::Result<()> {
    for (name, text) in forms.texts(symmetry) {
        if let Some(text) = text {
            writeln!(out, "{}", format!("{name:8} {}", report::printable(&text)).trim_end())?;
        }
    }
    if symmetry.is_mirrored() {
        writeln!(
            out,
            "\nA mirror image: a flip of x, which swaps east and west, and then this rotation.\n"
        )?;
        describe(out, forms, symmetry.rotation().into())?;
    }
    Ok(())
}
