//! Which rolls of a walk are blocked, from two look-ups. A tile that asks for a top may block more.

use super::Error;
use super::walk::{OPEN, Walk};
use crate::group::{Roll, Rotation};
use crate::memory::try_zeroed;

impl Walk {
    /// By place, a bit for each roll into a wall.
    pub(super) fn walls_around(&self) -> Result<Vec<u8>, Error> {
        let (mut walls, stride) = (try_zeroed::<u8>(self.tiles.len())?, self.stride as usize);
        let inside = stride..walls.len() - stride;
        for (roll, offset) in self.offsets().into_iter().enumerate() {
            let targets = &self.tiles[self.stride.wrapping_add(offset) as usize..];
            for (bits, &tile) in walls[inside.clone()].iter_mut().zip(targets) {
                *bits |= u8::from(tile == 0) << roll;
            }
        }
        Ok(walls)
    }

    /// By orientation, a bit for each roll into one that is forbidden.
    pub(super) fn forbidden_rolls(&self) -> [u8; 24] {
        Rotation::ALL.map(|from| {
            let is_forbidden = |roll| self.flags[from.roll(roll).slot()] & OPEN == 0;
            Roll::ALL.into_iter().map(|roll| u8::from(is_forbidden(roll)) << roll as u8).sum()
        })
    }
}
