//! One virtual connection, and how it was derived.

use std::collections::HashMap;
use std::fmt;

use hexboard::{Cell, CellSet, End};

use crate::backend::Backend;
use crate::engine::{Lemma, LemmaId, Step};

/// A promise that, given stones on both ends, the owner can join them by playing only inside the
/// carrier, even if every other empty cell goes to the opponent.
///
/// A *full* connection holds with the opponent to move. A *semi*-connection needs the owner to
/// move first, on its key.
#[derive(Clone, Copy)]
pub struct Connection<'a> {
    backend: &'a Backend,
    id: LemmaId,
}

/// The last step in the derivation of a [`Connection`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Derivation<'a> {
    /// The ends touch, so the carrier is empty.
    Adjacent,
    /// Two connections meet at one of the owner's groups or edges. The result is full if both are.
    AndThroughStone(End, [Connection<'a>; 2]),
    /// Two full connections meet at an empty cell, which is the key of the result.
    AndThroughCell(Cell, [Connection<'a>; 2]),
    /// Semi-connections that no single move can all break make a full one.
    Or(Vec<Connection<'a>>),
    /// A connection of an earlier position, on whose ends or carrier the owner has since played.
    Inherited(Connection<'a>),
}

impl<'a> Connection<'a> {
    pub(crate) fn new(backend: &'a Backend, id: LemmaId) -> Self {
        Connection { backend, id }
    }

    fn lemma(&self) -> Lemma<CellSet> {
        self.backend.lemma(self.id)
    }

    /// What is connected, in order. A group goes by any one of its stones.
    pub fn ends(&self) -> [End; 2] {
        let [x, y] = self.lemma().ends.map(|node| self.backend.end(node));
        [x.min(y), x.max(y)]
    }

    /// The empty cells that the connection needs. They include the key, and never an end.
    pub fn carrier(&self) -> CellSet {
        self.lemma().carrier
    }

    /// The move that makes a semi-connection full; `None` if it is full already.
    pub fn key(&self) -> Option<Cell> {
        match self.backend.end(self.lemma().key?) {
            End::Cell(cell) => Some(cell),
            End::Edge(_) => None,
        }
    }

    /// Whether it holds with the opponent to move.
    pub fn is_full(&self) -> bool {
        self.lemma().key.is_none()
    }

    /// The cells of the carrier that the last step treats as the owner's, because a stone on an end
    /// or on the key captures them. The premises may overlap there.
    pub fn captured(&self) -> CellSet {
        self.lemma().captured
    }

    /// The rule and the premises that it came from.
    pub fn derivation(&self) -> Derivation<'a> {
        let premise = |id| Connection::new(self.backend, id);
        match self.lemma().step {
            Step::Adjacent => Derivation::Adjacent,
            Step::And { middle, premises } => match self.backend.end(middle) {
                End::Cell(cell) if self.carrier().contains(cell) => {
                    Derivation::AndThroughCell(cell, premises.map(premise))
                }
                end => Derivation::AndThroughStone(end, premises.map(premise)),
            },
            Step::Or(range) => {
                Derivation::Or(self.backend.premises(range).iter().copied().map(premise).collect())
            }
            Step::Inherited(id) => Derivation::Inherited(premise(id)),
        }
    }

    /// The whole derivation as numbered lines, each after those that it cites.
    pub fn explain(&self) -> String {
        let mut lines = Vec::new();
        self.explain_into(&mut lines, &mut HashMap::new());
        lines.join("\n")
    }

    /// Returns the number of this connection's line.
    fn explain_into(
        &self,
        lines: &mut Vec<String>,
        numbers: &mut HashMap<LemmaId, usize>,
    ) -> usize {
        if let Some(&number) = numbers.get(&self.id) {
            return number;
        }
        let (mut reason, premises) = match self.derivation() {
            Derivation::Adjacent => ("adjacent".to_owned(), Vec::new()),
            Derivation::AndThroughStone(end, parts) => {
                (format!("AND through {end} of"), parts.into())
            }
            Derivation::AndThroughCell(cell, parts) => {
                (format!("AND through empty {cell} of"), parts.into())
            }
            Derivation::Or(semis) => ("OR of".to_owned(), semis),
            Derivation::Inherited(earlier) => ("inherited from".to_owned(), vec![earlier]),
        };
        for premise in premises {
            reason += &format!(" ({})", premise.explain_into(lines, numbers));
        }
        if !self.captured().is_empty() {
            reason += &format!(", capturing {}", self.captured());
        }
        lines.push(format!("({}) {self}: {reason}", lines.len() + 1));
        numbers.insert(self.id, lines.len());
        lines.len()
    }
}

/// `a2 = b3 [b2 a3]` for a full connection, and `a2 ~ b3 [b2] key b2` for a semi-connection.
impl fmt::Display for Connection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], carrier) = (self.ends(), self.carrier());
        match self.key() {
            Some(key) => write!(f, "{x} ~ {y} [{carrier}] key {key}"),
            None if carrier.is_empty() => write!(f, "{x} = {y}"),
            None => write!(f, "{x} = {y} [{carrier}]"),
        }
    }
}

impl fmt::Debug for Connection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
