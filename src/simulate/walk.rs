//! A die on the floor or in a maze, kept as a byte for each cell and a byte for each orientation.
//!
//! A cell and an orientation hardly interact, so there is no table of their pairs. Whether a roll
//! is allowed, and whether it ends the game, is an AND of the two bytes.

use std::hash::{Hash, Hasher};

use super::stepper::Stepper;
use crate::automaton::Move;
use crate::board::parity::rank;
use crate::board::route::{Cell, Numbers, RouteError};
use crate::board::{Grid, Path, Position};
use crate::die::Die;
use crate::group::{Face, Roll, Rotation, RotationSet};
use crate::memory::{try_push, try_zeroed};
use crate::stream::Rolls;

/// In a tile: the faces that may be on top to enter. In an orientation's flags: the face on top.
pub(super) const TOPS: u8 = 0x3F;
/// In a tile and in an orientation's flags: a game may finish so.
pub(super) const FINISH: u8 = 0x40;
/// In a tile: it is no wall. In an orientation's flags: a roll may end so.
pub(super) const OPEN: u8 = 0x80;

/// A die that rolls on an endless floor or in a maze, with a score and a way to finish.
///
/// It is [`RandomPlay`](super::RandomPlay) on the usual rules, without a table of states: a maze
/// takes a byte for each cell, and four more with [`Numbers::Weights`]. A game finishes with the
/// first roll after which every `until` holds, and never if none is given.
///
/// ```
/// use cuberoll::board::route::{Cell, Numbers};
/// use cuberoll::board::{Grid, Position};
/// use cuberoll::simulate::{RandomPlay, Walk};
///
/// let corridor = Grid::from_rows([[Cell::Free; 3]])?;
/// let walk = Walk::in_maze(&corridor, Position::new(0, 0), Numbers::Ignored)?
///     .until_at(Position::new(0, 2))?;
/// let play = RandomPlay::new(&walk, 1000);
/// assert_eq!(play.summarize(0..100)?.finished(), 100);
/// assert!((play.exact_unlimited()?.mean_length() - 12.0).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    /// Row by row, with a wall after each row, and a row of walls above and below. So every move
    /// from a cell stays within it. The floor is one tile, which no move leaves.
    pub(super) tiles: Vec<u8>,
    /// By place, what the score of a roll onto it is multiplied by. It is empty if all are 1.
    pub(super) multipliers: Vec<u32>,
    /// The places from one row to the next, or 0 on the floor.
    pub(super) stride: u32,
    pub(super) start: u32,
    /// By orientation.
    pub(super) flags: [u8; 24],
    pub(super) points: [i32; 24],
    /// Whether some tiles may ask for a top.
    pub(super) is_matched: bool,
    /// Whether a tile is matched by the top before the roll, and not after it.
    pub(super) matches_before: bool,
    /// [`FINISH`] if a game may finish on any tile, and otherwise 0.
    pub(super) anywhere: u8,
    pub(super) has_until: bool,
    pub(super) needs_all_tops: bool,
    pub(super) is_scored: bool,
}

/// A state of a [`Walk`], whose cell and orientation [`Walk::locate`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// A subscript of the tiles.
    pub(super) place: u32,
    pub(super) orientation: Rotation,
    /// A bit for each face that has been on top. All are set from the start unless that matters.
    pub(super) tops: u8,
    pub(super) has_ended: bool,
}

/// One word hashes faster than four fields.
impl Hash for Pose {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let rest =
            u32::from_le_bytes([self.orientation.index(), self.tops, self.has_ended.into(), 0]);
        hasher.write_u64(u64::from(self.place) << 32 | u64::from(rest));
    }
}

const fn top_bit(orientation: Rotation) -> u8 {
    1 << orientation.face_at(Face::Top) as u8
}

