//! A stream of moves, read a batch at a time.

use std::io::Read;
use std::str::FromStr;

use fearless_simd::Level;

use super::alphabet::LONGEST_WORD;
use super::chars::is_separator;
use super::scanner::Scanner;
use super::{Alphabet, Error, runs};
use crate::group::Roll;
use crate::simd::level::Vectors;
use crate::stream::Rolls;

/// Bytes given to the fast path at once, so that its output is packed while still in cache.
const RUN_BYTES: usize = 16 << 10;
/// A batch ends after about this many moves, wherever the buffer stands. That bounds its memory.
const MAX_BATCH: u64 = 128 << 10;
/// The most steps of the general reader between two tries of the fast path.
const MAX_BACKOFF: u32 = 256;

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
    pub(super) level: Option<Level>,
    alphabet: Option<Alphabet>,
    /// Within a token of single characters, where no word can begin.
    is_mid_token: bool,
    count: u64,
    /// How many moves a header has announced.
    announced: Option<u64>,
    /// An error that waits until the moves before it have been handed out.
    deferred: Option<Error>,
    unpacked: Vec<Roll>,
}

impl<R: Read> MoveReader<R> {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Self::resume(Scanner::new(reader), None)
    }

    pub(super) fn resume(scanner: Scanner<R>, announced: Option<u64>) -> Self {
        let level = Vectors::chosen().level;
        Self {
            scanner,
            level,
            alphabet: None,
            is_mid_token: false,
            count: 0,
            announced,
            deferred: None,
            unpacked: Vec::new(),
        }
    }

    /// The alphabet of the moves so far.
    #[must_use]
    pub const fn alphabet(&self) -> Option<Alphabet> {
        self.alphabet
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
        let (first, mut backoff) = (self.count, 1);
        loop {
            backoff = if self.read_run(rolls) { 1 } else { MAX_BACKOFF.min(2 * backoff) };
            for _ in 0..backoff {
                // A short rest may be the start of a word, which would have to be waited for.
                let unread = self.scanner.unread();
                let may_wait = unread.len() <= LONGEST_WORD && !unread.ends_with(b"\n");
                let added = self.count - first;
                if added >= MAX_BATCH || added > 0 && may_wait || !self.read_one(rolls)? {
                    return Ok(());
                }
            }
        }
    }

    /// Tries the fast path, and says whether it got anywhere.
    fn read_run(&mut self, rolls: &mut Rolls) -> bool {
        let (Some(level), Some(alphabet)) = (self.level, self.alphabet) else { return false };
        let allowed = self.announced.map_or(u64::MAX, |announced| announced - self.count);
        let text = self.scanner.unread();
        let text = &text[..text.len().min(allowed.min(RUN_BYTES as u64) as usize)];
        self.unpacked.resize(self.unpacked.len().max(text.len()), Roll::East);
        let taken = runs::read(level, alphabet, text, &mut self.unpacked);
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
            return match self.announced.filter(|&announced| announced != self.count) {
                Some(announced) => Err(self.scanner.unexpected(format!(
                    "move {} of the {announced} moves that the header announces",
                    self.count + 1
                ))),
                None => Ok(false),
            };
        };
        if is_separator(c) {
            self.scanner.advance();
            self.is_mid_token = false;
            return Ok(true);
        }
        let word =
            if self.is_mid_token || !c.is_ascii_alphabetic() { None } else { self.word_ahead()? };
        let Some((alphabet, roll, len)) =
            word.or_else(|| Alphabet::of_char(c).map(|(alphabet, roll)| (alphabet, roll, 1)))
        else {
            let any =
                "a move (E, W, N, S; 1, 2, 3, 4; R, L, U, D; or a word such as `east` or `up`)";
            return Err(self
                .scanner
                .unexpected(self.alphabet.map_or(any.into(), |alphabet| alphabet.to_string())));
        };
        if self.announced == Some(self.count) {
            return Err(self.scanner.unexpected(format!(
                "no more than the {} moves that the header announces",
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
        (self.count, self.is_mid_token) = (self.count + 1, true);
        Ok(true)
    }

    /// The move that the next token spells as a word, and its number of letters.
    fn word_ahead(&mut self) -> Result<Option<(Alphabet, Roll, usize)>, Error> {
        let (mut word, mut len, mut ahead) = ([0; LONGEST_WORD], 0, 0);
        while let Some(c) = self.scanner.look(&mut ahead)?.filter(|&c| !is_separator(c)) {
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
