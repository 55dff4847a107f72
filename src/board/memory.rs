//! Allocation that reports failure, for buffers whose size follows the input.

use std::collections::TryReserveError;

/// `vec![value; len]`.
pub(crate) fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, TryReserveError> {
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

/// `items.extend_from_slice(more)`.
#[inline]
pub(crate) fn try_extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), TryReserveError> {
    if items.capacity() - items.len() < more.len() {
        items.try_reserve(more.len())?;
    }
    items.extend_from_slice(more);
    Ok(())
}

/// `text.push_str(more)`.
#[cfg(feature = "cli")]
pub(crate) fn try_push_str(text: &mut String, more: &str) -> Result<(), TryReserveError> {
    text.try_reserve(more.len())?;
    text.push_str(more);
    Ok(())
}
