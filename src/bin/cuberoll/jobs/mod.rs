//! One line of a batch: a JSON job in, a JSON result out. Jobs are a stored format.

mod fields;

use std::io;

use cuberoll::board::exchange::Game;
use cuberoll::board::route::{self, RouteError};
use cuberoll::board::{Grid, Position, paint};
use cuberoll::text::{self, Note};
use cuberoll::{Die, Face, Rolls};

use crate::json::{self, Numbers, Object};
use crate::labels::{self, Labels};
use crate::lines::{Line, MAX_LINE_BYTES};
use crate::puzzle::Puzzle;
use crate::report::Failure;
use fields::Fields;

/// Writes a job's result. Nothing about the job can fail any more by then.
type Answer = Box<dyn FnOnce(Object<'_, Vec<u8>>) -> io::Result<()>>;

/// Appends the result of `line` to `out`, and says whether the job was good.
pub fn run(line: &Line<'_>, out: &mut Vec<u8>) -> io::Result<bool> {
    let mut fields = Fields::default();
    let too_long = || format!("the line is over the limit of {MAX_LINE_BYTES} bytes");
    let read = line.text.ok_or_else(too_long).and_then(|text| fields.read(text));
    let mut object = Object::new(out);
    if let Some(id) = fields.raw("id") {
        object = object.field("id", id)?;
    }
    match read.and_then(|()| answer(&mut fields)) {
        Ok(answer) => answer(object).map(|()| true),
        Err(error) => {
            object.field("line", line.number)?.field("error", error)?.end().map(|()| false)
        }
    }
}

fn answer(fields: &mut Fields<'_>) -> Result<Answer, String> {
    match fields.required::<String>("job")?.as_str() {
        "roll" => roll(fields),
        "exchange" => exchange(fields),
        "paint" => paint(fields),
        "route" => route(fields),
        other => Err(format!("`job`: found `{other}`, expected roll, exchange, paint or route")),
    }
}

fn roll(fields: &mut Fields<'_>) -> Result<Answer, String> {
    let moves: Rolls = fields.required("moves")?;
    let die = die(fields, labels::USUAL, labels::parse)?;
    fields.finish()?;
    Ok(Box::new(move |object| json::roll(object, moves.len() as u64, moves.net_rotation(), &die)))
}

fn exchange(fields: &mut Fields<'_>) -> Result<Answer, String> {
    let rows: Vec<Vec<i32>> = fields.required("board")?;
    let (start, moves) = (position(fields.required("start")?), fields.required("moves")?);
    fields.finish()?;
    let board = Grid::from_rows(rows).map_err(|error| format!("`board`: {error}"))?;
    let (mut game, mut tops) =
        (Game::new(board, start).map_err(|error| format!("`start`: {error}"))?, Vec::new());
    game.play_recording(&moves, &mut tops);
    Ok(Box::new(move |mut object| {
        Numbers::whole(object.key("tops")?, &tops)?;
        json::exchange_end(object, &game)
    }))
}

fn paint(fields: &mut Fields<'_>) -> Result<Answer, String> {
    let drawing = grid(fields, |text, notes| text::read_drawing(text, notes))?;
    let die = die(fields, labels::PAINTERS, labels::parse_for_paint)?;
    let budget = fields.optional("budget")?.unwrap_or(paint::DEFAULT_BUDGET);
    fields.finish()?;
    let path = paint::find_path(drawing.grid(), budget).map_err(|error| {
        in_grid(Failure::input(error).at(error.position().and_then(|at| drawing.spot(at)).as_ref()))
    })?;
    Ok(Box::new(move |object| {
        json::paint(object, &path, &paint::stamp(drawing.grid(), &path, Die::new(Face::ALL)), &die)
    }))
}

fn route(fields: &mut Fields<'_>) -> Result<Answer, String> {
    let maze = grid(fields, |text, notes| text::read_maze(text, notes))?;
    let puzzle = Puzzle {
        from: fields.optional("from")?.map(position),
        to: fields.optional("to")?.map(position),
        goal: named_faces(fields, "goal")?,
        never: named_faces(fields, "never")?,
        cells: fields.optional("cells")?,
        cost: fields.optional("cost")?.unwrap_or_default(),
        count_start: fields.optional("count_start")?.unwrap_or_default(),
    };
    let rules = puzzle.rules(&die(fields, labels::USUAL, labels::parse)?)?;
    fields.finish()?;
    let (start, goal) = puzzle.ends(&maze).map_err(in_grid)?;
    let reason = match route::find(&maze.grid, start, goal, &rules) {
        Ok(route) => return Ok(Box::new(move |object| json::route(object, &route))),
        Err(RouteError::NeverReached) => "cell",
        Err(RouteError::NeverAccepted) => "faces",
        Err(error) => return Err(error.to_string()),
    };
    // That a board has no route is an answer, and not a fault of the job.
    Ok(Box::new(move |object| {
        object
            .field("moves", ())?
            .field("cost", ())?
            .field("cells", ())?
            .field("no_route", reason)?
            .end()
    }))
}

const fn position([row, column]: [usize; 2]) -> Position {
    Position { row, column }
}

fn die(
    fields: &mut Fields<'_>,
    default: &str,
    parse: fn(&str) -> Result<Labels, String>,
) -> Result<Labels, String> {
    parse(fields.optional::<String>("die")?.as_deref().unwrap_or(default))
        .map_err(|error| format!("`die`: {error}"))
}

fn named_faces(fields: &mut Fields<'_>, key: &str) -> Result<Vec<(Face, String)>, String> {
    let texts: Vec<String> = fields.optional(key)?.unwrap_or_default();
    texts
        .iter()
        .map(|text| labels::parse_named_face(text).map_err(|error| format!("`{key}`: {error}")))
        .collect()
}

/// Reads the rows of `grid` as the lines of a file, in which nothing may be skipped as a title.
fn grid<T>(
    fields: &mut Fields<'_>,
    parse: impl FnOnce(&[u8], &mut Vec<Note>) -> Result<T, text::Error>,
) -> Result<T, String> {
    let (rows, mut notes): (Vec<String>, _) = (fields.required("grid")?, Vec::new());
    let parsed = parse(rows.join("\n").as_bytes(), &mut notes);
    match notes.first() {
        Some(note) => Err(in_grid(
            Failure::input("found a word, expected a row of cells").at(Some(note.spot())),
        )),
        None => parsed.map_err(|error| in_grid(error.into())),
    }
}

fn in_grid(failure: Failure) -> String {
    let place =
        failure.place.map_or(String::new(), |place| format!("{}:{}: ", place.line, place.column));
    format!("`grid`: {place}{}", failure.message)
}
