//! The one vector routine: the least of the eight images of a key, after a jump.

use gamecore::cpu::{Instructions, Portable};

use super::layout::LANES;

pub trait Least: Instructions {
    /// The least of `images[i] ^ flips[i]`.
    fn least(self, images: &[u32; LANES], flips: &[u32; LANES]) -> u32;
}

impl Least for Portable {
    #[inline(always)]
    fn least(self, images: &[u32; LANES], flips: &[u32; LANES]) -> u32 {
        (0..LANES).fold(u32::MAX, |least, lane| least.min(images[lane] ^ flips[lane]))
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
impl Least for gamecore::cpu::Avx2 {
    #[inline(always)]
    fn least(self, images: &[u32; LANES], flips: &[u32; LANES]) -> u32 {
        use std::arch::x86_64::*;

        // SAFETY: `self` proves that AVX2 is present, and each unaligned read covers exactly the
        // 32 bytes of its array.
        unsafe {
            let images = _mm256_loadu_si256(images.as_ptr().cast());
            let all = _mm256_xor_si256(images, _mm256_loadu_si256(flips.as_ptr().cast()));
            let four =
                _mm_min_epu32(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all));
            let two = _mm_min_epu32(four, _mm_shuffle_epi32::<0b01_00_11_10>(four));
            _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32::<1>(two))) as u32
        }
    }
}
