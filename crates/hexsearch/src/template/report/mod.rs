//! The answers, for people and for programs.

#[cfg(feature = "serde")]
mod serial;
mod text;
