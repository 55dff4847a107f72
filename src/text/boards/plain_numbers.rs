//! The fast paths for a board's numbers: short ones with plain gaps, within a line or in whole lines.
//!
//! The general reader sees the end of every line that differs from the one before, so it makes every
//! error.

/// More digits might not fit.
const MOST_DIGITS: usize = 9;

/// Adds numbers from the start of `text` until `numbers` is full, and says how many bytes it took.
/// A gap is a blank, a tab, or the row's `delimiter` and perhaps a blank.
pub(crate) fn read(
    text: &[u8],
    delimiter: Option<char>,
    numbers: &mut Vec<i32>,
    most: usize,
) -> usize {
    let delimiter = delimiter.map_or(b' ', |c| c as u8);
    let mut taken = read_digits(text, delimiter, numbers, most);
    while numbers.len() < most
        && let Some(window) = text[taken..].first_chunk::<16>()
    {
        let Some((number, end)) = number_at(window) else { break };
        let next = end + 1 + usize::from(window[end + 1] == b' ');
        if ![b' ', b'\t', delimiter].contains(&window[end])
            || !matches!(window[next], b'0'..=b'9' | b'-')
        {
            break;
        }
        numbers.push(number);
        taken += next;
    }
    taken
}

/// Adds whole lines of `per_line` numbers, up to `most` numbers in all, and says how many bytes it
/// took. `text` starts at a line break, and so does what is left of it.
pub(crate) fn read_lines(
    text: &[u8],
    delimiter: Option<char>,
    per_line: usize,
    numbers: &mut Vec<i32>,
    most: usize,
) -> usize {
    let delimiter = delimiter.map_or(b' ', |c| c as u8);
    let mut taken = match text {
        [b'\n', digits @ ..] if per_line == 1 => read_digits(digits, b'\n', numbers, most),
        _ => 0,
    };
    while numbers.len() + per_line <= most {
        let before = numbers.len();
        let Some(len) = read_line(&text[taken..], delimiter, per_line, numbers) else {
            numbers.truncate(before);
            break;
        };
        taken += len;
    }
    taken
}

/// Takes a line break and `count` numbers, if another line break follows them.
#[inline(always)]
fn read_line(text: &[u8], delimiter: u8, count: usize, numbers: &mut Vec<i32>) -> Option<usize> {
    let mut at = match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    for left in (0..count).rev() {
        let window = text.get(at..)?.first_chunk()?;
        let (number, end) = number_at(window)?;
        numbers.push(number);
        if left == 0 {
            return matches!(window[end], b'\n' | b'\r').then_some(at + end);
        }
        if ![b' ', b'\t', delimiter].contains(&window[end]) {
            break;
        }
        at += end + 1;
    }
    None
}

/// The number at the start of `window`, and where its first nine digits end.
#[inline(always)]
fn number_at(window: &[u8; 16]) -> Option<(i32, usize)> {
    let sign = usize::from(window[0] == b'-');
    let (mut value, mut end) = (0, sign);
    while end < sign + MOST_DIGITS && window[end].is_ascii_digit() {
        value = 10 * value + i32::from(window[end] - b'0');
        end += 1;
    }
    let has_leading_zero = window[sign] == b'0' && end > sign + 1;
    (end > sign && !has_leading_zero).then_some((if sign == 1 { -value } else { value }, end))
}

/// As [`read`], for as long as the numbers are single digits, as on judges' boards. Their places
/// are known beforehand, so a run of them is checked and converted as vectors.
fn read_digits(text: &[u8], gap: u8, numbers: &mut Vec<i32>, most: usize) -> usize {
    const RUN: usize = 16;
    let mut taken = 0;
    while numbers.len() + RUN <= most
        && let Some((run, [b'0'..=b'9', ..])) = text[taken..].split_first_chunk::<{ 2 * RUN }>()
    {
        // A pair that is a digit and the gap leaves that digit's value, and any other pair more.
        let zero = u16::from_le_bytes([b'0', gap]);
        let values =
            run.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).wrapping_sub(zero));
        if !values.clone().fold(true, |all, value| all & (value < 10)) {
            break;
        }
        numbers.extend(values.map(i32::from));
        taken += 2 * RUN;
    }
    taken
}
