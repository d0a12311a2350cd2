//! The crate's tests, in one program.

mod markup;
mod meter;
mod reference;
mod save;
mod sorting;
mod text;
