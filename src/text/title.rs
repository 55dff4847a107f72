//! Titles above a board: lines such as `Example 1` that come along when a task is pasted.

use std::io::Read;

use super::cells::Cells;
use super::chars::NOT_UTF8;
use super::limits::{TITLE_CHARS, TITLE_LINES};
use super::scanner::Scanner;
use super::{Error, Note};

/// How many characters are looked at to tell a title from a row.
const OPENING: usize = 32;

/// Skips titles, with a note for each, and gives the first character after them.
///
/// A title has no `.`, `#` or `*`, and starts with two or more letters that are not all `marks`.
/// Such a start is never a valid row, so where the rest is no title, the error is that of a row
/// which should have held what is `expected`.
pub(super) fn skip_titles<R: Read>(
    cells: &mut Cells<R>,
    marks: &str,
    expected: &str,
    notes: &mut Vec<Note>,
) -> Result<Option<char>, Error> {
    for _ in 0..=TITLE_LINES.most {
        let first = cells.next()?;
        let scanner = &mut cells.scanner;
        let Some(leading_marks) = opening(scanner, marks)? else { return Ok(first) };
        let title = scanner.spot();
        scanner.skip(leading_marks)?;
        let as_a_row = scanner.unexpected(expected);
        let mut len = leading_marks;
        while let Some(c) = scanner.peek()?.filter(|&c| c != '\n') {
            if matches!(c, '.' | '#' | '*') || c.is_ascii_control() && c != '\t' {
                return Err(as_a_row);
            }
            if len == TITLE_CHARS.most {
                return Err(Error::over(TITLE_CHARS, Some(title)));
            }
            scanner.advance();
            len += 1;
        }
        notes.push(Note::Title(title));
    }
    Err(Error::over(TITLE_LINES, notes.pop().map(|note| note.spot().clone())))
}

/// If the line starts as a title does, the number of marks before its first other letter.
fn opening<R: Read>(scanner: &mut Scanner<R>, marks: &str) -> Result<Option<usize>, Error> {
    let (mut start, mut ahead) = (Vec::new(), 0);
    while start.len() < OPENING
        && let Some(c) = scanner.look(&mut ahead)?.filter(|&c| c != '\n')
    {
        start.push(c);
    }
    // In a legacy encoding such as CP949 or GBK, a letter's bytes decode to anything but ASCII.
    let is_legacy = start.contains(&NOT_UTF8);
    let letters =
        start.iter().take_while(|c| c.is_alphabetic() || is_legacy && !c.is_ascii()).count();
    let first_other = start[..letters].iter().position(|c| !marks.contains(c.to_ascii_uppercase()));
    Ok(first_other.filter(|_| letters >= 2))
}
