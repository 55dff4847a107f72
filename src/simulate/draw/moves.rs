//! How a game's random numbers become its moves, one game at a time. Stored seeds depend on this.
//!
//! Uniform moves take two bits each. Any other move takes a number of 31 bits, and is the count of
//! three thresholds that the number reaches. With weights 2, 1, 1, 0 they are 2^30, 3 * 2^29 and
//! 2^31, so 2^30 + 5 is move 1, west, and no number is south.

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::seed::Key;
use super::weights;
use crate::group::Roll;
use crate::simd::games::WORD_MOVES;
use crate::simulate::{Blocked, Error, Weights};
use crate::stream::Rolls;

/// The numbers from which a move is at least west, at least north, and south.
pub(crate) type Thresholds = [u32; 3];

/// All that a game's moves depend on, besides its number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Draw {
    pub(crate) seed: u64,
    pub(crate) weights: Weights,
    pub(crate) never_reverses: bool,
    pub(crate) blocked: Blocked,
}

impl Draw {
    pub(crate) fn uniform(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// `weights`, without that of the move which may not follow `last`.
    fn after<T: Default>(&self, last: Option<Roll>, mut weights: [T; 4]) -> [T; 4] {
        // After a move that is never drawn, any weights will do, and these are not all 0.
        if let Some(last) = last
            && self.never_reverses
            && self.weights.rounded[last as usize] > 0
        {
            weights[last.inverse() as usize] = T::default();
        }
        weights
    }

    /// The chance of each roll after `last`.
    pub(crate) fn chances_after(&self, last: Option<Roll>) -> Vec<f64> {
        weights::chances(&self.after(last, self.weights.given)).collect()
    }

    /// Whether each move is any two bits of the generator's output.
    pub(crate) fn is_uniform(&self) -> bool {
        self.weights == Weights::EQUAL && !self.never_reverses
    }

    pub(crate) fn redraws(&self) -> bool {
        self.blocked == Blocked::Redraw
    }

    /// The thresholds, or `None` for uniform moves.
    pub(crate) fn thresholds(&self) -> Option<ThresholdTable> {
        let thresholds = |last: Option<Roll>| {
            let mut each = weights::thresholds(self.after(last, self.weights.rounded).into_iter());
            [(); 3].map(|()| each.next().unwrap_or(0))
        };
        (!self.is_uniform()).then(|| ThresholdTable {
            first: thresholds(None),
            after: Roll::ALL.map(|last| thresholds(Some(last))),
        })
    }

    /// A game's moves, without end.
    pub(crate) fn moves(&self, game: u64) -> impl Iterator<Item = Roll> + use<> {
        let table = self.thresholds();
        let mut stream = Stream::new(Key::new(self.seed), game, table.as_ref());
        std::iter::repeat_with(move || stream.next_word(table.as_ref())).flat_map(|word| {
            (0..WORD_MOVES).map(move |i| Roll::from_low_bits((word >> (2 * i)) as u8))
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ThresholdTable {
    pub(crate) first: Thresholds,
    /// By the move before.
    pub(crate) after: [Thresholds; 4],
}

/// One game's moves, a word at a time.
#[derive(Clone)]
pub(crate) struct Stream {
    generator: Xoshiro256PlusPlus,
    thresholds: Thresholds,
}

impl Stream {
    #[inline]
    pub(crate) fn new(key: Key, game: u64, table: Option<&ThresholdTable>) -> Self {
        Self {
            generator: key.generator(game),
            thresholds: table.map_or([0; 3], |table| table.first),
        }
    }

    #[inline]
    pub(crate) fn next_word(&mut self, table: Option<&ThresholdTable>) -> u64 {
        let Some(table) = table else { return self.generator.next_u64() };
        let mut word = 0;
        for _ in 0..WORD_MOVES / 2 {
            let output = self.generator.next_u64();
            for half in [output as u32, (output >> 32) as u32] {
                let code =
                    self.thresholds.iter().filter(|&&threshold| half >> 1 >= threshold).count();
                self.thresholds = table.after[code];
                word = word >> 2 | (code as u64) << 62;
            }
        }
        word
    }
}

/// A buffer through which a game's moves pass a piece at a time.
#[derive(Default)]
pub(crate) struct Pieces(Vec<u8>);

impl Pieces {
    /// Whole words, and few enough to stay in the first cache.
    const MOVES: u64 = 1 << 16;

    /// Gives `take` the first `steps` moves of `game`. `table` are those of `draw`.
    #[inline]
    pub(crate) fn for_each(
        &mut self,
        draw: &Draw,
        table: Option<&ThresholdTable>,
        game: u64,
        steps: u64,
        mut take: impl FnMut(&Rolls) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut stream = Stream::new(Key::new(draw.seed), game, table);
        for done in (0..steps).step_by(Self::MOVES as usize) {
            let len = (steps - done).min(Self::MOVES) as usize;
            let mut bytes = std::mem::take(&mut self.0);
            bytes.resize(len.div_ceil(WORD_MOVES) * 8, 0);
            bytes.as_chunks_mut().0.fill_with(|| stream.next_word(table).to_le_bytes());
            let rolls = Rolls::from_packed(bytes, len).expect("the words hold that many");
            take(&rolls)?;
            self.0 = rolls.into_packed();
        }
        Ok(())
    }
}
