//! Guessing values from the rare heaps alone. See [`super::sparse_space`].
//!
//! The values of the splits of one total that have a rare part are collected once, and serve each move
//! that leaves that total. A forbidden split into equal parts may add 0, which does no harm: 0 is rare
//! wherever the total is even, and only the common members of these sets are read.

use std::ops::Range;

use super::kernel::{ABREAST, Part, Routines};
use super::mask::Mask;
use super::{Shape, set};
use crate::rules::MAX_SPLIT_COUNT;
use crate::store::Value;

const RING: usize = MAX_SPLIT_COUNT as usize + 1;

pub(super) struct RarePass {
    /// The rare heaps that can be part of a split, ascending, and their values.
    heaps: Vec<Part>,
    /// The rare values at even and at odd heaps.
    rare_values: [Vec<u64>; 2],
    /// The sets of the latest totals, each at its remainder.
    ring: Vec<u64>,
    /// The heap for which the ring has every total but the largest.
    primed: usize,
    marks: Vec<u8>,
    options: Vec<u64>,
}

impl RarePass {
    pub fn new<T: Value>(shape: &Shape, values: &[T], bound: usize, mask: Mask) -> RarePass {
        let words = set::words(bound);
        let heaps = values.iter().map(|&value| value.into()).enumerate().skip(shape.least);
        RarePass {
            heaps: heaps.filter(|&(heap, value)| !mask.is_common(heap, value as usize)).collect(),
            rare_values: mask.class(false, bound),
            ring: vec![0; RING * words],
            primed: 0,
            marks: vec![0; 64 * words],
            options: vec![0; words],
        }
    }

    pub fn bytes(&self) -> usize {
        16 * self.heaps.capacity() + 8 * self.ring.len()
    }

    pub fn count(&self) -> usize {
        self.heaps.len()
    }

    pub fn last(&self) -> usize {
        self.heaps.last().map_or(0, |&(heap, _)| heap)
    }

    pub fn push(&mut self, heap: usize, value: usize) {
        self.heaps.push((heap, value as u32));
        self.primed = 0;
    }

    /// How many rare heaps are smaller than this.
    fn below(&self, size: usize) -> usize {
        self.heaps.partition_point(|&(part, _)| part < size)
    }

    /// How many rare heaps can be split off from `total`. It is nearly always all of them.
    #[inline]
    fn fitting(&self, shape: &Shape, total: usize) -> usize {
        let size = (total + 1).saturating_sub(shape.least);
        if self.last() < size { self.heaps.len() } else { self.below(size) }
    }

    /// The least common value that is no option, or the bound if there is none below it.
    pub fn guess<T: Value>(&mut self, shape: &Shape, values: &[T], heap: usize) -> usize {
        let words = self.options.len();
        let most = shape.pairs[if self.primed == heap { 0 } else { shape.pairs.len() - 1 }];
        self.primed = heap + 1;
        for total in heap - most..=heap - shape.pairs[0] {
            let parts = self.fitting(shape, total);
            let marks = &mut self.marks[..];
            let last = marks.len().saturating_sub(1);
            for &(part, value) in &self.heaps[..parts] {
                marks[(values[total - part].index() ^ value as usize) & last] = 1;
            }
            let row = &mut self.ring[total % RING * words..][..words];
            row.fill(0);
            set::drain_marks(row, marks);
        }
        self.options.copy_from_slice(&self.rare_values[heap % 2]);
        for count in &shape.pairs {
            set::unite(&mut self.options, &self.ring[(heap - count) % RING * words..]);
        }
        shape.unsplit(values, heap, &mut self.options);
        set::mex(&self.options)
    }

    /// Fills in the guesses for `heaps`, and says where it stopped: at a guess that is not below the
    /// bound. It keeps only the first `W` words of each set, and guesses beyond them the slow way.
    ///
    /// A rare heap splits off successive larger parts from successive totals. Unless it is tiny, these
    /// are all known already, so vector shifts set a bit for each of several totals at once.
    #[inline(always)]
    pub fn guess_abreast<R: Routines, T: Value, const W: usize>(
        &mut self,
        cpu: R,
        shape: &Shape,
        values: &mut [T],
        heaps: Range<usize>,
        bound: usize,
    ) -> usize {
        let (fewest, most) = (shape.pairs[0], shape.pairs[shape.pairs.len() - 1]);
        let mut rare_values = [[0; W]; 2];
        rare_values[0].copy_from_slice(&self.rare_values[0][..W]);
        rare_values[1].copy_from_slice(&self.rare_values[1][..W]);
        let mut ring = [[0u64; W]; RING];
        for total in heaps.start - most..heaps.start - fewest {
            for &(part, value) in &self.heaps[..self.fitting(shape, total)] {
                insert(&mut ring[total % RING], values[total - part].index() ^ value as usize);
            }
        }
        let tiny = self.below(ABREAST.saturating_sub(fewest));
        for first in heaps.clone().step_by(ABREAST) {
            // The latest rare heaps may not fit into the first of these totals.
            let fitting = self.fitting(shape, first - fewest);
            let far = cpu.spread::<T, W>(values, first - fewest, &self.heaps[tiny..fitting]);
            for (lane, heap) in (first..heaps.end).take(ABREAST).enumerate() {
                let total = heap - fewest;
                let mut options = [0; W];
                for w in 0..W {
                    options[w] = far[w][lane];
                }
                for &(part, value) in &self.heaps[fitting..] {
                    if part + shape.least <= total {
                        insert(&mut options, values[total - part].index() ^ value as usize);
                    }
                }
                for &(part, value) in &self.heaps[..tiny] {
                    insert(&mut options, values[total - part].index() ^ value as usize);
                }
                ring[total % RING] = options;
                for count in &shape.pairs[1..] {
                    set::unite(&mut options, &ring[(heap - count) % RING]);
                }
                for count in shape.singles(heap) {
                    insert(&mut options, values[heap - count].index());
                }
                set::unite(&mut options, &rare_values[heap % 2]);
                let mut guess = set::mex(&options);
                if guess == 64 * W {
                    self.primed = 0;
                    guess = self.guess(shape, values, heap);
                }
                if guess >= bound {
                    return heap;
                }
                values[heap] = T::of(guess);
            }
        }
        heaps.end
    }
}

/// Ignores a value that is beyond the set.
#[inline(always)]
fn insert<const W: usize>(set: &mut [u64; W], value: usize) {
    for (w, word) in set.iter_mut().enumerate() {
        let bit = value ^ (64 * w);
        *word |= if bit < 64 { 1 << bit } else { 0 };
    }
}
