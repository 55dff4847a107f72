//! Lines that name the columns below them.
//!
//! A header says that the columns differ, so some may be no data at all. Only those that are known
//! to change nothing are skipped.

use super::title::{Data, is_cell, is_numbered_caption, is_phrase, shape};
use crate::text::scan::chars::tokens;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
const EXCHANGE_HEADER: [&str; 5] = ["rows", "columns", "row", "column", "count"];
/// What pandas and people call a column that numbers the rows.
const INDEX_NAMES: [&str; 5] = ["index", "level_0", "id", "row", "step"];

/// Whether `line` splits into the fields of the `rows` below it, of which the first may be an index
/// without a name.
pub(super) fn is_header(line: &str, data: Data, rows: &[String]) -> bool {
    // NumPy writes its header as a comment.
    let comment = line.strip_prefix("# ").filter(|_| !is_numbered_caption(line, data));
    has_fields(line, data, rows) || comment.is_some_and(|names| has_fields(names, data, rows))
}

fn has_fields(line: &str, data: Data, rows: &[String]) -> bool {
    let Some(row) = rows.first() else { return false };
    let (true, width) = shape(row) else { return false };
    let names = tokens(line).count();
    if let Some(delimiter) = DELIMITERS.into_iter().find(|&c| row.trim().contains(c)) {
        let cells = filled_fields(row, delimiter);
        let is_sentence = line.contains(", ");
        return match filled_fields(line, delimiter)[..] {
            [_] if line.trim().contains(DELIMITERS) && !is_sentence && names == width => true,
            // A spreadsheet's title is one cell, and so is the name of one column beside an index.
            [place] => {
                width == 2 && (cells.last() == Some(&place) || names == 1 && counts_up(rows))
            }
            ref fields => {
                !is_sentence
                    || fields.len() == cells.len()
                    || fields.len() + 1 == cells.len() && counts_up(rows)
            }
        };
    }
    // In a printed table, a name may have a blank in it.
    let printed_names = line.split("  ").filter(|name| !name.trim().is_empty()).count();
    if printed_names == width && row.trim().contains("  ") {
        return true;
    }
    if names == width {
        // Any few words split at blanks. They can only hide something if there is a number below
        // them, or a cell among them.
        let has_numbers = tokens(row).any(|cell| cell.parse::<f64>().is_ok());
        let is_harmless = is_numbered_caption(line, data)
            || !has_numbers && !tokens(line).any(|token| is_cell(token, data));
        return !is_harmless || data != Data::Moves && !is_phrase(line, data);
    }
    let is_aligned = indent(line) > indent(row) && row.trim().contains("  ");
    let lacks_a_name = names + 1 == width && (counts_up(rows) || is_aligned);
    // Names of several words, as in `step no move code`, show only by the index below them.
    let has_long_names =
        names > width && counts_up(rows) && tokens(line).take(2).any(names_an_index);
    (lacks_a_name || has_long_names) && !is_numbered_caption(line, data)
}

fn names_an_index(word: &str) -> bool {
    let mut names = INDEX_NAMES.iter().chain(&["no", "nr", "number"]);
    names.any(|name| name.eq_ignore_ascii_case(word.trim_end_matches('.')))
}

/// The places of the fields that are not empty.
fn filled_fields(line: &str, delimiter: char) -> Vec<usize> {
    let mut is_quoted = false;
    let fields = line.split(|c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    });
    let is_filled = |field: &str| tokens(field).next().is_some();
    fields.enumerate().filter(|(_, field)| is_filled(field)).map(|(place, _)| place).collect()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether two rows of one length start with 0 and 1, or with 1 and 2.
fn counts_up(rows: &[String]) -> bool {
    let [first, second] = rows else { return false };
    let starts = (tokens(first).next(), tokens(second).next());
    matches!(starts, (Some("0"), Some("1")) | (Some("1"), Some("2")))
        && shape(first) == shape(second)
}

/// Whether `line` names an exchange game's first five numbers as the manual does.
pub(super) fn is_exchange_header(line: &str) -> bool {
    tokens(line).map(str::to_ascii_lowercase).eq(EXCHANGE_HEADER)
}

/// Whether `line` may be the header of a frame of pandas that holds nothing but data: its columns
/// are numbered, or are named after an empty cell for the index.
pub(super) fn may_be_of_pandas(line: &str, data: Data) -> bool {
    let is_name = |token: &str| {
        token.starts_with(char::is_alphabetic)
            && !token.eq_ignore_ascii_case("s")
            && !INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(token))
    };
    let are_numbered = tokens(line).zip(0_u64..).all(|(token, count)| token.parse() == Ok(count));
    // Of several columns with names, only one would be the moves.
    let is_one_too_many = data == Data::Moves && tokens(line).count() > 1;
    let are_named = starts_with_empty_cell(line) && tokens(line).all(is_name) && !is_one_too_many;
    tokens(line).next().is_some() && (are_numbered || are_named)
}

/// Whether `row` starts with the index 0, for which `header` has no name.
pub(super) fn has_index_below(header: &str, row: &str) -> bool {
    let has_one_more = tokens(row).count() == tokens(header).count() + 1;
    tokens(row).next() == Some("0")
        && (has_one_more || starts_with_empty_cell(header) && !starts_with_empty_cell(row))
}

fn starts_with_empty_cell(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).starts_with(DELIMITERS)
}
