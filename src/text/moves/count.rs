//! A number on a line of its own above moves, which may be their count.

use std::io::Read;

use crate::text::framing::preamble::only_numbers;
use crate::text::scan::chars::tokens;
use crate::text::scan::scanner::Scanner;
use crate::text::{Alphabet, Error, Spot};

/// What a first line that starts with a digit is.
pub(super) enum FirstNumber {
    Moves,
    Count(u64),
    /// Moves in so many `digits`, unless just that `number` of moves follows.
    CountOrMoves {
        number: u64,
        digits: u64,
    },
}

/// Looks at the next line, and refuses it if the line below shows that it can mean two things.
pub(super) fn first_number<R: Read>(scanner: &mut Scanner<R>) -> Result<FirstNumber, Error> {
    const LONGEST: usize = 64;
    let mut ahead = 0;
    let line = scanner.look_line_up_to(&mut ahead, LONGEST)?;
    let (Some(&[number]), true) = (only_numbers(&line).as_deref(), line.len() < LONGEST) else {
        return Ok(FirstNumber::Moves);
    };
    let mut past_below = ahead;
    let below = scanner.look_line(&mut past_below)?;
    let mut first_move = None;
    while first_move.is_none()
        && let Some(c) = scanner.look(&mut ahead)?
    {
        first_move = Some(c).filter(|&c| c.is_alphanumeric() || Alphabet::of_char(c).is_some());
    }
    let digits = |line: &str| line.bytes().filter(u8::is_ascii_digit).count() as u64;
    match first_move {
        Some(c) if !c.is_ascii_digit() || !tokens(&line).all(Alphabet::spells_moves) => {
            Ok(FirstNumber::Count(number))
        }
        // One digit above another is one move a line.
        _ if number < 10 && !(2..=number).contains(&digits(&below)) => Ok(FirstNumber::Moves),
        _ if digits(&below) == number
            && (number >= 10 || scanner.look_line(&mut past_below)?.is_empty()) =>
        {
            Err(count_or_moves(scanner.spot()))
        }
        _ => Ok(FirstNumber::CountOrMoves { number, digits: digits(&line) }),
    }
}

pub(super) fn count_or_moves(spot: Spot) -> Error {
    let expected =
        "one meaning: remove it if it is their count, or join it to the line below if it is moves";
    Error::unexpected("a number above just that many moves in digits", expected, spot)
}
