//! What a player can do in a recorded game.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Color, Error, Move, Position, Symmetry};

/// A turn in a record. It is written as a [`Move`], `pass`, `resign` or `forfeit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A stone or a swap.
    Move(Move),
    /// Gives the turn to the opponent.
    Pass,
    /// Gives up. The board and the turn stay as they are.
    Resign,
    /// Loses by the clock or by a ruling. The board and the turn stay as they are.
    Forfeit,
}

gamecore::serde_as_text!(Action);

impl Action {
    /// Whether it is a resignation or a forfeit, which do not count as moves.
    pub fn gives_up(self) -> bool {
        matches!(self, Action::Resign | Action::Forfeit)
    }

    /// The position after a player does this, in or out of turn, when `moves` have been played.
    ///
    /// # Errors
    /// Those of [`Position::play`], [`Error::SwapOutOfTurn`] and [`Error::SwapNotSquare`].
    pub fn apply(self, position: &Position, color: Color, moves: usize) -> Result<Position, Error> {
        let stones = Color::ALL.map(|color| position.stones(color).len());
        let answers_opening = moves == 1 && stones == [1, 0] && color == Color::White;
        if self.is_swap() && !answers_opening && position.winner().is_none() {
            return Err(Error::SwapOutOfTurn);
        }
        self.apply_at_any_time(position, color)
    }

    /// Whether it is a swap, of sides or of pieces.
    pub fn is_swap(self) -> bool {
        matches!(self, Action::Move(Move::SwapSides | Move::SwapPieces))
    }

    /// The same as `apply`, but a swap need not answer the first move.
    pub(super) fn apply_at_any_time(
        self,
        position: &Position,
        color: Color,
    ) -> Result<Position, Error> {
        let mut next = position.with_to_move(color);
        let size = position.size();
        match (self, position.winner()) {
            (Action::Resign | Action::Forfeit, _) => Ok(*position),
            (Action::Pass, _) => Ok(next.with_to_move(!color)),
            (Action::Move(Move::Place(cell)), _) => next.play(cell).map(|()| next),
            (_, Some(winner)) => Err(Error::GameOver(winner)),
            (Action::Move(Move::SwapSides), _) => Ok(next),
            _ if size.cols() != size.rows() => Err(Error::SwapNotSquare(size)),
            _ => Ok(Symmetry::LongDiagonal.position(&next)),
        }
    }
}

impl From<Move> for Action {
    fn from(mv: Move) -> Action {
        Action::Move(mv)
    }
}

impl From<Cell> for Action {
    fn from(cell: Cell) -> Action {
        Action::Move(cell.into())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Move(mv) => mv.fmt(f),
            Action::Pass => f.pad("pass"),
            Action::Resign => f.pad("resign"),
            Action::Forfeit => f.pad("forfeit"),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Action, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "pass" => Ok(Action::Pass),
            "resign" => Ok(Action::Resign),
            "forfeit" => Ok(Action::Forfeit),
            _ => text.parse().map(Action::Move),
        }
    }
}
