//! The library's `Summary` and `Exact`, with the labels, the walls and the run that spell them.

use std::collections::TryReserveError;
use std::num::NonZero;
use std::ops::AddAssign;

use crate::board::route::Cell;
use crate::board::{Grid, Position};
use crate::job::Labels;
use crate::memory::try_collect;
use crate::simulate::outcome::series::Series;
use crate::simulate::outcome::summary::Figures;
use crate::simulate::{Exact, Shard, Statistics};
use crate::{Face, Rotation};

/// The games of a run, or of one share of it, added up.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(super) run: Run,
    /// `None` for a run that was not sharded.
    pub(super) shard: Option<Shard>,
    pub(super) asked: Asked,
    pub(super) unstored: Unstored,
    /// Its statistics that were not asked for are `None`.
    pub(super) figures: Figures,
    /// The labels are [sorted](Ends::sorted), except in a shard, which is stored in the order of its die.
    pub(super) ends: Ends<u64>,
    /// By the cells of a maze, row by row, or by the states of a table.
    pub(super) visits: Option<Vec<u64>>,
    /// Its tops are by the place of their label among the sorted ones.
    pub(super) series: Option<Series>,
}

/// What is known of a sample's rules, and not stored in a shard. So none of it is in the JSON.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unstored {
    pub(super) counts_blocked_moves: bool,
    pub(super) never_finishes: bool,
    pub(super) has_one_length: bool,
    pub(super) has_one_score: bool,
}

impl Sample {
    /// The sample of all games of its run, as one that was not sharded.
    pub(super) fn into_whole(self) -> Self {
        Self { shard: None, ends: self.ends.sorted(), ..self }
    }

    pub fn visits(&self) -> Option<&[u64]> {
        self.visits.as_deref()
    }

    /// How long games take, which is not known if some were cut off.
    pub(super) fn length(&self) -> Option<&Statistics> {
        self.figures.length.as_ref().filter(|_| self.cut_off() == 0)
    }

    pub(super) fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// How many games the sample holds.
    pub fn games(&self) -> u64 {
        let games = self.share().games(self.run.games);
        games.end - games.start
    }

    /// How many games were stopped by the limit on the steps, if any can finish.
    pub(super) fn cut_off(&self) -> u64 {
        self.finished().map_or(0, |finished| self.games() - finished)
    }

    /// How many games finished, if any can.
    pub(super) fn finished(&self) -> Option<u64> {
        self.asked.length.then_some(self.figures.finished)
    }
}

/// An outcome that is computed, and not sampled.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities {
    pub(super) horizon: Horizon,
    pub(super) asked: Asked,
    pub(super) counts_blocked_moves: bool,
    /// `None` on a user's table.
    pub(super) die: Option<Labels>,
    /// On a user's table, its ends are the probability of each state. Otherwise it has none.
    pub exact: Exact,
    pub(super) ends: Ends<f64>,
}

/// How long the games of an exact answer go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Horizon {
    Steps(u64),
    /// Until they finish.
    Finish,
    /// For ever, since nothing finishes them.
    LongRun,
}

impl Probabilities {
    /// The chance to finish, if games can.
    pub(super) fn finished(&self) -> Option<f64> {
        self.asked.length.then_some(self.exact.finished())
    }

    /// The outcome, unless some games never end, so that it has no means.
    pub(super) fn with_means(&self) -> Option<&Exact> {
        Some(&self.exact).filter(|exact| exact.mean_length().is_finite())
    }
}

/// All that decides a sample. Shards belong together when their runs are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// The games of all shards together.
    pub(super) games: u64,
    pub(super) steps: u64,
    pub(super) seed: u64,
    /// The digest of the exchange game that all go on from.
    pub(super) board: Option<u64>,
    pub(super) rules: RulesDigest,
    /// The digest has this too, but cannot be read.
    pub(super) redraws: bool,
}

/// The digest of the options that have no field in a [`Run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RulesDigest {
    /// No option was given. That is shard format 1.
    None,
    /// Options were given that change nothing, so the games are those of `None`.
    Default(u64),
    Other(u64),
}

/// Which statistics the options call for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Asked {
    /// Something finishes a game.
    pub(super) length: bool,
    pub(super) score: bool,
    pub(super) visits: bool,
    /// The steps from one row of the series to the next.
    pub(super) every: Option<NonZero<u64>>,
}

