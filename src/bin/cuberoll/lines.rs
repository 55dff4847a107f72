//! Whole lines, as many at a time as have arrived, in bounded memory.

use std::io::{self, Read};

pub const MAX_LINE_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 512 << 10;

pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// `None` if the line is over the limit.
    pub text: Option<&'a [u8]>,
}

pub struct Lines<R> {
    reader: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is the beginning of a line whose end has not come.
    start: usize,
    end: usize,
    /// Lines finished so far.
    count: u64,
    /// The last byte was a CR, so an LF now would not end another line.
    after_cr: bool,
    /// The current line has been reported as too long, and is being dropped.
    is_dropping: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub const fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            count: 0,
            after_cr: false,
            is_dropping: false,
            ended: false,
        }
    }

    /// Reads once, and gives the lines which that completes, without blank ones. `None` at the end.
    pub fn next_batch(&mut self) -> io::Result<Option<Vec<Line<'_>>>> {
        if self.ended {
            return Ok(None);
        }
        let fresh = self.read()?;
        let mut lines = Vec::new();
        for at in
            memchr::memchr2_iter(b'\n', b'\r', &self.buffer[fresh..self.end]).map(|at| fresh + at)
        {
            let text = &self.buffer[std::mem::replace(&mut self.start, at + 1)..at];
            let follows_cr = std::mem::replace(&mut self.after_cr, self.buffer[at] == b'\r');
            if follows_cr && text.is_empty() && self.buffer[at] == b'\n' && !self.is_dropping {
                continue;
            }
            self.count += 1;
            // Files that were joined end to end each bring their own byte-order mark.
            let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
            if !std::mem::take(&mut self.is_dropping) && !is_blank(text) {
                lines.push(Line {
                    number: self.count,
                    text: (text.len() <= MAX_LINE_BYTES).then_some(text),
                });
            }
        }
        if !self.is_dropping && self.end - self.start > MAX_LINE_BYTES {
            lines.push(Line { number: self.count + 1, text: None });
            self.is_dropping = true;
        }
        if self.is_dropping {
            self.start = self.end;
        }
        Ok(Some(lines))
    }

    /// Adds to the buffer, and says where the new bytes begin. The end of input is a line break.
    fn read(&mut self) -> io::Result<usize> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let (fresh, limit) = (self.end, self.end + READ_BYTES);
        if self.buffer.len() < limit {
            self.buffer.try_reserve_exact(limit - self.buffer.len())?;
            self.buffer.resize(limit, 0);
        }
        match self.reader.read(&mut self.buffer[fresh..limit]) {
            Ok(0) => (self.buffer[fresh], self.end, self.ended) = (b'\n', fresh + 1, true),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(fresh)
    }
}

fn is_blank(text: &[u8]) -> bool {
    text.first() != Some(&b'{') && str::from_utf8(text).is_ok_and(|text| text.trim().is_empty())
}
