//! A level as one bit for each position, for boards of up to about 37 holes.
//!
//! The class and the parity of a level imply the lowest bits of its positions (five of them on
//! ordinary boards). What remains is a position's *key*, of 32 bits at most, so that all eight images
//! fit one vector register.
//!
//! **Soundness.** Every position of a search is in the start's class, and so are its images, since
//! the symmetries fix the start. Within a level, two such positions that have the same key are the
//! same, so none is taken for another. They first differ in a bit that is not implied, so the least
//! key belongs to the least image, as [`Space::least`](super::space::Space::least) has it. The tuned
//! code and the portable code do the same integer arithmetic.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gamecore::cpu::Instructions;
use gamecore::{Claim, Meter, Stop, with_instructions};

use super::Way;
use super::layout::{LANES, Layout, byte_table};
use super::least::Least;
use super::list::{List, SIFTS_PER_EXPANSION, compact};
use super::threads::{BATCH, share};
use crate::bits::{Bits, HoleSet, Word, set_of};
use crate::options::Options;

/// The bytes of a position: those of its key, and one for the implied bits.
const BYTES: usize = 5;
const MOST_LINES: usize = 128;
/// The words under one flag that says whether any of them is set.
const BLOCK: usize = 64;
/// The blocks that a thread drains at a time.
const STRETCH: usize = 256;
/// How many keys are gathered before they are marked: enough to keep many loads in flight.
const GATHER: usize = 1024;
/// The most memory that the tables beside the bits take.
const TABLES: usize = 128 << 10;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Keys([u32; LANES]);

pub(super) struct Bitmap {
    words: Box<[AtomicU64]>,
    touched: Box<[AtomicBool]>,
    /// The number of implied bits.
    shift: u32,
    full: u64,
    /// By byte and value: the keys of its images.
    images: Vec<Keys>,
    /// By line: the keys of its images.
    flips: Box<[Keys; MOST_LINES]>,
    /// By 64 lines, byte and value: the jumps that it allows.
    allowed: Vec<Vec<[u64; 2]>>,
    /// By byte and value of a key: its share of the implied bits.
    tails: Vec<u8>,
    /// The rest of the implied bits, by the parity of the number of pegs.
    offsets: [u8; 2],
    options: Options,
    meter: Meter,
    _claim: Claim,
}

impl Bitmap {
    /// The bytes that it would take, if the board is small enough.
    pub fn size(layout: &Layout) -> Option<usize> {
        let implied = layout.implied.len();
        let key = layout.holes.len() - implied;
        let fits = implied <= 8 && key <= 32 && layout.lines.len() <= MOST_LINES;
        fits.then(|| ((1u64 << key) / 8).max(8 * BLOCK as u64) as usize)
    }

    pub fn new(
        layout: &Layout,
        size: usize,
        options: Options,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let claim = meter.claim(size + size / (8 * BLOCK) + TABLES)?;
        let shift = layout.implied.len();
        let keys = |position: Bits| {
            let image = |lane: usize| position.mapped(&layout.group[lane % layout.group.len()]);
            Keys(std::array::from_fn(|lane| (image(lane).limb(0) >> shift) as u32))
        };
        let singles: Vec<_> =
            (0..8 * BYTES).map(|bit| keys(Bits::bit(bit) & layout.full)).collect();
        let image = |bit: usize, row: &mut [Keys]| {
            row[0] = Keys(std::array::from_fn(|lane| row[0].0[lane] | singles[bit].0[lane]));
        };
        let flip = |line: usize| layout.lines.get(line).copied().map_or(Bits::EMPTY, set_of);
        let tail = |position: u64| {
            let odd = |set: &Bits| u8::from((set.limb(0) & position).is_odd());
            layout.implied.iter().rev().fold(0, |tail, set| tail << 1 | odd(set))
        };
        let mut offsets = [0; 2];
        for position in [layout.start ^ flip(0), layout.start] {
            offsets[position.len() % 2] = tail(position.limb(0));
        }
        let padded = |table: &Vec<[u64; 2]>| {
            let padding = std::iter::repeat([u64::MAX; 2]);
            table.iter().copied().chain(padding).take(256 * BYTES).collect()
        };
        Ok(Bitmap {
            words: zeroed(size / 8),
            touched: (0..size / (8 * BLOCK)).map(|_| AtomicBool::new(false)).collect(),
            shift: shift as u32,
            full: layout.full.limb(0),
            images: byte_table(8 * BYTES, |_| vec![Keys([0; LANES])], image),
            flips: Box::new(std::array::from_fn(|line| keys(flip(line)))),
            allowed: layout.allowed.iter().map(padded).collect(),
            tails: byte_table(32, |_| vec![0], |bit, row| row[0] ^= tail(1 << (bit + shift))),
            offsets,
            options,
            meter: meter.clone(),
            _claim: claim,
        })
    }

