//! The options of a simulation, checked and put in the library's terms.

use std::num::NonZero;

use serde::Deserialize;

use crate::board::Position;
use crate::board::route::Rules;
#[cfg(feature = "cli")]
use crate::job::OptionValue;
use crate::job::puzzle::{CellMeaning, Puzzle, check_conditions, numbers};
use crate::job::values::labels::Condition;
use crate::job::values::loose;
use crate::job::{Error, Fault, Key, Labels, Named, USUAL_DIE, Until};
use crate::simulate::{Blocked, MAX_SERIES_ROWS, Walk, Weights};
use crate::{Die, Face, RotationSet};

/// The options of `simulate` that say what a game is, and what is wanted of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None))]
pub struct Options {
    /// How many random moves a game draws, unless it is finished sooner; --exact needs no limit
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = u64::from_text))]
    pub steps: Option<u64>,
    /// The same seed gives the same games on every machine
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = u64::from_text, default_value_t))]
    pub seed: u64,
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, help = crate::job::values::DIE_HELP))]
    #[cfg_attr(feature = "cli", arg(value_parser = Labels::from_text, allow_hyphen_values = true))]
    pub die: Option<Labels>,
    /// Block a move that would end with this label on this face; may be repeated
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FACE=LABEL", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = Condition::from_text))]
    pub never: Vec<Condition>,
    /// Start in this row and column, from 0, in place of S
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "R,C", value_parser = Position::from_text))]
    pub from: Option<Position>,
    /// Put the goal in this row and column, from 0, in place of every G; games end there only under --until goal
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "R,C", value_parser = Position::from_text))]
    pub to: Option<Position>,
    /// What a numbered cell means
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_parser = CellMeaning::parser(|_| true)))]
    pub cells: Option<CellMeaning>,
    /// How likely each move is, in any scale
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "E,W,N,S", allow_hyphen_values = true))]
    #[cfg_attr(feature = "cli", arg(value_parser = Weights::from_text))]
    pub weights: Option<Weights>,
    /// Never draw the opposite of the move before
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_reverse: bool,
    /// What a blocked move does [default: stay]
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HOW", value_parser = Blocked::parser(|_| true)))]
    pub blocked: Option<Blocked>,
    /// Finish once all of these hold: FACE=LABEL, all-tops, or in a maze goal or home
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = Until::from_text))]
    pub until: Vec<Until>,
    /// Add up the label on this face after every roll
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FACE"))]
    pub score: Option<Face>,
    /// Also count the steps that end on each cell of the maze
    #[cfg_attr(feature = "cli", arg(long))]
    pub visits: bool,
    /// Also say how the games stand after every N steps
    #[serde(deserialize_with = "loose")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = NonZero::<u64>::from_text))]
    pub every: Option<NonZero<u64>>,
}

fn first_given(options: &[(Key, bool)]) -> Option<Key> {
    options.iter().find(|(_, is_given)| *is_given).map(|&(key, _)| key)
}

impl Options {
    pub(super) fn die(&self) -> &Labels {
        self.die.as_ref().unwrap_or(&USUAL_DIE)
    }

    pub(super) fn redraws(&self) -> bool {
        self.blocked == Some(Blocked::Redraw)
    }

