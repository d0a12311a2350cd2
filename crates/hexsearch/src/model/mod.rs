//! A small graph network that guesses the best move, the winner and the work left. The solver has
//! one set of weights for it, and the player another.
//!
//! It only steers a search, so no weights can change a verdict. This module is shared with the
//! program that trains it, and is no part of the public API.
//!
//! Each empty cell holds a row of numbers. A layer adds to it a function of what the cell
//! [hears](layout::Voice) of the others, so one set of weights serves every board size. The numbers
//! are integers, so the tuned and the portable code agree to the last bit.

mod features;
mod graph;
pub mod layout;
mod pass;
mod product;

pub(crate) use features::{Features, Hint};
pub use features::{SEARCH_HINTS, forget_search, turn};
pub use graph::{Graph, Lists};
pub use pass::{PLAYER, Pass, SOLVER, Weights};

/// How many numbers a cell holds.
pub const WIDTH: usize = 48;
/// How many numbers describe a cell: 32 for each player, and the hints.
pub const FEATURES: usize = 88;
/// A feature of one, as an integer. They seldom pass five.
pub const FEATURE_SCALE: f32 = 24.0;
/// The bits after the point in a weight. They seldom pass three.
pub const WEIGHT_BITS: u32 = 12;
