//! The cells of a board, and what may stand between them.

use std::io::Read;

use super::line::{Gap, Line};
use super::plain_numbers;
use crate::text::framing::list::List;
use crate::text::framing::preamble::Body;
use crate::text::scan::chars::{ends_token, is_quote};
use crate::text::scan::limits::TOKEN_CHARS;
use crate::text::scan::number::{may_be_thousands, parse_whole};
use crate::text::scan::scanner::{Bookmark, Scanner};
use crate::text::{Error, Spot};

pub(crate) struct Cells<R> {
    pub(crate) scanner: Scanner<R>,
    /// The current row, which in a list need not be a line of the text.
    pub(crate) line: Line,
    /// The number that the next line starts with, where pandas has written an index column.
    pub(crate) next_index: Option<u64>,
    list: Option<List>,
    token: String,
    token_start: Bookmark,
}

impl<R: Read> Cells<R> {
    pub(crate) fn new(reader: R) -> Self {
        let scanner = Scanner::new(reader);
        Self {
            token_start: scanner.bookmark(),
            scanner,
            line: Line::default(),
            next_index: None,
            list: None,
            token: String::new(),
        }
    }

    /// Gets ready for the rows that follow a preamble.
    pub(crate) fn begin(&mut self, body: Body) -> Result<(), Error> {
        self.line = Line::default();
        match body {
            Body::Lines => Ok(()),
            Body::Indexed => {
                self.next_index = Some(0);
                self.skip_index()
            }
            Body::List => {
                self.list = Some(List::open(&mut self.scanner)?);
                Ok(())
            }
        }
    }

    /// Whether the rows are lines with nothing but cells on them.
    pub(crate) const fn is_plain(&self) -> bool {
        self.list.is_none() && self.next_index.is_none()
    }

    /// Whether the current row is a list, in which every item is one cell.
    pub(crate) fn is_in_list_of_cells(&self) -> bool {
        self.list.is_some_and(List::is_in_brackets)
    }

    /// Whether `c` ends the current row.
    #[inline]
    pub(crate) fn ends_row(&self, c: char) -> bool {
        self.list.map_or(c == '\n', |list| list.ends_row(c))
    }

    /// Moves to the next cell of this row and gives its first character, or `None` at the row's
    /// end. The cell is not consumed, and asking again gives the same.
    #[inline]
    pub(crate) fn next_on_line(&mut self) -> Result<Option<char>, Error> {
        let mut gap = Gap::default();
        loop {
            let next = self.scanner.peek()?;
            let Some(c) = next.filter(|&c| !self.ends_row(c)) else {
                return match self.line.quote {
                    Some(_) => Err(self.scanner.unexpected("a closing quotation mark")),
                    None => Ok(None),
                };
            };
            match c {
                ' ' | '\n' => {}
                '\t' => gap.tabs += 1,
                ',' | ';' => {
                    if *self.line.delimiter.get_or_insert(c) != c {
                        let found = "both commas and semicolons in one row";
                        return Err(self.fault(found, "one kind of separator"));
                    }
                    gap.delimiters += 1;
                }
                _ if is_quote(c) => self.pass_quote(c, &mut gap)?,
                _ => return self.close_gap(gap).map(|()| Some(c)),
            }
            gap.len += usize::from(!is_quote(c));
            self.scanner.advance();
        }
    }

    fn pass_quote(&mut self, c: char, gap: &mut Gap) -> Result<(), Error> {
        gap.has_quotes = true;
        match self.line.quote.take() {
            None if self.line.cells == 0 || gap.len > 0 => {
                self.line.quote = Some((c, self.line.cells));
            }
            Some((open, before)) if open == c => match self.line.cells - before {
                0 => gap.has_empty_quotes = true,
                1 => {}
                _ if before == 0 => self.line.is_quoted_whole = true,
                _ => return Err(self.several_in_quotes()),
            },
            _ => return Err(self.scanner.unexpected("a cell or a separator")),
        }
        Ok(())
    }

    #[inline]
    fn close_gap(&mut self, gap: Gap) -> Result<(), Error> {
        if self.line.is_quoted_whole {
            return Err(self.several_in_quotes());
        }
        match (self.line.cells, gap.len) {
            (1.., 0) if gap.has_quotes => return Err(self.scanner.unexpected("a separator")),
            (_, 0) => {}
            (0, _) => self.line.lead = gap,
            _ if gap.holds_a_cell() => {
                let expected = "every cell of a row to be filled";
                return Err(self.fault("an empty cell before this one", expected));
            }
            _ => self.line.add_gap(gap),
        }
        Ok(())
    }

    fn several_in_quotes(&self) -> Error {
        let found = "several cells in one pair of quotation marks before this";
        self.fault(found, "one cell with no separator in it, or a whole row")
    }

