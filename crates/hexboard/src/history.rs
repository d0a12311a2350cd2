//! A game in progress, with the swap rule.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Color, Error, Position, Symmetry};

/// A turn in a game. It is written as a cell, `swap-sides` or `swap-pieces`.
///
/// The swap rule offsets the first player's advantage: the second may take over the first move
/// instead of answering it. The two conventions give mirror images of the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Puts a stone on a cell.
    Place(Cell),
    /// The players exchange colours. The board stays as it is, and White is still to move.
    SwapSides,
    /// The players keep their colours. The black stone is reflected in the long diagonal and turns
    /// white, and Black is to move.
    SwapPieces,
}

gamecore::serde_as_text!(Move);

impl From<Cell> for Move {
    fn from(cell: Cell) -> Move {
        Move::Place(cell)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(cell) => cell.fmt(f),
            Move::SwapSides => f.pad("swap-sides"),
            Move::SwapPieces => f.pad("swap-pieces"),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "swap-sides" => Ok(Move::SwapSides),
            "swap-pieces" => Ok(Move::SwapPieces),
            _ => text.parse().map(Move::Place),
        }
    }
}

/// A starting position and the moves played from it.
///
/// ```
/// use hexboard::{Color, History, Position};
///
/// let mut game = History::new(Position::new("11".parse()?));
/// game.play("c2".parse()?)?;
/// game.play("swap-pieces".parse()?)?;
/// assert_eq!(game.position().stones(Color::White).to_string(), "b3");
/// game.undo();
/// assert_eq!(game.position().stones(Color::Black).to_string(), "c2");
/// # Ok::<(), hexboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// One more than the moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl History {
    /// A game with no moves yet.
    pub fn new(start: Position) -> History {
        History { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The colour that the person who began the game plays now: swapping sides changes it.
    pub fn first_player(&self) -> Color {
        let color = self.start().to_move();
        if self.moves.get(1) == Some(&Move::SwapSides) { !color } else { color }
    }

    /// Plays a move.
    ///
    /// # Errors
    /// Those of [`Position::play`], [`Error::SwapOutOfTurn`] and [`Error::SwapNotSquare`]. The game
    /// is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        let mut next = *self.position();
        let size = next.size();
        match (mv, next.winner()) {
            (Move::Place(cell), _) => next.play(cell)?,
            (_, Some(winner)) => return Err(Error::GameOver(winner)),
            _ if self.moves.len() != 1 || *self.start() != Position::new(size) => {
                return Err(Error::SwapOutOfTurn);
            }
            (Move::SwapSides, _) => {}
            (Move::SwapPieces, _) if size.cols() != size.rows() => {
                return Err(Error::SwapNotSquare(size));
            }
            (Move::SwapPieces, _) => next = Symmetry::LongDiagonal.position(&next),
        }
        self.positions.push(next);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }
}
