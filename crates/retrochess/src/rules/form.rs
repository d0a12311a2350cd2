//! What every position of a game has: one king a side, no pawn on a back rank, the units that
//! its castling and en-passant fields speak of, and no check to the side that has just moved.

use cozy_chess::{Color, Piece};

use crate::board::geometry::EDGES;
use crate::{Position, Step};

#[inline]
pub(crate) fn flaw(position: &Position) -> Option<Step> {
    for color in Color::ALL {
        let kings = position.units(color, Piece::King);
        if !kings.0.is_power_of_two() {
            return Some(Step::Kings { color, count: kings.len() });
        }
    }
    if let Some(square) = (position.kind(Piece::Pawn) & EDGES).next_square() {
        return Some(Step::PawnOnBackRank { square });
    }
    if !position.castling.is_empty()
        && let Some(corner) = (position.castling - position.conceivable_castling()).next_square()
    {
        return Some(Step::Castling { corner });
    }
    if let Some(over) = position.en_passant().filter(|&s| !position.conceivable_passants().has(s)) {
        return Some(Step::EnPassant { over });
    }
    let checkers = position.checkers(!position.turn);
    (!checkers.is_empty()).then_some(Step::LeftInCheck { checkers })
}
