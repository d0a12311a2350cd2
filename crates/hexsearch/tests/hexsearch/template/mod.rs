//! Templates and ladder escapes.

mod brute_force;
mod catalogue;
mod ladders;
mod limits;
mod study;
