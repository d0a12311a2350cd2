#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

mod checkpoint;
pub mod compose;
pub mod explain;
pub mod htp;
#[doc(hidden)]
pub mod model;
pub mod play;
pub mod review;
mod search;
#[cfg(feature = "serde")]
mod serial;
mod share;
mod solution;
mod solver;
mod summary;
mod table;
mod technique;
pub mod template;
mod variations;

#[doc(no_inline)]
pub use gamecore::{self, Budget, Stop, Verdict};
pub use {hexboard, hexvc};

pub use checkpoint::{Checkpoint, CheckpointError};
pub use solution::Solution;
pub use solver::Solver;
pub use summary::Summary;
pub use technique::Technique;
