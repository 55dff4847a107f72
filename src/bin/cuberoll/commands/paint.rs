use std::io::{self, Write};

use cuberoll::job::{Buffer, write_json};
use cuberoll::picture::{self, PathPicture};
use cuberoll::text;

use crate::progress::{Measure, with_bar};
use crate::report::{self, Failure};
use crate::{args, draw, input};

pub fn run(args: &args::Paint, out: &mut impl Write) -> Result<(), Failure> {
    draw::check_target(args.svg.as_deref())?;
    let (drawing, name) =
        input::read(args.file.as_deref(), "rows of S, E, # and .", text::read_drawing)?;
    if args.svg.is_some() {
        picture::check_size(drawing.grid()).map_err(Failure::input)?;
    }
    let options = &args.options;
    let answer =
        with_bar(Measure::Budget(options.budget()), |progress| options.answer(&drawing, progress))
            .map_err(|error| name.locate(error))?;
    let picture = |svg: &mut Buffer| PathPicture::of_paint(&answer).write(svg);
    draw::with_picture(args.svg.as_deref(), picture, out, |out| {
        Ok(match args.json {
            true => write_json(out, &answer.json()),
            false => {
                draw::painted(out, &answer.painted, answer.die, report::wants_colour(&io::stdout()))
            }
        }?)
    })
}
