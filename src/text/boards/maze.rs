//! The `route` format: rows of free cells, walls and numbers, with a start and a goal.

use std::io::Read;

use super::cells::Cells;
use super::line::Line;
use super::rows::{Format, Framing, read_rows};
use crate::board::route::Cell;
use crate::board::{Grid, Position};
use crate::memory::try_push;
use crate::text::framing::cases::Opening;
use crate::text::framing::preamble::{self, Body, only_numbers};
use crate::text::framing::title::{Data, shape};
use crate::text::scan::chars::{CTRL_Z, is_quote, is_separator};
use crate::text::scan::limits::{Limit, MAZE_CELLS, TOKEN_CHARS};
use crate::text::scan::number::parse_whole;
use crate::text::scan::scanner::Scanner;
use crate::text::{Error, Note, Spot};

const OPENING: Opening = Opening { data: Data::Rows("SGE"), numbers: 1..=2 };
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
    /// Every cell marked `G` or `E`, row by row.
    pub goal_cells: Vec<Position>,
    /// The first numbered cell.
    pub first_number: Option<Spot>,
    /// The first wall that is written `*`.
    pub first_star: Option<Spot>,
}

/// Reads a maze, and adds to `notes`. If its rows have no separators, each character is a cell.
///
/// # Errors
///
/// If the text is not a rectangle of cells, or is over a limit.
pub fn read_maze(reader: impl Read, notes: &mut Vec<Note>) -> Result<Maze, Error> {
    read(reader, Framing::File, notes)
}

pub(super) fn read(
    reader: impl Read,
    framing: Framing,
    notes: &mut Vec<Note>,
) -> Result<Maze, Error> {
    let mut cells = Cells::new(reader);
    if framing != Framing::File {
        let is_separated = is_separated(&mut cells, framing)?;
        return read_cells(&mut cells, is_separated, None);
    }
    let mut body = preamble::skip(&mut cells.scanner, OPENING.data, notes)?;
    let seems_several = OPENING.follows_a_count(&mut cells.scanner)?;
    let size = if body == Body::Lines { take_size(&mut cells.scanner)? } else { None };
    if size.is_some() {
        body = preamble::skip(&mut cells.scanner, OPENING.data, notes)?;
    }
    cells.begin(body)?;
    // Without a size above, a short row of numbers is more likely just that.
    let opening = Opening { numbers: 1..=if size.is_some() { 2 } else { 0 }, ..OPENING };
    let (maze, first) = first_cell(&mut cells)
        .and_then(|first| Ok((read_cells(&mut cells, first.is_separated, Some(&opening))?, first)))
        .map_err(|error| if seems_several { error.with_several_cases() } else { error })?;
    let (height, width) = (maze.grid.height() as u64, maze.grid.width() as u64);
    match size {
        Some((size, spot)) if size == [height, width] => notes.push(Note::Size(spot)),
        Some((_, spot)) => {
            let expected =
                format!("a row as long as those below, or their size, {height} by {width}");
            return Err(Error::unexpected("a line of another length", expected, spot));
        }
        None if body == Body::Lines => refuse_doubt(&maze.grid, first)?,
        None => {}
    }
    Ok(maze)
}

/// Consumes a first line of one or two numbers, unless it could be a row like the next.
fn take_size<R: Read>(scanner: &mut Scanner<R>) -> Result<Option<([u64; 2], Spot)>, Error> {
    let mut ahead = 0;
    let first = scanner.look_line(&mut ahead)?;
    let size = match only_numbers(&first).as_deref() {
        Some(&[side]) => [side, side],
        Some(&[height, width]) => [height, width],
        _ => return Ok(None),
    };
    let second = scanner.look_line(&mut ahead)?;
    if second.is_empty()
        || second.starts_with("```")
        || shape(&first) == shape(&second) && !second.contains('[')
    {
        return Ok(None);
    }
    scanner.skip_while(is_separator)?;
    let spot = scanner.spot();
    scanner.skip_line()?;
    Ok(Some((size, spot)))
}

/// The first cell of a maze, and what stands between the cells of its row.
struct FirstCell {
    spot: Spot,
    is_separated: bool,
    has_delimiter: bool,
}

/// Refuses a first row or column that may as well be a header, an index or a size.
fn refuse_doubt(grid: &Grid<Cell>, first: FirstCell) -> Result<(), Error> {
    fn counts_from_zero<'a>(cells: impl ExactSizeIterator<Item = &'a Cell>, least: usize) -> bool {
        cells.len() >= least && cells.zip(0..).all(|(&cell, count)| cell == Cell::Number(count))
    }
    let first_row = &grid.cells()[..grid.width()];
    let size_of_rest = [grid.height() as u32 - 1, 2].map(Cell::Number);
    let found = if counts_from_zero(first_row.iter(), if first.has_delimiter { 2 } else { 3 }) {
        "a row that counts from 0, as a header does"
    } else if counts_from_zero(grid.rows().map(|row| &row[0]), 3) {
        "a column that counts from 0, as an index does"
    } else if first.is_separated && grid.height() > 1 && first_row == size_of_rest {
        "a row that is also the size of the rest"
    } else {
        return Ok(());
    };
    let expected = "only cells: remove it, or if it is cells, write the maze as a list of rows, as [[0, 1, 2], [\"S\", 9, \"G\"]]";
    Err(Error::unexpected(found, expected, first.spot))
}

