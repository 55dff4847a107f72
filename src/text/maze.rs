//! The `route` format: rows of free cells, walls and numbers, with a start and a goal.

use std::io::Read;

use super::cells::Cells;
use super::chars::is_separator;
use super::limits::{MAZE_CELLS, TOKEN_CHARS};
use super::rows::read_rows;
use super::scanner::Scanner;
use super::title::skip_titles;
use super::{Error, Note, Source, Spot};
use crate::board::route::Cell;
use crate::board::{Grid, Position};

const A_CELL: &str = "a cell: `.`, `#`, `*`, `S`, `G`, `E` or a number from 0 to 4294967295";

/// A board for [`route::find`](crate::board::route::find), and what its text says besides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Maze {
    /// The cells. The start and the goal are free.
    pub grid: Grid<Cell>,
    /// The first two cells marked `S`: enough to tell none, one and several apart.
    pub starts: Vec<(Position, Spot)>,
    /// The first two cells marked `G` or `E`.
    pub goals: Vec<(Position, Spot)>,
    /// The first numbered cell.
    pub first_number: Option<Spot>,
}

/// Reads a maze, and adds to `notes`. If its rows have no separators, each character is a cell.
///
/// # Errors
///
/// If the text is not a rectangle of cells, or is over a limit.
pub fn read_maze(reader: impl Read, notes: &mut Vec<Note>) -> Result<Maze, Error> {
    read(reader, Source::File, notes)
}

pub(crate) fn read(
    reader: impl Read,
    source: Source,
    notes: &mut Vec<Note>,
) -> Result<Maze, Error> {
    let mut cells = Cells::new(reader);
    cells.next()?;
    if source == Source::File {
        skip_titles(&mut cells, "SGE", A_CELL, notes)?;
    }
    // Rows are equally long, so the first speaks for all of them.
    let is_separated = source == Source::Cells || has_second_token(&mut cells.scanner)?;
    let (mut starts, mut goals, mut first_number) = (Vec::new(), Vec::new(), None);
    let grid = read_rows(&mut cells, MAZE_CELLS, |cells, c, position| {
        let cell = if is_separated {
            cells.take_token(A_CELL, parse_cell)?
        } else if cells.line.is_separated {
            let found = "a separator before this cell";
            return Err(Error::unexpected(
                found,
                "none, as in the first row",
                cells.scanner.spot(),
            ));
        } else {
            let cell = parse_cell(c.encode_utf8(&mut [0; 4]))
                .ok_or_else(|| cells.scanner.unexpected(A_CELL))?;
            cells.take_char();
            cell
        };
        match (c, cell) {
            ('S' | 's', _) if starts.len() < 2 => starts.push((position, cells.last_spot())),
            ('G' | 'g' | 'E' | 'e', _) if goals.len() < 2 => {
                goals.push((position, cells.last_spot()))
            }
            (_, Cell::Number(_)) if first_number.is_none() => {
                first_number = Some(cells.last_spot())
            }
            _ => {}
        }
        Ok(cell)
    })?;
    Ok(Maze { grid, starts, goals, first_number })
}

fn parse_cell(token: &str) -> Option<Cell> {
    match token {
        "." | "S" | "s" | "G" | "g" | "E" | "e" => Some(Cell::Free),
        "#" | "*" => Some(Cell::Wall),
        _ => token.parse().ok().map(Cell::Number),
    }
}

fn has_second_token<R: Read>(scanner: &mut Scanner<R>) -> Result<bool, Error> {
    let (mut ahead, mut len, mut in_gap) = (0, 0, false);
    while len <= TOKEN_CHARS.most
        && let Some(c) = scanner.look(&mut ahead)?.filter(|&c| c != '\n')
    {
        if in_gap && !is_separator(c) {
            return Ok(true);
        }
        in_gap = is_separator(c);
        len += usize::from(!in_gap);
    }
    Ok(false)
}
