//! Each officer beyond the initial set was once a pawn, and a side has eight pawns. A bishop
//! keeps its shade, so a second one on the same shade is promoted too.

use cozy_chess::{Color, Piece};

use crate::board::geometry::SHADES;
use crate::{Position, Step};

/// The fewest promoted units among those of `color`, by counting alone.
pub(crate) fn promoted(position: &Position, color: Color) -> u32 {
    let over = |piece, start| position.units(color, piece).len().saturating_sub(start);
    let bishops = SHADES.map(|shade| (position.units(color, Piece::Bishop) & shade).len());
    over(Piece::Queen, 1)
        + over(Piece::Rook, 2)
        + over(Piece::Knight, 2)
        + bishops.iter().map(|count| count.saturating_sub(1)).sum::<u32>()
}

pub(crate) fn excess(position: &Position) -> Option<Step> {
    Color::ALL.into_iter().find_map(|color| {
        let pawns = position.units(color, Piece::Pawn).len();
        let promoted = promoted(position, color);
        (pawns + promoted > 8).then_some(Step::Material { color, pawns, promoted })
    })
}
