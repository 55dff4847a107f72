//! A stream of moves, read a batch at a time.

use std::io::Read;
use std::str::FromStr;

use fearless_simd::Level;

use super::count::{FirstNumber, count_or_moves, first_number};
use super::{runs, words};
use crate::group::Roll;
use crate::simd::level::Vectors;
use crate::stream::Rolls;
use crate::text::framing::cases::Opening;
use crate::text::framing::preamble::{self, Body};
use crate::text::framing::title::Data;
use crate::text::framing::wrapping::Wrapping;
use crate::text::scan::alphabet::LONGEST_WORD;
use crate::text::scan::chars::{ends_token, is_separator};
use crate::text::scan::scanner::Scanner;
use crate::text::{Alphabet, Error, Note, Spot};

/// Bytes given to the fast path at once, so that its output is packed while still in cache.
const RUN_BYTES: usize = 16 << 10;
/// A batch ends after about this many moves, wherever the buffer stands. That bounds its memory.
const MAX_BATCH: u64 = 128 << 10;
/// The most steps of the general reader between two tries of the fast path.
const MAX_BACKOFF: u32 = 256;

const A_MOVE: &str =
    "a move (E, W, N, S; 1, 2, 3, 4; R, L, U, D; or a word such as `east` or `up`)";

/// Reads a file of moves: skips a title, a heading or a count above them, and adds to `notes`.
///
/// If the moves are `answered_live`, a first move in digits is not kept waiting to see whether it
/// is a count. [`MoveReader::new`] takes the moves alone.
///
/// ```
/// let mut notes = Vec::new();
/// let mut moves = cuberoll::text::read_moves("Moves\nup\nleft\n".as_bytes(), false, &mut notes)?;
/// let mut batch = cuberoll::Rolls::new();
/// moves.read_batch(&mut batch)?;
/// assert_eq!((batch.to_string().as_str(), notes.len()), ("NW", 1));
/// # Ok::<(), cuberoll::text::Error>(())
/// ```
///
/// # Errors
///
/// If the titles are over a limit or have no moves below them, if a header names several columns,
/// or if a first number may be either the count of the moves or moves itself.
pub fn read_moves<R: Read>(
    reader: R,
    answered_live: bool,
    notes: &mut Vec<Note>,
) -> Result<MoveReader<R>, Error> {
    let mut scanner = Scanner::new(reader);
    scanner.is_answered_live = answered_live;
    let mut body = preamble::skip(&mut scanner, Data::Moves, notes)?;
    let (mut count, mut doubt) = (None, None);
    if body == Body::Lines
        && let Some(first @ '0'..='9') = scanner.skip_while(is_separator)?
    {
        scanner.may_wait = !answered_live || Alphabet::of_char(first).is_none();
        match first_number(&mut scanner)? {
            FirstNumber::Count(number) => count = Some(number),
            FirstNumber::CountOrMoves { number, digits } if !answered_live => {
                doubt = Some((number.saturating_add(digits), scanner.spot()));
            }
            _ => {}
        }
        scanner.may_wait = true;
    }
    if count.is_some() {
        notes.push(Note::Count(scanner.spot()));
        scanner.skip_line()?;
        body = preamble::skip(&mut scanner, Data::Moves, notes)?;
    }
    let wrapping = Wrapping::resume(None, (body == Body::Indexed).then_some(0), true);
    Ok(MoveReader { doubt, ..MoveReader::resume(scanner, count, wrapping) })
}

