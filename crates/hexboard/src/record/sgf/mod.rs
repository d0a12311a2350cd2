//! SGF. The text is parsed into a tree first, and the rules of Hex are applied to that.

mod charset;
mod dialect;
mod game;
mod syntax;
mod write;

pub(super) use charset::decode;
pub(super) use game::read;
pub(super) use syntax::{games, start};
