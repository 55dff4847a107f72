//! The brackets and quotation marks of a board that is a list, as Python, JSON or NumPy has it.

use std::io::Read;

use crate::text::Error;
use crate::text::scan::chars::{closing, is_quote, is_separator, quoted};
use crate::text::scan::scanner::Scanner;

/// More than the `, shape=(4096, 4096), dtype=float64)` that may follow an array.
const MAX_DETAILS: usize = 80;

/// What may be called with a list of rows, and leaves the cells where they are.
const CONTAINERS: [&str; 7] = ["", "array", "asarray", "matrix", "tensor", "list", "dataframe"];

/// A list of rows whose opening bracket has been consumed.
#[derive(Clone, Copy)]
pub(crate) struct List {
    /// It stands in `array(..)` or the like.
    is_named: bool,
    /// What will close the current row, or `None` outside of one.
    row_end: Option<char>,
    is_closed: bool,
}

impl List {
    /// Whether a line is the beginning of such a list, and not a title in brackets.
    pub(crate) fn opens(line: &str) -> bool {
        let line = line.trim_start();
        let after_name = line.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        let Some(rest) = after_name.strip_prefix('(').unwrap_or(line).strip_prefix('[') else {
            return false;
        };
        rest.trim_start().chars().next().is_none_or(|c| is_quote(c) || closing(c).is_some())
    }

    pub(crate) fn open<R: Read>(scanner: &mut Scanner<R>) -> Result<Self, Error> {
        scanner.skip_while(is_separator)?;
        let (spot, mut before) = (scanner.spot(), String::new());
        while let Some(c) = scanner.peek()? {
            scanner.advance();
            if c == '[' {
                break;
            }
            before.push(c);
        }
        let name = before.strip_suffix('(');
        let last_part = name.and_then(|name| name.rsplit('.').next()).unwrap_or_default();
        if !CONTAINERS.iter().any(|known| known.eq_ignore_ascii_case(last_part)) {
            let found = format!("the call {}, which may change the rows", quoted(last_part));
            return Err(Error::unexpected(found, "the list that it gives", spot));
        }
        Ok(Self { is_named: name.is_some(), row_end: None, is_closed: false })
    }

    pub(crate) const fn is_in_row(self) -> bool {
        self.row_end.is_some()
    }

    pub(crate) fn is_in_brackets(self) -> bool {
        self.row_end.is_some_and(|end| !is_quote(end))
    }

    /// NumPy wraps a long row in brackets, but a string stays on its line.
    pub(crate) fn ends_row(self, c: char) -> bool {
        self.row_end == Some(c) || c == '\n' && !self.is_in_brackets()
    }

    /// Leaves the current row and enters the next, or says that the list has ended.
    pub(crate) fn next_row<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<bool, Error> {
        if self.is_closed {
            return Ok(false);
        }
        if let Some(end) = self.row_end.take() {
            if scanner.peek()? != Some(end) {
                return Err(scanner.unexpected(format!("`{end}` to close the row")));
            }
            scanner.advance();
        }
        match scanner.skip_while(is_separator)? {
            Some(']') => return self.close(scanner).map(|()| false),
            Some(c) if is_quote(c) => self.row_end = Some(c),
            Some(c) if closing(c).is_some() => self.row_end = closing(c),
            _ => return Err(scanner.unexpected("a row in brackets or quotation marks, or `]`")),
        }
        scanner.advance();
        Ok(true)
    }

    fn close<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<(), Error> {
        self.is_closed = true;
        scanner.advance();
        // Settings such as `dtype` follow a comma. Anything else, such as `* 2`, changes the list.
        if self.is_named && !matches!(scanner.skip_while(char::is_whitespace)?, Some(',' | ')')) {
            return Err(scanner.unexpected("`)` to close the array"));
        }
        let mut depth = usize::from(self.is_named);
        for _ in 0..MAX_DETAILS {
            match scanner.peek()? {
                _ if depth == 0 => break,
                None | Some('[') => break,
                Some('(') => depth += 1,
                Some(')') => depth -= 1,
                Some(_) => {}
            }
            scanner.advance();
        }
        match scanner.skip_while(is_separator)? {
            _ if depth > 0 => Err(scanner.unexpected("`)` to close the array")),
            None => Ok(()),
            Some(_) => Err(scanner.unexpected("nothing after the list").with_several_cases()),
        }
    }
}
