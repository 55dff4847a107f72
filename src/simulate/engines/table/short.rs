//! Adding up games that are mostly over within their first word of moves.
//!
//! ```text
//! for game in games { let record = play(game); lengths[record.steps] += 1; scores[record.score] += 1 }
//! ```
//!
//! Such a game takes less time to play than to seat in a slot and to make a record of. So 64 games
//! make their first word together, and the small numbers in their lanes are counted as they are. The
//! few that go on are taken out of the counts again, and played from their start in lock step.

use std::ops::Range;

use fearless_simd::Level;

use super::RollKernel;
use super::bytes::{ByteLanes, MAX_GAIN, MAX_ROWS, Played};
use crate::automaton::table::Table;
use crate::memory::try_push;
use crate::simd::games::{GAMES, WORD_MOVES};
use crate::simulate::draw::lanes::MoveLanes;
use crate::simulate::engines::lockstep::Lockstep;
use crate::simulate::engines::plan::Plan;
use crate::simulate::outcome::counts::grouped;
use crate::simulate::outcome::summary::Figures;
use crate::simulate::progress::Reporter;
use crate::simulate::tally::ends::{ByState, Ends};
use crate::simulate::tally::figures::FigureTally;
use crate::simulate::tally::{Pool, Tallies};
use crate::simulate::{Error, Record, Statistics};

/// Counters of each kind: more than there are gains in a word, or pairs of a length and a row.
const COUNTERS: usize = 2048;
const _: () = assert!(COUNTERS > WORD_MOVES * MAX_GAIN as usize);
const _: () = assert!((WORD_MOVES + 1) * MAX_ROWS <= COUNTERS);

/// A run of games on a table that fits the byte lanes.
pub(crate) struct ShortGames<'a> {
    level: Level,
    lanes: &'a ByteLanes,
    /// `lanes` as a kernel, for the games that go on.
    kernel: &'a RollKernel,
    table: &'a Table,
    plan: &'a Plan<'a>,
}

/// One thread's share.
struct Worker<'a> {
    generators: MoveLanes,
    counts: Box<Counts>,
    /// The games of the current block that outlast their first word.
    longer_games: Vec<u64>,
    /// Cleared once most games of a block have turned out to be long.
    tries_first_word: bool,
    player: Lockstep<'a, Table, RollKernel>,
    figures: FigureTally,
    kept: &'a mut Tallies<ByState>,
}

/// The counts of the games that were over within their first word.
struct Counts {
    /// By the length times [`MAX_ROWS`], plus the last place.
    ends: [u64; COUNTERS],
    gains: [u64; COUNTERS],
}

impl<'a> ShortGames<'a> {
    pub(crate) fn new(table: &'a Table, kernel: &'a RollKernel, plan: &'a Plan<'a>) -> Self {
        let RollKernel::Bytes(level, lanes) = kernel else { unreachable!("only bytes are short") };
        Self { level: *level, lanes, kernel, table, plan }
    }

    /// Plays the `games`, and counts their ends in `pool`.
    pub(crate) fn add_up(
        &self,
        games: Range<u64>,
        pool: &'a mut Pool<ByState>,
    ) -> Result<Figures, Error> {
        let (Plan { draw, steps, level, .. }, workers) = (self.plan, self.plan.workers(games));
        let new_worker = |kept| {
            Ok(Worker {
                generators: MoveLanes::new(*level, draw),
                counts: Box::new(Counts { ends: [0; COUNTERS], gains: [0; COUNTERS] }),
                longer_games: Vec::new(),
                tries_first_word: true,
                player: Lockstep::new(*level, self.table, self.kernel, draw, *steps),
                figures: FigureTally::new(workers.count())?,
                kept,
            })
        };
        let tallies = pool.of_threads(workers.threads())?;
        let mut threads = tallies.iter_mut().map(new_worker).collect::<Result<Vec<_>, Error>>()?;
        workers.share(&mut threads, |worker, mut blocks, reporter| {
            blocks.try_for_each(|games| {
                self.play(worker, games, reporter)?;
                reporter.report()
            })
        })?;
        threads.into_iter().try_fold(Figures::default(), |total, worker| {
            let short = self.figures_of(&worker.counts, &mut worker.kept.ends)?;
            total.joined(short)?.joined(worker.figures.finish()?)
        })
    }

