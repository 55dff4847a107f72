//! What stands above the data: fences, Excel's `sep=`, titles, and the header that pandas writes.

use std::io::Read;

use super::header::{has_index_below, is_exchange_header, is_header, may_be_of_pandas};
use super::list::List;
use super::title::{Data, has_word, is_cell, is_heading, is_title, shape};
use crate::text::scan::chars::{is_separator, tokens};
use crate::text::scan::limits::{TITLE_CHARS, TITLE_LINES};
use crate::text::scan::number::parse_whole;
use crate::text::scan::scanner::Scanner;
use crate::text::{Alphabet, Error, Note, Spot};

/// How many characters tell most lines of data from all else, so that a pipe is not waited for.
const OPENING: usize = 32;

/// How the data below a preamble is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    Lines,
    /// Each line starts with its number, from 0.
    Indexed,
    List,
}

/// Skips to the first line of data, with a note for each line that might have mattered.
///
/// A line that may be data is left to the reader of the data, which refuses what it does not
/// understand. An unknown header is refused here.
pub(crate) fn skip<R: Read>(
    scanner: &mut Scanner<R>,
    data: Data,
    notes: &mut Vec<Note>,
) -> Result<Body, Error> {
    let mut is_below_heading = false;
    for _ in 0..=TITLE_LINES.most {
        skip_blank_lines(scanner)?;
        if opens_with_data(scanner, data)? {
            return Ok(Body::Lines);
        }
        let mut ahead = 0;
        let line = scanner.look_line(&mut ahead)?;
        if data != Data::Moves && List::opens(&line) {
            return Ok(Body::List);
        }
        if is_fence_or_sep(&line) {
            scanner.skip_line()?;
            continue;
        }
        if may_be_of_pandas(&line, data) && has_index_below(&line, &scanner.look_line(&mut ahead)?)
        {
            notes.push(Note::PandasLabels(first_spot(scanner)?));
            scanner.skip_line()?;
            skip_blank_lines(scanner)?;
            return Ok(Body::Indexed);
        }
        // A line that may hold moves is not kept waiting for the lines below it.
        let may_be_moves = data == Data::Moves && (is_below_heading || !is_title(&line, data, &[]));
        if may_be_moves || !has_word(&line, data) {
            return Ok(Body::Lines);
        }
        let rows = rows_below(scanner, data)?;
        if is_header(&line, data, &rows) && !(data == Data::Header && is_exchange_header(&line)) {
            // With data in it, the line is a mistyped row, and the reader can point at the fault.
            if data != Data::Moves && tokens(&line).any(|token| is_cell(token, data)) {
                return Ok(Body::Lines);
            }
            return Err(unknown_header(data, first_spot(scanner)?));
        }
        let is_whole_board = data != Data::Moves && is_last_line(scanner)?;
        if is_whole_board || !is_title(&line, data, &rows) {
            return Ok(Body::Lines);
        }
        let spot = first_spot(scanner)?;
        if line.trim_start().chars().count() > TITLE_CHARS.most {
            return Err(Error::over(TITLE_CHARS, Some(spot)));
        }
        scanner.skip_line()?;
        is_below_heading = is_heading(&line);
        if data == Data::Moves && !is_below_heading && scanner.look_line(&mut 0)?.is_empty() {
            return Err(Error::unexpected("only a title", "moves below it", spot));
        }
        notes.push(Note::Title(spot));
    }
    Err(Error::over(TITLE_LINES, Some(scanner.spot())))
}

/// Moves on to the first thing on the line, and gives its place.
fn first_spot<R: Read>(scanner: &mut Scanner<R>) -> Result<Spot, Error> {
    scanner.skip_while(|c| c != '\n' && is_separator(c))?;
    Ok(scanner.spot())
}

fn is_last_line<R: Read>(scanner: &mut Scanner<R>) -> Result<bool, Error> {
    let mut ahead = 0;
    scanner.look_line(&mut ahead)?;
    Ok(scanner.look_line(&mut ahead)?.is_empty())
}

