//! Playing a template out, for those that no Hex position decides.
//!
//! Each result has a carrier, inside which the winner wins even if the loser has all the other
//! cells. So the refutation of one move refutes every move outside its carrier. When no move is
//! left, the union of those carriers is a carrier: whatever the loser takes, one of them is whole.

use gamecore::{Claim, Meter, Stop};
use hashbrown::HashMap;
use hexboard::{CellSet, Color};

use super::Win;
use super::move_order::MoveOrder;
use crate::template::Template;

/// A point in a template's game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    black: CellSet,
    empty: CellSet,
    mover: Color,
}

/// A map can have over twice the room that it uses, and half as much again while it grows.
const ENTRY_BYTES: usize = 4 * size_of::<(State, Win)>();

struct Minimax<'a> {
    template: &'a Template,
    meter: &'a Meter,
    table: HashMap<State, Win>,
    /// Pays for the most entries that the table has had: emptying it frees nothing.
    claim: Claim,
    order: MoveOrder,
}

pub(super) fn search(template: &Template, mover: Color, meter: &Meter) -> Result<Win, Stop> {
    let mut minimax = Minimax {
        template,
        meter,
        table: HashMap::new(),
        claim: meter.claim(0)?,
        order: MoveOrder::default(),
    };
    minimax.solve(State { black: template.stones, empty: template.carrier, mover })
}

impl Minimax<'_> {
    fn solve(&mut self, state: State) -> Result<Win, Stop> {
        let State { black, empty, .. } = state;
        let over = |winner| Ok(Win { winner, carrier: CellSet::EMPTY, key: None });
        if self.template.is_joined_by(black) {
            return over(Color::Black);
        }
        if !self.template.is_joined_by(black | empty) {
            return over(Color::White);
        }
        if let Some(&win) = self.table.get(&state) {
            return Ok(win);
        }
        self.meter.count_node()?;
        let win = self.try_moves(state)?;
        let needed = (self.table.len() + 1) * ENTRY_BYTES;
        if needed > self.claim.bytes() && self.claim.resize(needed).is_err() {
            self.table.clear();
        }
        self.table.insert(state, win);
        Ok(win)
    }

    fn try_moves(&mut self, State { black, empty, mover }: State) -> Result<Win, Stop> {
        let mut mustplay = empty;
        let mut used = CellSet::EMPTY;
        for cell in self.order.rank(self.template, black, empty) {
            if !mustplay.contains(cell) {
                continue;
            }
            let played = CellSet::from(cell);
            let black = if mover == Color::Black { black | played } else { black };
            let next = State { black, empty: empty - played, mover: !mover };
            let Win { winner, carrier, .. } = self.solve(next)?;
            if winner == mover {
                return Ok(Win { winner, carrier: carrier | played, key: Some(cell) });
            }
            mustplay &= carrier;
            used |= carrier;
        }
        Ok(Win { winner: !mover, carrier: used, key: None })
    }
}
