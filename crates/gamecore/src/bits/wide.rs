//! Bitboards wider than any primitive integer.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::word::{Word, sealed::Sealed};

/// `N` limbs of 64 bits, the least significant first.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord, Hash)]
#[allow(clippy::derived_hash_with_manual_eq, reason = "equality is still that of the limbs")]
#[repr(transparent)]
pub struct Wide<const N: usize>([u64; N]);

/// 256 bits.
pub type U256 = Wide<4>;
/// 384 bits.
pub type U384 = Wide<6>;

impl<const N: usize> Wide<N> {
    /// Limbs `index + 1` and `index` as one number. An index that has wrapped below zero is past
    /// the top, so its limb is empty.
    #[inline]
    fn window(&self, index: usize) -> u128 {
        u128::from(self.limb(index.wrapping_add(1))) << 64 | u128::from(self.limb(index))
    }
}

impl<const N: usize> Sealed for Wide<N> {}

impl<const N: usize> Word for Wide<N> {
    const BITS: usize = 64 * N;
    const EMPTY: Self = Wide([0; N]);
    const FULL: Self = Wide([!0; N]);

    #[inline]
    fn bit(index: usize) -> Self {
        Wide(from_fn(|i| u64::from(i == index / 64) << (index % 64)))
    }

    #[inline]
    fn has(self, index: usize) -> bool {
        self.0[index / 64].has(index % 64)
    }

    fn up(self, n: usize) -> Self {
        Wide(from_fn(|i| (self.window(i.wrapping_sub(n / 64 + 1)) << (n % 64) >> 64) as u64))
    }

    fn down(self, n: usize) -> Self {
        Wide(from_fn(|i| (self.window(i + n / 64) >> (n % 64)) as u64))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, limb| any | limb) == 0
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    #[inline]
    fn lowest(self) -> usize {
        let first = self.0.iter().position(|&limb| limb != 0);
        first.map_or(Self::BITS, |i| 64 * i + self.0[i].lowest())
    }

    #[inline]
    fn without_lowest(mut self) -> Self {
        if let Some(limb) = self.0.iter_mut().find(|limb| **limb != 0) {
            *limb = limb.without_lowest();
        }
        self
    }

    #[inline]
    fn reversed(self) -> Self {
        Wide(from_fn(|i| self.0[N - 1 - i].reverse_bits()))
    }

    #[inline]
    fn limb(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn from_limbs(limb: impl Fn(usize) -> u64) -> Self {
        Wide(from_fn(limb))
    }

    #[inline]
    fn stir(self, hash: u64) -> u64 {
        self.0.iter().fold(hash, |hash, limb| limb.stir(hash))
    }
}

/// The derived comparison would call `memcmp`.
impl<const N: usize> PartialEq for Wide<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> Default for Wide<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Wide(from_fn(|i| !self.0[i]))
    }
}

macro_rules! limbwise {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl<const N: usize> $trait for Wide<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Wide(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }

        impl<const N: usize> $assign_trait for Wide<N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

limbwise!(BitAnd, bitand, BitAndAssign, bitand_assign);
limbwise!(BitOr, bitor, BitOrAssign, bitor_assign);
limbwise!(BitXor, bitxor, BitXorAssign, bitxor_assign);