    pub(super) fn puzzle(&self) -> Puzzle<'_> {
        let Self { from, to, cells, ref never, .. } = *self;
        Puzzle { die: self.die(), from, to, cells, goal: &[], never }
    }

    /// Whether the options suit each other and the `input`, which is `Key::MAZE` or `Key::BOARD`
    /// if there is one. That is known before any input is read.
    pub fn check(&self, input: Option<Key>) -> Result<(), Error> {
        self.check_any_game()?;
        let Self { from, to, cells, .. } = self;
        let of_mazes =
            [(Key::FROM, from.is_some()), (Key::TO, to.is_some()), (Key::CELLS, cells.is_some())];
        let of_dice = [
            (Key::DIE, self.die.is_some()),
            (Key::NEVER, !self.never.is_empty()),
            (Key::UNTIL, !self.until.is_empty()),
        ];
        if input == Some(Key::BOARD) {
            self.refuse_redrawing(Key::BOARD)?;
            self.refuse_the_way(Key::BOARD)?;
            let stranger = first_given(&of_dice).or(first_given(&of_mazes));
            return stranger.map_or(Ok(()), |key| Err(Fault::Conflict(key, Key::BOARD).into()));
        }
        if input != Some(Key::MAZE) {
            if let Some(key) = first_given(&of_mazes).or(self.visits.then_some(Key::VISITS)) {
                return Err(Fault::Needs(key, Key::MAZE).into());
            }
            if self.until.iter().any(|until| matches!(until, Until::Goal | Until::Home)) {
                return Err(Fault::NoPlaces.into());
            }
        }
        if self.steps.is_none() && self.until.is_empty() && self.score.is_some() {
            return Err(Fault::Endless.into());
        }
        self.rules()?;
        self.points().map(drop)
    }

    /// Whether the options that a table takes too suit each other.
    pub(super) fn check_any_game(&self) -> Result<(), Error> {
        if self.no_reverse {
            self.refuse_redrawing(Key::NO_REVERSE)?;
        }
        match self.every.map(|every| self.steps.map(|steps| steps / every)) {
            Some(None) => Err(Fault::Needs(Key::EVERY, Key::STEPS).into()),
            Some(Some(rows)) if rows > MAX_SERIES_ROWS => Err(Fault::TooManyRows(rows).into()),
            _ => Ok(()),
        }
    }

    fn refuse_redrawing(&self, other: Key) -> Result<(), Error> {
        let conflict = || Fault::ValueConflict(Key::BLOCKED, Blocked::Redraw.name().into(), other);
        if self.redraws() { Err(conflict().into()) } else { Ok(()) }
    }

    /// Refuses visits and a series, for which the option `other` has no place.
    pub fn refuse_the_way(&self, other: Key) -> Result<(), Error> {
        let given = first_given(&[(Key::VISITS, self.visits), (Key::EVERY, self.every.is_some())]);
        given.map_or(Ok(()), |key| Err(Fault::Conflict(key, other).into()))
    }

    /// Whether games have a figure whose precision can be judged.
    pub fn check_precision(&self) -> Result<(), Error> {
        let has_figure = !self.until.is_empty() || self.score.is_some();
        if has_figure { Ok(()) } else { Err(Fault::NothingToJudge.into()) }
    }

    /// The rules of the rolls, whose `goal` is the orientations that finish a game, if any do.
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        let conditions = self.until.iter().filter_map(|until| match until {
            Until::Shows(condition) => Some(condition),
            Until::AllTops | Until::Goal | Until::Home => None,
        });
        check_conditions(self.die(), conditions.clone(), Key::UNTIL)?;
        let any = if self.until.is_empty() { RotationSet::EMPTY } else { RotationSet::ALL };
        let goal =
            conditions.clone().fold(any, |poses, condition| poses & condition.poses(self.die()));
        let rules = self.puzzle().rules()?;
        if conditions.count() > 0 && goal.iter().all(|pose| rules.never.contains(pose)) {
            let fault = if goal.is_empty() { Fault::Contradiction } else { Fault::UntilNever };
            return Err(Error::from(fault).in_key(Key::UNTIL));
        }
        Ok(Rules { goal, ..rules })
    }

    fn points(&self) -> Result<Option<(Die<i32>, Face)>, Error> {
        let Some(position) = self.score else { return Ok(None) };
        Ok(Some((numbers(self.die(), i32::MIN..=i32::MAX, Key::SCORE)?, position)))
    }

    /// `walk`, with all options that do not concern a maze.
    pub(super) fn applied_to(&self, mut walk: Walk) -> Result<Walk, Error> {
        let rules = self.rules()?;
        walk = walk.with_never(rules.never);
        if let Some((die, position)) = self.points()? {
            walk = walk.with_score(die, position);
        }
        if !self.until.is_empty() {
            walk = walk.until(rules.goal);
        }
        Ok(if self.until.contains(&Until::AllTops) { walk.until_all_tops() } else { walk })
    }
}
