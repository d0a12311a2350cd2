//! The forms in which positions and games are read and stored.

pub(crate) mod fen;
mod layout;
pub(crate) mod pgn;
#[cfg(feature = "serde")]
mod serial;
