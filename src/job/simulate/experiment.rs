//! A simulation's options, together with what its games are played on.

use std::io::Write;
use std::sync::Arc;

use super::outcome::{Asked, Ends, Probabilities, Sample, Tops};
use super::played_on::{Layout, PlayedOn};
use super::{Options, identity};
use crate::automaton::Automaton;
use crate::board::exchange::Game;
use crate::board::route::{self, Cell};
use crate::board::{Grid, Path};
use crate::job::{Error, Fault, Key, Labels};
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{Policy, RandomPlay, Shard, SharedProgress, Summary, Walk};
use crate::text::Maze;
use crate::{Face, Roll};

/// The most moves that a picture of one game shows.
const MAX_DRAWN_MOVES: usize = 1000;

/// How a run is watched and shared among threads, which changes no result.
#[derive(Clone, Copy, Default)]
#[expect(missing_debug_implementations, reason = "it holds a callback")]
pub struct Control<'a> {
    pub progress: Option<SharedProgress<'a>>,
    pub is_single_threaded: bool,
}

/// Games that are ready to be sampled, computed or replayed.
#[derive(Debug)]
pub struct Experiment {
    options: Options,
    pub(super) on: PlayedOn,
}

impl Experiment {
    pub fn on_floor(options: Options) -> Result<Self, Error> {
        options.check(None)?;
        let walk = options.applied_to(Walk::on_floor())?;
        Ok(Self { options, on: PlayedOn::Walk(Box::new(walk), None) })
    }

    pub fn in_maze(options: Options, maze: Maze) -> Result<Self, Error> {
        let (walk, layout) = walk_and_layout(&options, maze)?;
        Ok(Self { options, on: PlayedOn::Walk(Box::new(walk), Some(layout)) })
    }

    pub fn on_board(options: Options, origin: Game) -> Result<Self, Error> {
        options.check(Some(Key::BOARD))?;
        Ok(Self { options, on: PlayedOn::Board(origin) })
    }

    /// A rule of the user's own takes only the options of the moves.
    pub const fn on_table(
        options: Options,
        table: Arc<Automaton<()>>,
        policy: Option<Policy>,
    ) -> Self {
        Self { options, on: PlayedOn::Table(table, policy) }
    }

