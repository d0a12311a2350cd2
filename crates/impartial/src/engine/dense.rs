//! Every split of every heap, for games with no sparse space.
//!
//! The values of the splits of one total are collected once, and serve each move that leaves that
//! total. A block of heaps is done in two passes. Splits whose parts are both older than the block
//! depend on nothing in it, so threads share them out. The few others are added heap by heap.

use super::kernel::Collector;
use super::{Advance, Context, set};
use crate::rules::MAX_SPLIT_COUNT;
use crate::store::Value;

const RING: usize = MAX_SPLIT_COUNT as usize + 1;
/// The heaps that a thread takes at once, and the bytes of values that they go through together.
const BATCH: usize = 8;
const TILE: usize = 16 << 10;

pub(super) struct Dense {
    /// The latest totals, each at its remainder, with the values of their splits.
    ring: Vec<(usize, Vec<u64>)>,
    /// One set for each heap of a block.
    rows: Vec<u64>,
}

impl Dense {
    pub fn new() -> Dense {
        Dense { ring: vec![(0, Vec::new()); RING], rows: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.rows.len() + self.ring.iter().map(|(_, set)| set.len()).sum::<usize>())
    }

    /// How many heaps to do in one step: some milliseconds' worth, but a batch for each thread.
    pub fn reach(known: usize, threads: usize) -> usize {
        (((1 << 27) / (known + 1)).clamp(BATCH, known / 16 + 64) * threads).min(1 << 12)
    }

    pub fn step<T: Value>(
        &mut self,
        cx: &mut Context,
        values: &mut [T],
        mut known: usize,
    ) -> Advance {
        // Longer blocks are shared out more evenly, but leave more to the second pass.
        let block = cx.threads.map_or(8, |threads| 64 * threads.count()).min(512) * BATCH;
        let threads = cx.threads;
        let len = values.len();
        let mut blocks = || loop {
            match self.block(cx, &mut values[..len.min(known + block)], known) {
                Advance::Known(done) if done < len => known = done,
                last => return last,
            }
        };
        match threads {
            Some(threads) => threads.lead(&mut blocks),
            None => blocks(),
        }
    }

    fn block<T: Value>(&mut self, cx: &mut Context, values: &mut [T], known: usize) -> Advance {
        let shape = cx.shape;
        let words = set::words(cx.bound);
        // Of the totals that a heap can leave, only the largest is new.
        let fewest = shape.pairs.first().copied().unwrap_or(usize::MAX);
        let parted = |heap: usize| {
            let total = heap.saturating_sub(fewest);
            let all = shape.smaller(total);
            let old = (total + 1).saturating_sub(known).max(all.start).min(all.end);
            (total, all.start..old, old..all.end)
        };
        self.rows.clear();
        self.rows.resize((values.len() - known) * words, 0);
        let old = &values[..known];
        // The heaps of a batch take their splits a tile at a time, so that they share it in the cache.
        let batch = |collector: &mut Collector, at: usize, rows: &mut [u64]| {
            for from in (0..=parted(values.len()).0 / 2).step_by(TILE / size_of::<T>()) {
                for (heap, row) in (known + at * BATCH..).zip(rows.chunks_mut(words)) {
                    let (total, _, far) = parted(heap);
                    let tile = far.start.max(from)..far.end.min(from + TILE / size_of::<T>());
                    collector.collect(old, total, tile, from, row);
                }
            }
        };
        if let Some(threads) = cx.threads {
            threads.each_chunk(&mut self.rows, BATCH * words, &batch);
        } else {
            for (at, rows) in self.rows.chunks_mut(BATCH * words).enumerate() {
                batch(cx.collector, at, rows);
            }
        }

        for (heap, row) in (known..).zip(self.rows.chunks_mut(words)) {
            let (total, near, far) = parted(heap);
            cx.collector.collect(values, total, near, far.len(), row);
            let (tag, kept) = &mut self.ring[total % RING];
            *tag = total;
            row.clone_into(kept);
            for total in shape.pairs.iter().skip(1).filter_map(|&count| heap.checked_sub(count)) {
                let (tag, kept) = &mut self.ring[total % RING];
                if *tag != total {
                    (*tag, *kept) = (total, vec![0; words]);
                    cx.collector.collect(values, total, shape.smaller(total), 0, kept);
                }
                set::unite(row, kept);
            }
            shape.unsplit(values, heap, row);
            match set::mex(row) {
                value if value < cx.bound => values[heap] = T::of(value),
                _ => return Advance::Outgrown(heap),
            }
        }
        Advance::Known(values.len())
    }
}
