//! Trying moves against a proof.

use std::fmt::{self, Display, Formatter};

use super::{Claim, Proof};
use crate::{Cell, Error, Position};

/// A game between some given moves and a proof's answers. It prints as the board and the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playout {
    claim: Claim,
    position: Position,
    moves: Vec<Cell>,
}

impl Proof {
    /// Plays `first` for the player to move, winning or not. From then on the proof plays for
    /// whoever wins, and `tries` are the other player's moves.
    ///
    /// # Errors
    /// Those of [`Position::play`], and [`Error::Unproved`] if the proof does not give the value of
    /// the first move.
    pub fn play(&self, first: Cell, tries: &[Cell]) -> Result<Playout, Error> {
        self.claim.position().clone().play(first)?;
        let mut strategy = self.strategy_after(first).ok_or(Error::Unproved(first))?;
        let mut moves = vec![first];
        moves.extend(strategy.last_move().filter(|&cell| cell != first));
        for &cell in tries {
            moves.extend([cell, strategy.answer(cell)?]);
        }
        Ok(Playout { claim: self.claim, position: *strategy.position(), moves })
    }
}

impl Playout {
    /// What the proof proves.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The position after the moves.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves of both players.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }
}

impl Display for Playout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\nMoves:", self.position)?;
        self.moves.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        match self.position.winner() {
            Some(winner) => write!(f, ".\n{winner} has won."),
            None => write!(f, "."),
        }
    }
}
