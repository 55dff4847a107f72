//! The program's own options as a rule: a die on the floor or in a maze, with a stop and a score.

use super::Question;
use crate::automaton::table::Edge;
use crate::automaton::{Automaton, Rule, StateNumber};
use crate::board::route::{self, Cell, Numbers, Rules, Step};
use crate::board::{Grid, Path, Position};
use crate::die::Die;
use crate::group::{Face, Roll, Rotation, RotationSet};
use crate::job::maze::{check_conditions, numbers};
use crate::job::{Error, Key, Until};
use crate::stream::Rolls;
use crate::text::Maze;

const ALL_FACES: u8 = (1 << 6) - 1;

/// A game's state, kept small because a maze has twelve for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    row: u32,
    column: u32,
    pub(super) orientation: Rotation,
    /// A bit for each face that has been on top. All are set from the start unless that is asked.
    tops: u8,
}

impl Pose {
    const fn new(position: Position, orientation: Rotation, tops: u8) -> Self {
        let top = orientation.face_at(Face::Top);
        Self {
            row: position.row as u32,
            column: position.column as u32,
            orientation,
            tops: tops | 1 << top as u8,
        }
    }

    pub(super) const fn position(self) -> Position {
        Position::new(self.row as usize, self.column as usize)
    }
}

/// The options, in the library's terms.
#[derive(Debug)]
pub(super) struct Terms {
    /// Its `goal` is the orientations that finish a game, and none if nothing does.
    pub(super) rules: Rules,
    pub(super) needs_all_tops: bool,
    score: Option<(Die<i32>, Face)>,
}

impl Terms {
    pub(super) fn of(question: &Question) -> Result<Self, Error> {
        let die = question.die();
        let conditions = question.until.iter().filter_map(|until| match until {
            Until::Shows(condition) => Some(condition),
            _ => None,
        });
        check_conditions(die, conditions.clone(), Key::Until)?;
        let any = if question.until.is_empty() { RotationSet::EMPTY } else { RotationSet::ALL };
        let goal = conditions.fold(any, |poses, condition| poses & condition.poses(die));
        let labels = |position: Face| {
            numbers(die, i32::MIN..=i32::MAX, Key::Score).map(|die| (die, position))
        };
        Ok(Self {
            rules: Rules { goal, ..question.maze.rules(die, &question.never)? },
            needs_all_tops: question.until.contains(&Until::AllTops),
            score: question.score.map(labels).transpose()?,
        })
    }
}

#[derive(Debug)]
pub(super) struct Walk {
    pub(super) table: Automaton<Pose>,
    pub(super) maze: Option<Grid<Cell>>,
    pub(super) start: Position,
    /// The cells that a game must be on to finish. Two different ones are never met.
    pub(super) places: Vec<Position>,
    pub(super) terms: Terms,
}

impl Walk {
    pub(super) fn new(question: &Question, maze: Option<Maze>) -> Result<Self, Error> {
        let terms = Terms::of(question)?;
        let mut start = Position::default();
        let mut places = Vec::new();
        if let Some(maze) = &maze {
            let in_maze = |error: Error| error.in_key(Key::Maze);
            start = question.maze.start(maze).map_err(in_maze)?;
            if question.until.contains(&Until::Goal) {
                places.push(question.maze.goal(maze).map_err(in_maze)?);
            }
            places.extend(question.until.contains(&Until::Home).then_some(start));
            let ends = places.iter().copied().chain([start]).chain(question.maze.to);
            route::check_ends(&maze.grid, ends, &terms.rules)?;
        }
        let maze = maze.map(|maze| maze.grid);
        let table = Automaton::new(&WalkRule {
            terms: &terms,
            maze: maze.as_ref(),
            start,
            places: &places,
        })?;
        Ok(Self { table, maze, start, places, terms })
    }

    pub(super) fn pose(&self, number: StateNumber) -> Pose {
        self.table.states()[number.index()]
    }

    pub(super) fn path(&self, moves: &[Roll]) -> Path {
        let mut at = Edge::START;
        let mut rolls = Rolls::new();
        for &roll in moves {
            at = self.table.table.rows[at.row()][roll as usize];
            rolls.extend((!at.is_blocked()).then_some(roll));
        }
        Path::new(self.start, rolls)
    }
}

struct WalkRule<'a> {
    terms: &'a Terms,
    maze: Option<&'a Grid<Cell>>,
    start: Position,
    places: &'a [Position],
}

impl Rule for WalkRule<'_> {
    type State = Pose;

    fn start(&self) -> Pose {
        Pose::new(
            self.start,
            Rotation::IDENTITY,
            if self.terms.needs_all_tops { 0 } else { ALL_FACES },
        )
    }

    fn step(&self, pose: &Pose, roll: Roll) -> Option<Pose> {
        let Some(maze) = self.maze else {
            let after = pose.orientation.roll(roll);
            return (!self.terms.rules.never.contains(after))
                .then(|| Pose::new(self.start, after, pose.tops));
        };
        let step =
            Step::allowed(maze, &self.terms.rules, (pose.position(), pose.orientation), roll)?;
        Some(Pose::new(step.to, step.after, pose.tops))
    }

    fn is_goal(&self, pose: &Pose) -> bool {
        self.terms.rules.goal.contains(pose.orientation)
            && pose.tops == ALL_FACES
            && self.places.iter().all(|&place| place == pose.position())
    }

    fn score(&self, pose: &Pose) -> i64 {
        let Some((die, position)) = self.terms.score else { return 0 };
        let weight = match (self.maze.map(|maze| maze[pose.position()]), self.terms.rules.numbers) {
            (Some(Cell::Number(weight)), Numbers::Weights) => weight,
            _ => 1,
        };
        i64::from(die[pose.orientation.face_at(position)]) * i64::from(weight)
    }
}
