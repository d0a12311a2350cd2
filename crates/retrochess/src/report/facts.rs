//! The facts of a diagram, and who may castle.

use cozy_chess::Square;
use gamecore::{Budget, Stop};

use super::ruling::{Ruling, rule_on};
use crate::{Diagram, Facts, Position};

/// Whether a diagram is legal, its [`Facts`], and which castling rights its board allows.
///
/// Where fields are unknown, it has all this for each side to move and each en-passant field, with
/// the fewest castling rights. What holds with those holds with more.
#[derive(Clone, Debug)]
pub struct FactsReport {
    pub(crate) findings: Vec<Findings>,
    /// Whether the diagram gave every field.
    pub(crate) is_whole: bool,
}

/// What was found out about one position.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub(crate) ruling: Ruling,
    /// There are none if the position is illegal.
    pub(crate) facts: Option<Facts>,
    /// With the facts, each corner whose king and rook are at home, and the ruling on the position
    /// with that right added.
    pub(crate) castling: Vec<(Square, Ruling)>,
}

impl FactsReport {
    /// Deduces the facts, and decides the position with and without each right to castle.
    pub fn new(diagram: &Diagram, budget: &Budget) -> Self {
        let mut bases = diagram.positions();
        bases.dedup_by_key(|position| (position.turn, position.passant));
        // The bases come first, and then each position with a right added, with its base's index.
        let mut questions: Vec<_> = bases.iter().copied().zip(0..).collect();
        for (index, base) in bases.iter().enumerate() {
            let corners = (base.conceivable_castling() - base.castling).into_iter();
            questions.extend(corners.map(|corner| (with_right(base, corner), index)));
        }
        let positions: Vec<_> = questions.iter().map(|question| question.0).collect();
        let is_moot = |index: usize, rulings: &[Option<Ruling>]| {
            rulings[questions[index].1].as_ref().is_some_and(is_illegal)
        };
        let mut rulings = rule_on(&positions, false, &is_moot, &budget.start());
        let mut added = rulings.split_off(bases.len());

        let findings = rulings.into_iter().flatten().map(|ruling| {
            let base = *ruling.position();
            let facts = Facts::new(&base).filter(|_| !is_illegal(&ruling));
            let mut castling = Vec::new();
            for corner in base.conceivable_castling().into_iter().filter(|_| facts.is_some()) {
                let claimed = with_right(&base, corner);
                let found = match positions[bases.len()..].iter().position(|it| *it == claimed) {
                    Some(index) => added[index].take(),
                    None => Some(ruling.clone()),
                };
                castling.extend(found.map(|found| (corner, found)));
            }
            Findings { ruling, facts, castling }
        });
        FactsReport { findings: findings.collect(), is_whole: diagram.position().is_some() }
    }

    /// The ruling on each position, with its facts unless it is illegal.
    pub fn positions(&self) -> impl Iterator<Item = (&Ruling, Option<&Facts>)> {
        self.findings.iter().map(|findings| (&findings.ruling, findings.facts.as_ref()))
    }

    /// For each of those positions that has facts, and each corner whose king and rook are at
    /// home, the ruling on the position with the right to castle there.
    pub fn castling(&self) -> impl Iterator<Item = (Square, &Ruling)> {
        self.findings.iter().flat_map(|it| &it.castling).map(|(corner, ruling)| (*corner, ruling))
    }

    /// The limit that left some position or right unsettled.
    pub fn stop(&self) -> Option<Stop> {
        self.findings.iter().find_map(Findings::stop)
    }
}

impl Findings {
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.ruling.stop().or_else(|| self.castling.iter().find_map(|right| right.1.stop()))
    }
}

fn with_right(position: &Position, corner: Square) -> Position {
    position.with_castling(position.castling | corner.bitboard())
}

fn is_illegal(ruling: &Ruling) -> bool {
    ruling.verdict().known() == Some(false)
}
