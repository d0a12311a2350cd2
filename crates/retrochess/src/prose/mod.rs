//! Answers for people: sentences, diagrams and web pages.

pub(crate) mod names;
mod page;
mod picture;
mod tail;
pub(crate) mod words;
