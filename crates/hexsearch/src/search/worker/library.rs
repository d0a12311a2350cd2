//! Applying a win to other positions than the one that it was found in.
//!
//! A win needs some of the winner's stones and a carrier, and concedes all other cells. So it holds
//! wherever the winner has those stones and the loser has nothing in the carrier: any such position
//! is the conceded one with some cells emptied or given to the winner, which never hurts. A win that
//! needs the first move is, when the other player is to move, a threat.

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::LANES;

use crate::Technique;
use crate::search::context::Context;
use crate::search::node::Solved;
use crate::search::step::Step;
use crate::search::store::{Cause, KEPT, Key, ReusableWin, Why};
use crate::search::threats::{Candidates, Threats};

/// One thread's copy of the latest wins, laid out to be compared with a position at once.
#[derive(Debug, Default)]
pub(in crate::search) struct Library<W> {
    /// For each colour, its wins with the opponent to move, and those with itself to move.
    wins: [[Wins<W>; 2]; 2],
    /// How many of the team's wins it has seen.
    seen: u64,
    /// Working space for those that hold in a position.
    found: Candidates<W>,
}

/// A ring of wins, in which the newest replaces the oldest.
#[derive(Debug, Default)]
struct Wins<W> {
    stones: Vec<[W; LANES]>,
    /// The stones and the carrier.
    areas: Vec<[W; LANES]>,
    whys: Vec<Why>,
    added: usize,
}

impl<W: Word> Wins<W> {
    fn add(&mut self, stones: W, carrier: W, why: Why) {
        let at = self.added % KEPT;
        if at == self.stones.len() * LANES {
            // Copies fill the lanes that are not yet in use.
            self.stones.push([stones; LANES]);
            self.areas.push([stones | carrier; LANES]);
            self.whys.extend([why; LANES]);
        }
        self.stones.as_flattened_mut()[at] = stones;
        self.areas.as_flattened_mut()[at] = stones | carrier;
        self.whys[at] = why;
        self.added += 1;
    }

    /// Appends the carrier of each win that holds for this player on the board to `found`.
    fn find(
        &self,
        context: &Context<W>,
        board: &Board<W>,
        winner: Color,
        found: &mut Candidates<W>,
    ) {
        context.engine.find_wins(&self.stones, &self.areas, board, winner, &mut |at| {
            let carrier = self.areas.as_flattened()[at].minus(board[winner]);
            found.push(carrier, Cause::Reuse(self.whys[at]));
        });
    }
}

impl<W: Word> Library<W> {
    /// Keeps a win for other positions, and for the other threads.
    pub fn add(&mut self, context: &Context<W>, key: &Key<W>, win: &Solved<W>) {
        if context.uses(Technique::Reuse) {
            let stones = context.engine.support(&key.board, win.winner, win.carrier, None);
            context.store.recent.push(ReusableWin { mover: key.mover, stones, win: *win });
            self.catch_up(context);
        }
    }

    /// Copies the wins found since the last time, by this thread or another.
    fn catch_up(&mut self, context: &Context<W>) {
        context.store.recent.read_from(&mut self.seen, |&ReusableWin { mover, stones, win }| {
            let wins = &mut self.wins[win.winner as usize][usize::from(win.winner == mover)];
            wins.add(stones, win.carrier, win.why);
        });
    }

    /// Decides a position by earlier wins, or else narrows its mustplay region by them.
    pub fn recall(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        threats: &mut Threats<W>,
    ) -> Option<Solved<W>> {
        let Key { board, mover } = step.to;
        self.catch_up(context);
        for winner in [mover, !mover] {
            let [moving_second, moving_first] = &self.wins[winner as usize];
            self.found.clear();
            moving_second.find(context, &board, winner, &mut self.found);
            let mut win = self.found.smallest();
            moving_first.find(context, &board, winner, &mut self.found);
            // The library keeps no moves.
            if winner == mover && !step.at_root {
                win = win.or(self.found.smallest());
            }
            if let Some((carrier, cause)) = win {
                return Some(context.store.trace.win(&board, winner, carrier, cause));
            }
        }
        threats.meet(context, &step.to, &self.found)
    }
}
