//! Lists of amounts by rising key.

use std::ops::AddAssign;

use crate::simulate::Error;

/// Adds up two lists of counts, each by rising key.
pub(crate) fn add_counts<K: Copy + Ord>(
    total: Vec<(K, u64)>,
    more: &[(K, u64)],
) -> Result<Vec<(K, u64)>, Error> {
    if more.is_empty() {
        return Ok(total);
    }
    let mut both = Vec::new();
    both.try_reserve_exact(total.len() + more.len())?;
    let mut more = more.iter().copied().peekable();
    for (key, count) in total {
        both.extend(std::iter::from_fn(|| more.next_if(|(other, _)| *other < key)));
        both.push((
            key,
            count + more.next_if(|(other, _)| *other == key).map_or(0, |(_, count)| count),
        ));
    }
    both.extend(more);
    Ok(both)
}

/// The total of each key, by rising key.
pub(crate) fn grouped<K: Copy + Ord, T: Copy + AddAssign>(mut amounts: Vec<(K, T)>) -> Vec<(K, T)> {
    amounts.sort_unstable_by_key(|&(key, _)| key);
    add_up_neighbours(&mut amounts);
    amounts
}

/// Makes one entry of each run of equal keys.
pub(super) fn add_up_neighbours<K: Copy + Eq, T: Copy + AddAssign>(amounts: &mut Vec<(K, T)>) {
    amounts.dedup_by(|(key, amount), (kept, total)| {
        if key == kept {
            *total += *amount;
        }
        key == kept
    });
}