impl Walk {
    /// On the endless floor. Where the die is plays no part there, and is given as row 0, column 0.
    #[must_use]
    pub fn on_floor() -> Self {
        Self {
            tiles: vec![OPEN | TOPS],
            multipliers: Vec::new(),
            stride: 0,
            start: 0,
            flags: Rotation::ALL.map(|orientation| OPEN | top_bit(orientation)),
            points: [0; 24],
            is_matched: false,
            matches_before: false,
            anywhere: FINISH,
            has_until: false,
            needs_all_tops: false,
            is_scored: false,
        }
    }

    /// In a maze, from `start`. A weight multiplies the score of a roll onto its cell.
    ///
    /// # Errors
    ///
    /// If the start is off the board or on a wall, or the maze is too large for the memory.
    pub fn in_maze(
        maze: &Grid<Cell>,
        start: Position,
        numbers: Numbers,
    ) -> Result<Self, RouteError> {
        let stride = maze.width() + 1;
        let places = (maze.height() + 2) * stride;
        u32::try_from(places).map_err(|_| RouteError::OutOfMemory)?;
        let mut walk = Self {
            tiles: try_zeroed(places)?,
            stride: stride as u32,
            is_matched: matches!(numbers, Numbers::MatchBefore(_) | Numbers::MatchAfter(_)),
            matches_before: matches!(numbers, Numbers::MatchBefore(_)),
            ..Self::on_floor()
        };
        match numbers {
            Numbers::MatchBefore(die) | Numbers::MatchAfter(die) => {
                fill(&mut walk.tiles, maze, |cell| matched_tile(cell, &die));
            }
            Numbers::Ignored | Numbers::Weights => {
                fill(
                    &mut walk.tiles,
                    maze,
                    |cell| if cell == Cell::Wall { 0 } else { OPEN | TOPS },
                );
            }
        }
        if numbers == Numbers::Weights {
            walk.multipliers = try_zeroed(places)?;
            fill(&mut walk.multipliers, maze, |cell| {
                if let Cell::Number(weight) = cell { weight } else { 1 }
            });
        }
        walk.start = walk.place(start)?;
        Ok(walk)
    }

    /// Blocks every roll that would end in one of these orientations.
    #[must_use]
    pub fn with_never(mut self, orientations: RotationSet) -> Self {
        orientations.iter().for_each(|orientation| self.flags[orientation.slot()] &= !OPEN);
        self
    }

    /// Makes each roll score the label of `die` that is then at `position`. By default,
    /// every score is 0.
    #[must_use]
    pub fn with_score(self, die: Die<i32>, position: Face) -> Self {
        let points = Rotation::ALL.map(|orientation| die[orientation.face_at(position)]);
        Self { points, is_scored: true, ..self }
    }

    /// Lets a game finish only in one of these orientations.
    #[must_use]
    pub fn until(mut self, orientations: RotationSet) -> Self {
        for (flags, orientation) in self.flags.iter_mut().zip(Rotation::ALL) {
            if !orientations.contains(orientation) {
                *flags &= !FINISH;
            } else if !self.has_until {
                *flags |= FINISH;
            }
        }
        Self { has_until: true, ..self }
    }

    /// Lets a game finish only once each face has been on top, at the start too.
    #[must_use]
    pub fn until_all_tops(self) -> Self {
        Self { needs_all_tops: true, ..self.until(RotationSet::ALL) }
    }

    /// Lets a game finish only on this cell.
    ///
    /// # Errors
    ///
    /// If it is off the board or on a wall. The floor has no cells.
    pub fn until_at(self, cell: Position) -> Result<Self, RouteError> {
        self.until_at_any(&[cell])
    }

    /// Lets a game finish only on one of these cells.
    ///
    /// # Errors
    ///
    /// If one is off the board or on a wall, or memory runs out. The floor has no cells.
    pub fn until_at_any(mut self, cells: &[Position]) -> Result<Self, RouteError> {
        let mut goals = Vec::new();
        for &cell in cells {
            let place = self.place(cell)? as usize;
            if (self.tiles[place] | self.anywhere) & FINISH != 0 {
                try_push(&mut goals, place)?;
            }
        }
        if std::mem::take(&mut self.anywhere) == 0 {
            self.tiles.iter_mut().for_each(|tile| *tile &= !FINISH);
        }
        goals.iter().for_each(|&place| self.tiles[place] |= FINISH);
        Ok(self.until(if goals.is_empty() { RotationSet::EMPTY } else { RotationSet::ALL }))
    }

