use std::io::{self, Write};

use cuberoll::board::paint::{self, Mark};
use cuberoll::{Die, Face, text};

use crate::draw::{self, Picture, Square};
use crate::json::{self, Object};
use crate::report::{self, Failure};
use crate::{args, input};

pub fn run(args: &args::Paint, out: &mut impl Write) -> Result<(), Failure> {
    let (drawing, name) =
        input::read(args.file.as_deref(), "rows of S, E, # and .", text::read_drawing)?;
    let grid = drawing.grid();
    if args.svg.is_some() {
        draw::check_size(grid)?;
    }
    let path = paint::find_path(grid, args.budget).map_err(|error| {
        let hint = if matches!(error, paint::PaintError::OutOfBudget(..)) {
            "; --budget raises it"
        } else {
            ""
        };
        let spot = error.position().and_then(|position| drawing.spot(position));
        name.blame(Failure::input(format!("{error}{hint}")).at(spot.as_ref()))
    })?;
    let painted = paint::stamp(grid, &path, Die::new(Face::ALL));
    let picture = || {
        let squares =
            grid.map(|&mark| if mark == Mark::Blank { Square::Blank } else { Square::Free });
        Picture { squares, path: &path, die: &args.die, shown: Face::Bottom }
    };
    draw::with_picture(args.svg.as_deref(), picture, out, |out| match args.json {
        true => json::paint(Object::new(out), &path, &painted, &args.die),
        false => draw::painted(out, &painted, &args.die, report::wants_colour(&io::stdout())),
    })
}
