//! The package that holds the example programs and the benchmarks. The libraries are in `crates/`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
