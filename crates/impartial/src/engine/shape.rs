//! A list of moves, sorted by how many heaps they leave.

use std::ops::Range;

use super::set;
use crate::store::Value;
use crate::{Rules, Take};

pub struct Shape {
    /// The heaps that can be taken whole, ascending.
    wholes: Vec<usize>,
    /// For each move that leaves one heap: what it takes, and the least heap that allows it.
    singles: Vec<(usize, usize)>,
    /// What the moves that leave two heaps take, ascending.
    pub pairs: Vec<usize>,
    /// The moves that leave two heaps or three, in the order of what they take.
    pub splits: Vec<Take>,
    /// Whether all of those leave two heaps on the same conditions, and so can share their work.
    pub uniform: bool,
    /// Those conditions: the least part, and whether the parts must differ.
    pub least: usize,
    pub unequal: bool,
}

/// The sizes of the smaller part in the splits of `total` in two.
#[inline(always)]
pub(super) fn smaller_parts(total: usize, least: usize, unequal: bool) -> Range<usize> {
    least..(total + 2 - usize::from(unequal)) / 2
}

impl Shape {
    pub fn of(rules: &Rules) -> Shape {
        let takes = rules.takes().unwrap_or_default();
        let splits: Vec<Take> = takes.iter().copied().filter(|take| take.parts > 1).collect();
        let (least, unequal) = splits.first().map_or((1, false), |take| (take.least, take.unequal));
        let leaving = |parts| takes.iter().filter(move |take| take.parts == parts);
        let counts = |parts| leaving(parts).map(|take| take.count as usize).collect();
        Shape {
            wholes: counts(0),
            singles: leaving(1).map(|t| (t.count as usize, (t.count + t.least) as usize)).collect(),
            pairs: counts(2),
            uniform: splits.iter().all(|t| (t.parts, t.least, t.unequal) == (2, least, unequal)),
            splits,
            least: least as usize,
            unequal,
        }
    }

    /// [`smaller_parts`] on the conditions that the splits share.
    #[inline(always)]
    pub fn smaller(&self, total: usize) -> Range<usize> {
        smaller_parts(total, self.least, self.unequal)
    }

    /// Adds the values of the moves that do not split the heap.
    #[inline(always)]
    pub fn unsplit<T: Value>(&self, values: &[T], heap: usize, set: &mut [u64]) {
        if self.wholes.last() >= Some(&heap) && self.wholes.binary_search(&heap).is_ok() {
            set::insert(set, 0);
        }
        for &(count, from) in &self.singles {
            if heap >= from {
                set::insert(set, values[heap - count].index());
            }
        }
    }

    /// What the moves that leave one heap take, of those that `heap` and all larger ones allow.
    pub fn singles(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.singles.iter().filter(move |&&(_, from)| heap >= from).map(|&(count, _)| count)
    }

    /// The least heap from which every move but taking it whole is allowed, with room to spare.
    pub fn settled(&self) -> usize {
        let singles = self.singles.iter().map(|&(_, from)| from);
        let splits = self.pairs.last().map(|count| count + 4 * self.least);
        singles.chain(self.wholes.last().copied()).chain(splits).max().unwrap_or(0) + 1
    }
}
