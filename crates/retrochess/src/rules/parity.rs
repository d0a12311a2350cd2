//! Tempo: if no unit can have lost a move, the board tells whose turn it is.
//!
//! The rule needs all sixteen pawns, each unmoved or a gate, so each has made no move or one.
//! Every officer that is missing must have been captured before it could move. Every other one
//! must change shade with each move, as a knight does, or a rook with two squares to shuffle on.
//! Then a side's number of moves is odd or even with the number of its officers on light squares.

use cozy_chess::{BitBoard, Color, File, Piece, Square};

use super::Survey;
use crate::Step;
use crate::board::geometry::{EMPTY, alternates, rank, square_at, starter, steps};

/// The origins of `color`'s officers that were captured without ever having moved.
///
/// Such an officer is walled in by unmoved units, or by those and its king, if the king in turn
/// has no square but the officer's: the king cannot be captured, so neither could move first.
pub(crate) fn captured_unmoved(survey: &Survey, color: Color) -> BitBoard {
    let unmoved = survey.premises.unmoved;
    let king = square_at(color, File::E, 0).bitboard();
    let still = (rank(color, 0) - king).into_iter().filter(|&origin| {
        let piece = starter(origin).1;
        let here = origin.bitboard();
        let exits = steps(piece, here, EMPTY) - unmoved;
        let king_exits = steps(Piece::King, king, EMPTY) - unmoved;
        let region = survey.routes(color).officer(origin.file());
        (exits.is_empty() || exits == king && king_exits == here)
            && region.is_disjoint(survey.position.units(color, piece))
    });
    still.collect()
}

/// Whether `color` has made an odd number of moves, if that is known.
fn odd(survey: &Survey, color: Color) -> Option<bool> {
    let position = &survey.position;
    let premises = &survey.premises;
    let pawns = position.units(color, Piece::Pawn);
    let living = rank(color, 0) - captured_unmoved(survey, color);
    let officers = position.side(color) - pawns;
    let rigid =
        |origin: Square| alternates(starter(origin).1, survey.routes(color).officer(origin.file()));
    let known = (pawns & (premises.unmoved | premises.gates)).len() == 8
        && officers.len() == living.len()
        && living.into_iter().all(rigid);
    let light = |set: BitBoard| (set & BitBoard::LIGHT_SQUARES).len();
    known.then(|| ((pawns & premises.gates).len() + light(living) + light(officers)) % 2 == 1)
}

pub(crate) fn wrong_turn(survey: &Survey) -> Option<Step> {
    let odd = [odd(survey, Color::White)?, odd(survey, Color::Black)?];
    ((odd[0] != odd[1]) != (survey.position.turn == Color::Black)).then_some(Step::Parity { odd })
}
