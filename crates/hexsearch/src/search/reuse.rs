//! Applying a win to other positions than the one that it was found in.
//!
//! A win needs some of the winner's stones and a carrier, and concedes all other cells. So it holds
//! wherever the winner has those stones and the loser has nothing in the carrier: any such position
//! is the conceded one with some cells emptied or given to the winner, which never hurts. A win that
//! needs the first move is, when the other player is to move, a threat.

use hexboard::Color;
use hexboard::bits::{Board, Word};
use hexvc::engine::{Kernel, LANES};

use super::Search;
use super::node::{Node, Solved};
use super::step::Step;
use super::threats::{Candidates, Threats};
use super::trace::{Cause, Why};
use crate::Technique;
use crate::table::Key;

/// How many wins of one kind are kept. Each new position is compared with all of them.
pub(super) const SHELF: usize = 4096;

/// The latest wins of each colour, with that colour to move second and first.
#[derive(Debug, Default)]
pub(super) struct Library<W> {
    shelves: [[Shelf<W>; 2]; 2],
    /// How many of the team's lessons it has seen.
    learnt: u64,
}

/// A win, as every thread keeps it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lesson<W> {
    mover: Color,
    /// The winner's stones that it needs.
    stones: W,
    win: Solved<W>,
}

#[derive(Debug, Default)]
struct Shelf<W> {
    stones: Vec<[W; LANES]>,
    /// The stones and the carrier.
    areas: Vec<[W; LANES]>,
    whys: Vec<Why>,
    added: usize,
}

impl<W: Word> Shelf<W> {
    fn add(&mut self, stones: W, carrier: W, why: Why) {
        let at = self.added % SHELF;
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
        kernel: impl Kernel,
        board: &Board<W>,
        winner: Color,
        found: &mut Candidates<W>,
    ) {
        kernel.run(
            #[inline(always)]
            || {
                for (block, (stones, areas)) in self.stones.iter().zip(&self.areas).enumerate() {
                    for lane in u64::from(kernel.subsets(areas, !board[!winner])).ones() {
                        if stones[lane].within(board[winner]) {
                            let why = self.whys[block * LANES + lane];
                            found.push(areas[lane].minus(board[winner]), Cause::Reuse(why));
                        }
                    }
                }
            },
        );
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    /// Keeps a win for other positions.
    pub(super) fn remember(&mut self, key: &Key<W>, win: &Solved<W>) {
        if self.uses(Technique::Reuse) {
            let stones = self.support(&key.board, (win.winner, win.carrier), None);
            self.shared.teach(Lesson { mover: key.mover, stones, win: *win });
            self.catch_up();
        }
    }

    /// Learns from the wins found since the last time, by this thread or another.
    fn catch_up(&mut self) {
        let Library { shelves, learnt } = &mut self.library;
        self.shared.catch_up(learnt, |&Lesson { mover, stones, win }| {
            let shelf = &mut shelves[win.winner as usize][usize::from(win.winner == mover)];
            shelf.add(stones, win.carrier, win.why);
        });
    }

    pub(super) fn support(
        &self,
        board: &Board<W>,
        win: (Color, W),
        stages: Option<&mut Vec<W>>,
    ) -> W {
        self.patterns.support(self.kernel, board, win, stages)
    }

    /// Decides a position by earlier wins, or else narrows its mustplay region by them.
    pub(super) fn recall(&mut self, step: &Step<W>, threats: &mut Threats<W>) -> Option<Node<W>> {
        let Key { board, mover } = step.to;
        self.catch_up();
        for winner in [mover, !mover] {
            let ([second, first], found) =
                (&self.library.shelves[winner as usize], &mut self.threats);
            found.clear();
            second.find(self.kernel, &board, winner, found);
            let mut win = found.smallest();
            first.find(self.kernel, &board, winner, found);
            // The library keeps no moves.
            if winner == mover && !step.at_root {
                win = win.or(found.smallest());
            }
            if let Some((carrier, cause)) = win {
                return Some(Node::Solved(self.trace.win(&board, winner, carrier, cause)));
            }
        }
        self.meet_threats(&step.to, threats)
    }
}
