//! The bytes around the JSON values of a file, which serde does not read.

/// How many characters begin in `text`, which need not be valid UTF-8.
pub(super) fn count_chars(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// How many bytes at the start of `text` stand between values and mean nothing: white space, the
/// byte-order marks of files that were joined end to end, Markdown fences and a Ctrl-Z.
pub(super) fn filler_len(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match rest.trim_ascii_start() {
            [0xEF, 0xBB, 0xBF, after @ ..] | [0x1A, after @ ..] => after,
            [b'`', b'`', b'`', after @ ..] => {
                &after[after.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..]
            }
            value => return text.len() - value.len(),
        };
    }
}
