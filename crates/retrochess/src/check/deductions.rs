//! Whether a step follows from the premises before it. Each rule's file says why it is sound.

use cozy_chess::{BitBoard, Color, File, Piece, Square};

use super::past::{self, Life, fewest_captures, neighbours};
use super::retractions;
use crate::board::geometry::{
    CORNERS, EDGES, EMPTY, SHADES, attacks, height, homes, rank, shade, square_at, starter,
};
use crate::rules::Premises;
use crate::{Position, Step};

pub(super) fn holds(position: &Position, premises: &Premises, step: &Step) -> bool {
    let lives = |color| past::lives(position, premises, color);
    let victims = |color: Color| {
        let confined = (premises.confined & rank(!color, 0)).len();
        16u32.saturating_sub(position.side(!color).len() + confined)
    };
    let pawn_captures = |color| {
        let pawns = position.units(color, Piece::Pawn);
        let leads_to = |square: Square, pawn: Square| {
            height(color, square) + (square.file() as usize).abs_diff(pawn.file() as usize)
                <= height(color, pawn)
        };
        let squares = lives(color).iter().fold(EMPTY, |all, life| all | life.captures).into_iter();
        squares
            .filter(|&square| {
                pawns.len() < 8 || pawns.into_iter().any(|pawn| leads_to(square, pawn))
            })
            .collect::<BitBoard>()
    };
    let pawn_on =
        |square| position.unit_on(square).filter(|unit| unit.1 == Piece::Pawn).map(|unit| unit.0);
    let checks = |color: Color| {
        let attackers = |king| retractions::attackers(position, !color, king);
        position.units(color, Piece::King).into_iter().flat_map(attackers).collect::<BitBoard>()
    };
    match *step {
        Step::Kings { color, count } => {
            count != 1 && position.units(color, Piece::King).len() == count
        }
        Step::PawnOnBackRank { square } => EDGES.has(square) && pawn_on(square).is_some(),
        Step::Castling { corner } => {
            let king = Square::new(File::E, corner.rank());
            (position.castling & CORNERS).has(corner)
                && [corner, king].iter().any(|&home| position.unit_on(home) != Some(starter(home)))
        }
        Step::EnPassant { over } => {
            let at = |n| square_at(!position.turn, over.file(), n);
            let stepped = over == at(2)
                && pawn_on(at(3)) == Some(!position.turn)
                && [at(1), at(2)].iter().all(|&square| position.unit_on(square).is_none());
            position.en_passant() == Some(over) && !stepped
        }
        Step::LeftInCheck { checkers } => {
            !checkers.is_empty() && checks(!position.turn) == checkers
        }
        Step::ImpossibleCheck { checkers } => {
            !checkers.is_empty()
                && checks(position.turn) == checkers
                && retractions::all(position).is_empty()
        }
        Step::Material { color, pawns, promoted } => {
            let bishops = SHADES.map(|shade| (Piece::Bishop, shade));
            let others =
                [Piece::Knight, Piece::Rook, Piece::Queen].map(|piece| (piece, BitBoard::FULL));
            let extra = |(piece, on): (Piece, BitBoard)| {
                (position.units(color, piece) & on)
                    .len()
                    .saturating_sub((homes(color, piece) & on).len())
            };
            position.units(color, Piece::Pawn).len() == pawns
                && bishops.into_iter().chain(others).map(extra).sum::<u32>() == promoted
                && pawns + promoted > 8
        }
        Step::Unmoved { squares } => {
            squares.into_iter().all(|square| stays(position, squares, square))
        }
        Step::Gates { squares } => squares.into_iter().all(|gate| {
            pawn_on(gate).is_some_and(|color| {
                let captured =
                    |square, origin: Square| square != gate || origin.file() != gate.file();
                height(color, gate) == 2
                    && fewest_captures(position, color, &lives(color), captured) > victims(color)
            })
        }),
        Step::Confined { origin, region } => {
            let (color, piece) = starter(origin);
            EDGES.has(origin)
                && Life::new(position, premises, origin).squares(0).is_subset(region)
                && region.is_disjoint(position.units(color, piece) | pawn_captures(!color))
        }
        Step::Origins { squares, origins } => {
            let explained = |square| {
                position.unit_on(square).is_some_and(|(color, piece)| {
                    let fits = |life: &Life| {
                        origins.has(life.origin) || !life.states.contains_key(&(piece, square))
                    };
                    lives(color).iter().all(fits)
                })
            };
            origins.len() < squares.len() && squares.into_iter().all(explained)
        }
        Step::Captures { color, needed, victims: claimed, ref cheapest } => {
            claimed == victims(color)
                && claimed < needed
                && cheapest.iter().map(|trip| trip.2).sum::<u32>() == needed
                && needed <= fewest_captures(position, color, &lives(color), |_, _| true)
        }
        Step::NoVictim { pawn, squares } => pawn_on(pawn).is_some_and(|color| {
            let straight = |square, origin: Square| square != pawn || origin.file() == pawn.file();
            let mut entries = (pawn.file().bitboard() & pawn_captures(color)).into_iter();
            let enemies = lives(!color);
            let budget = victims(!color);
            let innocent = |life: &Life| {
                life.squares(budget).is_disjoint(squares)
                    || fewest_captures(position, !color, &enemies, |_, origin| {
                        origin != life.origin
                    }) > budget
            };
            fewest_captures(position, color, &lives(color), straight) > victims(color)
                && entries
                    .all(|entry| squares.has(entry) || height(color, entry) > height(color, pawn))
                && enemies.iter().all(innocent)
        }),
        Step::Parity { odd } => {
            Color::ALL.map(|color| moves_are_odd(position, premises, color)) == odd.map(Some)
                && (odd[0] == odd[1]) == (position.turn == Color::Black)
        }
        Step::CaptureOrder | Step::CaptureSquares | Step::Doors | Step::Cage { .. } => false,
    }
}

