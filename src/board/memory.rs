//! Allocation that reports failure, for buffers whose size follows the input.

use std::collections::TryReserveError;

/// `vec![value; len]`.
pub(super) fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    items.resize(len, value);
    Ok(items)
}

/// `items.push(item)`.
#[inline]
pub(crate) fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    if items.len() == items.capacity() {
        items.try_reserve(1)?;
    }
    items.push(item);
    Ok(())
}
