//! Units that have never moved.
//!
//! A pawn on its second rank has not, nor has a king or rook with a castling right. Take any
//! further units on home squares of their kind such that every square next to one, along its
//! lines, holds another of the set. If any had moved, the last of them to move came from or over
//! such a square, which was already taken.

use cozy_chess::{BitBoard, Color, Piece};

use crate::Position;
use crate::board::geometry::{EMPTY, homes, rank, steps};

pub(crate) fn unmoved(position: &Position) -> BitBoard {
    let at_home = |color, piece| position.units(color, piece) & homes(color, piece);
    let pawns = Color::ALL.map(|color| at_home(color, Piece::Pawn));
    let certain = pawns[0] | pawns[1] | position.castlers();
    let mut set = certain;
    for color in Color::ALL {
        set = Piece::ALL.into_iter().fold(set, |set, piece| set | at_home(color, piece));
    }
    loop {
        let before = set;
        for color in Color::ALL {
            for square in (set & rank(color, 0)) - certain {
                let piece = position.piece_on(square).unwrap_or(Piece::King);
                if !steps(piece, square.bitboard(), EMPTY).is_subset(set) {
                    set ^= square.bitboard();
                }
            }
        }
        if set == before {
            return set;
        }
    }
}
