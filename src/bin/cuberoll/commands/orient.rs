use std::io::{self, Write};

use cuberoll::Symmetry;
use cuberoll::job::orient::{Answer, Question};
use cuberoll::job::{Front, Object, printable};

use crate::args;
use crate::report::{self, Failure};

pub fn run(args: &args::Orient, out: &mut impl Write) -> Result<(), Failure> {
    let (form, value) = &args.orientation;
    let question =
        Question { form: *form, value, frame: args.frame, die: &args.die, snap: args.snap };
    let answer = question.answer()?;
    answer.notes(args.to, Front::Program).iter().for_each(report::note);
    Ok(match args.to {
        Some(to) => writeln!(out, "{}", answer.text(to)?),
        None if args.json => answer.write_json(Object::new(out)),
        None => describe(out, &answer, answer.symmetry),
    }?)
}

fn describe(out: &mut impl Write, answer: &Answer<'_>, symmetry: Symmetry) -> io::Result<()> {
    for (name, text) in answer.describe(symmetry) {
        writeln!(out, "{}", format!("{name:8} {}", printable(&text)).trim_end())?;
    }
    if symmetry.is_mirrored() {
        writeln!(
            out,
            "\nA mirror image: a flip of x, which swaps east and west, and then this rotation.\n"
        )?;
        describe(out, answer, symmetry.rotation().into())?;
    }
    Ok(())
}
