//! One sort for all the short lists. Each kind of `sort_by_key` would be compiled anew, and those
//! would be a tenth of the crate's code.

/// Sorts by a key, and keeps the order of items whose keys are equal.
pub(crate) fn sort_by<T: Clone>(items: &mut [T], key: impl Fn(&T) -> u64) {
    let ranked = items.iter().zip(0..).map(|(item, place)| u128::from(key(item)) << 64 | place);
    let mut ranked: Vec<u128> = ranked.collect();
    ranked.sort_unstable();
    let unsorted = items.to_vec();
    for (item, rank) in items.iter_mut().zip(ranked) {
        *item = unsorted[rank as u64 as usize].clone();
    }
}
