use std::io::Write;
use std::path::Path;

use cuberoll::job::route::Question;
use cuberoll::job::{Object, STAR_NOTE};
use cuberoll::picture::{self, PathPicture};
use cuberoll::text::{self, Maze};

use crate::input::{self, Name};
use crate::progress::{Measure, with_bar};
use crate::report::{self, Failure, Status};
use crate::{args, draw};

/// Reads a maze that, if there is to be a picture, can be drawn there.
pub fn read_maze(file: Option<&Path>, svg: Option<&Path>) -> Result<(Maze, Name), Failure> {
    draw::check_target(svg, file)?;
    let (maze, name) = input::read(file, "rows of ., #, S, G and numbers", text::read_maze)?;
    if svg.is_some() {
        picture::check_size(&maze.grid).map_err(Failure::input)?;
    }
    Ok((maze, name))
}

pub fn run(args: &args::Route, out: &mut impl Write) -> Result<(), Failure> {
    let question = Question {
        puzzle: args.puzzle.read(),
        cost: args.cost,
        count_start: args.count_start,
        only: args.only,
        count: args.count,
    };
    question.check()?;
    let (maze, name) = read_maze(args.puzzle.file.as_deref(), args.svg.as_deref())?;
    let answer = with_bar(Measure::States, |progress| question.answer(&maze, progress))
        .map_err(|error| name.locate(error))?;
    let route = answer.route.as_ref().map_err(|why| Failure::new(Status::NoRoute, why))?;
    if question.puzzle.maze.may_mistake_star(&maze) {
        report::note(STAR_NOTE);
    }
    let picture =
        || PathPicture::in_maze(&maze.grid, &route.path, &args.puzzle.die, args.cost.face());
    draw::with_picture(
        args.svg.as_deref(),
        |svg| picture().write(svg),
        out,
        |out| {
            if args.json {
                return Ok(answer.write_json(Object::new(out))?);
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
