//! The rules of a game or puzzle, as a solver sees them.

use std::hash::Hash;

/// A position in a two-player game with alternating moves, no chance and no draws.
///
/// The position includes whose turn it is, if the rules care.
pub trait Game: Clone + Eq + Hash {
    /// One move.
    type Move;

    /// The legal moves: none once the game is over.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after one of [`moves`](Game::moves), with the other player to move.
    fn after(&self, mv: &Self::Move) -> Self;

    /// Whether the player to move has won. Solvers ask only where there are no moves.
    ///
    /// The default is normal play: a player who cannot move has lost.
    fn mover_has_won(&self) -> bool {
        false
    }
}

/// A position in a one-player puzzle. The goal is given to the solver, not kept here.
pub trait Puzzle: Clone + Eq + Hash {
    /// One move.
    type Move;

    /// Each legal move, with the position that it leads to.
    fn successors(&self) -> impl Iterator<Item = (Self::Move, Self)>;
}

/// A puzzle whose moves can be taken back without knowing its history.
pub trait Retract: Puzzle {
    /// Each move that leads here, with the position that it was played in.
    ///
    /// `(mv, a)` is among the predecessors of `b` exactly when `(mv, b)` is among the
    /// [`successors`](Puzzle::successors) of `a`.
    fn predecessors(&self) -> impl Iterator<Item = (Self::Move, Self)>;
}
