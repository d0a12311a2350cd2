#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]

mod analysis;
mod backend;
mod connection;
mod connections;
#[doc(hidden)]
pub mod engine;
mod inferior;
mod report;
mod resistance;
mod rules;

#[doc(no_inline)]
pub use gamecore::{self, Budget, Stop, Verdict};
pub use hexboard;

pub use analysis::Analysis;
pub use connection::{Connection, Derivation};
pub use connections::Connections;
pub use inferior::{InferiorCells, dead_patterns};
pub use resistance::Resistance;
pub use rules::{OrRule, Rules};
