//! The forms in which positions and games are read and stored.

pub(crate) mod fen;
#[cfg(feature = "serde")]
mod serial;
