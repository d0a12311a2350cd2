//! Finding witnesses for hundreds of successive heaps at once.
//!
//! A probe is one move for all of them: take so many, and split off a fixed small part. Its other
//! parts are successive heaps too. So with a row of bits for each value, marking the recent heaps that
//! have it, one stretch of one row shows for which of the heaps the move has a wanted value.
//!
//! Values often follow a heap's remainder by 2, 3 or 4, so that like probes serve the same heaps. The
//! probes for a value are therefore chosen by trial on the latest heaps, fullest rows first.
//!
//! A probe is always a legal move, so a hit is a true witness. A heap with no hit is merely in doubt.

use std::ops::Range;

use gamecore::cpu::Instructions;

use super::kernel::{Kernel, with_kernel};
use super::mask::{Census, Mask};
use super::{Shape, set};
use crate::store::Value;

const WORDS: usize = 8;
/// The heaps that are tested together.
pub(super) const LANES: usize = 64 * WORDS;
/// The most heaps that are guessed before any is verified.
pub(super) const MAX_BLOCK: usize = 1 << 15;
/// The fewest heaps from which probes can be chosen.
pub const MIN_KNOWN: usize = 4 * LANES;
/// The probes between two looks at whether any heap still lacks its witness.
const GROUP: usize = 8;
/// How many separate sets of probes, each enough for the heaps of the trial, a value gets.
const COVERS: usize = 6;
/// The most probes that are tried for one value. Early in a run, fewer are worth the time.
const TRIED: usize = 1 << 13;

/// A bit for each of the heaps that are tested together.
type Lanes = [u64; WORDS];

struct Target {
    /// Whether the value is rare at even and at odd heaps.
    rare: [bool; 2],
    /// Each probe as its bit in the rows, when the first heap tested is `depth` after the rows' first.
    probes: Vec<[u32; GROUP]>,
}

impl Target {
    /// The heaps from `start` on at which the value is rare, as one word of the lanes.
    #[inline(always)]
    fn needy(&self, start: usize) -> u64 {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        (u64::from(self.rare[start % 2]) * EVEN) | (u64::from(self.rare[1 - start % 2]) * !EVEN)
    }
}

pub struct Probes {
    kernel: Kernel,
    /// One for each value.
    targets: Vec<Target>,
    /// How many heaps were known when the probes were chosen.
    pub chosen_at: usize,
    /// No probe looks further back than this.
    depth: usize,
    /// The rows, each `stride` bits long, and the heaps that are marked in them.
    rows: Vec<u64>,
    stride: usize,
    marked: Range<usize>,
}

impl Probes {
    /// The depth and the stride of probes that are chosen when so many heaps are known.
    fn layout(known: usize, bound: usize) -> (usize, usize) {
        let depth = (128 * bound).clamp(1 << 12, 1 << 16).min(known / 2);
        // An odd number of cache lines, so that the rows do not compete for the same few.
        (depth, (((depth + known.min(2 * MAX_BLOCK)) / LANES + 4) | 1) * LANES)
    }

    /// The size of the rows of such probes, which is most of their size.
    pub fn row_bytes(known: usize, bound: usize) -> usize {
        bound * Probes::layout(known, bound).1 / 8
    }

    /// Probes for the heaps after `values`.
    pub fn new<T: Value>(
        shape: &Shape,
        values: &[T],
        bound: usize,
        mask: Mask,
        census: &Census,
        kernel: Kernel,
    ) -> Probes {
        let known = values.len();
        let (depth, stride) = Probes::layout(known, bound);
        let rare = |value| [0, 1].map(|parity| !mask.is_common(parity, value));
        let targets =
            (0..bound).map(|value| Target { rare: rare(value), probes: Vec::new() }).collect();
        let rows = Vec::new();
        let mut this =
            Probes { kernel, targets, chosen_at: known, depth, rows, stride, marked: 0..0 };
        this.mark(values, known - LANES);

        // How far back the moves leave their larger part, by the value of their smaller part.
        let mut reaches: Vec<Vec<usize>> = vec![Vec::new(); bound];
        let singles = shape.singles(known).map(|count| (0, count));
        let parts = shape.smaller(known - shape.pairs[shape.pairs.len() - 1]).take(depth);
        let splits =
            parts.flat_map(|a| shape.pairs.iter().map(move |k| (values[a].index(), k + a)));
        for (small, reach) in singles.chain(splits).filter(|probe| probe.1 <= depth).take(1 << 18) {
            reaches[small].push(reach);
        }
        this.choose(&reaches, census);
        this
    }

