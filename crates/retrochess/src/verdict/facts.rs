//! What the rules prove about a position's past.

use cozy_chess::{BitBoard, Color, Piece, Square};

use crate::board::geometry::{EDGES, EMPTY};
use crate::rules::{self, Survey, victims};
use crate::{Position, Step};

/// A capture that every game has: who was taken, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    pawn: Option<Square>,
    squares: BitBoard,
    victims: BitBoard,
}

impl Capture {
    /// Where the pawn that captured stands now. `None` if an officer or king captured.
    pub fn pawn(&self) -> Option<Square> {
        self.pawn
    }

    /// The capture was on one of these squares.
    pub fn squares(&self) -> BitBoard {
        self.squares
    }

    /// The victim started on one of these squares.
    pub fn victims(&self) -> BitBoard {
        self.victims
    }
}

/// What holds in every game that reaches a position. It prints as sentences, a line each.
///
/// These are the deductions alone, so there may be more to know, and a position may have facts
/// and yet be illegal.
#[derive(Clone, Debug)]
pub struct Facts {
    pub(crate) survey: Survey,
    origins: Vec<(Square, BitBoard)>,
    captures: Vec<Capture>,
}

impl Facts {
    /// The facts, or `None` if the deductions show `position` to be illegal.
    pub fn new(position: &Position) -> Option<Facts> {
        let survey = rules::deduce(position).ok()?;
        let mut origins = Vec::new();
        let mut captures = Vec::new();
        for step in &survey.steps {
            if let Step::Confined { origin, region } = *step {
                captures.push(Capture { pawn: None, squares: region, victims: origin.bitboard() });
            }
        }
        for color in Color::ALL {
            let of = |square| (square, survey.origins(color).of(square, survey.victims(color)));
            origins.extend(position.side(color).into_iter().map(of));
            for pawn in position.units(color, Piece::Pawn) {
                captures.extend(victims::last_capture(&survey, color, pawn).map(|squares| {
                    let victims = victims::candidates(&survey, !color, squares).collect();
                    Capture { pawn: Some(pawn), squares, victims }
                }));
            }
        }
        Some(Facts { survey, origins, captures })
    }

    /// The units that have never moved.
    pub fn unmoved(&self) -> BitBoard {
        self.survey.premises.unmoved
    }

    /// The squares on one of which the unit on `square` started. Empty for an empty square.
    pub fn origins(&self, square: Square) -> BitBoard {
        self.origins.iter().find(|unit| unit.0 == square).map_or(EMPTY, |unit| unit.1)
    }

    /// The officers that were once pawns.
    pub fn promoted(&self) -> BitBoard {
        let officers = !self.survey.position.kind(Piece::Pawn);
        let from_pawns = self.origins.iter().filter(|unit| unit.1.is_disjoint(EDGES));
        from_pawns.map(|unit| unit.0).collect::<BitBoard>() & officers
    }

    /// At least so many of `color`'s officers were once pawns, though it may not be known which.
    pub fn promotions(&self, color: Color) -> u32 {
        let known = (self.promoted() & self.survey.position.side(color)).len();
        known.max(rules::material::promoted(&self.survey.position, color))
    }

    /// `color` has made at least so many captures with pawns.
    pub fn pawn_captures(&self, color: Color) -> u32 {
        self.survey.origins(color).captures()
    }

    /// The officers captured in their corner of the board, and the last capture of each pawn that
    /// has changed its file.
    pub fn captures(&self) -> &[Capture] {
        &self.captures
    }
}
