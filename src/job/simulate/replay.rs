//! One game of an experiment, move by move.

use std::io::Write;

use super::played_on::PlayedOn;
use super::{Control, Experiment, Map};
use crate::Roll;
use crate::automaton::{Move, StateNumber};
use crate::board::Path;
use crate::job::{Error, Fault, Key};
use crate::memory::try_push;
use crate::simulate::stepper::Stepper;
use crate::simulate::{self, Walk};

/// The most moves that a picture shows one by one.
const MAX_DRAWN_MOVES: usize = 1000;
/// A long replay reports its progress after so many moves.
const PIECE: usize = 1 << 16;

/// A game's way through a maze, as a picture shows it.
#[derive(Debug)]
pub enum Way {
    /// Its rolls, without the blocked moves.
    Short(Path),
    /// Which game it is, and the cells that it visited.
    Long(String, Map),
}

impl Experiment {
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
            piece.extend(moves.by_ref().take(PIECE));
            if piece.is_empty() {
                return Ok(());
            }
            out.write_all(&piece)?;
        }
    }

    /// The moves that a game on a table drew, and its states from the start on.
    pub fn replay_on_table(
        &self,
        game: u64,
        control: Control<'_>,
    ) -> Result<(Vec<Move>, Vec<StateNumber>), Error> {
        let PlayedOn::Table(automaton, policy) = &self.on else {
            return Err(Fault::Option("only a table has numbered states".into()).into());
        };
        let (table, mut at) = (&automaton.table, automaton.table.start);
        let (mut moves, mut states) = (Vec::new(), vec![automaton.start()]);
        for chosen in self.play_on_table(automaton, policy.as_ref(), control).replay(game)? {
            at = table.step(at, chosen).0;
            try_push(&mut moves, chosen)?;
            try_push(&mut states, table.end(at))?;
            let report = control.progress.filter(|_| moves.len().is_multiple_of(PIECE));
            if report.is_some_and(|report| report(PIECE as u64).is_break()) {
                return Err(simulate::Error::Cancelled.into());
            }
        }
        Ok((moves, states))
    }

    pub fn way(&self, game: u64) -> Result<Way, Error> {
        let PlayedOn::Walk(walk, Some(layout)) = &self.on else {
            return Err(Fault::Needs(Key::SVG, Key::MAZE).into());
        };
        let moves: Vec<Roll> = self.replay(game)?.take(MAX_DRAWN_MOVES + 1).collect();
        if moves.len() <= MAX_DRAWN_MOVES {
            return Ok(Way::Short(walk.path(&moves)));
        }
        let (mut visits, mut at) = (layout.maze.try_map(|_| 0)?, walk.start());
        for roll in self.replay(game)? {
            at = walk.step(at, roll.into()).0;
            visits[walk.locate(at).0] += 1;
        }
        let steps: u64 = visits.cells().iter().sum();
        let ending = if Walk::has_ended(at) { ", finished" } else { "" };
        let headline = format!("game {game} of seed {}: {steps} moves{ending}", self.options.seed);
        let ends = [layout.start, walk.locate(at).0];
        Ok(Way::Long(headline, Map::of_replay(&layout.maze, visits.cells(), ends)))
    }
}