    fn choose(&mut self, reaches: &[Vec<usize>], census: &Census) {
        let values = 0..self.targets.len();
        let mut fullest: Vec<usize> = values.filter(|&value| census.count(value) > 0).collect();
        fullest.sort_by_key(|&value| -census.count(value));
        with_kernel!(self.kernel, cpu => cpu.run(#[inline(always)] || self.cover(reaches, &fullest)));
    }

    /// Gives each value the probes that found its witnesses among the latest heaps.
    #[inline(always)]
    fn cover(&mut self, reaches: &[Vec<usize>], fullest: &[usize]) {
        let Probes { chosen_at: known, depth, stride, .. } = *self;
        let trial = known - LANES;
        let highest = fullest.iter().copied().max().unwrap_or(0);
        for (value, target) in self.targets.iter_mut().enumerate().take(highest) {
            let mut covers = [(); COVERS].map(|()| ([target.needy(trial); WORDS], Vec::new()));
            let mut full = 0;
            let candidates = fullest.iter().flat_map(|&wanted| {
                reaches[value ^ wanted].iter().map(move |reach| wanted * stride + depth - reach)
            });
            for probe in candidates.take((known / 16).clamp(TRIED / 16, TRIED)) {
                // A later set gets only what the earlier ones pass over, so they fill up in order.
                while full < COVERS && covers[full].0 == [0; WORDS] {
                    full += 1;
                }
                if full == COVERS {
                    break;
                }
                let hits = stretch(&self.rows, probe);
                for (lacking, cover) in &mut covers[full..] {
                    let left = without(*lacking, hits);
                    if std::mem::replace(lacking, left) != left {
                        cover.push(probe as u32);
                        break;
                    }
                }
            }
            let mut probes: Vec<u32> = covers.into_iter().flat_map(|cover| cover.1).collect();
            probes.extend(probes.first().map(|&first| [first; GROUP - 1]).into_iter().flatten());
            target.probes = probes.as_chunks().0.to_vec();
        }
    }

    pub fn bytes(&self) -> usize {
        self.targets.iter().map(|target| 4 * GROUP * target.probes.len() + self.stride / 8).sum()
    }

    /// The most heaps that can be verified in one go.
    pub fn room(&self) -> usize {
        (self.stride - self.depth - 2 * LANES).min(MAX_BLOCK)
    }

    /// Marks all heaps up to the last, so that those from `start` on can be verified.
    pub fn mark<T: Value>(&mut self, values: &[T], start: usize) {
        if self.rows.is_empty() || values.len() + 2 * LANES > self.marked.start + self.stride {
            self.rows.clear();
            self.rows.resize(self.targets.len() * self.stride / 64, 0);
            self.marked = start - self.depth..start - self.depth;
        }
        for (at, value) in (self.marked.len()..).zip(&values[self.marked.end..]) {
            set::insert(&mut self.rows, value.index() * self.stride + at);
        }
        self.marked.end = values.len();
    }

    /// Takes back the marks of the heaps from `wrong` on.
    pub fn unmark<T: Value>(&mut self, values: &[T], wrong: usize) {
        for (at, value) in (wrong - self.marked.start..).zip(&values[wrong..self.marked.end]) {
            self.rows[(value.index() * self.stride + at) / 64] &= !(1 << (at % 64));
        }
        self.marked.end = wrong;
    }

    /// An invariant of the rows, which is too slow to assert.
    pub fn has_one_mark_for_each_heap(&self) -> bool {
        self.rows.iter().map(|word| word.count_ones() as usize).sum::<usize>() == self.marked.len()
    }

    /// Of the marked heaps from `start` on, each with each rare value below its own that lacks a
    /// witness, in ascending order.
    pub fn doubts(&self, start: usize) -> Vec<(usize, usize)> {
        let mut doubts = with_kernel!(self.kernel, cpu => cpu.run(#[inline(always)] || self.unsorted_doubts(start)));
        doubts.sort_unstable();
        doubts
    }

    #[inline(always)]
    fn unsorted_doubts(&self, start: usize) -> Vec<(usize, usize)> {
        let (rows, at) = (&self.rows[..], start - self.marked.start);
        let offset = at - self.depth;
        // Going down, this gathers the heaps whose values are above the present one.
        let (mut above, mut doubts) = ([0; WORDS], Vec::new());
        for (value, target) in self.targets.iter().enumerate().rev() {
            let mut lacking = without(above, [!target.needy(start); WORDS]);
            for group in &target.probes {
                if lacking == [0; WORDS] {
                    break;
                }
                for &probe in group {
                    lacking = without(lacking, stretch(rows, probe as usize + offset));
                }
            }
            if lacking != [0; WORDS] {
                doubts.extend(set::members(lacking).map(|lane| (start + lane, value)));
            }
            let equal = stretch(rows, value * self.stride + at);
            for i in 0..WORDS {
                above[i] |= equal[i];
            }
        }
        doubts
    }
}

#[inline(always)]
fn stretch(rows: &[u64], bit: usize) -> Lanes {
    let (words, shift) = (&rows[bit / 64..bit / 64 + WORDS + 1], bit % 64);
    let mut lanes = [0; WORDS];
    for i in 0..WORDS {
        lanes[i] = words[i] >> shift | words[i + 1] << 1 << (63 - shift);
    }
    lanes
}

#[inline(always)]
fn without(mut lanes: Lanes, others: Lanes) -> Lanes {
    for i in 0..WORDS {
        lanes[i] &= !others[i];
    }
    lanes
}
