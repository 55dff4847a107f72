//! A `Display` that honours a width, without an allocator.

use core::fmt::{self, Write};

/// Writes `text` as [`fmt::Formatter::pad`] would. It has at most 64 bytes.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let mut buffer = Buffer { bytes: [0; 64], len: 0 };
    buffer.write_fmt(text)?;
    f.pad(str::from_utf8(&buffer.bytes[..buffer.len]).map_err(|_| fmt::Error)?)
}

struct Buffer {
    bytes: [u8; 64],
    len: usize,
}

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes.get_mut(self.len..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}
