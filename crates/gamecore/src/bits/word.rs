//! What a bitboard of any width can do.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

pub(super) mod sealed {
    pub trait Sealed {}
    impl Sealed for u64 {}
    impl Sealed for u128 {}
}

/// A set of bit indices. Every implementor is plain integers, with no padding.
///
/// Methods are inline so that they take on the processor features of their caller.
pub trait Word:
    sealed::Sealed
    + Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + 'static
{
    /// The number of bits.
    const BITS: usize;
    /// No bits.
    const EMPTY: Self;
    /// All bits.
    const FULL: Self;

    /// The set of one index, which is below `BITS`.
    fn bit(index: usize) -> Self;
    /// Adds `n`, which is below `BITS`, to each index.
    fn up(self, n: usize) -> Self;
    /// Takes `n`, which is below `BITS`, from each index.
    fn down(self, n: usize) -> Self;
    /// The number of members.
    fn count(self) -> u32;
    /// The least member of a set that is not empty.
    fn lowest(self) -> usize;
    /// The set without its least member.
    fn without_lowest(self) -> Self;
    /// Index `i` becomes `BITS - 1 - i`.
    fn reversed(self) -> Self;
    /// The indices from `64 * index` to `64 * index + 63`; none if they are past `BITS`.
    fn limb(self, index: usize) -> u64;
    /// The set with these limbs.
    fn from_limbs(limb: impl Fn(usize) -> u64) -> Self;
    /// Stirs the set into a running hash.
    fn stir(self, hash: u64) -> u64;

    /// The same set in a word of another width, less any members that it cannot hold.
    #[inline(always)]
    fn resize<V: Word>(self) -> V {
        V::from_limbs(|index| self.limb(index))
    }

    /// The indices below `n`.
    #[inline(always)]
    fn low(n: usize) -> Self {
        if n == 0 { Self::EMPTY } else { Self::FULL.down(Self::BITS - n) }
    }

    /// Whether there are no members.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the index is a member.
    #[inline(always)]
    fn has(self, index: usize) -> bool {
        self.meets(Self::bit(index))
    }

    /// Whether the sets have a member in common.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether this is a subset of the other.
    #[inline(always)]
    fn within(self, other: Self) -> bool {
        self.minus(other).is_empty()
    }

    /// The difference.
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self & !other
    }

    /// The members, least first.
    #[inline(always)]
    fn ones(self) -> Ones<Self> {
        Ones(self)
    }
}

/// The members of a [`Word`].
#[derive(Clone, Debug)]
pub struct Ones<W>(W);

impl<W: Word> Iterator for Ones<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let index = self.0.lowest();
        self.0 = self.0.without_lowest();
        Some(index)
    }
}

/// One round of multiply-and-fold hashing; the constant is 2⁶⁴ over the golden ratio.
#[inline(always)]
fn stir(hash: u64, limb: u64) -> u64 {
    let product = u128::from(hash ^ limb) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

macro_rules! primitive_word {
    ($type:ty) => {
        impl Word for $type {
            const BITS: usize = <$type>::BITS as usize;
            const EMPTY: Self = 0;
            const FULL: Self = !0;

            #[inline(always)]
            fn bit(index: usize) -> Self {
                1 << index
            }

            #[inline(always)]
            fn up(self, n: usize) -> Self {
                self << n
            }

            #[inline(always)]
            fn down(self, n: usize) -> Self {
                self >> n
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline(always)]
            fn limb(self, index: usize) -> u64 {
                self.checked_shr(64 * index as u32).unwrap_or(0) as u64
            }

            #[inline(always)]
            fn from_limbs(limb: impl Fn(usize) -> u64) -> Self {
                (u128::from(limb(1)) << 64 | u128::from(limb(0))) as $type
            }

            #[inline(always)]
            fn stir(self, hash: u64) -> u64 {
                (0..<$type>::BITS / 64).fold(hash, |hash, i| stir(hash, (self >> (64 * i)) as u64))
            }
        }
    };
}

primitive_word!(u64);
primitive_word!(u128);
