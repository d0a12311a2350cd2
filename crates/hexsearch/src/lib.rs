//! An exact solver for the game of Hex.
