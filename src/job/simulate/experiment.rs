//! A simulation's options, together with what its games are played on.

use std::sync::Arc;

use super::outcome::{Asked, Ends, Horizon, Probabilities, Tops};
use super::played_on::{Layout, PlayedOn};
use super::{OpenDevice, Options};
use crate::Face;
use crate::automaton::Automaton;
use crate::board::Grid;
use crate::board::exchange::Game;
use crate::board::route::Cell;
use crate::job::{Error, Fault, Key, Labels};
use crate::simulate::draw::moves::Draw;
use crate::simulate::draw::policy::resolve;
use crate::simulate::{Blocked, Policy, RandomPlay, SharedProgress, Walk};
use crate::text::Maze;

/// How a run is watched and what plays it, which changes no result.
#[derive(Clone, Copy, Default)]
#[expect(missing_debug_implementations, reason = "it holds a callback")]
pub struct Control<'a> {
    pub progress: Option<SharedProgress<'a>>,
    pub is_single_threaded: bool,
    pub device: OpenDevice,
}

/// Games that are ready to be sampled, computed or replayed.
#[derive(Debug)]
pub struct Experiment {
    pub(super) options: Options,
    pub(super) on: PlayedOn,
}

impl Experiment {
    pub fn on_floor(options: Options) -> Result<Self, Error> {
        options.check(None)?;
        let walk = options.applied_to(Walk::on_floor())?;
        Ok(Self { options, on: PlayedOn::Walk(Box::new(walk), None) })
    }

    pub fn in_maze(options: Options, maze: Maze) -> Result<Self, Error> {
        let (layout, walk) = Layout::with_walk(&options, maze)?;
        Ok(Self { options, on: PlayedOn::Walk(Box::new(walk), Some(layout)) })
    }

    pub fn on_board(options: Options, origin: Game) -> Result<Self, Error> {
        options.check(Some(Key::BOARD))?;
        Ok(Self { options, on: PlayedOn::Board(origin) })
    }

    /// A rule of the user's own takes only the options of the moves and of the way.
    pub fn on_table(
        mut options: Options,
        table: Arc<Automaton<()>>,
        mut policy: Option<Policy>,
    ) -> Result<Self, Error> {
        options.check_any_game()?;
        if options.blocked.take() == Some(Blocked::Redraw) {
            // Redrawing is a policy, so both spellings are the same run.
            let weights = options.weights.take().unwrap_or_default();
            let draw = Draw { weights, blocked: Blocked::Redraw, ..Draw::default() };
            let (_, redrawn) = resolve(&table.table, policy.as_ref(), draw)?;
            policy = redrawn.map(std::borrow::Cow::into_owned);
        }
        Ok(Self { options, on: PlayedOn::Table(table, policy) })
    }

    /// The game in a maze by these `options`, to make a table of.
    pub fn walk_in(options: Options, maze: Maze) -> Result<Walk, Error> {
        let options = Options { steps: Some(0), ..options };
        Layout::with_walk(&options, maze).map(|(_, walk)| walk)
    }

    /// The most moves of a game, or 0 if there is no limit.
    pub fn steps(&self) -> u64 {
        self.options.steps.unwrap_or(0)
    }

    pub(super) const fn asked(&self) -> Asked {
        let is_rule = matches!(self.on, PlayedOn::Table(..));
        Asked {
            length: is_rule || !self.options.until.is_empty(),
            score: is_rule || self.options.score.is_some(),
            visits: self.options.visits,
            every: self.options.every,
        }
    }

    /// Whether games in a maze or on the floor can spend steps on blocked moves.
    pub(super) fn counts_blocked_moves(&self) -> bool {
        (self.maze().is_some() || !self.options.never.is_empty()) && !self.options.redraws()
    }

