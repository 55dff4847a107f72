//! What a turn does to the picture on a face.

use crate::group::{Face, Symmetry};

/// Where a face's texture is after a turn, and how it lies there.
///
/// Each face is seen from outside the block. A texture is upright if its top edge points as
/// here: up on the four sides, north on the top, and south on the bottom.
///
/// ```text
///             +-------+
///             |   ^   |
///             |  Top  |
///     +-------+-------+-------+-------+
///     |   ^   |   ^   |   ^   |   ^   |
///     | West  | South | East  | North |
///     +-------+-------+-------+-------+
///             |   ^   |
///             |Bottom |
///             +-------+
/// ```
///
/// ```
/// use cuberoll::{Face, Roll, Rotation, voxel::TextureTurn};
///
/// // Seen from the south, a roll to the east turns that side clockwise.
/// let front = TextureTurn::of(Face::South, Rotation::from(Roll::East));
/// assert_eq!((front.position, front.quarter_turns, front.is_flipped), (Face::South, 3, false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TextureTurn {
    /// Where the face has gone.
    pub position: Face,
    /// Whether the texture is first flipped left to right, as it is by every mirror image.
    pub is_flipped: bool,
    /// How far it is then turned from upright: 0 to 3, anticlockwise.
    pub quarter_turns: u8,
}

impl TextureTurn {
    /// What becomes of an upright texture on `face`, by a turn in the library's axes, where z is up. For
    /// a turn in other axes, such as a game's with y up, use [`of_in`](Self::of_in).
    #[must_use]
    pub fn of(face: Face, by: impl Into<Symmetry>) -> Self {
        let by = by.into();
        let position = by.position_of(face);
        let top_edge = by.position_of(sides(face)[0]);
        let quarter_turns =
            sides(position).into_iter().take_while(|&side| side != top_edge).count();
        Self { position, is_flipped: by.is_mirrored(), quarter_turns: quarter_turns as u8 }
    }
}

/// The faces beyond an upright texture's edges, anticlockwise from its top.
const fn sides(face: Face) -> [Face; 4] {
    let (top, left) = match face {
        Face::Top => (Face::North, Face::West),
        Face::Bottom => (Face::South, Face::West),
        Face::South => (Face::Top, Face::West),
        Face::East => (Face::Top, Face::South),
        Face::North => (Face::Top, Face::East),
        Face::West => (Face::Top, Face::North),
    };
    [top, left, top.opposite(), left.opposite()]
}
