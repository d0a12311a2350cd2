//! What the AVX2 and the AVX-512 kernel share.
//!
//! The only unsafe operation is to call a function that has processor features enabled, and each
//! such call holds a token that exists only if they were detected. Memory is read by safe casts.

mod avx2;
mod avx512;

use bytemuck::{Pod, cast_slice, pod_read_unaligned};

use super::{Splits, mark_each};
use crate::store::Value;

/// The splits in one test.
const LANES: usize = 64;
/// The most tests before their misses are inserted and the registers loaded anew.
const ROUND: usize = 256;

type Chunks<'a, T> = (&'a [[T; LANES]], &'a [[T; LANES]]);
/// The place of a test that found new values, and its lanes that have them.
type Miss = (usize, u64);

/// Room for the misses of one round.
pub struct Misses {
    tests: Box<[Miss; ROUND]>,
    values: Vec<u16>,
}

impl Default for Misses {
    fn default() -> Misses {
        Misses { tests: Box::new([(0, 0); ROUND]), values: Vec::new() }
    }
}

/// Inserts the values of all the splits. `marks` is zero before and after.
///
/// `load` puts the set in registers, and bit `i` of `test` says that lane `i` is not in it. Misses
/// come at random, so they are queued without a branch. `mark` sets their bytes, and `pack` turns
/// 64 bytes into a word of the set. Rounds start short, while most values are still new.
#[inline(always)]
#[allow(clippy::too_many_arguments)]
fn sift<T: Value, Table>(
    (front, back): Splits<T>,
    earlier: usize,
    (set, marks): (&mut [u64], &mut [u8]),
    queue: &mut [Miss; ROUND],
    load: impl Fn(&[u64]) -> Table,
    test: impl Fn(&Table, &[T; LANES], &[T; LANES]) -> u64,
    mut mark: impl FnMut(Chunks<T>, &mut [Miss], &mut [u8]),
    pack: impl Fn(&[u8; 64]) -> u64,
) {
    let ((fronts, front), (back, backs)) = (front.as_chunks(), back.as_rchunks());
    mark_each(front, back, marks);
    let (count, mut done) = (fronts.len(), 0);
    let backs = &backs[..count];
    loop {
        let end = count.min(done + (done + earlier / LANES).clamp(set.len() / 4, ROUND));
        let (table, mut queued) = (load(set), 0);
        for at in done..end {
            let lanes = test(&table, &fronts[at], &backs[count - 1 - at]);
            queue[queued % ROUND] = (at, lanes);
            queued += usize::from(lanes != 0);
        }
        mark((fronts, backs), &mut queue[..queued], marks);
        set.iter_mut().zip(marks.as_chunks().0).for_each(|(word, marks)| *word |= pack(marks));
        done = end;
        if done == count {
            return marks.fill(0);
        }
    }
}

/// The vector at a place, counted in vectors.
#[inline(always)]
fn vector<V: Pod, T: Pod>(items: &[T], at: usize) -> V {
    pod_read_unaligned(&cast_slice(items)[at * size_of::<V>()..][..size_of::<V>()])
}

/// Makes each word of its two halves.
#[inline(always)]
fn join(words: &mut [u64], low: &[u32], high: &[u32]) {
    for at in 0..words.len() {
        words[at] = u64::from(low[at]) | u64::from(high[at]) << 32;
    }
}

/// Reduces `N` look-ups, a power of two, to one: `pick` chooses between two by one bit of the index.
#[inline(always)]
fn choose<V: Copy, const N: usize>(mut found: [V; N], pick: impl Fn(u32, V, V) -> V) -> V {
    for level in 0..N.ilog2() {
        for i in 0..N >> (level + 1) {
            found[i] = pick(level, found[2 * i], found[2 * i + 1]);
        }
    }
    found[0]
}

/// Byte `i` has bit `i` alone.
const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;
