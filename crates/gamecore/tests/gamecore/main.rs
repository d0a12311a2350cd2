//! The crate's tests, in one program.

mod meter;
mod reference;
mod save;
mod text;
