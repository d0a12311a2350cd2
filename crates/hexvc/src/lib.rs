//! Virtual connections, inferior cells, mustplay and resistance for the game of Hex.
