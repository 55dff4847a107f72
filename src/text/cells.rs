//! The cells of a board, and what may stand between them.

use std::io::Read;
use std::str::FromStr;

use super::chars::is_separator;
use super::limits::TOKEN_CHARS;
use super::scanner::{Bookmark, Scanner};
use super::{Error, Spot};

pub(super) struct Cells<R> {
    pub(super) scanner: Scanner<R>,
    pub(super) line: Line,
    token: String,
    token_start: Bookmark,
}

/// What has been seen on the current line.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub(super) cells: usize,
    /// Whether anything has stood between two cells.
    pub(super) is_separated: bool,
    /// The comma or the semicolon, whichever the line uses.
    delimiter: Option<char>,
    has_tabs_between: bool,
    lead: Gap,
}

#[derive(Clone, Copy, Default)]
struct Gap {
    delimiters: usize,
    tabs: usize,
}

impl Line {
    /// How many empty cells come before the first filled one.
    pub(super) const fn indent(&self) -> usize {
        if self.delimiter.is_none() && self.has_tabs_between {
            self.lead.tabs
        } else {
            self.lead.delimiters
        }
    }
}

impl<R: Read> Cells<R> {
    pub(super) fn new(reader: R) -> Self {
        let scanner = Scanner::new(reader);
        Self {
            token_start: scanner.bookmark(),
            scanner,
            line: Line::default(),
            token: String::new(),
        }
    }

    /// Moves to the next cell on this line and gives its first character, or `None` at the line's
    /// end. The cell is not consumed, and asking again gives the same.
    #[inline]
    pub(super) fn next_on_line(&mut self) -> Result<Option<char>, Error> {
        let (mut gap, mut is_gap) = (Gap::default(), false);
        loop {
            match self.scanner.peek()? {
                None | Some('\n') => return Ok(None),
                Some(' ') => {}
                Some('\t') => gap.tabs += 1,
                Some(c @ (',' | ';')) => {
                    if *self.line.delimiter.get_or_insert(c) != c {
                        let found = "both commas and semicolons in one row";
                        return Err(Error::unexpected(
                            found,
                            "one kind of separator",
                            self.scanner.spot(),
                        ));
                    }
                    gap.delimiters += 1;
                }
                Some(c) => {
                    if is_gap {
                        self.close_gap(gap)?;
                    }
                    return Ok(Some(c));
                }
            }
            self.scanner.advance();
            is_gap = true;
        }
    }

    #[inline]
    fn close_gap(&mut self, gap: Gap) -> Result<(), Error> {
        if self.line.cells == 0 {
            self.line.lead = gap;
        } else if gap.delimiters > 1 || gap.delimiters == 0 && gap.tabs > 1 {
            let expected = "every cell of a row to be filled";
            return Err(Error::unexpected(
                "an empty cell before this one",
                expected,
                self.scanner.spot(),
            ));
        } else {
            self.line.is_separated = true;
            self.line.has_tabs_between |= gap.tabs > 0;
        }
        Ok(())
    }

    /// Like [`next_on_line`](Self::next_on_line), but goes on to later lines. `None` at the end.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<char>, Error> {
        loop {
            if let Some(c) = self.next_on_line()? {
                return Ok(Some(c));
            }
            if self.scanner.peek()?.is_none() {
                return Ok(None);
            }
            self.scanner.advance();
            self.line = Line::default();
        }
    }

    /// Consumes a cell of one character.
    #[inline]
    pub(super) fn take_char(&mut self) {
        self.token_start = self.scanner.bookmark();
        self.scanner.advance();
        self.line.cells += 1;
    }

    /// Consumes a cell that runs up to a separator, and gives what `parse` makes of it.
    #[inline]
    pub(super) fn take_token<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        self.token_start = self.scanner.bookmark();
        self.token.clear();
        while let Some(c) = self.scanner.peek()?.filter(|&c| !is_separator(c)) {
            if !c.is_ascii_graphic() {
                return Err(self.scanner.unexpected(expected));
            }
            if self.token.len() == TOKEN_CHARS.most {
                return Err(Error::over(TOKEN_CHARS, Some(self.last_spot())));
            }
            self.token.push(c);
            self.scanner.advance();
        }
        self.line.cells += 1;
        parse(&self.token).ok_or_else(|| {
            Error::unexpected(format!("`{}`", self.token), expected, self.last_spot())
        })
    }

    /// Finds the next cell on any line, and reads it as a number that `is_valid`.
    #[inline]
    pub(super) fn take_number<T: FromStr>(
        &mut self,
        expected: &str,
        is_valid: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        if self.next()?.is_none() {
            return Err(self.scanner.unexpected(expected));
        }
        self.take_token(expected, |token| token.parse().ok().filter(is_valid))
    }

    /// The cell that has just been consumed.
    pub(super) fn last_spot(&self) -> Spot {
        self.scanner.spot_from(self.token_start)
    }
}
