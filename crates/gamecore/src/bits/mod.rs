//! Sets of small numbers in machine words of several widths, for the solver crates.
//!
//! This module is no part of the public API and may change in any release.

mod wide;
mod word;

pub use wide::{U256, U384, Wide};
pub use word::{Ones, Word};
