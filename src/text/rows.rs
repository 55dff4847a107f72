//! A board typed one row a line.

use std::io::Read;

use super::Error;
use super::cells::Cells;
use super::limits::Limit;
use crate::board::memory::try_push;
use crate::board::{Grid, Position};

/// Where the text of a board comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only jobs give rows or cells"))]
pub(crate) enum Source {
    /// As a person saved it, with whatever stands around the board.
    File,
    /// Rows, and nothing else.
    Rows,
    /// Rows in which every token is one cell.
    Cells,
}

/// Reads rows to the end of the input. `take` consumes one cell, given its first character.
pub(super) fn read_rows<R: Read, T>(
    cells: &mut Cells<R>,
    limit: Limit,
    mut take: impl FnMut(&mut Cells<R>, char, Position) -> Result<T, Error>,
) -> Result<Grid<T>, Error> {
    let (mut all, mut row) = (Vec::new(), 0);
    let mut first_row: Option<(usize, usize)> = None;
    while cells.next()?.is_some() {
        while let Some(c) = cells.next_on_line()? {
            if all.len() == limit.most {
                return Err(Error::over(limit, Some(cells.scanner.spot())));
            }
            let column = cells.line.cells;
            try_push(&mut all, take(cells, c, Position { row, column })?)?;
            if first_row.is_some_and(|(width, _)| width == column) {
                let expected = format!("{column} as in the first row");
                return Err(Error::unexpected(
                    "a row with more cells",
                    expected,
                    cells.last_spot(),
                ));
            }
        }
        let line = cells.line;
        let (width, indent) = *first_row.get_or_insert((line.cells, line.indent()));
        if line.indent() != indent {
            let found = format!("a row that starts after {} empty cells", line.indent());
            return Err(Error::unexpected(
                found,
                format!("{indent} as in the first row"),
                cells.scanner.spot(),
            ));
        }
        if line.cells != width {
            let found = format!("a row that ends after cell {}", line.cells);
            return Err(Error::unexpected(
                found,
                format!("{width} cells as in the first row"),
                cells.scanner.spot(),
            ));
        }
        row += 1;
    }
    Grid::new(first_row.map_or(0, |(width, _)| width), all)
        .map_err(|_| cells.scanner.unexpected("a row of cells"))
}