    /// The way that these moves take from the start, without the moves that are blocked.
    #[must_use]
    pub fn path(&self, moves: &[Roll]) -> Path {
        let (mut at, mut rolls) = (self.start(), Rolls::new());
        for &roll in moves {
            if let (next, true) = self.attempt(at, roll) {
                rolls.push(roll);
                at = next;
            }
        }
        Path::new(self.end(self.start()).0, rolls)
    }

    /// The cell and the orientation of a state of this walk.
    #[must_use]
    pub fn locate(&self, pose: Pose) -> (Position, Rotation) {
        self.end(pose)
    }

    /// The height and the width, or `None` on the floor.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let stride = self.stride as usize;
        Some((self.tiles.len().checked_div(stride)? - 2, stride - 1))
    }

    fn place(&self, cell: Position) -> Result<u32, RouteError> {
        if self.size().is_none_or(|(height, width)| cell.row >= height || cell.column >= width) {
            return Err(RouteError::OffBoard(cell));
        }
        let place = (cell.row + 1) * self.stride as usize + cell.column;
        if self.tiles[place] == 0 { Err(RouteError::OnWall(cell)) } else { Ok(place as u32) }
    }

    /// An upper bound on the number of poses. Each cell meets twelve orientations.
    pub(super) fn most_poses(&self) -> usize {
        let pairs = self.size().map_or(24, |(height, width)| 12 * height * width);
        if self.needs_all_tops { 32 * pairs } else { pairs }
    }

    /// What each roll adds to a place, modulo 2^32.
    #[inline(always)]
    pub(super) fn offsets(&self) -> [u32; 4] {
        let sideways = self.stride.min(1);
        [sideways, sideways.wrapping_neg(), self.stride.wrapping_neg(), self.stride]
    }

    /// Whether a die may roll onto `tile`, from the orientation `before` to that `after`.
    #[inline(always)]
    pub(super) fn allows(&self, tile: u8, before: Rotation, after: Rotation) -> bool {
        let flags = self.flags[after.slot()];
        let shown = if self.matches_before { self.flags[before.slot()] } else { flags };
        (tile & shown & TOPS != 0) & (flags & OPEN != 0)
    }

    pub(super) fn is_blocked_by_walls_only(&self) -> bool {
        !self.is_matched && self.flags.iter().all(|flags| flags & OPEN != 0)
    }

    /// Whether it is in a maze, and the cell alone decides where a game goes and whether it finishes there.
    pub(super) fn ignores_the_die(&self) -> bool {
        let ends_on_cells =
            self.anywhere == 0 && self.flags.iter().all(|flags| flags & FINISH != 0);
        self.size().is_some()
            && self.is_blocked_by_walls_only()
            && !self.needs_all_tops
            && (ends_on_cells || !self.may_end())
    }

    /// The pose after `roll`, and whether the roll is allowed.
    #[inline(always)]
    pub(super) fn attempt(&self, from: Pose, roll: Roll) -> (Pose, bool) {
        let place = from.place.wrapping_add(self.offsets()[roll as usize]);
        let orientation = from.orientation.roll(roll);
        let (tile, flags) = (self.tiles[place as usize], self.flags[orientation.slot()]);
        let is_allowed = self.allows(tile, from.orientation, orientation) & !from.has_ended;
        let tops = from.tops | flags & TOPS;
        (
            Pose { place, orientation, tops, has_ended: self.finishes(tile, orientation, tops) },
            is_allowed,
        )
    }

    /// Whether a roll onto `tile` finishes a game, once these `tops` have been up.
    #[inline(always)]
    pub(super) const fn finishes(&self, tile: u8, orientation: Rotation, tops: u8) -> bool {
        tops | self.flags[orientation.slot()] & (tile | self.anywhere) & FINISH == TOPS | FINISH
    }

    pub(super) fn score_of(&self, pose: Pose) -> i64 {
        self.score_at(pose.place, pose.orientation)
    }

    #[inline(always)]
    pub(super) fn score_at(&self, place: u32, orientation: Rotation) -> i64 {
        i64::from(self.points[orientation.slot()]) * i64::from(self.multiplier_at(place))
    }

    #[inline(always)]
    pub(super) fn multiplier_at(&self, place: u32) -> u32 {
        self.multipliers.get(place as usize).copied().unwrap_or(1)
    }
}

