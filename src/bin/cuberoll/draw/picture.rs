//! What a picture of a path shows, whatever it is drawn with.

use cuberoll::Face;
use cuberoll::board::{Grid, Path, Position};

use crate::labels::Labels;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Square {
    /// Off a painted path.
    Blank,
    Free,
    Wall,
    Number(u32),
}

pub struct Picture<'a> {
    pub squares: Grid<Square>,
    pub path: &'a Path,
    pub die: &'a Labels,
    /// The position whose label is shown at each step.
    pub shown: Face,
}

impl Picture<'_> {
    /// Each cell of the path, and the face of the die that is then in the shown position.
    pub fn stops(&self) -> impl Iterator<Item = (Position, Face)> {
        self.path.poses().map(|(position, orientation)| (position, orientation.face_at(self.shown)))
    }
}
