//! How each connection was derived. Keeping a log is optional, and the search keeps none.

use std::ops::Range;

use super::Node;

/// An index into a [`Log`].
pub type LemmaId = u32;

/// The rule that gave a lemma. Premises come earlier in the log.
#[derive(Clone, Debug)]
pub enum Step {
    /// The ends touch.
    Adjacent,
    /// Two connections that meet at `middle`.
    And {
        /// Their common end.
        middle: Node,
        /// The connections.
        premises: [LemmaId; 2],
    },
    /// Semi-connections, as a range for [`Log::premises`].
    Or(Range<usize>),
    /// A connection of an earlier position.
    Inherited(LemmaId),
}

/// A connection and its derivation.
#[derive(Clone, Debug)]
pub struct Lemma<W> {
    /// What is connected.
    pub ends: [Node; 2],
    /// The empty cells that it needs.
    pub carrier: W,
    /// The captured cells that its step relies on.
    pub captured: W,
    /// The first move of a semi-connection.
    pub key: Option<Node>,
    /// Its last step.
    pub step: Step,
}

impl<W: Copy> Lemma<W> {
    /// The same lemma, with its sets in another form.
    pub fn map<V>(&self, convert: impl Fn(W) -> V) -> Lemma<V> {
        Lemma {
            ends: self.ends,
            carrier: convert(self.carrier),
            captured: convert(self.captured),
            key: self.key,
            step: self.step.clone(),
        }
    }
}

/// Lemmas in the order of their derivation.
#[derive(Clone, Debug, Default)]
pub struct Log<W> {
    lemmas: Vec<Lemma<W>>,
    premises: Vec<LemmaId>,
}

impl<W> Log<W> {
    /// One lemma.
    pub fn lemma(&self, id: LemmaId) -> &Lemma<W> {
        &self.lemmas[id as usize]
    }

    /// The premises of a [`Step::Or`].
    pub fn premises(&self, range: Range<usize>) -> &[LemmaId] {
        &self.premises[range]
    }

    pub(super) fn clear(&mut self) {
        self.lemmas.clear();
        self.premises.clear();
    }

    pub(super) fn push(&mut self, lemma: Lemma<W>) -> LemmaId {
        self.lemmas.push(lemma);
        (self.lemmas.len() - 1) as LemmaId
    }

    pub(super) fn or_step(&mut self, premises: impl Iterator<Item = LemmaId>) -> Step {
        let start = self.premises.len();
        self.premises.extend(premises);
        Step::Or(start..self.premises.len())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.lemmas[..]) + size_of_val(&self.premises[..])
    }
}
