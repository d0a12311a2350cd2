//! The crate's tests, in one program.

mod checkpoints;
mod common;
mod explain;
mod games;
mod proofs;
mod searcher;
mod solver;
mod soundness;
mod template;
mod template_catalogue;
mod template_ladders;
mod template_limits;
mod threads;
