//! The AVX2 kernel.

use std::arch::x86_64::*;

use bytemuck::cast;
use gamecore::cpu::Avx2;

use super::super::{ABREAST, Part, Routines, Scratch, Spread, mark_each};
use super::{BITS, Chunks, LANES, Miss, Misses, Splits, choose, join, sift, vector};
use crate::store::Value;

impl Routines for Avx2 {
    const NAME: &str = "avx2";
    const MOST_WORDS: usize = 6;

    fn pace(self, bound: usize) -> usize {
        if bound <= 2048 { (3072 / bound).clamp(2, 8) } else { 1 }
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
            sift_avx2::<T, 2>
        } else if const { size_of::<T>() == 2 } {
            match set.len() * 64 {
                512 => sift_avx2::<T, 4>,
                1024 => sift_avx2::<T, 8>,
                2048 => sift_avx2::<T, 16>,
                _ => return false,
            }
        } else {
            return false;
        };
        // SAFETY: `self` proves that the processor has each feature that `sift_avx2` names.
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

/// The set is `N` tables of 128 bits.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn sift_avx2<T: Value, const N: usize>(
    splits: Splits<T>,
    earlier: usize,
    set: (&mut [u64], &mut [u8]),
    misses: &mut Misses,
) {
    let order: [u8; 32] = std::array::from_fn(|i| (i ^ (16 - size_of::<T>())) as u8 % 16);
    let order = vector(&order, 0);
    let sums = |front: &[T; LANES], back: &[T; LANES], at: usize| {
        let back = _mm256_shuffle_epi8(vector(back, 2 * size_of::<T>() - 1 - at), order);
        _mm256_xor_si256(vector(front, at), _mm256_permute4x64_epi64::<0b01_00_11_10>(back))
    };
    let half = |tables: &[__m256i; N], front: &[T; LANES], back: &[T; LANES], at: usize| {
        // For each sum, the byte of the set and the bit in that byte.
        let (byte, bit) = if size_of::<T>() == 1 {
            let sums = sums(front, back, at);
            (_mm256_srli_epi16::<3>(sums), _mm256_and_si256(sums, _mm256_set1_epi8(7)))
        } else {
            let (a, b) = (sums(front, back, 2 * at), sums(front, back, 2 * at + 1));
            let low = |sums| _mm256_and_si256(sums, _mm256_set1_epi16(7));
            let byte = _mm256_packus_epi16(_mm256_srli_epi16::<3>(a), _mm256_srli_epi16::<3>(b));
            (byte, _mm256_packus_epi16(low(a), low(b)))
        };
        let within = _mm256_and_si256(byte, _mm256_set1_epi8(15));
        let mut found = *tables;
        for table in &mut found {
            *table = _mm256_shuffle_epi8(*table, within);
        }
        let found = choose(found, |level, a, b| {
            _mm256_blendv_epi8(a, b, _mm256_sll_epi16(byte, _mm_cvtsi32_si128(3 - level as i32)))
        });
        let present = _mm256_and_si256(found, _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), bit));
        let mut absent = _mm256_cmpeq_epi8(present, _mm256_setzero_si256());
        if size_of::<T>() == 2 {
            // Packing interleaved the halves of its two vectors.
            absent = _mm256_permute4x64_epi64::<0b11_01_10_00>(absent);
        }
        u64::from(_mm256_movemask_epi8(absent) as u32)
    };
    let load = |set: &[u64]| std::array::from_fn(|at| _mm256_broadcastsi128_si256(vector(set, at)));
    let test = |tables: &_, front: &_, back: &_| {
        half(tables, front, back, 0) | half(tables, front, back, 1) << 32
    };
    let pack = |marks: &[u8; 64]| {
        let half = |at| _mm256_movemask_epi8(_mm256_slli_epi16::<7>(vector(marks, at))) as u32;
        u64::from(half(0)) | u64::from(half(1)) << 32
    };
    // While most values are new, testing for them first would be wasted.
    let ((front, back), cold) = (splits, set.1.len().saturating_sub(earlier).min(splits.0.len()));
    mark_each(&front[..cold], &back[back.len() - cold..], set.1);
    set.0.iter_mut().zip(set.1.as_chunks().0).for_each(|(word, marks)| *word |= pack(marks));
    let warm = (&front[cold..], &back[..back.len() - cold]);
    sift(warm, earlier + cold, set, &mut misses.tests, load, test, mark_by_lane, pack);
}

/// Marks one lane of each miss in turn, until none has any left.
#[inline(always)]
fn mark_by_lane<T: Value>((fronts, backs): Chunks<T>, mut misses: &mut [Miss], marks: &mut [u8]) {
    while !misses.is_empty() {
        let mut kept = 0;
        for entry in 0..misses.len() {
            let (at, lanes) = misses[entry];
            let lane = lanes.trailing_zeros() as usize % LANES;
            marks[(fronts[at][lane] ^ backs[backs.len() - 1 - at][LANES - 1 - lane]).index()] = 1;
            misses[kept] = (at, lanes & (lanes - 1));
            kept += usize::from(lanes & (lanes - 1) != 0);
        }
        misses = &mut misses[..kept];
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn spread<T: Value, const W: usize>(values: &[T], total: usize, parts: &[Part]) -> Spread<W> {
    // Each word is two vectors of 32-bit lanes, and eight totals are done at a time.
    let mut spread = [[0; ABREAST]; W];
    for first in [0, 8] {
        let mut halves = [[_mm256_setzero_si256(); 2]; W];
        for &(part, value) in parts {
            let larger = &values[total + first - part..][..8];
            let larger = match size_of::<T>() {
                1 => _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(vector(larger, 0))),
                2 => _mm256_cvtepu16_epi32(vector(larger, 0)),
                _ => vector(larger, 0),
            };
            let mut shifts = _mm256_xor_si256(larger, _mm256_set1_epi32(value as i32));
            for half in halves.as_flattened_mut() {
                // A shift that is out of range gives zero.
                *half = _mm256_or_si256(*half, _mm256_sllv_epi32(_mm256_set1_epi32(1), shifts));
                shifts = _mm256_sub_epi32(shifts, _mm256_set1_epi32(32));
            }
        }
        for (words, halves) in spread.iter_mut().zip(halves) {
            let [low, high]: [[u32; 8]; 2] = cast(halves);
            join(&mut words[first..][..8], &low, &high);
        }
    }
    spread
}
