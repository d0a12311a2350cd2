//! Chess itself: squares, positions, and moves both forwards and backwards.

pub(crate) mod diagram;
pub(crate) mod forward;
pub(crate) mod game;
pub(crate) mod geometry;
pub(crate) mod position;
pub(crate) mod unmove;
