//! What a character means, however it was typed or saved.

/// What the scanner gives for a byte that is not UTF-8.
pub(super) const NOT_UTF8: char = char::REPLACEMENT_CHARACTER;

/// The plain form of a character: `\n` for a line break, a space for any blank but a tab, and
/// ASCII for its East Asian forms. `None` for one that nobody can see.
pub(super) fn plain(c: char) -> Option<char> {
    Some(match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => return None,
        '\u{FF01}'..='\u{FF5E}' => char::from((c as u32 - 0xFEE0) as u8),
        '\u{2212}' => '-',
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '《' => '<',
        '》' => '>',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// Whether a plain character ends a token.
#[inline]
pub(super) const fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';')
}

/// A plain character or the end of input, as an error message names it.
pub(super) fn describe(found: Option<char>) -> String {
    match found {
        None => "the end of the input".into(),
        Some('\n') => "the end of the line".into(),
        Some(NOT_UTF8) => {
            "bytes that are not UTF-8 (a binary file, or text in another encoding)".into()
        }
        Some('\0') => "a NUL byte (a binary file, or UTF-16 without a byte-order mark)".into(),
        Some(c) if c.is_control() => {
            format!("the control character U+{:04X} (is this a binary file?)", c as u32)
        }
        Some(c) if c.is_ascii() => format!("`{c}`"),
        Some(c) => format!("`{}` (U+{:04X})", c.escape_debug(), c as u32),
    }
}
