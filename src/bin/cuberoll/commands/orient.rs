use std::io::{self, Write};

use cuberoll::job::orient::{Answer, Question};
use cuberoll::job::{Front, Object, printable};

use crate::args;
use crate::report::{self, Failure};

pub fn run(args: &args::Orient, out: &mut impl Write) -> Result<(), Failure> {
    let question = Question {
        values: &args.values,
        inverse: args.inverse,
        snap: args.snap,
        frame: args.frame,
        euler: args.euler,
        die: &args.die,
    };
    let answer = question.answer()?;
    answer.notes(args.to, Front::Program).iter().for_each(report::note);
    Ok(match args.to {
        Some(to) => writeln!(out, "{}", answer.text(to)?),
        None if args.json => answer.write_json(Object::new(out)),
        None => describe(out, &answer),
    }?)
}

fn describe(out: &mut impl Write, answer: &Answer<'_>) -> io::Result<()> {
    let [first, later] = answer.describe(answer.symmetry);
    list(out, &first)?;
    if answer.symmetry.is_mirrored() {
        writeln!(
            out,
            "\nA mirror image: a flip of x, which swaps east and west, and then this rotation.\n"
        )?;
        list(out, &answer.describe(answer.symmetry.rotation().into())[0])?;
        writeln!(out, "\nThe flip and the rotation together:\n")?;
    }
    list(out, &later)
}

fn list(out: &mut impl Write, forms: &[(&str, String)]) -> io::Result<()> {
    forms.iter().try_for_each(|(name, text)| {
        writeln!(out, "{}", format!("{name:8} {}", printable(text)).trim_end())
    })
}