    /// An error at the next character.
    pub(crate) fn fault(&self, found: impl Into<String>, expected: impl Into<String>) -> Error {
        Error::unexpected(found, expected, self.scanner.spot())
    }

    /// Like [`next_on_line`](Self::next_on_line), but goes on to later rows. `None` at the end.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<char>, Error> {
        if self.list.is_some() {
            return self.next_in_list();
        }
        loop {
            if let Some(c) = self.next_on_line()? {
                return Ok(Some(c));
            }
            if self.scanner.peek()?.is_none() {
                return Ok(None);
            }
            self.scanner.advance();
            self.line = Line::default();
            self.skip_index()?;
        }
    }

    fn next_in_list(&mut self) -> Result<Option<char>, Error> {
        if self.list.is_some_and(List::is_in_row)
            && let Some(c) = self.next_on_line()?
        {
            return Ok(Some(c));
        }
        if let Some(list) = &mut self.list
            && !list.next_row(&mut self.scanner)?
        {
            return Ok(None);
        }
        self.line = Line::default();
        match self.next_on_line()? {
            None => Err(self.scanner.unexpected("a row with at least one cell")),
            first => Ok(first),
        }
    }

    /// Consumes the index at the start of a line that has one, unless the line is blank.
    fn skip_index(&mut self) -> Result<(), Error> {
        if let Some(index) = self.next_index
            && self.next_on_line()?.is_some()
        {
            let expected = format!("the row's index, {index}");
            self.take_token(&expected, |token| (token.parse() == Ok(index)).then_some(()))?;
            self.next_index = Some(index + 1);
            // To the row, the index is an empty cell before its first.
            let quote = self.line.quote;
            self.line = Line::default();
            self.line.quote = quote;
        }
        Ok(())
    }

    /// Consumes a cell of one character.
    #[inline]
    pub(crate) fn take_char(&mut self) {
        self.token_start = self.scanner.bookmark();
        self.scanner.advance();
        self.line.cells += 1;
    }

    /// At a cell, consumes as many as are plain numbers, until `numbers` holds `most`. The last of
    /// a row is left. It takes no note of doubtful gaps.
    pub(crate) fn take_plain_numbers(&mut self, numbers: &mut Vec<i32>, most: usize) {
        let before = numbers.len();
        let len = plain_numbers::read(self.scanner.unread(), self.line.delimiter, numbers, most);
        self.scanner.skip_ascii(len, false);
        self.line.cells += numbers.len() - before;
    }

    /// At the end of a short line, consumes the lines that have just as many plain numbers, until
    /// `numbers` holds `most`. It stops at the end of the last, and says how many there were.
    pub(crate) fn take_like_lines(&mut self, numbers: &mut Vec<i32>, most: usize) -> usize {
        /// From here on, the end of a line costs less than its numbers.
        const LONG_LINE: usize = 64;
        let Line { cells, delimiter, .. } = self.line;
        if !self.is_plain() || cells >= LONG_LINE {
            return 0;
        }
        let before = numbers.len();
        let len = plain_numbers::read_lines(self.scanner.unread(), delimiter, cells, numbers, most);
        self.scanner.skip_ascii(len, true);
        (numbers.len() - before) / cells
    }

    /// Consumes a cell that runs up to a separator, and gives what `parse` makes of it.
    #[inline]
    pub(crate) fn take_token<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        self.token_start = self.scanner.bookmark();
        self.token.clear();
        while let Some(c) =
            self.scanner.peek()?.filter(|&c| self.token.is_empty() || !ends_token(c))
        {
            if !c.is_ascii_graphic() {
                return Err(self.scanner.unexpected(expected));
            }
            if self.token.len() == TOKEN_CHARS.most {
                return Err(Error::over(TOKEN_CHARS, Some(self.last_spot())));
            }
            self.token.push(c);
            self.scanner.advance();
        }
        self.line.add_token(&self.token);
        parse(&self.token).ok_or_else(|| {
            let doubt =
                if may_be_thousands(&self.token) { " (is the point for thousands?)" } else { "" };
            Error::unexpected(format!("`{}`{doubt}", self.token), expected, self.last_spot())
        })
    }

    /// Finds the next cell on any line, and reads it as a number that `is_valid`.
    #[inline]
    pub(crate) fn take_number<T: TryFrom<i128>>(
        &mut self,
        expected: &str,
        is_valid: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        if self.next()?.is_none() {
            return Err(self.scanner.unexpected(expected));
        }
        self.take_token(expected, |token| parse_whole(token).filter(is_valid))
    }

    /// The cell that has just been consumed.
    pub(crate) fn last_spot(&self) -> Spot {
        self.scanner.spot_from(self.token_start)
    }
}
