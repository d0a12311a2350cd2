//! Bitboards of each width, for the solver crates.
//!
//! This module is no part of the public API and may change in any release. Cell (x, y) is bit
//! `y * cols + x` of the narrowest word that holds the board.

mod board;
mod grid;

pub use board::Board;
pub use gamecore::bits::{Ones, U256, U384, Wide, Word};
pub use grid::{DIRECTIONS, Grid};

use crate::Size;

/// The size of a bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// Up to 8x8.
    W64,
    /// Up to 11x11.
    W128,
    /// Up to 16x16.
    W256,
    /// Up to 19x19.
    W384,
}

impl Width {
    /// Every width, narrowest first.
    pub const ALL: [Width; 4] = [Width::W64, Width::W128, Width::W256, Width::W384];

    /// The narrowest that holds the board.
    pub fn of(size: Size) -> Width {
        match size.area() {
            ..=64 => Width::W64,
            65..=128 => Width::W128,
            129..=256 => Width::W256,
            _ => Width::W384,
        }
    }
}

/// Evaluates `$body` with `$word` standing for the [`Word`] type of a [`Width`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_word {
    ($width:expr, $word:ident => $body:expr) => {
        match $width {
            $crate::bits::Width::W64 => {
                type $word = u64;
                $body
            }
            $crate::bits::Width::W128 => {
                type $word = u128;
                $body
            }
            $crate::bits::Width::W256 => {
                type $word = $crate::bits::U256;
                $body
            }
            $crate::bits::Width::W384 => {
                type $word = $crate::bits::U384;
                $body
            }
        }
    };
}
