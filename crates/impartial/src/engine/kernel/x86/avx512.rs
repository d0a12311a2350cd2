//! The AVX-512 kernel.

use std::arch::x86_64::*;

use bytemuck::{Pod, cast, cast_slice_mut};
use gamecore::cpu::Avx512;

use super::super::{ABREAST, Part, Routines, Scratch, Spread};
use super::{BITS, Chunks, LANES, Miss, Misses, ROUND, Splits, choose, join, sift, vector};
use crate::store::Value;

impl Routines for Avx512 {
    const NAME: &str = "avx512";
    const MOST_WORDS: usize = 8;

    fn pace(self, bound: usize) -> usize {
        match bound {
            ..=256 => 16,
            257..=2048 => 10,
            2049..=8192 => 4,
            _ => 1,
        }
    }

    fn sift<T: Value>(
        self,
        splits: Splits<T>,
        earlier: usize,
        set: &mut [u64],
        Scratch { marks, misses }: &mut Scratch,
    ) -> bool {
        // The tests of size are constant, so only the sieves for this width are compiled.
        let sieve = if const { size_of::<T>() == 1 } {
            match set.len() * 64 {
                256 => sift_bytes::<T>,
                _ => return false,
            }
        } else if const { size_of::<T>() == 2 } {
            match set.len() * 64 {
                512 | 1024 => sift_words::<T, 1>,
                2048 => sift_words::<T, 2>,
                4096 => sift_words::<T, 4>,
                8192 => sift_words::<T, 8>,
                _ => return false,
            }
        } else {
            return false;
        };
        // SAFETY: `self` proves that the processor has each feature that these sieves name.
        unsafe { sieve(splits, earlier, (set, marks), misses) };
        true
    }

