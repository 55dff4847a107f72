//! What may stand around the data: titles, headers, brackets, quotation marks and further cases.

pub(crate) mod cases;
mod header;
pub(crate) mod list;
pub(crate) mod preamble;
pub(crate) mod title;
pub(crate) mod wrapping;
