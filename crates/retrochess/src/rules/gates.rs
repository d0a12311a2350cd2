//! A pawn on its third rank that started on the same file has always stood on one of those two
//! squares. A straight move from one to the other needs both, so no other unit ever made one.

use cozy_chess::{BitBoard, Color, Piece, Square};

use super::Survey;
use crate::board::geometry::{EMPTY, rank};

/// The pawns that make gates and are not yet known to.
pub(crate) fn more(survey: &Survey) -> BitBoard {
    let mut found = EMPTY;
    for color in Color::ALL {
        let pawns = survey.position.units(color, Piece::Pawn) & rank(color, 2);
        for pawn in pawns - survey.premises.gates {
            let captured = |square, origin: Square| square != pawn || origin.file() != pawn.file();
            if !survey.origins(color).allow(survey.victims(color), captured) {
                found |= pawn.bitboard();
            }
        }
    }
    found
}