    fn spread<T: Value, const W: usize>(
        self,
        values: &[T],
        total: usize,
        parts: &[Part],
    ) -> Spread<W> {
        // SAFETY: `self` proves that the processor has each feature that `spread` names.
        unsafe { spread(values, total, parts) }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn sift_bytes<T: Value>(
    splits: Splits<T>,
    earlier: usize,
    set: (&mut [u64], &mut [u8]),
    misses: &mut Misses,
) {
    let order = vector(&std::array::from_fn::<u8, 64, _>(|i| 63 - i as u8), 0);
    let sums = |front: &[T; LANES], back: &[T; LANES]| {
        _mm512_xor_si512(vector(front, 0), _mm512_permutexvar_epi8(order, vector(back, 0)))
    };
    // The table is there twice, because the shift brings a stray bit into each index.
    let load = |set: &[u64]| _mm512_broadcast_i64x4(vector(set, 0));
    let test = |&table: &__m512i, front: &_, back: &_| {
        let sums = sums(front, back);
        let found = _mm512_permutexvar_epi8(_mm512_srli_epi16::<3>(sums), table);
        _mm512_testn_epi8_mask(found, _mm512_permutexvar_epi8(sums, _mm512_set1_epi64(BITS)))
    };
    let gather = |front: &_, back: &_, lanes, values: &mut [T]| {
        put(_mm512_maskz_compress_epi8(lanes, sums(front, back)), values);
    };
    sift_avx512(splits, earlier, set, misses, load, test, gather);
}

/// The set is `N` tables of 1,024 bits, or half of one.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn sift_words<T: Value, const N: usize>(
    splits: Splits<T>,
    earlier: usize,
    set: (&mut [u64], &mut [u8]),
    misses: &mut Misses,
) {
    let order = vector(&std::array::from_fn::<u16, 32, _>(|i| 31 - i as u16), 0);
    let sums = |front: &[T; LANES], back: &[T; LANES], at: usize| {
        _mm512_xor_si512(vector(front, at), _mm512_permutexvar_epi16(order, vector(back, 1 - at)))
    };
    let load = |set: &[u64]| -> [[__m512i; 2]; N] {
        let last = set.len() / 8 - 1;
        std::array::from_fn(|at| [vector(set, 2 * at), vector(set, last.min(2 * at + 1))])
    };
    let half = |tables: &[[__m512i; 2]; N], sums: __m512i| {
        let word = _mm512_srli_epi16::<4>(sums);
        let mut found = [word; N];
        for (found, &[low, high]) in found.iter_mut().zip(tables) {
            *found = _mm512_permutex2var_epi16(low, word, high);
        }
        let found = choose(found, |level, a, b| {
            let upper = _mm512_test_epi16_mask(sums, _mm512_set1_epi16(1024 << level));
            _mm512_mask_blend_epi16(upper, a, b)
        });
        u64::from(_mm512_testn_epi16_mask(
            _mm512_shrdv_epi16(found, found, sums),
            _mm512_set1_epi16(1),
        ))
    };
    let test = |tables: &_, front: &_, back: &_| {
        half(tables, sums(front, back, 0)) | half(tables, sums(front, back, 1)) << 32
    };
    let gather = |front: &_, back: &_, lanes: u64, values: &mut [T]| {
        let (first, second) = (lanes as u32, (lanes >> 32) as u32);
        put(_mm512_maskz_compress_epi16(first, sums(front, back, 0)), values);
        let rest = &mut values[first.count_ones() as usize..];
        put(_mm512_maskz_compress_epi16(second, sums(front, back, 1)), rest);
    };
    sift_avx512(splits, earlier, set, misses, load, test, gather);
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn sift_avx512<T: Value, Table>(
    splits: Splits<T>,
    earlier: usize,
    set: (&mut [u64], &mut [u8]),
    Misses { tests, values }: &mut Misses,
    load: impl Fn(&[u64]) -> Table,
    test: impl Fn(&Table, &[T; LANES], &[T; LANES]) -> u64,
    gather: impl Fn(&[T; LANES], &[T; LANES], u64, &mut [T]),
) {
    values.resize(ROUND * LANES, 0);
    let mark = |chunks: Chunks<T>, misses: &mut [Miss], marks: &mut [u8]| {
        mark_gathered(chunks, misses, (marks, cast_slice_mut(values)), &gather);
    };
    let pack = |marks: &[u8; 64]| _mm512_test_epi8_mask(vector(marks, 0), vector(marks, 0));
    sift(splits, earlier, set, tests, load, test, mark, pack);
}

/// Marks the misses from one list. `gather` writes a test's missed values at the start of a slice.
#[inline(always)]
fn mark_gathered<T: Value>(
    (fronts, backs): Chunks<T>,
    misses: &[Miss],
    (marks, values): (&mut [u8], &mut [T]),
    gather: impl Fn(&[T; LANES], &[T; LANES], u64, &mut [T]),
) {
    let mut count = 0;
    for &(at, lanes) in misses {
        gather(&fronts[at], &backs[backs.len() - 1 - at], lanes, &mut values[count..]);
        count += lanes.count_ones() as usize;
    }
    let Some(last) = marks.len().checked_sub(1) else { return };
    values[..count].iter().for_each(|value| marks[value.index() & last] = 1);
}

#[inline(always)]
fn put<T: Pod>(vector: __m512i, items: &mut [T]) {
    cast_slice_mut(items)[..64].copy_from_slice(&cast::<_, [u8; 64]>(vector));
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn spread<T: Value, const W: usize>(values: &[T], total: usize, parts: &[Part]) -> Spread<W> {
    // Each word is two vectors of 32-bit lanes.
    let mut halves = [[_mm512_setzero_si512(); 2]; W];
    for &(part, value) in parts {
        let larger = &values[total - part..][..ABREAST];
        let larger = match size_of::<T>() {
            1 => _mm512_cvtepu8_epi32(vector(larger, 0)),
            2 => _mm512_cvtepu16_epi32(vector(larger, 0)),
            _ => vector(larger, 0),
        };
        let sums = _mm512_xor_si512(larger, _mm512_set1_epi32(value as i32));
        let (bit, place) =
            (_mm512_rolv_epi32(_mm512_set1_epi32(1), sums), _mm512_srli_epi32::<5>(sums));
        for (half, at) in halves.as_flattened_mut().iter_mut().zip(0..) {
            let here = _mm512_cmpeq_epi32_mask(place, _mm512_set1_epi32(at));
            *half = _mm512_mask_or_epi32(*half, here, *half, bit);
        }
    }
    let mut spread = [[0; ABREAST]; W];
    for (words, halves) in spread.iter_mut().zip(halves) {
        let [low, high]: [[u32; ABREAST]; 2] = cast(halves);
        join(words, &low, &high);
    }
    spread
}
