use std::io::{self, IsTerminal, Write};

use cuberoll::board::route::{self, Cell, RouteError};
use cuberoll::text;

use crate::draw::{self, Picture, Square};
use crate::json::{self, Object};
use crate::report::{self, Failure, Status};
use crate::{args, input};

pub fn run(args: &args::Route, out: &mut impl Write) -> Result<(), Failure> {
    let rules =
        args.puzzle.rules(&args.die).map_err(|message| Failure::new(Status::Usage, message))?;
    let (maze, name) =
        input::read(args.file.as_deref(), "rows of ., #, S, G and numbers", text::read_maze)?;
    let (start, goal) = args.puzzle.ends(&maze).map_err(|failure| name.blame(failure))?;
    if args.svg.is_some() {
        draw::check_size(&maze.grid)?;
    }
    let route = route::find(&maze.grid, start, goal, &rules).map_err(|error| match error {
        RouteError::NeverReached | RouteError::NeverAccepted => {
            Failure::new(Status::NoRoute, error)
        }
        _ => name.blame(Failure::input(error)),
    })?;
    let picture = || {
        let squares = maze.grid.map(|&cell| match cell {
            Cell::Wall => Square::Wall,
            Cell::Number(number) => Square::Number(number),
            _ => Square::Free,
        });
        Picture { squares, path: &route.path, die: &args.die, shown: args.puzzle.shown_face() }
    };
    draw::with_picture(args.svg.as_deref(), picture, out, |out| {
        if args.json {
            return json::route(Object::new(out), &route);
        }
        writeln!(out, "{}\ncost {}", route.path.rolls(), route.cost)?;
        if io::stdout().is_terminal() && draw::fits_terminal(&maze.grid) {
            draw::route(out, &picture(), report::wants_colour(&io::stdout()))?;
        }
        Ok(())
    })
}
