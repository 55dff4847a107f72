//! How an array lies in a slice, and why it may not.

use crate::length::LengthError;

/// How an array of three or more axes lies in a slice, and which of its axes are x, y and z.
///
/// A turned array is always dense. It is column-major if this layout is, and otherwise row-major.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    pub(super) shape: &'a [usize],
    pub(super) order: Order<'a>,
    pub(super) axes: [usize; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order<'a> {
    RowMajor,
    ColumnMajor,
    Strided(&'a [isize]),
}

impl<'a> Layout<'a> {
    /// Dense, and the last axis varies fastest: C order, the default of NumPy and ndarray.
    #[must_use]
    pub const fn row_major(shape: &'a [usize]) -> Self {
        Self { shape, order: Order::RowMajor, axes: [0, 1, 2] }
    }

    /// Dense, and the first axis varies fastest: Fortran order, as in NIfTI files.
    #[must_use]
    pub const fn column_major(shape: &'a [usize]) -> Self {
        Self { order: Order::ColumnMajor, ..Self::row_major(shape) }
    }

    /// A step along each axis moves so many cells through the slice. Strides may be negative or 0.
    /// The slice begins at the cell with the lowest address, and may go on past the highest.
    #[must_use]
    pub const fn strided(shape: &'a [usize], strides: &'a [isize]) -> Self {
        Self { order: Order::Strided(strides), ..Self::row_major(shape) }
    }

    /// Sets the axes that are x, y and z. The default is the first three.
    #[must_use]
    pub const fn with_axes(self, axes: [usize; 3]) -> Self {
        Self { axes, ..self }
    }

    /// The axes of a turned array, from the one that varies fastest.
    pub(super) fn fastest_first(self) -> impl Iterator<Item = usize> {
        let (rank, is_column_major) = (self.shape.len(), self.order == Order::ColumnMajor);
        (0..rank).map(move |place| if is_column_major { place } else { rank - 1 - place })
    }

    /// The lengths along x, y and z, once all is known to fit.
    pub(super) fn check(
        self,
        source_len: usize,
        target_len: usize,
    ) -> Result<[usize; 3], ArrayError> {
        let size = self.check_source(source_len)?;
        self.check_target(size, target_len)?;
        Ok(size)
    }

    /// The lengths along x, y and z, once the source is known to fit.
    pub(super) fn check_source(self, source_len: usize) -> Result<[usize; 3], ArrayError> {
        let Self { shape, axes: axes @ [x, y, z], .. } = self;
        if x == y || y == z || z == x || axes.iter().any(|&axis| axis >= shape.len()) {
            return Err(ArrayError::Axes { axes, rank: shape.len() });
        }
        let cells = product(shape.iter().copied());
        let (source_needs, source_fits) = match self.order {
            Order::Strided(strides) if strides.len() != shape.len() => {
                return Err(ArrayError::Strides { count: strides.len(), rank: shape.len() });
            }
            Order::Strided(strides) => {
                let span = if cells == Some(0) { cells } else { span(shape, strides) };
                (span, span.is_some_and(|span| span <= source_len))
            }
            _ => (cells, cells == Some(source_len)),
        };
        if !source_fits {
            let needed = source_needs.unwrap_or(usize::MAX);
            return Err(LengthError { found: source_len, needed }.into());
        }
        Ok(axes.map(|axis| shape[axis]))
    }

    /// Checks a dense target that has this layout's shape, but `size` along x, y and z.
    pub(super) fn check_target(self, size: [usize; 3], len: usize) -> Result<(), LengthError> {
        match product((0..self.shape.len()).map(|axis| self.len_with(size, axis))) {
            Some(cells) if cells == len => Ok(()),
            cells => Err(LengthError { found: len, needed: cells.unwrap_or(usize::MAX) }),
        }
    }

    /// Where `cell` begins in a dense target that has this layout's shape, but `size` along x, y and z.
    pub(super) fn target_offset(self, size: [usize; 3], cell: [usize; 3]) -> usize {
        let (mut offset, mut stride) = (0, 1);
        for axis in self.fastest_first() {
            offset += self.role(axis).map_or(0, |role| cell[role] * stride);
            stride *= self.len_with(size, axis);
        }
        offset
    }

    /// Which of x, y and z an axis is, if any.
    pub(super) fn role(self, axis: usize) -> Option<usize> {
        self.axes.iter().position(|&turned| turned == axis)
    }

    fn len_with(self, size: [usize; 3], axis: usize) -> usize {
        self.role(axis).map_or(self.shape[axis], |role| size[role])
    }
}

/// The product of lengths, unless it overflows.
fn product(mut lengths: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    if lengths.clone().any(|len| len == 0) {
        Some(0)
    } else {
        lengths.try_fold(1, usize::checked_mul)
    }
}

/// The cells from the lowest address to the highest, of an array that is not empty.
fn span(shape: &[usize], strides: &[isize]) -> Option<usize> {
    let mut axes = shape.iter().zip(strides);
    axes.try_fold(1_usize, |span, (len, stride)| {
        span.checked_add((len - 1).checked_mul(stride.unsigned_abs())?)
    })
}

/// Why an array cannot be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrayError {
    /// A slice has the wrong length.
    #[error(transparent)]
    Length(#[from] LengthError),
    /// x, y and z are not three different axes of the array.
    #[error("found the axes {axes:?}, expected three different ones of an array that has {rank}")]
    #[non_exhaustive]
    Axes {
        /// The axes that were named.
        axes: [usize; 3],
        /// How many the array has.
        rank: usize,
    },
    /// There is not one stride for each axis.
    #[error("found {count} strides for an array of {rank} axes")]
    #[non_exhaustive]
    Strides {
        /// How many strides there are.
        count: usize,
        /// How many axes the array has.
        rank: usize,
    },
    /// There is not one turn for each item, or the axis of the items is one of x, y and z.
    #[error("expected a turn for each item, along an axis that is not x, y or z")]
    Items,
    /// The items would come out in different shapes. This one differs from the first.
    #[error("item {0} would come out in another shape than item 0")]
    ItemShape(usize),
    /// The array is not made of whole vectors.
    #[error("expected an axis of length 3 for the vectors")]
    Components,
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}
