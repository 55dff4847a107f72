use std::io::Write;

use cuberoll::Face;
use cuberoll::job::write_json;
use cuberoll::picture::PathPicture;

use super::route::read_maze;
use crate::progress::{Measure, with_bar};
use crate::report::{Failure, Status};
use crate::{args, draw};

pub fn run<W: Write>(args: &args::Tour, out: &mut W) -> Result<(), Failure> {
    args.of_simulate.refuse("tour")?;
    let options = &args.options;
    options.check()?;
    let (maze, name) = read_maze(args.file.as_deref(), args.svg.as_deref())?;
    let answer =
        with_bar(Measure::Budget(options.budget()), |progress| options.answer(&maze, progress))
            .map_err(|error| name.locate(error))?;
    let tour = answer.tour.as_ref().map_err(|why| Failure::new(Status::NoRoute, why))?;
    let picture = || PathPicture::in_maze(&maze.grid, tour, options.puzzle().die, Face::Top);
    let print = |out: &mut W| {
        if args.json {
            return Ok(write_json(out, &answer.json())?);
        }
        writeln!(out, "{}", tour.rolls())?;
        if let Some(tours) = answer.tours {
            writeln!(out, "tours {tours}")?;
        }
        Ok(draw::route_on_terminal(out, &maze.grid, picture)?)
    };
    draw::with_picture(args.svg.as_deref(), |svg| picture().write(svg), out, print)
}
