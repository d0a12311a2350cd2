//! Collecting the values of many splits: a portable loop and its vector twins, behind one name.
//!
//! Vector instructions cannot set scattered bits, but they can test them: a set of a few thousand
//! values fits in registers, where a shuffle looks up 32 or 64 nim-sums at once. After the first few
//! splits nearly every nim-sum is in the set already, so only the few misses are inserted one by one.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

#[cfg(target_arch = "x86_64")]
use gamecore::cpu::{Avx2, Avx512};
use gamecore::cpu::{Instructions, Portable};

use super::set;
use crate::store::Value;

/// The totals that are done side by side.
pub(super) const ABREAST: usize = 16;

/// A heap and its value.
pub type Part = (usize, u32);
/// Word by word, a set of values for each of the totals.
pub(super) type Spread<const W: usize> = [[u64; ABREAST]; W];

/// The smaller parts' values, and the larger parts', which pair off in opposite order.
type Splits<'a, T> = (&'a [T], &'a [T]);

/// The routines that differ with the instructions. All give the same values.
pub(super) trait Routines: Instructions {
    const NAME: &str;
    /// The most words of a set for which [`spread`](Self::spread) beats storing bytes.
    const MOST_WORDS: usize;

    /// About how many splits it collects in the time that the portable loop takes for one.
    fn pace(self, bound: usize) -> usize;

    /// Adds the values of the splits to `set`, and says so, if the set fits in the registers.
    /// `earlier` says about how many splits the set has seen, and affects only the speed.
    fn sift<T: Value>(
        self,
        splits: Splits<T>,
        earlier: usize,
        set: &mut [u64],
        scratch: &mut Scratch,
    ) -> bool;

    /// For `total` and those just after it, the values below 64 W of splitting off each of `parts`.
    fn spread<T: Value, const W: usize>(
        self,
        values: &[T],
        total: usize,
        parts: &[Part],
    ) -> Spread<W>;
}

impl Routines for Portable {
    const NAME: &str = "portable";
    const MOST_WORDS: usize = 1;

    fn pace(self, _: usize) -> usize {
        1
    }

    fn sift<T: Value>(self, _: Splits<T>, _: usize, _: &mut [u64], _: &mut Scratch) -> bool {
        false
    }

    #[inline(always)]
    fn spread<T: Value, const W: usize>(
        self,
        values: &[T],
        total: usize,
        parts: &[Part],
    ) -> Spread<W> {
        let mut spread = [[0; ABREAST]; W];
        for &(part, value) in parts {
            for (lane, larger) in values[total - part..][..ABREAST].iter().enumerate() {
                let sum = larger.index() ^ value as usize;
                if let Some(words) = spread.get_mut(sum / 64) {
                    words[lane] |= 1 << (sum % 64);
                }
            }
        }
        spread
    }
}

/// Which instructions the engine runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// Those of every processor.
    Portable,
    /// AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$cpu` bound to the kernel's [`Routines`].
macro_rules! with_kernel {
    ($kernel:expr, $cpu:ident => $body:expr) => {
        match $kernel {
            $crate::Kernel::Portable => {
                let $cpu = gamecore::cpu::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Avx512($cpu) => $body,
        }
    };
}
pub(super) use with_kernel;

impl Kernel {
    /// Those that this processor can run, from the portable one to the fastest.
    pub fn available() -> Vec<Kernel> {
        let kernels = [
            Some(Kernel::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Kernel::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Kernel::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// A word for a benchmark's label.
    pub fn name(self) -> &'static str {
        self.constants().0
    }

    /// Its `Routines::spread`. The engine calls that directly, having chosen the kernel long before.
    pub fn spread<T: Value, const W: usize>(
        self,
        values: &[T],
        total: usize,
        parts: &[Part],
    ) -> Spread<W> {
        with_kernel!(self, cpu => cpu.spread(values, total, parts))
    }

    pub(crate) fn best() -> Kernel {
        Kernel::available().pop().unwrap_or(Kernel::Portable)
    }

    pub(super) fn pace(self, bound: usize) -> usize {
        with_kernel!(self, cpu => cpu.pace(bound))
    }

    /// The words of a set of values below `bound`, if shifting bits into them beats storing bytes.
    pub(super) fn words_abreast(self, bound: usize) -> Option<usize> {
        Some(bound.div_ceil(64).max(1)).filter(|&words| words <= self.constants().1)
    }

    fn constants(self) -> (&'static str, usize) {
        fn of<R: Routines>(_: R) -> (&'static str, usize) {
            (R::NAME, R::MOST_WORDS)
        }
        with_kernel!(self, cpu => of(cpu))
    }
}

/// The working space of a kernel.
#[derive(Default)]
pub(super) struct Scratch {
    /// A byte for each value, all zero between calls.
    marks: Vec<u8>,
    #[cfg(target_arch = "x86_64")]
    misses: x86::Misses,
}

/// A kernel with its working space.
pub struct Collector {
    kernel: Kernel,
    scratch: Scratch,
}

impl Collector {
    pub fn new(kernel: Kernel) -> Collector {
        Collector { kernel, scratch: Scratch::default() }
    }

    pub fn pace(&self, bound: usize) -> usize {
        self.kernel.pace(bound)
    }

    /// Adds to `set` the value of each split of `total` whose smaller part is in `smaller`.
    ///
    /// `earlier` says about how many splits the set has seen, and affects only the speed.
    pub fn collect<T: Value>(
        &mut self,
        values: &[T],
        total: usize,
        smaller: std::ops::Range<usize>,
        earlier: usize,
        set: &mut [u64],
    ) {
        if smaller.is_empty() {
            return;
        }
        let back = &values[total + 1 - smaller.end..=total - smaller.start];
        let front = &values[smaller];
        let scratch = &mut self.scratch;
        scratch.marks.resize(set.len() * 64, 0);
        if with_kernel!(self.kernel, cpu => cpu.sift((front, back), earlier, set, scratch)) {
            return;
        }
        if front.len() < set.len() * 8 {
            front
                .iter()
                .zip(back.iter().rev())
                .for_each(|(&a, &b)| set::insert(set, (a ^ b).index()));
        } else {
            mark_each(front, back, &mut scratch.marks);
            set::drain_marks(set, &mut scratch.marks);
        }
    }
}

/// Sets the byte of each `front[i] ^ back[len - 1 - i]`.
#[inline(always)]
fn mark_each<T: Value>(front: &[T], back: &[T], marks: &mut [u8]) {
    // The length is a power of two, so the mask only spares the bounds check.
    let Some(last) = marks.len().checked_sub(1) else { return };
    front.iter().zip(back.iter().rev()).for_each(|(&a, &b)| marks[(a ^ b).index() & last] = 1);
}
