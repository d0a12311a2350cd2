//! What all the searches share: the switches for their pruning, and the use of the meter.

mod claimed;
mod part;
mod pruning;

pub(crate) use claimed::Claimed;
pub(crate) use part::{is_spent, part, unless_spent, within};
pub(crate) use pruning::{Cut, Pruning};
