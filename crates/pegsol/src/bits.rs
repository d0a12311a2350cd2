//! Sets of holes, by their numbers on one board.

use gamecore::bits::U256;
pub use gamecore::bits::Word;

/// A set of holes on a board of any size.
pub type Bits = U256;

/// The first digits of π. Any odd mixture of bits would do: it keeps zero from hashing to zero.
const SEED: u64 = 0x243f_6a88_85a3_08d3;

pub fn set_of(holes: impl IntoIterator<Item = usize>) -> Bits {
    holes.into_iter().fold(Bits::EMPTY, |set, hole| set | Bits::bit(hole))
}

/// Shorthands for a [`Word`] that is a set of holes.
#[allow(clippy::len_without_is_empty, reason = "`Word` has it")]
pub trait HoleSet: Word {
    #[inline(always)]
    fn len(self) -> usize {
        self.count() as usize
    }

    fn is_odd(self) -> bool {
        self.count() % 2 == 1
    }

    /// The set with each number `i` replaced by `map[i]`.
    fn mapped(self, map: &[usize]) -> Bits {
        let mut image = [0u64; 4];
        for limb in 0..Self::BITS / 64 {
            for hole in self.limb(limb).ones().map(|bit| map[64 * limb + bit]) {
                image[hole / 64] |= 1 << (hole % 64);
            }
        }
        Bits::from_limbs(|limb| image[limb])
    }

    /// One of its bytes, from the low end.
    #[inline(always)]
    fn byte(self, index: usize) -> usize {
        match Self::BITS {
            64 => usize::from((self.limb(0) >> (8 * index)) as u8),
            128 => self.resize::<u128>().to_le_bytes()[index].into(),
            _ => usize::from((self.limb(index / 8) >> (8 * index % 64)) as u8),
        }
    }

    /// A hash, the same in every run.
    #[inline(always)]
    fn mix(self) -> u64 {
        (0..Self::BITS / 64).fold(0, |hash, limb| self.limb(limb).stir(hash ^ SEED))
    }
}

impl<W: Word> HoleSet for W {}
