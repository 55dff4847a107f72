//! Whole lines, a share at a time, in bounded memory.

use std::io::{self, Read};
use std::ops::Range;

use crate::job::fault::{JobFault, MAX_LINE_BYTES};
use crate::job::filler::filler_len;
use crate::job::{Error, Fault};
use crate::memory::try_extend;

pub(super) const READ_BYTES: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A line's number, from 1, and its bytes in its share's text or why they were not kept.
pub(super) type Line = (u64, Result<Range<usize>, Error>);

/// Lines that one thread works on at a time. None of them is blank.
#[derive(Default)]
pub(super) struct Share {
    pub(super) text: Vec<u8>,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Lines<R> {
    reader: R,
    /// How many shares to make of what one read brings.
    shares_per_read: usize,
    share_bytes: usize,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has not been handed out, and has no line break before `searched`.
    start: usize,
    searched: usize,
    end: usize,
    /// Lines finished so far.
    count: u64,
    /// The last line ended in a CR, so an LF now would not end another.
    after_cr: bool,
    /// The current line has been reported, and the rest of it is being dropped.
    is_dropping: bool,
    has_begun: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub(super) const fn new(reader: R, shares_per_read: usize) -> Self {
        Self {
            reader,
            shares_per_read,
            share_bytes: 0,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            end: 0,
            count: 0,
            after_cr: false,
            is_dropping: false,
            has_begun: false,
            ended: false,
        }
    }

    /// The next lines, or `None` at the end. It waits for input only if it has no line.
    pub(super) fn next_share(&mut self) -> io::Result<Option<Share>> {
        loop {
            let first = self.start;
            let lines = self.find_lines();
            if !lines.is_empty() {
                return self.hand_over(first, lines).map(Some);
            }
            if self.searched < self.end {
                continue;
            }
            if self.ended {
                return Ok(None);
            }
            if let Err(error) = self.make_room() {
                return self.drop_line(error).map(Some);
            }
            self.read()?;
        }
    }

    /// Passes a share's worth of whole lines, and places them relative to the first.
    fn find_lines(&mut self) -> Vec<Line> {
        let first = self.start;
        let mut lines = Vec::new();
        while self.start - first <= self.share_bytes {
            let Some(len) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.searched..self.end])
            else {
                self.searched = self.end;
                break;
            };
            let mut line = self.start..self.searched + len;
            self.start = line.end + 1;
            self.searched = self.start;
            let is_cr = self.buffer[line.end] == b'\r';
            let ends_crlf = self.after_cr && line.is_empty() && !is_cr;
            self.after_cr = is_cr;
            let was_dropped = std::mem::take(&mut self.is_dropping);
            self.count += u64::from(!ends_crlf);
            // Files that were joined end to end each bring their own byte-order mark.
            if self.buffer[line.clone()].starts_with(BYTE_ORDER_MARK) {
                line.start += BYTE_ORDER_MARK.len();
            }
            if was_dropped || is_blank(&self.buffer[line.clone()]) {
                continue;
            }
            if !std::mem::replace(&mut self.has_begun, true)
                && opens_array(&self.buffer[line.clone()])
            {
                // Each of its lines would be an error, so the first is the last.
                (self.searched, self.ended) = (self.end, true);
                return vec![(self.count, Err(JobFault::Array.into()))];
            }
            let kept = match line.len() {
                ..=MAX_LINE_BYTES => Ok(line.start - first..line.end - first),
                _ => Err(JobFault::TooLong.into()),
            };
            lines.push((self.count, kept));
        }
        lines
    }

    /// Copies the lines from `first` on. A buffer that has grown for a long line goes with them.
    fn hand_over(&mut self, first: usize, lines: Vec<Line>) -> io::Result<Share> {
        let mut text = Vec::new();
        if first == 0 && self.start > READ_BYTES {
            try_extend(&mut text, &self.buffer[self.start..self.end])?;
            std::mem::swap(&mut text, &mut self.buffer);
            self.forget_before_start();
        } else {
            try_extend(&mut text, &self.buffer[first..self.start])?;
        }
        Ok(Share { text, lines })
    }

    const fn forget_before_start(&mut self) {
        self.searched -= self.start;
        self.end -= self.start;
        self.start = 0;
    }

    /// Moves the unfinished line to the front, with room for a read after it.
    fn make_room(&mut self) -> Result<(), Error> {
        if self.is_dropping {
            self.start = self.end;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.forget_before_start();
        }
        if self.end > MAX_LINE_BYTES + BYTE_ORDER_MARK.len() {
            return Err(JobFault::TooLong.into());
        }
        let len = self.buffer.len().max(self.end + READ_BYTES);
        self.buffer.try_reserve_exact(len - self.buffer.len())?;
        self.buffer.resize(len, 0);
        if self.end > READ_BYTES {
            // A long line must leave room for the lines read with it, and for their results.
            Vec::<u8>::new().try_reserve_exact(4 * READ_BYTES)?;
        }
        Ok(())
    }

    /// Gives up the unfinished line, and reports it at once.
    fn drop_line(&mut self, error: Error) -> io::Result<Share> {
        if self.end == 0 && matches!(error.fault(), Fault::OutOfMemory) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.buffer = Vec::new();
        self.start = self.end;
        self.forget_before_start();
        self.is_dropping = true;
        self.after_cr = false;
        Ok(Share { text: Vec::new(), lines: vec![(self.count + 1, Err(error))] })
    }

    /// Reads once. The end of the input is a line break.
    fn read(&mut self) -> io::Result<()> {
        match self.reader.read(&mut self.buffer[self.end..][..READ_BYTES]) {
            Ok(0) => {
                self.buffer[self.end] = b'\n';
                self.end += 1;
                self.ended = true;
            }
            Ok(count) => {
                self.end += count;
                self.share_bytes = count / self.shares_per_read;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Whether an array of jobs begins on this line, and goes on after it.
fn opens_array(line: &[u8]) -> bool {
    let rest = line.trim_ascii().strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    rest.is_some_and(|rest| rest.first().is_none_or(|&byte| byte == b'{') && !rest.ends_with(b"]"))
}

fn is_blank(line: &[u8]) -> bool {
    line.first() != Some(&b'{')
        && str::from_utf8(&line[filler_len(line)..]).is_ok_and(|rest| rest.trim().is_empty())
}
