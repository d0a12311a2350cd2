//! The product of rows and a map, which is most of the network's work.

use gamecore::cpu::{Instructions, Portable};

use super::WIDTH;

/// A map's input is read in twos. These are the images of two numbers, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Images(pub [[i16; 2]; WIDTH]);

/// What is summed for one cell.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Sums(pub [i32; WIDTH]);

/// The rows are taken this many at a time, which keeps the registers full and the multipliers busy.
pub(super) const TILE: usize = 4;

/// The product in one set of instructions. The method's own body is the portable twin.
pub(super) trait Multiply: Instructions {
    /// Adds a row to some sums. The compiler makes scalar code of a loop of these.
    #[inline(always)]
    fn add_row(self, Sums(sums): &mut Sums, row: &[i16; WIDTH]) {
        for (sum, &number) in sums.iter_mut().zip(row) {
            *sum = sum.wrapping_add(number.into());
        }
    }

    /// Adds to each of `sums` the image of the same row. Sums wrap round.
    #[inline(always)]
    fn add_images<const N: usize>(
        self,
        sums: &mut [Sums; TILE],
        rows: &[[i16; N]; TILE],
        map: &[Images],
    ) {
        for (Sums(sums), row) in sums.iter_mut().zip(rows) {
            for (&[a, b], Images(images)) in row.as_chunks().0.iter().zip(map) {
                for (sum, &[of_a, of_b]) in sums.iter_mut().zip(images) {
                    let [first, second] =
                        [i32::from(a) * i32::from(of_a), i32::from(b) * i32::from(of_b)];
                    *sum = sum.wrapping_add(first.wrapping_add(second));
                }
            }
        }
    }
}

impl Multiply for Portable {}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;

    use gamecore::cpu::{Avx2, Avx512};

    use super::{Images, Multiply, Sums, TILE, WIDTH};

    /// Two numbers of a row, as they lie in memory.
    #[inline(always)]
    fn two<const N: usize>(row: &[i16; N], at: usize) -> i32 {
        i32::from(row[2 * at] as u16) | i32::from(row[2 * at + 1]) << 16
    }

    impl Multiply for Avx2 {
        #[inline(always)]
        fn add_row(self, sums: &mut Sums, row: &[i16; WIDTH]) {
            // SAFETY: the `Avx2` proves that the instructions are present. Both arrays are plain
            // integers of the size of their vectors, and `Sums` has at least their alignment.
            unsafe {
                let sums = &mut *std::ptr::from_mut(sums).cast::<[__m256i; WIDTH / 8]>();
                let row = std::mem::transmute::<[i16; WIDTH], [__m128i; WIDTH / 8]>(*row);
                for (sum, numbers) in sums.iter_mut().zip(row) {
                    *sum = _mm256_add_epi32(*sum, _mm256_cvtepi16_epi32(numbers));
                }
            }
        }

        #[inline(always)]
        fn add_images<const N: usize>(
            self,
            sums: &mut [Sums; TILE],
            rows: &[[i16; N]; TILE],
            map: &[Images],
        ) {
            type Vectors = [__m256i; WIDTH / 8];
            // There are registers for only two rows.
            for (sums, rows) in sums.as_chunks_mut::<2>().0.iter_mut().zip(rows.as_chunks::<2>().0)
            {
                // SAFETY: the `Avx2` proves that the instructions are present. `Sums` and `Images`
                // are plain integers, of the size of `Vectors` and at least its alignment.
                unsafe {
                    let mut held = std::mem::transmute::<[Sums; 2], [Vectors; 2]>(*sums);
                    for (at, images) in map[..N / 2].iter().enumerate() {
                        let images = &*std::ptr::from_ref(images).cast::<Vectors>();
                        for (held, row) in held.iter_mut().zip(rows) {
                            let two = _mm256_set1_epi32(two(row, at));
                            for (sum, &images) in held.iter_mut().zip(images) {
                                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(two, images));
                            }
                        }
                    }
                    *sums = std::mem::transmute::<[Vectors; 2], [Sums; 2]>(held);
                }
            }
        }
    }

    impl Multiply for Avx512 {
        #[inline(always)]
        fn add_row(self, sums: &mut Sums, row: &[i16; WIDTH]) {
            // SAFETY: the `Avx512` proves that the instructions are present. Both arrays are plain
            // integers of the size of their vectors, and `Sums` has at least their alignment.
            unsafe {
                let sums = &mut *std::ptr::from_mut(sums).cast::<[__m512i; WIDTH / 16]>();
                let row = std::mem::transmute::<[i16; WIDTH], [__m256i; WIDTH / 16]>(*row);
                for (sum, numbers) in sums.iter_mut().zip(row) {
                    *sum = _mm512_add_epi32(*sum, _mm512_cvtepi16_epi32(numbers));
                }
            }
        }

        #[inline(always)]
        fn add_images<const N: usize>(
            self,
            sums: &mut [Sums; TILE],
            rows: &[[i16; N]; TILE],
            map: &[Images],
        ) {
            type Vectors = [__m512i; WIDTH / 16];
            // SAFETY: the `Avx512` proves that the instructions are present. `Sums` and `Images`
            // are plain integers, of the size and the alignment of `Vectors`.
            unsafe {
                let mut held = std::mem::transmute::<[Sums; TILE], [Vectors; TILE]>(*sums);
                for (at, &images) in map[..N / 2].iter().enumerate() {
                    let images = std::mem::transmute::<Images, Vectors>(images);
                    for (held, row) in held.iter_mut().zip(rows) {
                        let two = _mm512_set1_epi32(two(row, at));
                        for (sum, &images) in held.iter_mut().zip(&images) {
                            *sum = _mm512_dpwssd_epi32(*sum, two, images);
                        }
                    }
                }
                *sums = std::mem::transmute::<[Vectors; TILE], [Sums; TILE]>(held);
            }
        }
    }
}
