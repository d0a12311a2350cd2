//! The crate's tests, in one program.

mod analysis;
mod common;
mod connections;
