//! The fast path for words: one alphabet's words, each with a plain separator after it.
//!
//! A word's first letter says which it must be, and one comparison of eight bytes says whether it
//! is. As in [`runs`](super::runs), anything else is left to the general reader.

use super::runs::Taken;
use crate::group::{Roll, const_for};
use crate::text::Alphabet;
use crate::text::scan::alphabet::WORDS;
use crate::text::scan::chars::is_separator;

#[derive(Clone, Copy)]
struct Word {
    /// Its letters in lower case, the first in the lowest byte.
    letters: u64,
    mask: u64,
    len: u8,
    roll: Roll,
}

/// Four words by the low five bits of their first letters. The other entries match nothing.
const fn by_first_letter(first: usize) -> [Word; 32] {
    let mut table = [Word { letters: 1, mask: 0, len: 0, roll: Roll::East }; 32];
    const_for!(i in 0..4 => {
        let word = WORDS[first + i].as_bytes();
        let mut letters = 0;
        const_for!(place in 0..word.len() => { letters |= (word[place] as u64) << (8 * place); });
        let mask = (1 << (8 * word.len())) - 1;
        table[word[0] as usize % 32] = Word { letters, mask, len: word.len() as u8, roll: Roll::ALL[i] };
    });
    table
}

static COMPASS: [Word; 32] = by_first_letter(0);
static SCREEN: [Word; 32] = by_first_letter(4);

const LOWER_CASE: u64 = u64::from_ne_bytes([0x20; 8]);

/// Reads from `text`, which does not start within a token. `rolls` is as long as it.
pub(crate) fn read(alphabet: Alphabet, text: &[u8], rolls: &mut [Roll]) -> Taken {
    let mut taken = Taken { has_separators: true, ..Taken::default() };
    let words = match alphabet {
        Alphabet::Compass => &COMPASS,
        Alphabet::Screen => &SCREEN,
        Alphabet::Digits => return taken,
    };
    let separates = |byte: u8| is_separator(byte.into());
    while let Some(window) = text[taken.bytes..].first_chunk::<8>() {
        let word = &words[usize::from(window[0] % 32)];
        let len = usize::from(word.len % 8);
        if (u64::from_le_bytes(*window) | LOWER_CASE) & word.mask == word.letters
            && separates(window[len])
        {
            rolls[taken.rolls] = word.roll;
            taken.rolls += 1;
            taken.bytes += len + 1;
        } else if separates(window[0]) {
            taken.bytes += 1;
        } else {
            break;
        }
    }
    taken
}
