//! One heap at a time, for games whose splits the quicker methods cannot share: a move may leave
//! three heaps, or the splitting moves differ in their conditions.
//!
//! A split in three is its smallest part and a split of the rest in two. So the values of the splits
//! in two are kept for every total, and each smallest part adds one such set, moved by a nim-sum.

use super::shape::smaller_parts;
use super::{Advance, Context, Shape, set};
use crate::store::Value;

/// What each total costs beyond its words: its places in two growing lists, and an allocation.
const TOTAL_BYTES: usize = 96;

pub(super) struct General {
    /// One for each least size that a split in three demands of its parts.
    tables: Vec<ThreeWay>,
}

/// The values of the splits whose parts all have some least size.
struct ThreeWay {
    least: usize,
    /// The most that a split in three takes.
    reach: usize,
    /// For each total, the values of its splits in two, without the empty words at the end.
    twos: Vec<Box<[u64]>>,
    /// The same for splits in three. Totals that no move can leave any more are emptied.
    threes: Vec<Box<[u64]>>,
    words_kept: usize,
}

impl General {
    pub fn new(shape: &Shape) -> General {
        let mut tables: Vec<ThreeWay> = Vec::new();
        // The moves come in the order of what they take, so the first one seen here takes the most.
        for take in shape.splits.iter().rev().filter(|take| take.parts == 3) {
            let least = take.least as usize;
            if tables.iter().all(|table| table.least != least) {
                let reach = take.count as usize;
                let (twos, threes) = Default::default();
                tables.push(ThreeWay { least, reach, twos, threes, words_kept: 0 });
            }
        }
        General { tables }
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(|table| 8 * table.words_kept + TOTAL_BYTES * table.twos.len()).sum()
    }

    /// Does one heap, or one older total that was skipped because its heap came from a checkpoint.
    pub fn step<T: Value>(&mut self, cx: &mut Context, values: &mut [T], known: usize) -> Advance {
        for table in self.tables.iter_mut().filter(|table| table.twos.len() <= known) {
            table.add_total(cx, values, known);
        }
        if self.tables.iter().any(|table| table.twos.len() <= known) {
            return Advance::Known(known);
        }
        let mut options = vec![0; set::words(cx.bound)];
        cx.shape.unsplit(values, known, &mut options);
        for take in &cx.shape.splits {
            let Some(total) = known.checked_sub(take.count as usize) else { break };
            let least = take.least as usize;
            match self.tables.iter().find(|table| table.least == least && !take.unequal) {
                Some(table) if take.parts == 3 => set::unite(&mut options, &table.threes[total]),
                Some(table) => set::unite(&mut options, &table.twos[total]),
                None => {
                    let smaller = smaller_parts(total, least, take.unequal);
                    cx.collector.collect(values, total, smaller, 0, &mut options);
                }
            }
        }
        match set::mex(&options) {
            value if value < cx.bound => values[known] = T::of(value),
            _ => return Advance::Outgrown(known),
        }
        Advance::Known(known + 1)
    }
}

impl ThreeWay {
    fn add_total<T: Value>(&mut self, cx: &mut Context, values: &[T], known: usize) {
        let total = self.twos.len();
        let mut twos = vec![0; set::words(cx.bound)];
        cx.collector.collect(values, total, smaller_parts(total, self.least, false), 0, &mut twos);
        twos.truncate(twos.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self.words_kept += twos.len();
        self.twos.push(twos.into());
        let needed = total + self.reach >= known;
        let threes = needed.then(|| self.split_in_three(cx.bound, values, total));
        self.threes.push(threes.unwrap_or_default());
        if let Some(spent) = total.checked_sub(self.reach + 1) {
            self.threes[spent] = Box::default();
        }
    }

    fn split_in_three<T: Value>(&self, bound: usize, values: &[T], total: usize) -> Box<[u64]> {
        // Moving bits within a word is dear, so it is done once for each value modulo 64.
        let words = set::words(bound);
        let mut by_low_bits = vec![0; 64 * words];
        for (smallest, value) in values[..=total / 3].iter().enumerate().skip(self.least) {
            let value = value.index();
            let row = &mut by_low_bits[value % 64 * words..][..words];
            for (at, word) in self.twos[total - smallest].iter().enumerate() {
                row[at ^ (value / 64)] |= word;
            }
        }
        let mut threes = vec![0; words];
        for (low, row) in by_low_bits.chunks(words).enumerate().take(bound) {
            threes.iter_mut().zip(row).for_each(|(all, &word)| *all |= set::translate(word, low));
        }
        threes.into()
    }
}
