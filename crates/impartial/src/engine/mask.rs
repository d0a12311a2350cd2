//! Choosing the mask that makes the fewest heaps rare.

use super::set;
use crate::store::Value;

/// A division of values into common and rare. See the module `sparse_space`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    pub bits: u32,
    /// The parity of the heaps at which the two classes change places, if they ever do.
    pub swapped: Option<usize>,
}

impl Mask {
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: usize) -> bool {
        ((value as u32 & self.bits).count_ones() % 2 == 1) != (self.swapped == Some(heap % 2))
    }

    /// The common values below the bound, or the rare ones: at even and at odd heaps.
    pub(super) fn class(self, common: bool, bound: usize) -> [Vec<u64>; 2] {
        [0, 1].map(|parity| {
            let mut class = vec![0; set::words(bound)];
            let members = (0..bound).filter(|&value| self.is_common(parity, value) == common);
            members.for_each(|value| set::insert(&mut class, value));
            class
        })
    }
}

/// How often each value has come, at even and at odd heaps.
#[derive(Default)]
pub struct Census {
    counts: Vec<[i64; 2]>,
    counted: usize,
}

impl Census {
    pub fn update<T: Value>(&mut self, values: &[T], bound: usize) {
        self.counts.resize(bound, [0; 2]);
        for (heap, value) in (self.counted..).zip(&values[self.counted..]) {
            self.counts[value.index()][heap % 2] += 1;
        }
        self.counted = values.len();
    }

    pub fn bytes(&self) -> usize {
        // Choosing a mask takes a second copy.
        2 * size_of_val(&self.counts[..])
    }

    pub fn count(&self, value: usize) -> i64 {
        self.counts[value].iter().sum()
    }

    /// A number above the values of all but one heap in 32.
    pub fn usual_bound(&self) -> usize {
        let mut above = 0;
        let too_many_above = |count: &[i64; 2]| {
            above += (count[0] + count[1]) as usize;
            above > self.counted / 32
        };
        self.counts.iter().rposition(too_many_above).map_or(0, |value| value + 1)
    }

    /// The best mask for splitting moves that take `counts`, and how many heaps it makes rare.
    ///
    /// One Walsh-Hadamard transform gives, for every mask, the even values less the odd ones.
    pub fn best(&self, counts: &[usize]) -> (Mask, usize) {
        let mut excess = self.counts.clone();
        for span in (0..excess.len().ilog2()).map(|level| 1 << level) {
            for low in (0..excess.len()).filter(|low| low & span == 0) {
                let (a, b) = (excess[low], excess[low + span]);
                excess[low] = [a[0] + b[0], a[1] + b[1]];
                excess[low + span] = [a[0] - b[0], a[1] - b[1]];
            }
        }
        // The classes may alternate only if all the totals that a heap can leave have one parity.
        let first = counts.first().map_or(0, |count| count % 2);
        let swapped = counts.iter().all(|count| count % 2 == first).then_some(1 - first);
        let masks = excess.iter().zip(0..).flat_map(|(excess, bits)| {
            [None, swapped].map(|swapped| {
                let signed = |at: usize| if swapped == Some(at) { -excess[at] } else { excess[at] };
                (Mask { bits, swapped }, (self.counted as i64 + signed(0) + signed(1)) as usize / 2)
            })
        });
        masks.min_by_key(|&(_, rare)| rare).unwrap_or_default()
    }
}
