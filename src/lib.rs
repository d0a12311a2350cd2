//! The package of the `hex` program, which also tests the README's code. The libraries are in `crates/`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
