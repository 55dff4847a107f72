//! Telling a title, such as `Sample Input #1`, from a first row or first move with a typing error.
//!
//! A line is a title only if it is words, and holds no data. Any other is read, and so refused if it
//! is not understood.

use crate::text::Alphabet;
use crate::text::scan::alphabet::WORDS;
use crate::text::scan::chars::{is_separator, tokens};

/// What the lines below a title hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    /// Rows of a board, in which these letters are cells.
    Rows(&'static str),
    /// The five numbers that open an exchange game.
    Header,
    Moves,
}

/// Whether `line` has words, and nothing that could be one of the `rows` below it or a move.
pub(crate) fn is_title(line: &str, data: Data, rows: &[String]) -> bool {
    let is_binary = line.contains(|c: char| c.is_ascii_control() && c != '\t');
    // A spreadsheet has `#DIV/0!` or `#NAME?` where a value should be.
    let has_failed_cell =
        tokens(line).any(|token| token.starts_with('#') && token.ends_with(['!', '?']));
    if !has_word(line, data) || is_binary || has_failed_cell {
        return false;
    }
    let has_plain_cells = || ["..", ".#", "#."].iter().any(|cells| line.contains(cells));
    let has_row = || rows.first().is_some_and(|row| holds_row(line, data, row));
    match data {
        Data::Rows(_) => !has_plain_cells() && !has_row(),
        Data::Header => !holds_row(line, data, "1 1 0 0 0"),
        Data::Moves => is_heading(line) || !may_hold_moves(line),
    }
}

/// Whether `line` may be a row like `row`, with a typing error, a comment or a label.
fn holds_row(line: &str, data: Data, row: &str) -> bool {
    let (is_separated, width) = shape(row);
    let mut parts = line.split([':', '=', '/']);
    if is_separated {
        return parts.any(|part| {
            let are_cells: Vec<bool> = tokens(part).map(|token| is_cell(token, data)).collect();
            are_cells.windows(width).any(|run| !run.contains(&false))
        });
    }
    let is_row = |token: &str| token.len() == width && token.chars().all(|c| is_mark(c, data));
    let mut starts = parts.map(|part| without_comment(tokens(part).next().unwrap_or_default()));
    // After a label, two stars are Markdown's, and digits are a row only in a maze of numbers.
    let is_text = |token: &str| {
        token == "**" || token.parse::<u64>().is_ok() && !row.contains(char::is_numeric)
    };
    shape(line) == (false, width)
        || width > 1 && starts.next().is_some_and(is_row)
        || width > 1 && starts.any(|token| is_row(token) && !is_text(token))
}

/// Whether a token is one cell, and perhaps the start of a comment.
pub(super) fn is_cell(token: &str, data: Data) -> bool {
    let token = without_comment(token);
    token.parse::<f64>().is_ok() || token.len() == 1 && token.chars().all(|c| is_mark(c, data))
}

/// Whether a character is a cell of a board.
fn is_mark(c: char, data: Data) -> bool {
    let Data::Rows(letters) = data else { return false };
    c.is_ascii_digit() || ".#*".contains(c) || letters.contains(c.to_ascii_uppercase())
}

/// `5#top` without `#top`.
fn without_comment(token: &str) -> &str {
    let before = token.trim_end_matches(char::is_alphabetic).strip_suffix('#');
    before
        .filter(|_| token.ends_with(char::is_alphabetic) && !token.starts_with('#'))
        .unwrap_or(token)
}

/// Whether `line` is words and then their one number, as `Example 1` and `# level 2:` are.
pub(super) fn is_numbered_caption(line: &str, data: Data) -> bool {
    let mut tokens: Vec<&str> = tokens(line.trim_start_matches(['#', ' '])).collect();
    let is_number =
        |token: &str| token.trim_matches(|c: char| c.is_ascii_punctuation()).parse::<u64>().is_ok();
    tokens.pop().is_some_and(is_number)
        && tokens.iter().all(|token| has_letter(token, data) && !token.contains(char::is_numeric))
}

/// Whether a token has two letters or more that are not all cells, and is no number such as `inf`.
pub(crate) fn has_word(line: &str, data: Data) -> bool {
    tokens(line).any(|token| {
        has_letter(token, data)
            && token.matches(char::is_alphabetic).map(str::len).sum::<usize>() > 1
    })
}

fn has_letter(token: &str, data: Data) -> bool {
    let marks = if let Data::Rows(marks) = data { marks } else { "" };
    token.parse::<f64>().is_err()
        && token.contains(|c: char| c.is_alphabetic() && !marks.contains(c.to_ascii_uppercase()))
}

/// Whether two different words have just a blank between them.
pub(super) fn is_phrase(line: &str, data: Data) -> bool {
    let pieces: Vec<&str> = line.split(' ').filter(|piece| !piece.is_empty()).collect();
    pieces.windows(2).any(|pair| {
        let before = pair[0].rsplit(is_separator).next().unwrap_or_default();
        let after = pair[1].split(is_separator).next().unwrap_or_default();
        let has_word = has_word(before, data) || has_word(after, data);
        before != after && has_letter(before, data) && has_letter(after, data) && has_word
    })
}

/// Whether a line has separators, and its number of cells. Without any, each character is a cell.
pub(crate) fn shape(line: &str) -> (bool, usize) {
    match tokens(line).count() {
        1 => (false, tokens(line).map(|token| token.chars().count()).sum()),
        count => (true, count),
    }
}

/// Whether the line is just a column's name above moves.
pub(crate) fn is_heading(line: &str) -> bool {
    let name = line
        .trim_matches(|c: char| !c.is_alphanumeric() && Alphabet::of_char(c).is_none())
        .to_ascii_lowercase();
    matches!(name.strip_suffix('s').unwrap_or(&name), "move" | "roll" | "direction" | "command")
}

/// A lone number, as in `Example 1`, is no move unless a colon, `=` or a heading announces it.
fn may_hold_moves(line: &str) -> bool {
    let is_digits = |run: &str| run.starts_with(char::is_numeric) && Alphabet::spells_moves(run);
    let is_direction =
        |run: &str| ["forward", "backward", "back"].contains(&run.to_lowercase().as_str());
    let runs: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()).collect();
    let mut announced = line.split([':', '=']).skip(1).filter_map(|value| tokens(value).next());
    let is_one_word = tokens(line).count() == 1
        && tokens(line).all(|token| token.bytes().all(|byte| byte.is_ascii_alphabetic()));
    is_one_word
        || runs
            .iter()
            .copied()
            .chain(tokens(line))
            .any(|run| is_direction(run) || !is_digits(run) && Alphabet::spells_moves(run))
        || runs
            .windows(2)
            .any(|pair| is_digits(pair[1]) && (is_digits(pair[0]) || is_heading(pair[0])))
        || announced.any(Alphabet::spells_moves)
        || runs
            .iter()
            .all(|run| !has_word(run, Data::Moves) || is_mistyped_move(&run.to_lowercase()))
}

/// Whether a word begins as a move's word does, or is mostly single moves.
fn is_mistyped_move(word: &str) -> bool {
    let among = |letters: [u8; 4]| word.bytes().filter(|byte| letters.contains(byte)).count();
    WORDS.iter().any(|known| word.len() <= known.len() + 1 && word.get(..3) == known.get(..3))
        || [Alphabet::Compass, Alphabet::Screen]
            .iter()
            .any(|alphabet| 3 * among(alphabet.characters()) >= 2 * word.len())
}
