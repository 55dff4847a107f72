//! Bytes to plain characters, with their lines and columns, in constant memory.

use std::io::{self, Read};

use super::chars::{self, CTRL_Z, NOT_UTF8, is_separator};
use crate::text::{Error, Spot};

/// The buffer starts small for short texts, and grows while reads keep filling it.
const FIRST_CAPACITY: usize = 4 << 10;
const MAX_CAPACITY: usize = 128 << 10;
/// Bytes kept behind the cursor: enough for a token and the excerpt before it.
const HISTORY: usize = 512;
/// How far [`Scanner::look`] sees.
const MAX_LOOKAHEAD: usize = MAX_CAPACITY / 2;

#[derive(Debug)]
pub(crate) struct Scanner<R> {
    reader: R,
    buffer: Vec<u8>,
    /// `buffer[cursor..filled]` has been read and not yet consumed.
    cursor: usize,
    filled: usize,
    /// Bytes dropped from the front of the buffer.
    dropped: u64,
    /// A terminal would wait again if it were read after its end.
    ended: bool,
    /// Whether to read more when looking ahead. A live pipe may have no more until it is answered.
    pub(crate) may_wait: bool,
    /// Each line of moves is answered before the next is sent.
    pub(crate) is_answered_live: bool,
    /// The text ended in a Markdown fence or a Ctrl-Z.
    pub(crate) had_end_mark: bool,
    line: u64,
    column: u64,
}

/// A place that the scanner has passed a short while ago.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    offset: u64,
    line: u64,
    column: u64,
}

