//! Wins that another machine has proved, or another search.
//!
//! The search gets such a win as it gets a checkpoint's, on a board with only the stones that it
//! needs, and reuses it like one of its own. The draft assumes the same lemma, so that writing
//! stops there.

use gamecore::Stop;
use hexboard::bits::{Board, U384};
use hexboard::proof::draft::Lemma;
use hexvc::engine::Kind;

use super::ProofWriter;
use crate::lemmas::Id;
use crate::search::store::{Key, Win};
use crate::search::{Entry, EntryValue, Question};

/// The nodes that such a win is taken to have cost: about what is usual for one that is passed on.
const TAUGHT_WORK: u32 = 8;

impl ProofWriter {
    /// Gives the search a lemma that joins the edges.
    pub fn teach(&mut self, question: &mut Question<'_>, win: &Lemma) -> Result<(), Stop> {
        self.lemmas.assume(*win);
        let board = Board::default().with(win.color, self.grid.pack(win.stones));
        let key = Key { board, mover: if win.full { !win.color } else { win.color } };
        let carrier = self.grid.pack(win.carrier);
        let value = EntryValue::Won { winner: win.color, carrier, best: None, why: None };
        question.restore(&Entry { key, value, work: TAUGHT_WORK })
    }

    /// The lemma of a win in the trace, if it is one that was taught.
    pub(super) fn taught(&self, win: &Win<U384>, kind: Kind) -> Option<Id> {
        self.lemmas.find(&Lemma {
            color: win.winner,
            ends: win.winner.edges().map(Into::into),
            full: matches!(kind, Kind::Full),
            stones: self.grid.unpack(win.board[win.winner]),
            carrier: self.grid.unpack(win.carrier),
        })
    }
}