/// Reads moves from text of any length, in constant memory.
///
/// ```
/// use cuberoll::text::MoveReader;
/// use cuberoll::{Rolls, Rotation};
///
/// let mut reader = MoveReader::new("north, east\nsouth".as_bytes());
/// let (mut batch, mut orientation) = (Rolls::new(), Rotation::IDENTITY);
/// while reader.read_batch(&mut batch)? {
///     orientation = orientation.then(batch.net_rotation());
/// }
/// assert_eq!(orientation, Rotation::IDENTITY.spin(1));
/// # Ok::<(), cuberoll::text::Error>(())
/// ```
#[derive(Debug)]
pub struct MoveReader<R> {
    scanner: Scanner<R>,
    pub(crate) level: Option<Level>,
    alphabet: Option<Alphabet>,
    /// Within a token of single characters, where no word can begin.
    is_mid_token: bool,
    count: u64,
    /// How many moves a header has announced.
    announced: Option<u64>,
    /// The total of moves that would make the first line their count as well, and that line.
    doubt: Option<(u64, Spot)>,
    wrapping: Wrapping,
    /// What the first line of a second test case would look like.
    pub(crate) opening: Opening,
    /// The text began as a file of several test cases does.
    pub(crate) seems_several: bool,
    /// An error that waits until the moves before it have been handed out.
    deferred: Option<Error>,
    unpacked: Vec<Roll>,
}

