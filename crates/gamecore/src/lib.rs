#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

#[doc(hidden)]
pub mod bits;
mod budget;
#[doc(hidden)]
pub mod cpu;
mod files;
pub mod markup;
pub mod reference;
mod serial;
#[doc(hidden)]
pub mod sorting;
pub mod text;
mod traits;
mod verdict;

pub use budget::{Budget, Cancel, Claim, Meter, Progress, Steps, Stop};
#[cfg(target_arch = "x86_64")]
pub use cpu::x86::Avx2;
pub use files::{Format, HeaderError, Reservation, save};
pub use markup::escape;
pub use traits::{Game, Puzzle, Retract};
pub use verdict::Verdict;