    /// Marks the positions one jump from those of a level.
    pub fn mark<W: Word>(&self, level: &[W], way: Way) -> Result<(), Stop> {
        let threads = self.options.threads.for_positions(level.len());
        let reversal = if way == Way::Forward { 0 } else { self.full };
        // Neighbouring positions have neighbouring results: long batches keep threads apart.
        share(threads, &mut level.chunks(8 * BATCH), &|batches| {
            for batch in batches {
                self.meter.count_nodes(batch.len() as u64)?;
                with_instructions!(self.options.portable(), cpu => cpu.run(#[inline(always)] || {
                    self.expand(cpu, batch, reversal, threads > 1);
                }));
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn expand<W: Word>(&self, cpu: impl Least, batch: &[W], reversal: u64, shared: bool) {
        let mut keys = [0; 2 * GATHER];
        let mut len = 0;
        let table = &self.images[..256 * BYTES];
        for position in batch {
            let position = position.limb(0);
            let seen = position ^ reversal;
            let images = images(table, position);
            for (allowed, flips) in self.allowed.iter().zip(self.flips.as_chunks::<64>().0) {
                let allowed = &allowed[..256 * BYTES];
                let mut jumps = [u64::MAX; 2];
                for byte in 0..BYTES {
                    let row = allowed[256 * byte + seen.byte(byte)];
                    jumps = [jumps[0] & row[0], jumps[1] & row[1]];
                }
                // Four at a time, whether or not so many remain: the surplus is overwritten, and
                // the loop's end is far easier to predict.
                let mut lines = jumps[0] | jumps[1];
                let end = len + lines.count_ones() as usize;
                while len < end {
                    for key in &mut keys[len..][..4] {
                        *key = cpu.least(&images, &flips[lines.trailing_zeros() as usize % 64].0);
                        lines &= lines.wrapping_sub(1);
                    }
                    len += 4;
                }
                len = end;
            }
            if len >= GATHER {
                self.set(&keys[..len], shared);
                len = 0;
            }
        }
        self.set(&keys[..len], shared);
    }

    #[inline(always)]
    fn set(&self, keys: &[u32], shared: bool) {
        let words = &*self.words;
        let touched = &*self.touched;
        for &key in keys {
            let index = key as usize / 64;
            let bit = 1 << (key % 64);
            let old = words[index].load(Relaxed);
            if !shared {
                words[index].store(old | bit, Relaxed);
                touched[index / BLOCK].store(true, Relaxed);
            } else if old & bit == 0 && words[index].fetch_or(bit, Relaxed) == 0 {
                touched[index / BLOCK].store(true, Relaxed);
            }
        }
    }

    /// The marked positions, which have `pegs` pegs, in order. The marks are cleared.
    pub fn drain<W: Word>(&self, pegs: usize) -> Result<List<W>, Stop> {
        let portable = self.options.portable();
        let mut counts = vec![0; self.touched.len().div_ceil(STRETCH)];
        for (stretch, count) in counts.iter_mut().enumerate() {
            with_instructions!(portable, cpu => cpu.run(#[inline(always)] || {
                for (_, words) in self.blocks(stretch) {
                    *count += words.iter().map(|word| word.load(Relaxed).len()).sum::<usize>();
                }
            }));
        }
        let mut level = List::<W>::zeroed(counts.iter().sum(), &self.meter)?;
        let threads = self.options.threads.for_positions(level.len() / SIFTS_PER_EXPANSION);
        let mut rest = &mut level[..];
        let jobs = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let mut jobs =
            jobs.filter_map(|(stretch, &count)| Some((stretch, rest.split_off_mut(..count)?)));
        share(threads, &mut jobs, &|jobs| {
            for (stretch, out) in jobs {
                self.meter.check()?;
                with_instructions!(portable, cpu => cpu.run(#[inline(always)] || {
                    self.extract(stretch, self.offsets[pegs % 2], out);
                }));
            }
            Ok(())
        })?;
        Ok(level)
    }

    #[inline(always)]
    fn extract<W: Word>(&self, stretch: usize, offset: u8, out: &mut [W]) {
        let tails = &self.tails[..4 * 256];
        let mut len = 0;
        for (block, words) in self.blocks(stretch) {
            let mut occupied = 0u64;
            for (index, word) in words.iter().enumerate() {
                occupied |= u64::from(word.load(Relaxed) != 0) << index;
            }
            for index in occupied.ones() {
                let first = 64 * (BLOCK * block + index) as u64;
                let tail =
                    (1..4).fold(offset, |tail, byte| tail ^ tails[256 * byte + first.byte(byte)]);
                for bit in words[index].load(Relaxed).ones() {
                    let key = first | bit as u64;
                    let position = key << self.shift | u64::from(tail ^ tails[key.byte(0)]);
                    out[len] = position.resize();
                    len += 1;
                }
                words[index].store(0, Relaxed);
            }
            self.touched[block].store(false, Relaxed);
        }
    }

    /// Keeps the candidates that are marked, and clears the marks. With `mirrored`, it is the
    /// complement of a candidate that must be marked.
    pub fn keep<W: Word>(&self, list: &mut List<W>, mirrored: bool) -> Result<(), Stop> {
        let words = &*self.words;
        let table = &self.images[..256 * BYTES];
        let marked = |key: u32| words[key as usize / 64].load(Relaxed) >> (key % 64) & 1 == 1;
        let full = images(table, self.full);
        list.retain(self.options.threads, &self.meter, &|batch| {
            if !mirrored {
                return compact(batch, |position| marked((position.limb(0) >> self.shift) as u32));
            }
            with_instructions!(self.options.portable(), cpu => cpu.run(#[inline(always)] || {
                compact(batch, #[inline(always)] |position| {
                    marked(cpu.least(&images(table, position.limb(0)), &full))
                })
            }))
        })?;
        for stretch in 0..self.touched.len().div_ceil(STRETCH) {
            for (block, words) in self.blocks(stretch) {
                words.iter().for_each(|word| word.store(0, Relaxed));
                self.touched[block].store(false, Relaxed);
            }
        }
        Ok(())
    }

    /// The blocks of a stretch that hold marks, with their numbers.
    #[inline(always)]
    fn blocks(&self, stretch: usize) -> impl Iterator<Item = (usize, &[AtomicU64; BLOCK])> {
        let blocks = stretch * STRETCH..self.touched.len().min((stretch + 1) * STRETCH);
        let words = self.words.as_chunks().0;
        blocks
            .filter(|&block| self.touched[block].load(Relaxed))
            .map(|block| (block, &words[block]))
    }
}

#[inline(always)]
fn images(table: &[Keys], position: u64) -> [u32; LANES] {
    let mut images = [0; LANES];
    for byte in 0..BYTES {
        let row = &table[256 * byte + position.byte(byte)].0;
        for lane in 0..LANES {
            images[lane] |= row[lane];
        }
    }
    images
}

/// Zeroed words straight from the allocator, so that pages which are never marked cost nothing.
#[allow(unsafe_code)]
fn zeroed(len: usize) -> Box<[AtomicU64]> {
    // SAFETY: an `AtomicU64` has the representation of a `u64`, for which zero bytes are a value.
    unsafe { Box::new_zeroed_slice(len).assume_init() }
}
