//! What `route`, `tour` and `simulate` all ask of a maze and a die.

use std::ops::RangeInclusive;

use super::values::labels::{self, Condition};
use super::{Error, Fault, Key, Labels, Named};
use crate::board::Position;
use crate::board::route::{Numbers, Rules};
use crate::text::{Maze, Spot};
use crate::{Die, Face, RotationSet};

/// What a numbered cell means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellMeaning {
    MatchBefore,
    MatchAfter,
    Weights,
}

impl Named for CellMeaning {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::MatchBefore, "match-before", "Enter it only with its number on top before the roll"),
        (Self::MatchAfter, "match-after", "Enter it only with its number on top after the roll"),
        (Self::Weights, "weights", "It multiplies the cost or score of the roll onto it"),
    ];
}

/// All that a maze's numbers can mean, for a message.
pub(super) const ALL_MEANINGS: &str = "match-before, match-after or weights";

/// A die, how to read its maze, and what it must and must not show.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    pub die: &'a Labels,
    pub(super) from: Option<Position>,
    pub(super) to: Option<Position>,
    pub(super) cells: Option<CellMeaning>,
    pub(super) goal: &'a [Condition],
    pub(super) never: &'a [Condition],
}

impl Puzzle<'_> {
    /// Which rolls the die may make, each at a cost of 1, and how it must end.
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        let Self { die, goal, never, .. } = *self;
        check_conditions(die, goal, Key::GOAL)?;
        check_conditions(die, never, Key::NEVER)?;
        if labels::poses(die, goal).is_empty() {
            return Err(Error::from(Fault::Contradiction).in_key(Key::GOAL));
        }
        let numbers = || die.each_ref().map(|label| label.parse().ok());
        Ok(Rules {
            never: never.iter().fold(RotationSet::EMPTY, |all, one| all | one.poses(die)),
            goal: labels::poses(die, goal),
            numbers: match self.cells {
                None => Numbers::Ignored,
                Some(CellMeaning::MatchBefore) => Numbers::MatchBefore(numbers()),
                Some(CellMeaning::MatchAfter) => Numbers::MatchAfter(numbers()),
                Some(CellMeaning::Weights) => Numbers::Weights,
            },
            ..Rules::default()
        })
    }

    /// The [`rules`](Self::rules) of a route or a tour, whose last roll is free of a `never` that is
    /// also a goal.
    pub(super) fn rules_with_last_roll(&self) -> Result<Rules, Error> {
        let binding = self.never.iter().filter(|condition| !self.goal.contains(condition));
        let never_last = binding.fold(RotationSet::EMPTY, |all, one| all | one.poses(self.die));
        Ok(Rules { never_last: Some(never_last), ..self.rules()? })
    }

    /// The start, once `maze` is known to suit these options. If its numbers are not explained, the
    /// error offers these `meanings`.
    pub(super) fn start(&self, maze: &Maze, meanings: &'static str) -> Result<Position, Error> {
        if maze.first_number.is_some() && self.cells.is_none() {
            let fault = Fault::UnexplainedNumbers(meanings);
            return Err(Error::from(fault).at(maze.first_number.clone()));
        }
        if matches!(self.cells, Some(CellMeaning::MatchBefore | CellMeaning::MatchAfter)) {
            if maze.first_star.is_some() {
                return Err(Error::from(Fault::Star).at(maze.first_star.clone()));
            }
            let has_number = self.die.faces().iter().any(|label| label.parse::<u32>().is_ok());
            if maze.first_number.is_some() && !has_number {
                return Err(Error::from(Fault::NothingToMatch).at(maze.first_number.clone()));
            }
        }
        given_or_marked(self.from, &maze.starts, Key::FROM)
    }

    /// The cell that stands in for the goals, or else all that are marked.
    pub(super) fn goals(&self, maze: &mut Maze) -> Result<Vec<Position>, Error> {
        match self.to {
            Some(position) => Ok(vec![position]),
            None if maze.goal_cells.is_empty() => Err(Fault::NoMark(Key::TO).into()),
            None => Ok(std::mem::take(&mut maze.goal_cells)),
        }
    }

    pub(super) fn goal(&self, maze: &Maze) -> Result<Position, Error> {
        given_or_marked(self.to, &maze.goals, Key::TO)
    }
}

fn given_or_marked(
    given: Option<Position>,
    marked: &[(Position, Spot)],
    key: Key,
) -> Result<Position, Error> {
    match (given, marked) {
        (Some(position), _) | (None, &[(position, _)]) => Ok(position),
        (None, []) => Err(Fault::NoMark(key).into()),
        (None, [.., (_, spot)]) => Err(Error::from(Fault::SecondMark(key)).at(Some(spot.clone()))),
    }
}

/// A condition on a label that the die lacks is surely a mistake.
pub(super) fn check_conditions<'a>(
    die: &Labels,
    conditions: impl IntoIterator<Item = &'a Condition>,
    key: Key,
) -> Result<(), Error> {
    match conditions.into_iter().find(|condition| !die.faces().contains(&&condition.label)) {
        Some(condition) => Err(Error::from(Fault::NoSuchLabel(condition.clone())).in_key(key)),
        None => Ok(()),
    }
}

/// The die's labels as numbers in `range`, which `key` needs them to be.
pub(super) fn numbers<T: Copy + Default + Into<i128> + std::str::FromStr>(
    die: &Labels,
    range: RangeInclusive<T>,
    key: Key,
) -> Result<Die<T>, Error> {
    let mut numbers = Die::default();
    for face in Face::ALL {
        numbers[face] = die[face].parse().map_err(|_| {
            let range = (*range.start()).into()..=(*range.end()).into();
            Error::from(Fault::NotANumber(die[face].clone(), range)).in_key(key)
        })?;
    }
    Ok(numbers)
}
