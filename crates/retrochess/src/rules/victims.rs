//! A pawn that did not start on its file entered it by a capture, on its square or behind it.
//! The victim is missing from the board, and had a route to that square. This is where a bishop
//! of the wrong shade, or a pawn that could neither promote nor leave its file, is ruled out.

use cozy_chess::{BitBoard, Color, Piece, Square};

use super::Survey;
use crate::Step;
use crate::board::geometry::{camp, height};

/// The squares on one of which the pawn on `pawn` last captured, if it must have captured.
pub(crate) fn last_capture(survey: &Survey, color: Color, pawn: Square) -> Option<BitBoard> {
    let straight = |square, origin: Square| square != pawn || origin.file() == pawn.file();
    if height(color, pawn) == 1 || survey.origins(color).allow(survey.victims(color), straight) {
        return None;
    }
    let file = (pawn.file().bitboard() & survey.routes(color).captures).into_iter();
    Some(file.filter(|&square| height(color, square) <= height(color, pawn)).collect())
}

/// The origins of the units of `color` that can have been captured on one of `squares`.
pub(crate) fn candidates(
    survey: &Survey,
    color: Color,
    squares: BitBoard,
) -> impl Iterator<Item = Square> {
    let routes = survey.routes(color);
    let victims = survey.victims(color);
    camp(color).into_iter().filter(move |&origin| {
        let reach = match height(color, origin) {
            0 => routes.officer(origin.file()),
            _ => routes.pawn_or_promoted(origin.file(), victims),
        };
        !reach.is_disjoint(squares) && survey.origins(color).allow(victims, |_, o| o != origin)
    })
}

pub(crate) fn lacking(survey: &Survey) -> Option<Step> {
    Color::ALL.into_iter().find_map(|color| {
        survey.position.units(color, Piece::Pawn).into_iter().find_map(|pawn| {
            let squares = last_capture(survey, color, pawn)?;
            let none = candidates(survey, !color, squares).next().is_none();
            none.then_some(Step::NoVictim { pawn, squares })
        })
    })
}