/// Whether the unit on `square` is at home, and cannot have been the last of `set` to move.
fn stays(position: &Position, set: BitBoard, square: Square) -> bool {
    let Some((color, piece)) = position.unit_on(square) else { return false };
    let rights = position.castling & rank(color, 0);
    homes(color, piece).has(square)
        && (piece == Piece::Pawn
            || rights.has(square)
            || piece == Piece::King && !rights.is_empty()
            || neighbours(color, piece, square).is_subset(set))
}

fn moves_are_odd(position: &Position, premises: &Premises, color: Color) -> Option<bool> {
    let pawns = position.units(color, Piece::Pawn);
    (pawns.len() == 8 && pawns.is_subset(premises.unmoved | premises.gates)).then_some(())?;
    let officers = position.side(color) - pawns;
    let mut moves = (pawns & premises.gates).len() as usize;
    let mut living = 0;
    let exits = |home| neighbours(color, starter(home).1, home) - premises.unmoved;
    let king = square_at(color, File::E, 0);
    for origin in rank(color, 0) {
        let piece = starter(origin).1;
        let region = Life::new(position, premises, origin).squares(0);
        let walled_in = exits(origin).is_empty()
            || exits(origin) == king.bitboard() && exits(king) == origin.bitboard();
        if origin != king && walled_in && region.is_disjoint(position.units(color, piece)) {
            continue;
        }
        // A king is given a queen's moves here, to cover castling.
        let mover = if piece == Piece::King { Piece::Queen } else { piece };
        let changes_shade =
            |from| (attacks(color, mover, from, !region) & region & SHADES[shade(from)]).is_empty();
        region.into_iter().all(changes_shade).then_some(())?;
        moves += shade(origin);
        living += 1;
    }
    (living == officers.len())
        .then(|| (moves + officers.into_iter().map(shade).sum::<usize>()) % 2 == 1)
}
