//! The options of random play.

use std::fmt;
use std::num::NonZero;
use std::ops::Range;

use crate::group::Face;
use crate::simd::level::Vectors;
use crate::simulate::draw::moves::Draw;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::workers::count;
use crate::simulate::progress::{RunControl, SharedProgress};
use crate::simulate::tally::track::Tracking;
use crate::simulate::{Blocked, Error, MAX_SERIES_ROWS, Policy, Weights};

/// Games of random moves: on an [`Automaton`](crate::automaton::Automaton), of a
/// [`Walk`](crate::simulate::Walk), or from an exchange [`Game`](crate::board::exchange::Game).
///
/// A game draws up to so many moves. One that is blocked counts as a step and changes nothing.
/// A game depends only on these options and its number, in every release. So no result depends
/// on threads, shards, the processor or the GPU.
///
/// Games run on the current rayon pool. For a share of them, see
/// [`Shard::games`](crate::simulate::Shard::games).
pub struct RandomPlay<'a, On> {
    pub(super) on: &'a On,
    pub(super) steps: u64,
    pub(super) draw: Draw,
    pub(super) scored: Option<Face>,
    pub(super) policy: Option<&'a Policy>,
    pub(super) counts_visits: bool,
    pub(super) every: Option<NonZero<u64>>,
    pub(super) control: RunControl<'a>,
}

impl<'a, On> RandomPlay<'a, On> {
    /// Games of up to `steps` uniformly random moves, with seed 0.
    #[must_use]
    pub fn new(on: &'a On, steps: u64) -> Self {
        Self {
            on,
            steps,
            draw: Draw::default(),
            scored: None,
            policy: None,
            counts_visits: false,
            every: None,
            control: RunControl::default(),
        }
    }

    /// Sets the seed. The default is 0.
    #[must_use]
    pub const fn with_seed(mut self, seed: u64) -> Self {
        self.draw.seed = seed;
        self
    }

    /// Sets how likely each move is. By default, all are alike.
    #[must_use]
    pub const fn with_weights(mut self, weights: Weights) -> Self {
        self.draw.weights = weights;
        self
    }

    /// Never draws the opposite of the move drawn before, whether that was blocked or not.
    #[must_use]
    pub const fn without_reversal(mut self) -> Self {
        self.draw.never_reverses = true;
        self
    }

    /// Sets what becomes of a blocked move. By default, it counts as a step and changes nothing.
    /// Redrawing does not go with [`without_reversal`](Self::without_reversal), or with an exchange game.
    #[must_use]
    pub const fn with_blocked(mut self, blocked: Blocked) -> Self {
        self.draw.blocked = blocked;
        self
    }

    /// Also counts the steps that end on each state of an automaton, or on each cell of a maze, in
    /// summaries and exact answers.
    ///
    /// ```
    /// use cuberoll::board::route::{Cell, Numbers};
    /// use cuberoll::board::{Grid, Position};
    /// use cuberoll::simulate::{Blocked, RandomPlay, Walk};
    ///
    /// let corridor = Grid::from_rows([[Cell::Free; 2]])?;
    /// let walk = Walk::in_maze(&corridor, Position::new(0, 0), Numbers::Ignored)?;
    /// let play = RandomPlay::new(&walk, 5).with_blocked(Blocked::Redraw).with_visits();
    /// assert_eq!(play.summarize(0..10)?.visits(), Some(&[20, 30][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_visits(mut self) -> Self {
        self.counts_visits = true;
        self
    }

    /// Also says how the games of an automaton or a walk stand after `every` so many steps, in summaries
    /// and exact answers. There may be up to [`MAX_SERIES_ROWS`] rows.
    #[must_use]
    pub const fn with_series(mut self, every: NonZero<u64>) -> Self {
        self.every = Some(every);
        self
    }

    /// Sets a callback that is told every few milliseconds, from any thread, how many more moves
    /// are done, and may cancel the run. A finished game counts as all of its steps.
    #[must_use]
    pub fn with_progress(mut self, progress: SharedProgress<'a>) -> Self {
        self.control.progress = Some(progress);
        self
    }

    /// Plays the games of an automaton or a walk on `gpu`, with the same results. A run that it cannot
    /// play is an error, and never moves to the processor. Exact answers and replays do not use it.
    #[cfg(feature = "gpu")]
    #[must_use]
    pub const fn with_device(mut self, gpu: &'a crate::simulate::Gpu) -> Self {
        self.control.gpu = Some(gpu);
        self
    }

    /// Keeps the games on the calling thread, so that no rayon pool is started.
    #[must_use]
    pub const fn single_threaded(mut self) -> Self {
        self.control.is_single_threaded = true;
        self
    }

    /// Whether the options go together.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.draw.redraws() && self.draw.never_reverses {
            return Err(Error::Unsupported("a game that redraws cannot be kept from reversing"));
        }
        match self.every {
            Some(every) if self.steps / every > MAX_SERIES_ROWS => Err(Error::TooManyRows),
            _ => Ok(()),
        }
    }

    /// Whether the options suit games that have no table and no walk.
    pub(super) fn check_plain(&self) -> Result<(), Error> {
        if self.counts_visits || self.every.is_some() || self.control.gpu_threads().is_some() {
            return Err(Error::Unsupported(
                "visits, a series and a GPU need an automaton or a walk",
            ));
        }
        self.check()
    }

    /// The options for an engine that is to add up about so many `games`.
    pub(super) fn plan(&self, games: u64) -> Result<Plan<'a>, Error> {
        self.check()?;
        let series = self.every.map(|every| (every.get(), (self.steps / every) as usize));
        let tracking =
            Tracking { counts_visits: self.counts_visits, series, ..Tracking::default() };
        let level = Vectors::chosen().level;
        Ok(Plan {
            draw: self.draw,
            steps: self.steps,
            games,
            tracking,
            control: self.control,
            level,
        })
    }

    /// The options for an engine that is to give the records of these `games`, which say nothing of the way.
    pub(super) fn plan_for_records(&self, games: &Range<u64>) -> Result<Plan<'a>, Error> {
        Ok(Plan { tracking: Tracking::default(), ..self.plan(count(games))? })
    }
}

impl<On> Clone for RandomPlay<'_, On> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<On> Copy for RandomPlay<'_, On> {}

impl<On> fmt::Debug for RandomPlay<'_, On> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomPlay")
            .field("steps", &self.steps)
            .field("draw", &self.draw)
            .finish_non_exhaustive()
    }
}
