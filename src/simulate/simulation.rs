//! Random games, counted by the number that ends on top.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::Rng;

use super::abreast::{self, Abreast};
use super::seed;
use super::shard::{Run, Shard, Tally, add_up};
use crate::board::exchange::Game;
use crate::group::{Face, Rotation};
use crate::simd::level::Vectors;
use crate::stream::Rolls;

/// Moves drawn at a time: whole 64-bit words, and few enough to stay in the first cache.
const CHUNK: u64 = 1 << 16;
/// About how many moves a thread takes on at a time.
const BLOCK_MOVES: u64 = 1 << 22;
/// Copying this many cells takes about as long as undoing one move.
const CELLS_PER_MOVE: u64 = 16;

/// Games of uniformly random moves.
///
/// A game's moves depend only on the seed and the game's number, in every release: never on
/// threads, shards or the processor. `docs/batch.md` gives the derivation.
///
/// ```
/// use cuberoll::batch::{Shard, Simulation, Tally};
///
/// let simulation = Simulation::new(10_000, 50).with_seed(7);
/// let halves = [1, 2].map(|number| simulation.play(Shard::new(number, 2).unwrap()));
/// assert_eq!(Tally::merge(&halves)?, simulation.play(Shard::WHOLE));
/// # Ok::<(), cuberoll::batch::MergeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Simulation<'a> {
    games: u64,
    steps: u64,
    seed: u64,
    origin: Option<&'a Game>,
}

impl<'a> Simulation<'a> {
    /// `games` of `steps` moves each, with the usual die on the endless floor, and seed 0.
    #[must_use]
    pub const fn new(games: u64, steps: u64) -> Self {
        Self { games, steps, seed: 0, origin: None }
    }

    /// The same with another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same, but every game goes on from `origin`. A blocked move counts as a step.
    #[must_use]
    pub const fn with_board(self, origin: &'a Game) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Plays one share of the games.
    #[must_use]
    pub fn play(&self, shard: Shard) -> Tally {
        self.play_with_progress(shard, |_| {})
    }

    /// Plays one share, and tells `progress`, from any thread, how many more games are done.
    pub fn play_with_progress(&self, shard: Shard, progress: impl Fn(u64) + Sync) -> Tally {
        let games = shard.games(self.games);
        let block = (BLOCK_MOVES / self.steps.max(64)).max(1);
        let block = if block > abreast::STREAMS as u64 {
            block.next_multiple_of(abreast::STREAMS as u64)
        } else {
            block
        };
        let next = AtomicU64::new(games.start);
        let claim = || {
            let end = |start: u64| games.end.min(start.saturating_add(block));
            let start = next
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |start| {
                    (start < games.end).then(|| end(start))
                })
                .ok()?;
            Some(start..end(start))
        };
        // One worker for each thread, so that a large board is copied only that often.
        let mut parts = vec![BTreeMap::new(); rayon::current_num_threads()];
        rayon::scope(|scope| {
            for tops in &mut parts {
                scope.spawn(|_| {
                    let mut worker = Worker {
                        simulation: self,
                        rolls: Rolls::new(),
                        abreast: None,
                        game: None,
                        tops,
                    };
                    while let Some(games) = claim() {
                        worker.play(games.clone());
                        progress(games.end - games.start);
                    }
                });
            }
        });
        parts.extend(self.origin.is_none().then(|| (1..=6).map(|top| (top, 0)).collect()));
        let run = Run::new(self.games, self.steps, self.seed, self.origin.map(digest));
        Tally { run, shard, tops: add_up(&parts) }
    }

    /// Gives `play` the moves of a game, a chunk at a time.
    fn draw(&self, game: u64, rolls: &mut Rolls, mut play: impl FnMut(&Rolls)) {
        let (mut generator, mut left) = (seed::generator(self.seed, game), self.steps);
        while left > 0 {
            rolls.refill(left.min(CHUNK) as usize, || generator.next_u64());
            left -= rolls.len() as u64;
            play(rolls);
        }
    }
}

/// One thread's buffers and counts.
struct Worker<'a> {
    simulation: &'a Simulation<'a>,
    rolls: Rolls,
    abreast: Option<Abreast>,
    game: Option<Game>,
    tops: &'a mut BTreeMap<i32, u64>,
}

impl Worker<'_> {
    fn play(&mut self, games: Range<u64>) {
        match self.simulation.origin {
            Some(origin) => games.for_each(|number| self.play_on_board(origin, number)),
            None => self.play_on_floor(games),
        }
    }

    fn play_on_floor(&mut self, games: Range<u64>) {
        let (&Simulation { steps, seed, .. }, mut ends) = (self.simulation, [0; 24]);
        match Vectors::chosen().level.filter(|_| steps <= abreast::MAX_ROLLS as u64) {
            Some(level) => {
                let streams = games.map(|number| {
                    let mut generator = seed::generator(seed, number);
                    move || generator.next_u64()
                });
                let abreast = self.abreast.get_or_insert_with(|| Abreast::new(steps as usize));
                abreast.net_rotations(level, streams, |end| ends[end.slot()] += 1);
            }
            None => {
                for number in games {
                    let mut end = Rotation::IDENTITY;
                    self.simulation.draw(number, &mut self.rolls, |rolls| {
                        end = end.then(rolls.net_rotation())
                    });
                    ends[end.slot()] += 1;
                }
            }
        }
        for (end, count) in Rotation::ALL.into_iter().zip(ends) {
            *self.tops.entry(end.face_at(Face::Top) as i32 + 1).or_default() += count;
        }
    }

    fn play_on_board(&mut self, origin: &Game, number: u64) {
        let game = self.game.get_or_insert_with(|| origin.clone());
        self.simulation.draw(number, &mut self.rolls, |rolls| game.play(rolls));
        *self.tops.entry(game.die()[Face::Top]).or_default() += 1;
        if origin.board().cells().len() as u64 / CELLS_PER_MOVE <= self.simulation.steps {
            game.clone_from(origin);
        } else {
            let mut at = origin.position();
            self.simulation
                .draw(number, &mut self.rolls, |rolls| at = game.rewind(origin, at, rolls));
        }
    }
}

/// FNV-1a over the size and the position as `u64`, then the die and the cells as `i32`, all
/// little-endian. Shard files hold it, so it must not change.
fn digest(game: &Game) -> u64 {
    let (board, at) = (game.board(), game.position());
    let places = [board.height(), board.width(), at.row, at.column]
        .map(|value| (value as u64).to_le_bytes());
    let numbers =
        game.die().faces().into_iter().chain(board.cells()).flat_map(|number| number.to_le_bytes());
    let bytes = places.into_iter().flatten().chain(numbers);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}