/// Whether separators part the cells. Rows are equally long, so the first speaks for all of them.
fn is_separated<R: Read>(cells: &mut Cells<R>, framing: Framing) -> Result<bool, Error> {
    let is_number = cells.next()?.is_some_and(|c| c.is_ascii_digit());
    Ok(framing == Framing::Cells
        || cells.is_in_list_of_cells()
        || is_number && cells.next_index.is_some()
        || has_second_token(cells)?)
}

fn first_cell<R: Read>(cells: &mut Cells<R>) -> Result<FirstCell, Error> {
    let is_separated = is_separated(cells, Framing::File)?;
    let opening_text = cells.scanner.look_line_up_to(&mut 0, 2 * TOKEN_CHARS.most)?;
    let has_delimiter = opening_text.trim_matches(is_separator).contains([',', ';', '\t']);
    Ok(FirstCell { spot: cells.scanner.spot(), is_separated, has_delimiter })
}

fn read_cells<R: Read>(
    cells: &mut Cells<R>,
    is_separated: bool,
    opening: Option<&Opening>,
) -> Result<Maze, Error> {
    let mut format = MazeCells { is_separated, ..MazeCells::default() };
    let grid = read_rows(cells, &mut format, opening)?;
    let MazeCells { starts, goals, goal_cells, first_number, first_star, .. } = format;
    Ok(Maze { grid, starts, goals, goal_cells, first_number, first_star })
}

/// Reads cells, and keeps the spots that a [`Maze`] has.
#[derive(Default)]
struct MazeCells {
    is_separated: bool,
    starts: Vec<(Position, Spot)>,
    goals: Vec<(Position, Spot)>,
    goal_cells: Vec<Position>,
    first_number: Option<Spot>,
    first_star: Option<Spot>,
}

impl<R: Read> Format<R> for MazeCells {
    type Cell = Cell;
    const LIMIT: Limit = MAZE_CELLS;

    fn plain_cells(&self, line: &Line) -> Option<[Cell; 2]> {
        (!self.is_separated && !line.is_separated).then_some([Cell::Free, Cell::Wall])
    }

    fn take(&mut self, cells: &mut Cells<R>, first: char, at: Position) -> Result<Cell, Error> {
        let cell = if self.is_separated { take_token(cells) } else { take_char(cells, first) }?;
        match (first, cell) {
            ('S' | 's', _) if self.starts.len() < 2 => self.starts.push((at, cells.last_spot())),
            ('G' | 'g' | 'E' | 'e', _) => {
                try_push(&mut self.goal_cells, at)?;
                if self.goals.len() < 2 {
                    self.goals.push((at, cells.last_spot()));
                }
            }
            ('*', _) if self.first_star.is_none() => self.first_star = Some(cells.last_spot()),
            (_, Cell::Number(_)) if self.first_number.is_none() => {
                self.first_number = Some(cells.last_spot())
            }
            _ => {}
        }
        Ok(cell)
    }
}

fn take_token<R: Read>(cells: &mut Cells<R>) -> Result<Cell, Error> {
    let cell = cells.take_token(A_CELL, parse_cell)?;
    if cells.line.has_doubtful_gap() {
        let found = "a row in which a comma or a blank could be a decimal or thousands separator";
        let expected = "plain numbers, with one kind of gap between them";
        return Err(Error::unexpected(found, expected, cells.last_spot()));
    }
    Ok(cell)
}

fn take_char<R: Read>(cells: &mut Cells<R>, c: char) -> Result<Cell, Error> {
    if cells.line.is_separated {
        return Err(cells.fault("a separator before this cell", "none, as in the first row"));
    }
    let cell =
        parse_cell(c.encode_utf8(&mut [0; 4])).ok_or_else(|| cells.scanner.unexpected(A_CELL))?;
    cells.take_char();
    Ok(cell)
}

fn parse_cell(token: &str) -> Option<Cell> {
    match token {
        "." | "S" | "s" | "G" | "g" | "E" | "e" => Some(Cell::Free),
        "#" | "*" => Some(Cell::Wall),
        _ => parse_whole(token).map(Cell::Number),
    }
}

fn has_second_token<R: Read>(cells: &mut Cells<R>) -> Result<bool, Error> {
    let mut ahead = 0;
    let mut len = 0;
    let mut is_in_gap = false;
    while len <= TOKEN_CHARS.most
        && let Some(c) = cells.scanner.look(&mut ahead)?.filter(|&c| !cells.ends_row(c))
    {
        let is_gap = is_separator(c) || is_quote(c) || c == CTRL_Z;
        if is_in_gap && !is_gap {
            return Ok(true);
        }
        is_in_gap = is_gap;
        len += usize::from(!is_gap);
    }
    Ok(false)
}