/// Writes what `of` makes of each cell to its place.
fn fill<T>(places: &mut [T], maze: &Grid<Cell>, of: impl Fn(Cell) -> T) {
    for (places, row) in places.chunks_exact_mut(maze.width() + 1).skip(1).zip(maze.rows()) {
        places.iter_mut().zip(row).for_each(|(place, &cell)| *place = of(cell));
    }
}

fn matched_tile(cell: Cell, die: &Die<Option<u32>>) -> u8 {
    match cell {
        Cell::Wall => 0,
        Cell::Free => OPEN | TOPS,
        Cell::Number(number) => Face::ALL
            .into_iter()
            .fold(OPEN, |tile, face| tile | u8::from(die[face] == Some(number)) << face as u8),
    }
}

impl Stepper for Walk {
    type At = Pose;
    type End = (Position, Rotation);

    fn start(&self) -> Pose {
        let tops = if self.needs_all_tops { top_bit(Rotation::IDENTITY) } else { TOPS };
        Pose { place: self.start, orientation: Rotation::IDENTITY, tops, has_ended: false }
    }

    #[inline(always)]
    fn step(&self, at: Pose, chosen: Move) -> (Pose, i64) {
        let (next, is_allowed) = self.attempt(at, Roll::from_low_bits(chosen.0));
        let score = self.score_at(next.place, next.orientation);
        std::hint::select_unpredictable(is_allowed, (next, score), (at, 0))
    }

    #[inline(always)]
    fn has_ended(at: Pose) -> bool {
        at.has_ended
    }

    #[inline(always)]
    fn end(&self, at: Pose) -> (Position, Rotation) {
        let position = match at.place.checked_div(self.stride) {
            Some(row) => Position::new(row as usize - 1, (at.place % self.stride) as usize),
            None => Position::default(),
        };
        (position, at.orientation)
    }

    #[inline]
    fn blocked_rolls(&self, at: Pose) -> u8 {
        let bit = |roll: Roll| u8::from(!self.attempt(at, roll).1) << roll as u8;
        Roll::ALL.into_iter().map(bit).sum()
    }

    fn slots(&self) -> usize {
        if self.needs_all_tops { 0 } else { 12 * self.tiles.len().max(2) + 1 }
    }

    /// Whether a game has ended follows from its cell and orientation, except at the start.
    #[inline(always)]
    fn slot(&self, at: Pose) -> usize {
        match self.stride {
            _ if at == self.start() => 0,
            0 => 1 + at.orientation.slot(),
            _ => 1 + 12 * at.place as usize + rank(at.orientation),
        }
    }

    fn cell(&self, at: Pose) -> Option<u32> {
        (self.is_blocked_by_walls_only() && !self.needs_all_tops).then_some(at.place)
    }

    fn may_end(&self) -> bool {
        self.flags.iter().any(|flags| flags & FINISH != 0)
    }

    fn is_reversible(&self) -> bool {
        !self.matches_before
    }

    fn largest_score(&self) -> u64 {
        let points = self.points.iter().map(|points| points.unsigned_abs()).fold(0, u32::max);
        u64::from(points) * u64::from(self.multipliers.iter().copied().fold(1, u32::max))
    }
}
