//! Looking at one point of a record.

use super::{Action, Entry, Record};
use crate::{Cell, Color, Move, Position};

/// A point in a [`Record`]: a turn, a change to the set-up, or only a comment.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) record: &'a Record,
    pub(super) at: usize,
}

impl<'a> Node<'a> {
    pub(super) fn entry(&self) -> &'a Entry {
        &self.record.nodes[self.at]
    }

    /// Who did what here, unless it is the root or holds only set-up and comments.
    pub fn turn(&self) -> Option<(Color, Action)> {
        self.entry().turn
    }

    /// How many moves have been played, with this node's own.
    pub fn number(&self) -> usize {
        self.entry().moves
    }

    /// The position after it.
    pub fn position(&self) -> &'a Position {
        &self.entry().position
    }

    /// The node before it, unless it is the root.
    pub fn parent(&self) -> Option<Node<'a>> {
        (self.at != 0).then(|| Node { at: self.entry().parent, ..*self })
    }

    /// The nodes that follow it, the main line first.
    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let record = self.record;
        self.entry().children.iter().map(move |&at| Node { record, at })
    }

    /// It and the nodes before it, back to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        std::iter::successors(Some(*self), Node::parent)
    }

    /// Its comment.
    pub fn comment(&self) -> Option<&'a str> {
        self.property("C")
    }

    /// The first value of an SGF property that plays no part in the position, such as `RE` or `DT`.
    pub fn property(&self, name: &str) -> Option<&'a str> {
        let (_, values) = self.entry().properties.iter().find(|(known, _)| known == name)?;
        values.first().map(String::as_str)
    }

    /// Who put a stone where, if that is the turn.
    pub(super) fn placed(&self) -> Option<(Color, Cell)> {
        match self.turn()? {
            (color, Action::Move(Move::Place(cell))) => Some((color, cell)),
            _ => None,
        }
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.entry().fmt(f)
    }
}
