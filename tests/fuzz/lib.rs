//! What each fuzz target asserts. `docs/contributing.md` says how to run them.

pub mod job;
pub mod library;

use std::io::{self, Read};

/// Gives one byte a read, so that every token and character is cut.
struct Trickle<R>(R);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}
