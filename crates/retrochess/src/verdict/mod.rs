//! The questions that can be asked of a position, and the evidence that answers them.

pub(crate) mod argument;
pub(crate) mod facts;
pub(crate) mod legality;
pub(crate) mod unplay;
