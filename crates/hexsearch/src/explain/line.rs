//! The parts of an explanation.

use std::sync::Arc;

use hexboard::{Cell, CellSet, Edge, End};

use crate::lemmas::Id;
use crate::template::Entry;

/// A connection that a player sees at a glance: a named template, or two cells of which either joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub(super) ends: [End; 2],
    pub(super) template: Option<&'static Entry>,
    pub(super) stones: CellSet,
    pub(super) carrier: CellSet,
}

impl Link {
    /// What it joins.
    pub fn ends(&self) -> [End; 2] {
        self.ends
    }

    /// The template; `None` for two cells of which either joins the ends.
    pub fn template(&self) -> Option<&'static Entry> {
        self.template
    }

    /// The empty cells that it needs.
    pub fn carrier(&self) -> CellSet {
        self.carrier
    }
}

pub(super) fn carrier_of(links: &[Link]) -> CellSet {
    links.iter().fold(CellSet::EMPTY, |all, link| all | link.carrier)
}

/// Why a player joins two ends, although the opponent is to move.
#[derive(Clone, Debug)]
pub struct Line {
    pub(super) ends: [End; 2],
    pub(super) carrier: CellSet,
    pub(super) reason: Reason,
    pub(super) lemma: Id,
    /// How hard it is to follow.
    pub(super) cost: u32,
}

impl Line {
    /// What is joined.
    pub fn ends(&self) -> [End; 2] {
        self.ends
    }

    /// The empty cells that it needs.
    pub fn carrier(&self) -> CellSet {
        self.carrier
    }

    /// How.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The fight that it starts with, if there is just one.
    pub(super) fn only_fight(&self) -> Option<&Fight> {
        match &self.reason {
            Reason::Fight(fight) => Some(fight),
            Reason::Chain { parts, .. } if let [part] = &parts[..] => part.only_fight(),
            _ => None,
        }
    }

    /// The links, if there is nothing more to it.
    pub(super) fn plain(&self) -> Option<&[Link]> {
        match &self.reason {
            Reason::Chain { links, parts } if parts.is_empty() => Some(links),
            _ => None,
        }
    }
}

/// The first step of a [`Line`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reason {
    /// Connections lead from one end to the other, on carriers that do not meet. If stones alone
    /// join the ends, there are none.
    #[non_exhaustive]
    Chain {
        /// Those that are seen at a glance.
        links: Vec<Link>,
        /// The others.
        parts: Vec<Line>,
    },
    /// There are threats, and an answer to each move that meets them all.
    Fight(Fight),
    /// It is too long to tell, and is left to the proof.
    Untold,
}

/// One player's threats, and the other's tries that meet them and still fail.
#[derive(Clone, Debug, Default)]
pub struct Fight {
    pub(super) threats: Vec<Threat>,
    pub(super) variations: Vec<Variation>,
}

impl Fight {
    /// The threats.
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    /// The cells in all of the threats' carriers; `None` if there is no threat.
    pub fn mustplay(&self) -> Option<CellSet> {
        self.threats.iter().map(Threat::carrier).reduce(|a, b| a & b)
    }

    /// The tries that fail, with their refutations.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }
}

/// A move that would connect if its player had the turn.
#[derive(Clone, Debug)]
pub struct Threat {
    pub(super) key: Cell,
    pub(super) line: Arc<Line>,
}

impl Threat {
    /// The move.
    pub fn key(&self) -> Cell {
        self.key
    }

    /// The empty cells that it needs, with the key. Only a move on one of them can meet it.
    pub fn carrier(&self) -> CellSet {
        self.line.carrier | self.key.into()
    }

    /// How it would connect.
    pub fn line(&self) -> &Line {
        &self.line
    }
}

/// Tries that share one refutation.
#[derive(Clone, Debug)]
pub struct Variation {
    pub(super) tries: CellSet,
    pub(super) reply: Cell,
    pub(super) line: Arc<Line>,
}

impl Variation {
    /// The tries.
    pub fn tries(&self) -> CellSet {
        self.tries
    }

    /// The move that beats each of them.
    pub fn reply(&self) -> Cell {
        self.reply
    }

    pub(super) fn carrier(&self) -> CellSet {
        self.line.carrier | self.reply.into()
    }

    /// How it does so, whichever was tried.
    pub fn line(&self) -> &Line {
        &self.line
    }
}

/// A ladder in a main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub(super) edge: Edge,
    pub(super) row: usize,
    pub(super) stones: Vec<Cell>,
    pub(super) escape: Option<Cell>,
}

impl Run {
    /// The attacker's edge.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The row that the attacker runs along, counted from that edge.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The attacker's stones, in order.
    pub fn stones(&self) -> &[Cell] {
        &self.stones
    }

    /// The stone ahead of the ladder that the win uses to reach the edge, if there is one.
    pub fn escape(&self) -> Option<Cell> {
        self.escape
    }
}
