//! Sorting short lists with one copy of the algorithm.
//!
//! The standard sorts are compiled anew for each type and each key, at up to a second apiece. These
//! sort the items' places instead, so every caller shares the code. They allocate, and do not belong
//! in an inner loop.
//!
//! This module is no part of the public API and may change in any release.

use std::cmp::Ordering;

/// Stable sorts.
///
/// ```
/// use gamecore::sorting::SortShort;
///
/// let mut words = ["three", "one", "four", "two", "a"];
/// words.sort_short_by_key(|word| word.len());
/// assert_eq!(words, ["a", "one", "two", "four", "three"]);
/// ```
pub trait SortShort<T> {
    /// As [`slice::sort_by`].
    fn sort_short_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As [`slice::sort_by_cached_key`].
    fn sort_short_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SortShort<T> for [T] {
    fn sort_short_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = order(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }

    fn sort_short_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            let sources = order(self.len(), &mut |a, b| keys[a].cmp(&keys[b]));
            permute(sources, &mut |a, b| self.swap(a, b));
        }
    }
}

/// For each place, where the item that belongs there is now.
fn order(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    sources
}

/// Follows each cycle of the permutation once, marking the places that are done.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}