impl<R: Read> MoveReader<R> {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Self::resume(Scanner::new(reader), None, Wrapping::default())
    }

    pub(crate) fn resume(scanner: Scanner<R>, announced: Option<u64>, wrapping: Wrapping) -> Self {
        let level = Vectors::chosen().level;
        Self {
            scanner,
            level,
            alphabet: None,
            is_mid_token: false,
            count: 0,
            announced,
            doubt: None,
            wrapping,
            opening: Opening { data: Data::Moves, numbers: 1..=usize::from(announced.is_some()) },
            seems_several: false,
            deferred: None,
            unpacked: Vec::new(),
        }
    }

    /// The alphabet of the moves so far.
    #[must_use]
    pub const fn alphabet(&self) -> Option<Alphabet> {
        self.alphabet
    }

    /// Whether the text so far has been nothing but moves and separators. Such text may be cut at
    /// any separator, and its parts read on their own.
    #[must_use]
    pub const fn is_plain(&self) -> bool {
        !self.wrapping.is_used() && !self.scanner.had_end_mark && self.doubt.is_none()
    }

    /// Replaces `batch` with the next moves, or returns `false` at the end of the input.
    ///
    /// A batch ends where the input read so far does, so moves from a pipe are not held back.
    ///
    /// # Errors
    ///
    /// At the first thing that is not a move, after every move before it has been handed out.
    pub fn read_batch(&mut self, batch: &mut Rolls) -> Result<bool, Error> {
        batch.clear();
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        match self.append(batch) {
            Err(error) if batch.is_empty() => return Err(error),
            outcome => self.deferred = outcome.err(),
        }
        Ok(!batch.is_empty())
    }

    /// Adds at least one move to `rolls`, unless the input has ended.
    fn append(&mut self, rolls: &mut Rolls) -> Result<(), Error> {
        let first = self.count;
        let mut backoff = 1;
        loop {
            backoff = if self.read_run(rolls) { 1 } else { MAX_BACKOFF.min(2 * backoff) };
            for _ in 0..backoff {
                // A short rest may be the start of a word, which would have to be waited for.
                let unread = self.scanner.unread();
                let may_wait = unread.len() <= LONGEST_WORD && !unread.ends_with(b"\n");
                let added = self.count - first;
                if added >= MAX_BATCH || added > 0 && may_wait {
                    return Ok(());
                }
                if !self.read_one(rolls).map_err(|error| self.explain(error))? {
                    return Ok(());
                }
            }
        }
    }

    #[cold]
    fn explain(&mut self, error: Error) -> Error {
        match self.count {
            _ if self.seems_several => error.with_several_cases(),
            0 if self.announced != Some(0) => error,
            _ => self.opening.explain(error, &mut self.scanner),
        }
    }

    /// Tries the fast path, and says whether it got anywhere.
    fn read_run(&mut self, rolls: &mut Rolls) -> bool {
        let Some(alphabet) = self.alphabet else { return false };
        if !self.wrapping.allows_runs() {
            return false;
        }
        let allowed = self.announced.map_or(u64::MAX, |announced| announced - self.count);
        let text = self.scanner.unread();
        let text = &text[..text.len().min(allowed.min(RUN_BYTES as u64) as usize)];
        self.unpacked.resize(self.unpacked.len().max(text.len()), Roll::East);
        let run = self.level.map(|level| runs::read(level, alphabet, text, &mut self.unpacked));
        let mut taken = run.unwrap_or_default();
        let is_at_gap =
            !self.is_mid_token || text.first().is_some_and(|&byte| is_separator(byte.into()));
        if taken.bytes == 0 && is_at_gap {
            taken = words::read(alphabet, text, &mut self.unpacked);
        }
        if taken.bytes > 0 {
            rolls.extend_from_slice(&self.unpacked[..taken.rolls]);
            self.scanner.skip_ascii(taken.bytes, taken.has_separators);
            self.count += taken.rolls as u64;
            self.is_mid_token = taken.is_mid_token;
        }
        taken.bytes > 0
    }

    /// The general reader: takes one move or separator, or returns `false` at the end.
    fn read_one(&mut self, rolls: &mut Rolls) -> Result<bool, Error> {
        let Some(c) = self.scanner.peek()? else {
            if let Some((_, spot)) = self.doubt.take_if(|(total, _)| *total == self.count) {
                return Err(count_or_moves(spot));
            }
            return match self.announced.filter(|&announced| announced != self.count) {
                Some(announced) => Err(self.scanner.unexpected(format!(
                    "move {} of the {announced} moves that the count announces",
                    self.count + 1
                ))),
                None => self.wrapping.finish(&mut self.scanner).map(|()| false),
            };
        };
        if is_separator(c) {
            self.scanner.advance();
            self.is_mid_token = false;
            if c == '\n' {
                self.wrapping.start_line();
            }
            return Ok(true);
        }
        if self.wrapping.take(&mut self.scanner, c, self.is_mid_token, self.count == 0)? {
            return Ok(true);
        }
        let word =
            if self.is_mid_token || !c.is_ascii_alphabetic() { None } else { self.word_ahead()? };
        let Some((alphabet, roll, len)) =
            word.or_else(|| Alphabet::of_char(c).map(|(alphabet, roll)| (alphabet, roll, 1)))
        else {
            return Err(self
                .scanner
                .unexpected(self.alphabet.map_or(A_MOVE.into(), |alphabet| alphabet.to_string())));
        };
        if self.announced == Some(self.count) {
            return Err(self.scanner.unexpected(format!(
                "no more than the {} moves that the count announces",
                self.count
            )));
        }
        let established = *self.alphabet.get_or_insert(alphabet);
        if alphabet != established {
            let expected = format!("{established} like those before it: alphabets cannot be mixed");
            return Err(Error::unexpected(alphabet.to_string(), expected, self.scanner.spot()));
        }
        self.scanner.skip(len)?;
        rolls.push(roll);
        self.count += 1;
        self.is_mid_token = true;
        Ok(true)
    }

    /// The move that the next token spells as a word, and its number of letters.
    fn word_ahead(&mut self) -> Result<Option<(Alphabet, Roll, usize)>, Error> {
        let mut word = [0; LONGEST_WORD];
        let mut len = 0;
        let mut ahead = 0;
        while let Some(c) = self.scanner.look(&mut ahead)?.filter(|&c| !ends_token(c)) {
            if len == LONGEST_WORD || !c.is_ascii_alphabetic() {
                return Ok(None);
            }
            word[len] = c.to_ascii_lowercase() as u8;
            len += 1;
        }
        Ok(Alphabet::of_word(&word[..len]).map(|(alphabet, roll)| (alphabet, roll, len)))
    }
}

/// Moves in any one [`Alphabet`].
impl FromStr for Rolls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(rolls) = runs::read_all(Vectors::chosen().level, text.as_bytes())? {
            return Ok(rolls);
        }
        let mut reader = MoveReader::new(text.as_bytes());
        let mut rolls = Self::new();
        loop {
            let before = rolls.len();
            rolls.try_reserve(text.len().min(2 * MAX_BATCH as usize))?;
            reader.append(&mut rolls)?;
            if rolls.len() == before {
                return Ok(rolls);
            }
        }
    }
}