    /// The game in a maze by these `options`, to make a table of.
    pub fn walk_in(options: Options, maze: Maze) -> Result<Walk, Error> {
        let options = Options { steps: Some(0), ..options };
        walk_and_layout(&options, maze).map(|(walk, _)| walk)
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
        }
    }

    pub(super) fn play<'a, On>(&self, on: &'a On, control: Control<'a>) -> RandomPlay<'a, On> {
        let Options { seed, weights, no_reverse, .. } = self.options;
        let mut play = RandomPlay::new(on, self.steps())
            .with_seed(seed)
            .with_weights(weights.unwrap_or_default());
        if no_reverse {
            play = play.without_reversal();
        }
        if control.is_single_threaded {
            play = play.single_threaded();
        }
        control.progress.map_or(play, |progress| play.with_progress(progress))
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

    /// Plays `games`, or one share of them.
    pub fn sample(
        &self,
        games: u64,
        shard: Option<Shard>,
        control: Control<'_>,
    ) -> Result<Sample, Error> {
        let share = shard.unwrap_or(Shard::WHOLE).games(games);
        let (summary, ends) = match &self.on {
            PlayedOn::Walk(walk, _) => {
                let (summary, ends) = self.split(self.play(&**walk, control).summarize(share)?);
                (summary, Ends::of_walk(&ends, self.die(), self.maze())?)
            }
            PlayedOn::Board(origin) => {
                let (summary, tops) =
                    self.split(self.play_on_board(origin, control).summarize(share)?);
                (summary, Ends::of_tops(Tops::Numbers(tops)))
            }
            PlayedOn::Table(table, policy) => {
                let (summary, _) = self
                    .split(self.play_on_table(table, policy.as_ref(), control).summarize(share)?);
                (summary, Ends::of_tops(Tops::None))
            }
        };
        let run = identity::run(games, &self.options, &self.on)?;
        Ok(Sample { run, shard, asked: self.asked(), summary, ends })
    }

    /// The statistics that were asked for, and the ends.
    fn split<K>(&self, summary: Summary<K>) -> (Summary<()>, Vec<(K, u64)>) {
        let (Summary { figures, details }, asked) = (summary, self.asked());
        let Figures { length, score, .. } = figures;
        let (length, score) = (length.filter(|_| asked.length), score.filter(|_| asked.score));
        let figures = Figures { length, score, ..figures };
        (Summary { figures, details: Default::default() }, details.ends)
    }

    pub fn compute(&self, control: Control<'_>) -> Result<Probabilities, Error> {
        let steps = self.options.steps;
        let (exact, ends) = match &self.on {
            PlayedOn::Board(_) => return Err(Fault::Conflict(Key::EXACT, Key::BOARD).into()),
            PlayedOn::Walk(walk, _) => {
                let play = self.play(&**walk, control);
                let exact = if steps.is_some() { play.exact() } else { play.exact_unlimited() }?;
                let ends = Ends::of_walk(exact.ends(), self.die(), self.maze())?;
                (exact.with_ends(Vec::new()), ends)
            }
            PlayedOn::Table(table, policy) => {
                let play = self.play_on_table(table, policy.as_ref(), control);
                let exact = if steps.is_some() { play.exact() } else { play.exact_unlimited() }?;
                (exact, Ends::of_tops(Tops::None))
            }
        };
        Ok(Probabilities { steps, asked: self.asked(), exact, ends })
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

    fn replay(&self, game: u64) -> Result<Box<dyn Iterator<Item = Roll> + '_>, Error> {
        let control = Control::default();
        match &self.on {
            PlayedOn::Walk(walk, _) => Ok(Box::new(self.play(&**walk, control).replay(game))),
            PlayedOn::Board(origin) => Ok(Box::new(self.play(origin, control).replay(game))),
            PlayedOn::Table(..) => {
                Err(Fault::Option("a table's moves have no letters".into()).into())
            }
        }
    }

    /// Writes the letter of every move that a game drew until it ended.
    pub fn write_replay(&self, game: u64, out: &mut impl Write) -> Result<(), Error> {
        let mut moves = self.replay(game)?.map(Roll::letter);
        let mut piece = Vec::new();
        loop {
            piece.clear();
            piece.extend(moves.by_ref().take(1 << 16));
            if piece.is_empty() {
                return Ok(());
            }
            out.write_all(&piece)?;
        }
    }

    /// A game's way through the maze, without its blocked moves.
    pub fn path(&self, game: u64) -> Result<Path, Error> {
        let moves: Vec<Roll> = self.replay(game)?.take(MAX_DRAWN_MOVES + 1).collect();
        match &self.on {
            _ if moves.len() > MAX_DRAWN_MOVES => Err(Fault::TooLongToDraw(MAX_DRAWN_MOVES).into()),
            PlayedOn::Walk(walk, _) => Ok(walk.path(&moves)),
            PlayedOn::Board(_) | PlayedOn::Table(..) => {
                Err(Fault::Needs(Key::SVG, Key::MAZE).into())
            }
        }
    }
}

fn walk_and_layout(options: &Options, maze: Maze) -> Result<(Walk, Layout), Error> {
    options.check(Some(Key::MAZE))?;
    let rules = options.rules()?;
    let (places, start) = options.places(&maze).map_err(|error| error.in_key(Key::MAZE))?;
    let ends = places.iter().copied().chain([start]).chain(options.to);
    route::check_ends(&maze.grid, ends, &rules)?;
    let walk = Walk::in_maze(&maze.grid, start, rules.numbers)?;
    let walk = options.applied_to(places.iter().copied().try_fold(walk, Walk::until_at)?)?;
    let layout = Layout { maze: maze.grid, start, places };
    Ok((walk, layout))
}
