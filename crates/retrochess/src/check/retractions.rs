//! Every retraction, by trying each unit on each empty square with each victim.

use cozy_chess::{Color, File, Piece, Square, get_between_rays, get_pawn_quiets};

use crate::board::geometry::{EDGES, attacks, height, square_at};
use crate::board::position::Passant;
use crate::board::unmove::Manner;
use crate::{Position, Unmove};

/// The squares of the units of `color` that attack `target`.
pub(super) fn attackers(position: &Position, color: Color, target: Square) -> Vec<Square> {
    let hits = |&(from, piece): &_| attacks(color, piece, from, position.occupied()).has(target);
    position.army(color).filter(hits).map(|unit| unit.0).collect()
}

fn in_check(position: &Position, color: Color) -> bool {
    let mut kings = position.units(color, Piece::King).into_iter();
    kings.any(|king| !attackers(position, !color, king).is_empty())
}

/// Each move that can have led to `position`, and the position before it.
pub(crate) fn all(position: &Position) -> Vec<(Unmove, Position)> {
    let mut found = Vec::new();
    for (to, landed) in position.army(!position.turn) {
        for from in !position.occupied() {
            for manner in [Manner::Plain, Manner::Promotion, Manner::EnPassant, Manner::Castling] {
                for captured in Piece::ALL.map(|piece| (piece != Piece::King).then_some(piece)) {
                    let unmove = Unmove { from, to, landed, captured, manner };
                    found.extend(undo(position, unmove).map(|before| (unmove, before)));
                }
            }
        }
    }
    found
}

fn undo(position: &Position, unmove: Unmove) -> Option<Position> {
    let Unmove { from, to, landed, captured, manner } = unmove;
    let mover = !position.turn;
    let piece = unmove.piece();
    let mut before = Position { turn: mover, passant: Passant::Open, ..*position };
    before.toggle(mover, landed, to);
    before.toggle(mover, piece, from);
    let mut grave = to;
    let moves = match manner {
        Manner::Castling => {
            let at = |file| square_at(mover, file, 0);
            let (corner, rook) = if to == at(File::G) {
                (at(File::H), at(File::F))
            } else {
                (at(File::A), at(File::D))
            };
            let stand = landed == Piece::King
                && from == at(File::E)
                && [at(File::G), at(File::C)].contains(&to);
            (stand && captured.is_none() && position.units(mover, Piece::Rook).has(rook))
                .then_some(())?;
            (!position.occupied().has(corner)).then_some(())?;
            before.toggle(mover, Piece::Rook, rook);
            before.toggle(mover, Piece::Rook, corner);
            before.castling |= corner.bitboard();
            get_between_rays(from, corner).is_disjoint(before.occupied())
                && [from, rook].iter().all(|&square| attackers(&before, !mover, square).is_empty())
        }
        Manner::EnPassant => {
            grave = Square::new(to.file(), from.rank());
            before.passant = Passant::Over(to);
            let start = square_at(mover, to.file(), 6);
            (landed, captured, height(mover, to)) == (Piece::Pawn, Some(Piece::Pawn), 5)
                && attacks(mover, piece, from, before.occupied()).has(to)
                && !before.occupied().has(grave)
                && !before.occupied().has(start)
        }
        Manner::Promotion
            if height(mover, to) != 7 || [Piece::Pawn, Piece::King].contains(&landed) =>
        {
            false
        }
        _ if piece == Piece::Pawn && captured.is_none() => {
            get_pawn_quiets(from, mover, before.occupied()).has(to)
        }
        _ => attacks(mover, piece, from, before.occupied()).has(to),
    };
    moves.then_some(())?;
    captured.into_iter().for_each(|victim| before.toggle(!mover, victim, grave));

    let stepped_over = get_between_rays(from, to).next_square().filter(|_| piece == Piece::Pawn);
    let passant_fits = match position.passant {
        Passant::Over(over) => stepped_over == Some(over),
        Passant::Barred => stepped_over.is_none_or(|over| !can_be_taken(position, to, over)),
        Passant::Open => true,
    };
    let had_right = landed == Piece::King
        && position.castling.into_iter().any(|corner| height(mover, corner) == 0);
    let sound = passant_fits
        && !had_right
        && !position.castling.has(to)
        && before.kind(Piece::Pawn).is_disjoint(EDGES)
        && !in_check(&before, !mover)
        && !in_check(position, mover);
    sound.then_some(before)
}

/// Whether the side to move can legally take the pawn on `pawn` en passant, on `over`.
fn can_be_taken(position: &Position, pawn: Square, over: Square) -> bool {
    let color = position.turn;
    position.units(color, Piece::Pawn).into_iter().any(|taker| {
        let mut after = *position;
        after.toggle(!color, Piece::Pawn, pawn);
        after.toggle(color, Piece::Pawn, taker);
        after.toggle(color, Piece::Pawn, over);
        attacks(color, Piece::Pawn, taker, position.occupied()).has(over)
            && !in_check(&after, color)
    })
}
