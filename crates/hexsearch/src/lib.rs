#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

pub mod analysis;
mod cell_list;
mod checkpoint;
pub mod compose;
pub mod explain;
pub mod htp;
pub mod jobs;
mod lemmas;
#[doc(hidden)]
pub mod model;
pub mod play;
pub mod review;
mod rotation;
mod search;
mod searcher;
#[cfg(feature = "serde")]
mod serial;
mod shortest_path;
mod solution;
mod solver;
mod summary;
mod technique;
pub mod template;
#[doc(hidden)]
pub mod training;
mod tree;

#[doc(no_inline)]
pub use gamecore::{self, Budget, Stop, Verdict};
pub use {hexboard, hexvc};

pub use checkpoint::{Checkpoint, CheckpointError};
pub use searcher::{BestLine, Candidate, Ranking, Searcher};
pub use solution::Solution;
pub use solver::Solver;
pub use summary::Summary;
pub use technique::Technique;
