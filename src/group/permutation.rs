//! A symmetry as what it does to coordinates.

use super::{Axis, Face, Symmetry, const_array};

/// Entry `i` of the image is entry `sources[i]` of the vector, times `signs[i]`.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) struct SignedPermutation {
    pub(crate) sources: [Axis; 3],
    pub(crate) signs: [i8; 3],
}

impl SignedPermutation {
    /// By the index of a symmetry, which for a rotation is its own index.
    pub(crate) const OF: &[Self; 48] = &const_array!(48, |i| {
        let rows = Symmetry::ALL[i].matrix();
        Self {
            sources: const_array!(3, |row| Face::from_normal(rows[row])
                .expect("a unit row")
                .axis()),
            signs: const_array!(3, |row| rows[row][0] + rows[row][1] + rows[row][2]),
        }
    });

    /// The image of a point, plus `offset`. Coordinates wrap.
    #[inline]
    pub(crate) const fn move_point(self, point: [i32; 3], offset: [i32; 3]) -> [i32; 3] {
        let point = self.permute(point);
        const_array!(3, |i| point[i].wrapping_mul(self.signs[i] as i32).wrapping_add(offset[i]))
    }

    /// Reorders the entries and leaves their signs alone.
    #[inline]
    pub(crate) const fn permute<T: Copy>(self, entries: [T; 3]) -> [T; 3] {
        const_array!(3, |i| entries[self.sources[i] as usize])
    }
}