impl<R: Read> Scanner<R> {
    pub(crate) const fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            cursor: 0,
            filled: 0,
            dropped: 0,
            ended: false,
            may_wait: true,
            is_answered_live: false,
            had_end_mark: false,
            line: 1,
            column: 1,
        }
    }

    /// The next plain character, or `None` at the end.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<char>, Error> {
        match self.unread().first() {
            Some(&byte @ (b' '..=b'_' | b'a'..=b'}' | b'\t')) => Ok(Some(byte.into())),
            Some(b'\n') if !self.follows_cr(0) => Ok(Some('\n')),
            _ => self.peek_slowly(),
        }
    }

    fn peek_slowly(&mut self) -> Result<Option<char>, Error> {
        while let Some((c, len)) = self.decode(0)? {
            match c {
                Some('`' | '~' | CTRL_Z) if self.skip_end_mark()? => break,
                Some(_) => return Ok(c),
                None => self.cursor += len,
            }
        }
        Ok(None)
    }

    /// Consumes a closing fence or a Ctrl-Z, if the text has nothing after it.
    #[cold]
    fn skip_end_mark(&mut self) -> Result<bool, Error> {
        let mut ahead = 0;
        let mut fence = 0;
        while let Some(c) = self.look(&mut ahead)? {
            match c {
                '`' | '~' => fence += 1,
                _ if c == CTRL_Z || is_separator(c) => {}
                _ => return Ok(false),
            }
        }
        let is_end = self.ended && ahead == self.unread().len() && !matches!(fence, 1 | 2);
        if is_end {
            self.cursor = self.filled;
            self.had_end_mark = true;
        }
        Ok(is_end)
    }

    /// Consumes the character that [`peek`](Self::peek) has just given.
    #[inline]
    pub(crate) fn advance(&mut self) {
        let (c, len) = match self.unread() {
            [b' '..=b'~' | b'\t', ..] => (None, 1),
            [b'\n' | b'\r', ..] => (Some('\n'), 1),
            bytes => first_char(bytes).map_or((None, 0), |(c, len)| (chars::plain(c), len)),
        };
        self.cursor += len;
        self.column += 1;
        if c == Some('\n') {
            (self.line, self.column) = (self.line + 1, 1);
            // Waiting for the LF of a CRLF could block, but it is taken now if it is there.
            self.cursor += usize::from(self.unread().first() == Some(&b'\n') && self.follows_cr(0));
        }
    }

    /// Consumes `count` characters that [`look`](Self::look) has shown.
    pub(crate) fn skip(&mut self, count: usize) -> Result<(), Error> {
        for _ in 0..count {
            self.peek()?;
            self.advance();
        }
        Ok(())
    }

    /// Consumes characters while they pass `test`, and gives the first that does not.
    pub(crate) fn skip_while(
        &mut self,
        test: impl Fn(char) -> bool,
    ) -> Result<Option<char>, Error> {
        loop {
            match self.peek()? {
                Some(c) if test(c) => self.advance(),
                other => return Ok(other),
            }
        }
    }

    /// Consumes the rest of the line, and its end.
    pub(crate) fn skip_line(&mut self) -> Result<(), Error> {
        if self.skip_while(|c| c != '\n')?.is_some() {
            self.advance();
        }
        Ok(())
    }

    /// The next line from `*ahead` that is not blank, as far as it can be seen. Empty at the end.
    pub(crate) fn look_line(&mut self, ahead: &mut usize) -> Result<String, Error> {
        self.look_line_up_to(ahead, usize::MAX)
    }

    /// About the first `most` bytes of the next line from `*ahead` that is not blank.
    pub(crate) fn look_line_up_to(
        &mut self,
        ahead: &mut usize,
        most: usize,
    ) -> Result<String, Error> {
        let mut line = String::new();
        while line.len() < most
            && let Some(c) = self.look(ahead)?
        {
            match c {
                '\n' if line.chars().all(is_separator) => line.clear(),
                '\n' => break,
                _ => line.push(c),
            }
        }
        line.truncate(line.trim_end_matches(CTRL_Z).len());
        Ok(if line.chars().all(is_separator) { String::new() } else { line })
    }

    /// The line that the cursor is on, from its start, unless that is far behind.
    pub(crate) fn current_line(&mut self) -> Option<String> {
        let behind = &self.buffer[self.cursor.saturating_sub(HISTORY / 2)..self.cursor];
        let start = memchr::memrchr2(b'\n', b'\r', behind)? + 1;
        let mut line: String =
            String::from_utf8_lossy(&behind[start..]).chars().filter_map(chars::plain).collect();
        let mut ahead = 0;
        while ahead < HISTORY
            && let Some(c) = self.look(&mut ahead).ok()?.filter(|&c| c != '\n')
        {
            line.push(c);
        }
        Some(line)
    }

    /// The plain character `*ahead` bytes past the cursor. Moves `ahead` past it, and consumes
    /// nothing. Far ahead, it gives `None` as at the end.
    pub(crate) fn look(&mut self, ahead: &mut usize) -> Result<Option<char>, Error> {
        while *ahead < MAX_LOOKAHEAD
            && let Some((c, len)) = self.decode(*ahead)?
        {
            *ahead += len;
            if c.is_some() {
                return Ok(c);
            }
        }
        Ok(None)
    }

    /// The plain character at `ahead`, or `None` for an invisible one, and its length in bytes.
    fn decode(&mut self, ahead: usize) -> Result<Option<(Option<char>, usize)>, Error> {
        let is_cut_short = |bytes: &[u8]| match bytes.len() {
            0 => true,
            1..4 => str::from_utf8(bytes)
                .is_err_and(|e| e.valid_up_to() == 0 && e.error_len().is_none()),
            _ => false,
        };
        while is_cut_short(&self.unread()[ahead..]) && !self.ended && self.may_wait {
            self.refill()?;
        }
        let Some((c, len)) = first_char(&self.unread()[ahead..]) else { return Ok(None) };
        let ends_crlf = c == '\n' && self.follows_cr(ahead);
        Ok(Some((if ends_crlf { None } else { chars::plain(c) }, len)))
    }

    fn follows_cr(&self, ahead: usize) -> bool {
        self.buffer[..self.cursor + ahead].last() == Some(&b'\r')
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            let stale = self.cursor.saturating_sub(HISTORY);
            self.buffer.copy_within(stale..self.filled, 0);
            self.buffer.resize((4 * self.filled).clamp(FIRST_CAPACITY, MAX_CAPACITY), 0);
            (self.cursor, self.filled) = (self.cursor - stale, self.filled - stale);
            self.dropped += stale as u64;
        }
        match self.reader.read(&mut self.buffer[self.filled..]) {
            Ok(count) => (self.filled, self.ended) = (self.filled + count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The bytes that can be had without waiting.
    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// Consumes `len` bytes of ASCII, in which there is no line break unless `may_break`.
    pub(crate) fn skip_ascii(&mut self, len: usize, may_break: bool) {
        let text = &self.unread()[..len];
        let last_break = if may_break { memchr::memrchr2(b'\n', b'\r', text) } else { None };
        match last_break {
            Some(last) => {
                self.line += count_breaks(text) - u64::from(text[0] == b'\n' && self.follows_cr(0));
                self.column = (len - last) as u64;
            }
            None => self.column += len as u64,
        }
        self.cursor += len;
    }

    /// The line of the next character, from 1.
    pub(crate) const fn line(&self) -> u64 {
        self.line
    }

    #[inline]
    pub(crate) const fn bookmark(&self) -> Bookmark {
        Bookmark { offset: self.dropped + self.cursor as u64, line: self.line, column: self.column }
    }

    /// The text from `start` up to the cursor.
    pub(crate) fn spot_from(&self, start: Bookmark) -> Spot {
        let from = start.offset.saturating_sub(self.dropped) as usize;
        Spot::new(start.line, start.column, &self.buffer[..self.filled], from..self.cursor)
    }

    /// The next character.
    pub(crate) fn spot(&self) -> Spot {
        self.spot_from(self.bookmark())
    }

    /// An error about the next character.
    pub(crate) fn unexpected(&mut self, expected: impl Into<String>) -> Error {
        match self.peek() {
            Ok(found) => Error::unexpected(chars::describe(found), expected, self.spot()),
            Err(error) => error,
        }
    }
}

/// The first character and its length. Each byte that is not UTF-8 is one [`NOT_UTF8`].
fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let len = first.leading_ones() as usize;
    let decoded = bytes.get(..len).and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next());
    Some(decoded.map_or((NOT_UTF8, 1), |c| (c, len)))
}

/// Counts CR, LF and CRLF once each, in pieces whose counts fit a byte lane of a vector.
fn count_breaks(text: &[u8]) -> u64 {
    const PIECE: usize = 128;
    let pieces = text.chunks(PIECE).zip(text[1..].chunks(PIECE));
    let breaks = pieces.map(|(before, bytes)| {
        let pairs = before.iter().zip(bytes);
        u64::from(
            pairs
                .map(|(&before, &byte)| {
                    u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'))
                })
                .sum::<u8>(),
        )
    });
    u64::from(matches!(text[0], b'\n' | b'\r')) + breaks.sum::<u64>()
}
