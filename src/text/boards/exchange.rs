//! The `exchange` format: `ROWS COLUMNS ROW COLUMN COUNT`, the board's numbers, then the moves.

use std::io::Read;

use super::cells::Cells;
use crate::board::exchange::Game;
use crate::board::{Grid, Position};
use crate::text::framing::cases::Opening;
use crate::text::framing::preamble::{self, Body};
use crate::text::framing::title::Data;
use crate::text::framing::wrapping::Wrapping;
use crate::text::scan::limits::EXCHANGE_CELLS;
use crate::text::{Error, MoveReader, Note, Spot};

const ROWS: &str = "the number of rows, from 1 up (the header is ROWS COLUMNS ROW COLUMN COUNT)";
const OPENING: Opening = Opening { data: Data::Moves, numbers: 5..=5 };

/// Reads a game up to its moves, which the returned reader streams. Adds to `notes`.
///
/// ```
/// let text = "1 3 0 0 2\n0 7 0\n1 1\n";
/// let (mut game, mut moves) = cuberoll::text::read_exchange(text.as_bytes(), &mut Vec::new())?;
/// let mut batch = cuberoll::Rolls::new();
/// while moves.read_batch(&mut batch)? {
///     game.play(&batch);
/// }
/// assert_eq!(game.die()[cuberoll::Face::West], 7);
/// # Ok::<(), cuberoll::text::Error>(())
/// ```
///
/// # Errors
///
/// If the header or the board is wrong or over a limit. The reader of moves gives an error if
/// there are fewer or more than `COUNT`.
pub fn read_exchange<R: Read>(
    reader: R,
    notes: &mut Vec<Note>,
) -> Result<(Game, MoveReader<R>), Error> {
    let mut cells = Cells::new(reader);
    let body = preamble::skip(&mut cells.scanner, Data::Header, notes)?;
    let seems_several = OPENING.follows_a_count(&mut cells.scanner)?;
    // A header and a board are not rows of one length, so they are never a list of rows.
    cells.begin(if body == Body::List { Body::Lines } else { body })?;
    let (game, count) = read_game(&mut cells)
        .map_err(|error| if seems_several { error.with_several_cases() } else { error })?;
    let quote = cells.line.quote.map(|(mark, _)| mark);
    let wrapping = Wrapping::resume(quote, cells.next_index, false);
    let mut moves = MoveReader::resume(cells.scanner, Some(count), wrapping);
    moves.opening = OPENING;
    moves.seems_several = seems_several;
    Ok((game, moves))
}

/// The game, and the number of moves that follow it.
fn read_game<R: Read>(cells: &mut Cells<R>) -> Result<(Game, u64), Error> {
    let height: usize = cells.take_number(ROWS, |&height| height > 0)?;
    let width: usize = cells.take_number("the number of columns, from 1 up", |&width| width > 0)?;
    if height.saturating_mul(width) > EXCHANGE_CELLS.most {
        return Err(Error::over(EXCHANGE_CELLS, Some(cells.last_spot())));
    }
    let mut coordinate = |name: &str, len: usize| {
        cells.take_number(
            &format!("the start's {name} on the board, from 0 to {}", len - 1),
            |&at| at < len,
        )
    };
    let start = Position { row: coordinate("row", height)?, column: coordinate("column", width)? };
    let count = cells.take_number("the number of moves, from 0 up", |_| true)?;

    let mut layout = Layout { is_plausible: cells.next_on_line()?.is_none(), ..Layout::default() };
    let numbers = read_numbers(cells, height, width, &mut layout);
    layout.check(height, width)?;
    let game = Grid::new(width, numbers?).and_then(|board| Game::new(board, start));
    Ok((game.expect("the header was checked"), count))
}

fn read_numbers<R: Read>(
    cells: &mut Cells<R>,
    height: usize,
    width: usize,
    layout: &mut Layout,
) -> Result<Vec<i32>, Error> {
    let total = height * width;
    let expected = format!("one of the board's {total} numbers, from {} to {}", i32::MIN, i32::MAX);
    let mut numbers = Vec::new();
    while numbers.len() < total {
        let number = cells.take_number(&expected, |_| true)?;
        if numbers.len() == numbers.capacity() {
            // Memory follows the numbers that have come, and the header only caps it.
            numbers.try_reserve_exact(numbers.len().max(1024).min(total - numbers.len()))?;
        }
        numbers.push(number);
        let ends_line = cells.next_on_line()?.is_none();
        if ends_line || numbers.len() == total {
            layout.add_line(ends_line && cells.line.cells == width, cells.line.cells, || {
                cells.scanner.spot()
            });
        }
        let room = numbers.capacity().min(total - 1);
        if ends_line {
            layout.lines += cells.take_like_lines(&mut numbers, room);
        } else if numbers.len() < total {
            cells.take_plain_numbers(&mut numbers, room);
        }
    }
    Ok(numbers)
}

/// Whether the board looks typed one row a line, and the first line that breaks the pattern.
#[derive(Default)]
struct Layout {
    /// The board starts on a line of its own.
    is_plausible: bool,
    lines: usize,
    longest: usize,
    has_whole_row: bool,
    /// The number of the first line that is not a whole row, from 1, and where it ends.
    first_odd: Option<(usize, Spot)>,
}

impl Layout {
    fn add_line(&mut self, is_whole_row: bool, cells: usize, end: impl FnOnce() -> Spot) {
        self.lines += 1;
        self.longest = self.longest.max(cells);
        self.has_whole_row |= is_whole_row;
        if !is_whole_row {
            self.first_odd.get_or_insert_with(|| (self.lines, end()));
        }
    }

    /// A short row draws on the next line, so the board may take one line more than it has rows.
    fn check(self, height: usize, width: usize) -> Result<(), Error> {
        let is_swapped = (self.lines, self.longest) == (width, height) && width.min(height) > 1;
        let has_a_line_a_row = self.longest > 1 && (height..=height + 1).contains(&self.lines);
        let is_by_rows =
            self.is_plausible && (self.has_whole_row || has_a_line_a_row || is_swapped);
        let Some((row, spot)) = self.first_odd.filter(|_| is_by_rows) else { return Ok(()) };
        let hint = if is_swapped { ": are ROWS and COLUMNS swapped?" } else { "" };
        let expected =
            format!("{width} numbers in each of {height} rows, as the header says{hint}");
        Err(Error::unexpected(
            format!("another count of numbers on the line of row {row}"),
            expected,
            spot,
        ))
    }
}