    fn first_moves(&self) -> usize {
        self.plan.steps.min(WORD_MOVES as u64) as usize
    }

    fn play(
        &self,
        worker: &mut Worker<'a>,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let Worker { generators, counts, longer_games, player, figures, kept, .. } = worker;
        let add = |record: Record<_>| {
            figures.add(&record);
            kept.ends.add(record.end, 1)
        };
        if !worker.tries_first_word {
            return player.play_games(games, &mut kept.track, reporter, add);
        }
        let mut words = [[0; GAMES]];
        for first in games.clone().step_by(GAMES) {
            let width = (games.end - first).min(GAMES as u64) as usize;
            generators.first_words(first, &mut words[0][..width]);
            let played = self.lanes.play_from_start(self.level, &words, self.first_moves());
            let ends = end_keys(&played);
            count(&mut counts.ends, &ends[..width]);
            count(&mut counts.gains, &played.gains[..width]);
            if self.plan.steps > WORD_MOVES as u64 && played.steps.contains(&(WORD_MOVES as u16)) {
                for lane in (0..width).filter(|&lane| usize::from(played.steps[lane]) == WORD_MOVES)
                {
                    counts.ends[usize::from(ends[lane])] -= 1;
                    counts.gains[usize::from(played.gains[lane])] -= 1;
                    try_push(longer_games, first + lane as u64)?;
                }
            }
        }
        let short_games = games.end - games.start - longer_games.len() as u64;
        worker.tries_first_word = short_games >= longer_games.len() as u64;
        reporter.skip(short_games.saturating_mul(self.plan.steps));
        player.play_games(longer_games.drain(..), &mut kept.track, reporter, add)
    }

    /// The figures of the games in `counts`, whose ends are added to `ends`.
    fn figures_of(&self, counts: &Counts, ends: &mut ByState) -> Result<Figures, Error> {
        let moves = self.first_moves();
        let (mut figures, mut lengths) = (Figures::default(), Vec::new());
        for (key, games) in occurring(&counts.ends) {
            let at = self.lanes.row(moves, key % MAX_ROWS);
            figures.games += games;
            figures.finished += if at.has_ended() { games } else { 0 };
            lengths.push(((key / MAX_ROWS) as i64, games));
            ends.add(self.table.number(at), games)?;
        }
        let score = |(gain, games)| (self.lanes.score(moves, gain as u16) as i64, games);
        Ok(Figures {
            length: Statistics::from_counts(grouped(lengths)),
            score: Statistics::from_counts(occurring(&counts.gains).map(score).collect()),
            ..figures
        })
    }
}

fn end_keys(played: &Played) -> [u16; GAMES] {
    std::array::from_fn(|lane| {
        played.steps[lane] * MAX_ROWS as u16 + u16::from(played.places[lane])
    })
}

/// Four keys are loaded as one, since a processor may hold a load back until the addresses of all
/// earlier stores are known.
fn count(counters: &mut [u64; COUNTERS], keys: &[u16]) {
    debug_assert!(keys.iter().all(|&key| usize::from(key) < COUNTERS));
    let (fours, rest) = keys.as_chunks::<4>();
    for &four in fours {
        let four: u64 = bytemuck::cast(four);
        for shift in [0, 16, 32, 48] {
            counters[(four >> shift) as usize % COUNTERS] += 1;
        }
    }
    rest.iter().for_each(|&key| counters[usize::from(key)] += 1);
}

fn occurring(counters: &[u64]) -> impl Iterator<Item = (usize, u64)> {
    counters.iter().copied().enumerate().filter(|&(_, games)| games > 0)
}
