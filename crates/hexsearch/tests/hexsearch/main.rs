//! The crate's tests, in one program.

mod analysis;
mod checkpoints;
mod common;
mod compose;
mod explain;
mod games;
mod halves;
mod index;
mod jobs;
mod proofs;
mod review;
mod scratch;
mod searcher;
mod solver;
mod soundness;
mod table;
mod template;
mod threads;
