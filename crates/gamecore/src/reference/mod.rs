//! Plain solvers that know nothing but the rules.
//!
//! They remember each position that they meet, so their cost is the number of reachable positions.
//! None of them recurses: the length of a game is limited by memory alone. They count memory by
//! `size_of`, which leaves out whatever a position holds on the heap.

mod breadth_first;
mod game_tree;

pub use breadth_first::{search_backward, search_forward};
pub use game_tree::{grundy, minimax, winning_moves};

/// The most that a collection of `capacity` items holds at once when it next doubles.
fn while_growing<T>(capacity: usize) -> usize {
    // The old and the new allocation; a hash table also has a byte and some slack for each item.
    capacity.saturating_mul(size_of::<T>() + 1).saturating_mul(7) / 2
}