fn unknown_header(data: Data, spot: Spot) -> Error {
    let expected = match data {
        Data::Moves => "only moves: remove this line, and every column that is not the moves",
        Data::Rows(_) => "only cells: remove this line, and any column that numbers the rows",
        Data::Header => {
            "the numbers ROWS COLUMNS ROW COLUMN COUNT, in that order: remove this line"
        }
    };
    Error::unexpected("a header with a name for each column", expected, spot)
}

/// Skips lines of nothing but separators and empty quotation marks.
fn skip_blank_lines<R: Read>(scanner: &mut Scanner<R>) -> Result<(), Error> {
    let mut ahead = 0;
    while let Some(c) = scanner.look(&mut ahead)?.filter(|&c| is_separator(c) || c == '"') {
        if c == '\n' {
            scanner.skip_line()?;
            ahead = 0;
        }
    }
    Ok(())
}

/// Whether the first characters of the line already show that it is data.
fn opens_with_data<R: Read>(scanner: &mut Scanner<R>, data: Data) -> Result<bool, Error> {
    let mut opening = String::new();
    let mut ahead = 0;
    while opening.len() < OPENING
        && let Some(c) = scanner.look(&mut ahead)?.filter(|&c| c != '\n')
    {
        if opening.is_empty() && is_separator(c) {
            continue;
        }
        if data == Data::Moves {
            let is_move =
                opening.is_empty() && !c.is_alphabetic() && Alphabet::of_char(c).is_some();
            if is_move || is_separator(c) && Alphabet::spells_moves(&opening) {
                return Ok(true);
            }
        }
        opening.push(c);
    }
    Ok(match data {
        Data::Moves => Alphabet::spells_moves(&opening),
        Data::Rows(_) | Data::Header => {
            let is_number = |token: &str| token.parse::<u64>().is_ok_and(|number| number > 0);
            tokens(&opening).take(2).filter(|token| is_number(token)).count() == 2
        }
    })
}

fn is_fence_or_sep(line: &str) -> bool {
    let mut tokens = tokens(line);
    let first = tokens.next().unwrap_or_default();
    let language = first.strip_prefix("```").or_else(|| first.strip_prefix("~~~"));
    let is_fence = language.map(|rest| rest.trim_start_matches(['`', '~'])).is_some_and(|name| {
        name.bytes().all(|byte| byte.is_ascii_alphabetic()) && !Alphabet::spells_moves(name)
    });
    (is_fence || first.eq_ignore_ascii_case("sep=")) && tokens.next().is_none()
}

/// The first rows of data below the next line, without the size of a board. There are at most two,
/// and none in a list.
fn rows_below<R: Read>(scanner: &mut Scanner<R>, data: Data) -> Result<Vec<String>, Error> {
    let most = match data {
        Data::Moves if !scanner.is_answered_live => 2,
        Data::Moves | Data::Header => 1,
        Data::Rows(_) => 3,
    };
    let is_words = |line: &str| match data {
        Data::Moves => is_title(line, data, &[]),
        Data::Rows(_) | Data::Header => has_word(line, data),
    };
    let (mut rows, mut ahead) = (Vec::new(), 0);
    scanner.look_line(&mut ahead)?;
    while rows.len() < most {
        match scanner.look_line(&mut ahead)? {
            below if below.is_empty() || List::opens(&below) => break,
            below if is_words(&below) || is_fence_or_sep(&below) => {}
            below if tokens(&below).next().is_none() => {}
            below => rows.push(below),
        }
    }
    if let (Data::Rows(_), [first, second, ..]) = (data, &rows[..])
        && only_numbers(first).is_some_and(|size| size.len() <= 2)
        && shape(first) != shape(second)
    {
        rows.remove(0);
    }
    rows.truncate(2);
    Ok(rows)
}

/// The numbers on a line that holds nothing else.
pub(crate) fn only_numbers(line: &str) -> Option<Vec<u64>> {
    tokens(line).map(parse_whole).collect()
}
