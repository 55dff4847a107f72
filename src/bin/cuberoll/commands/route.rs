use std::io::Write;
use std::path::Path;

use cuberoll::job::write_json;
use cuberoll::picture::{self, PathPicture};
use cuberoll::text::{self, Maze};

use crate::input::{self, Name};
use crate::progress::{Measure, with_bar};
use crate::report::{Failure, Status};
use crate::{args, draw};

/// Reads a maze that, if there is to be a picture, can be drawn there.
pub fn read_maze(file: Option<&Path>, svg: Option<&Path>) -> Result<(Maze, Name), Failure> {
    draw::check_target(svg)?;
    let (maze, name) = input::read(file, "rows of ., #, S, G and numbers", text::read_maze)?;
    if svg.is_some() {
        picture::check_size(&maze.grid).map_err(Failure::input)?;
    }
    Ok((maze, name))
}

pub fn run(args: &args::Route, out: &mut impl Write) -> Result<(), Failure> {
    args.of_simulate.refuse("route")?;
    let options = &args.options;
    options.check()?;
    let (maze, name) = read_maze(args.file.as_deref(), args.svg.as_deref())?;
    let answer = with_bar(Measure::States, |progress| options.answer(&maze, progress))
        .map_err(|error| name.locate(error))?;
    let route = answer.route.as_ref().map_err(|why| Failure::new(Status::NoRoute, why))?;
    let picture =
        || PathPicture::in_maze(&maze.grid, &route.path, options.puzzle().die, options.cost.face());
    draw::with_picture(
        args.svg.as_deref(),
        |svg| picture().write(svg),
        out,
        |out| {
            if args.json {
                return Ok(write_json(out, &answer.json())?);
            }
            writeln!(out, "{}\ncost {}", route.path.rolls(), route.cost)?;
            match answer.routes {
                Some(Some(count)) => writeln!(out, "routes {count}")?,
                Some(None) => writeln!(out, "routes many")?,
                None => {}
            }
            Ok(draw::route_on_terminal(out, &maze.grid, picture)?)
        },
    )
}