    pub(super) fn play<'a, On>(&self, on: &'a On, control: Control<'a>) -> RandomPlay<'a, On> {
        let Options { seed, weights, no_reverse, blocked, visits, every, .. } = self.options;
        let mut play = RandomPlay::new(on, self.steps())
            .with_seed(seed)
            .with_weights(weights.unwrap_or_default())
            .with_blocked(blocked.unwrap_or_default());
        if no_reverse {
            play = play.without_reversal();
        }
        if visits {
            play = play.with_visits();
        }
        if let Some(every) = every {
            play = play.with_series(every);
        }
        if control.is_single_threaded {
            play = play.single_threaded();
        }
        control
            .device
            .playing(control.progress.map_or(play, |progress| play.with_progress(progress)))
    }

    pub(super) fn play_on_table<'a>(
        &self,
        table: &'a Automaton<()>,
        policy: Option<&'a Policy>,
        control: Control<'a>,
    ) -> RandomPlay<'a, Automaton<()>> {
        let play = self.play(table, control);
        policy.map_or(play, |policy| play.with_policy(policy))
    }

    /// The random play of a user's rule.
    pub fn on_its_table<'a>(
        &'a self,
        control: Control<'a>,
    ) -> Option<RandomPlay<'a, Automaton<()>>> {
        let PlayedOn::Table(table, policy) = &self.on else { return None };
        Some(self.play_on_table(table, policy.as_ref(), control))
    }

    pub(super) fn play_on_board<'a>(
        &self,
        origin: &'a Game,
        control: Control<'a>,
    ) -> RandomPlay<'a, Game> {
        let play = self.play(origin, control);
        self.options.score.map_or(play, |position| play.with_score(position))
    }

    fn horizon(&self) -> Horizon {
        let has_goal = match &self.on {
            PlayedOn::Table(table, _) => table.goals().contains(&true),
            PlayedOn::Walk(..) | PlayedOn::Board(_) => !self.options.until.is_empty(),
        };
        let unlimited = if has_goal { Horizon::Finish } else { Horizon::LongRun };
        self.options.steps.map_or(unlimited, Horizon::Steps)
    }

    pub fn compute(&self, control: Control<'_>) -> Result<Probabilities, Error> {
        let horizon = self.horizon();
        let (exact, ends) = match &self.on {
            PlayedOn::Board(_) => return Err(Fault::Conflict(Key::EXACT, Key::BOARD).into()),
            PlayedOn::Walk(walk, _) => {
                let play = self.play(&**walk, control);
                let exact = match horizon {
                    Horizon::Steps(_) => play.exact(),
                    Horizon::Finish => play.exact_unlimited(),
                    Horizon::LongRun => play.long_run(),
                }?;
                let ends = Ends::of_walk(exact.ends(), self.die(), self.maze())?;
                (exact.with_ends(Vec::new()), ends)
            }
            PlayedOn::Table(table, policy) => {
                let play = self.play_on_table(table, policy.as_ref(), control);
                let exact = match horizon {
                    Horizon::Steps(_) => play.exact(),
                    Horizon::Finish => play.exact_unlimited(),
                    Horizon::LongRun => play.long_run(),
                }?;
                (exact, Ends::of_tops(Tops::None))
            }
        };
        Ok(Probabilities {
            horizon,
            asked: self.asked(),
            counts_blocked_moves: self.counts_blocked_moves(),
            die: self.labels().cloned(),
            exact,
            ends: ends.sorted(),
        })
    }

    /// The die, if the games' tops are its faces.
    pub fn labels(&self) -> Option<&Labels> {
        matches!(self.on, PlayedOn::Walk(..)).then(|| self.die())
    }

    pub fn die(&self) -> &Labels {
        self.options.die()
    }

    /// The position whose label matters most.
    pub fn shown_face(&self) -> Face {
        self.options.score.unwrap_or(Face::Top)
    }

    pub const fn maze(&self) -> Option<&Grid<Cell>> {
        if let PlayedOn::Walk(_, Some(layout)) = &self.on { Some(&layout.maze) } else { None }
    }
}
