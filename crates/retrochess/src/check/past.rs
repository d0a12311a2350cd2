//! Routes and matchings, the plain way.

use std::collections::BTreeMap;

use cozy_chess::{BitBoard, Color, Piece, Square, get_pawn_quiets};

use crate::Position;
use crate::board::geometry::{EMPTY, OFFICERS, attacks, camp, height, starter};
use crate::rules::Premises;

/// All that the unit from one origin can have been.
pub(super) struct Life {
    pub(super) origin: Square,
    /// For each kind and square, the fewest captures as a pawn that get it there.
    pub(super) states: BTreeMap<(Piece, Square), u32>,
    /// Where it can have captured as a pawn.
    pub(super) captures: BitBoard,
}

/// The squares next to `from` along the unit's lines.
pub(super) fn neighbours(color: Color, piece: Piece, from: Square) -> BitBoard {
    attacks(color, piece, from, BitBoard::FULL)
}

impl Life {
    pub(super) fn new(position: &Position, premises: &Premises, origin: Square) -> Life {
        let (color, first) = starter(origin);
        let fixed: Vec<_> =
            position.army(!color).filter(|unit| premises.unmoved.has(unit.0)).collect();
        let gated = |from: Square, to: Square| {
            premises.gates.into_iter().any(|gate| {
                let owner =
                    if position.side(Color::White).has(gate) { Color::White } else { Color::Black };
                let on = |square: Square| {
                    square.file() == gate.file() && [1, 2].contains(&height(owner, square))
                };
                on(from) && on(to)
            })
        };
        let mut life = Life { origin, states: BTreeMap::new(), captures: EMPTY };
        // The flag says that the unit certainly stopped here, and was not passing through.
        let mut left = BTreeMap::new();
        let mut todo = vec![(first, origin, 0, true)];
        while let Some((piece, from, captures, stopped)) = todo.pop() {
            let least = life.states.entry((piece, from)).or_insert(captures);
            *least = captures.min(*least);
            let checks = fixed
                .iter()
                .any(|&(at, kind)| kind == Piece::King && neighbours(color, piece, from).has(at));
            if premises.unmoved.has(from)
                || stopped && checks
                || left.get(&(piece, from)).is_some_and(|&n| n <= captures)
            {
                continue;
            }
            left.insert((piece, from), captures);
            let pushes = if piece == Piece::Pawn {
                get_pawn_quiets(from, color, premises.unmoved)
            } else {
                EMPTY
            };
            for to in (neighbours(color, piece, from) | pushes) - premises.unmoved {
                if piece == Piece::Pawn {
                    life.captures |= to.bitboard() - pushes;
                    let kinds = if height(color, to) == 7 { &OFFICERS[..] } else { &[Piece::Pawn] };
                    todo.extend(
                        kinds
                            .iter()
                            .map(|&kind| (kind, to, captures + u32::from(!pushes.has(to)), true)),
                    );
                } else if !gated(from, to)
                    && (piece != Piece::King
                        || fixed.iter().all(|&(at, kind)| !neighbours(!color, kind, at).has(to)))
                {
                    todo.push((piece, to, captures, piece == Piece::Knight));
                }
            }
        }
        life
    }

    /// The squares that it can have been on with at most `captures` captures as a pawn.
    pub(super) fn squares(&self, captures: u32) -> BitBoard {
        self.states.iter().filter(|state| *state.1 <= captures).map(|state| state.0.1).collect()
    }
}

pub(super) fn lives(position: &Position, premises: &Premises, color: Color) -> Vec<Life> {
    camp(color).into_iter().map(|origin| Life::new(position, premises, origin)).collect()
}

/// The fewest pawn captures with which each of `color`'s units has its own origin that is `fit`.
pub(super) fn fewest_captures(
    position: &Position,
    color: Color,
    lives: &[Life],
    fit: impl Fn(Square, Square) -> bool,
) -> u32 {
    // For each set of origins that the units so far can have, the least that it costs.
    let mut best = BTreeMap::from([(0u16, 0)]);
    let mut units: Vec<_> = position.army(color).collect();
    units.reverse();
    for (square, piece) in units {
        let mut next = BTreeMap::new();
        for (bit, life) in lives.iter().enumerate().filter(|life| fit(square, life.1.origin)) {
            let Some(cost) = life.states.get(&(piece, square)) else { continue };
            for (used, sum) in best.iter().filter(|entry| entry.0 >> bit & 1 == 0) {
                let least = next.entry(used | 1 << bit).or_insert(u32::MAX);
                *least = (sum + cost).min(*least);
            }
        }
        best = next;
    }
    best.into_values().min().unwrap_or(u32::MAX)
}