/// How games end. `T` is a number of games or a probability.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ends<T> {
    pub(super) tops: Tops<T>,
    /// `None` without a maze.
    pub(super) cells: Option<Cells<T>>,
}

impl<T: Copy + Default + AddAssign> Ends<T> {
    pub(super) const fn of_tops(tops: Tops<T>) -> Self {
        Self { tops, cells: None }
    }

    pub(super) fn sorted(mut self) -> Self {
        if let Tops::Labels(tops) = &mut self.tops {
            tops.sort_by(|(one, _), (other, _)| label_order(one).cmp(&label_order(other)));
        }
        self
    }

    pub(super) fn maze_size(&self) -> Option<(usize, usize)> {
        self.cells.as_ref().map(|cells| (cells.walls.height(), cells.walls.width()))
    }

    /// Adds up the `ends` of a walk, which are in rising order, by the label on top and by the cell.
    pub(super) fn of_walk(
        ends: &[((Position, Rotation), T)],
        die: &Labels,
        maze: Option<&Grid<Cell>>,
    ) -> Result<Self, TryReserveError> {
        let mut by_face = [T::default(); 6];
        for &((_, orientation), amount) in ends {
            by_face[orientation.face_at(Face::Top) as usize] += amount;
        }
        let tops = Tops::by_label(die, by_face);
        let Some(maze) = maze else { return Ok(Self::of_tops(tops)) };
        let amounts = try_collect(ends.chunk_by(|a, b| a.0.0 == b.0.0).map(|on_cell| {
            let mut total = T::default();
            on_cell.iter().for_each(|&(_, amount)| total += amount);
            (on_cell[0].0.0, total)
        }))?;
        let walls = maze.try_map(|&cell| cell == Cell::Wall)?;
        Ok(Self { tops, cells: Some(Cells { walls, amounts }) })
    }
}

/// Labels are sorted with whole numbers first, by their value. A shard does not store the die, so no
/// other order would be the same after a merge.
pub(super) fn label_order(label: &str) -> (bool, Option<i128>, &str) {
    let number = label.parse().ok();
    (number.is_none(), number, label)
}

/// How many games, or what share of them, end with each label or number on top.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tops<T> {
    /// Every label of the die, once.
    Labels(Vec<(String, T)>),
    /// The numbers that occurred, rising.
    Numbers(Vec<(i32, T)>),
    /// A user's rule has no die.
    None,
}

impl<T: Copy> Tops<T> {
    pub(super) fn spelled(&self) -> Vec<(String, T)> {
        match self {
            Self::Labels(tops) => tops.clone(),
            Self::Numbers(tops) => {
                tops.iter().map(|&(top, amount)| (top.to_string(), amount)).collect()
            }
            Self::None => Vec::new(),
        }
    }
}

impl<T: Copy + AddAssign> Tops<T> {
    pub(super) fn by_label(die: &Labels, by_face: [T; 6]) -> Self {
        let mut tops: Vec<(String, T)> = Vec::new();
        for (label, amount) in die.faces().into_iter().zip(by_face) {
            match tops.iter_mut().find(|(known, _)| known == label) {
                Some((_, total)) => *total += amount,
                None => tops.push((label.clone(), amount)),
            }
        }
        Self::Labels(tops)
    }
}

/// Where in a maze games end. Few games in a large maze take little memory.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cells<T> {
    pub(super) walls: Grid<bool>,
    /// The cells where some games end, row by row.
    pub(super) amounts: Vec<(Position, T)>,
}

impl<T: Copy + Default> Cells<T> {
    /// The amount of every cell, row by row.
    pub(super) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = T> + Clone> + Clone {
        (0..self.walls.height()).map(|row| self.row(row))
    }

    fn row(&self, row: usize) -> impl Iterator<Item = T> + Clone {
        let mut rest = &self.amounts[self.amounts.partition_point(|(cell, _)| cell.row < row)..];
        (0..self.walls.width()).map(move |column| match rest {
            [(cell, amount), later @ ..] if *cell == Position::new(row, column) => {
                rest = later;
                *amount
            }
            _ => T::default(),
        })
    }
}
