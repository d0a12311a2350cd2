//! Cutting a win down to the cells that it needs.
//!
//! A winning carrier wins even if all other empty cells are the loser's. In that position any cell
//! that is dead, or captured by the loser, can be given to the loser as well, and the argument
//! repeats. The same goes for the winner's stones that are dead.

use hexboard::Color;
use hexboard::bits::{Board, Word};

use super::Patterns;
use crate::engine::Kernel;

impl<W: Word> Patterns<W> {
    /// The part of a winning carrier that is needed.
    pub fn shrink(&self, board: &Board<W>, winner: Color, mut carrier: W) -> W {
        loop {
            let rings = self.rings(&self.conceded(winner, board[winner], carrier), !winner);
            let alive = carrier.minus(rings.dead::<0>());
            let needed = alive.minus(self.captured(&rings, alive));
            if needed == carrier {
                return carrier;
            }
            carrier = needed;
        }
    }

    /// The winner's stones that a winning carrier needs. `stages` gets those that are left after
    /// each set of dead ones has gone.
    #[inline(always)]
    pub fn support(
        &self,
        kernel: impl Kernel,
        board: &Board<W>,
        (winner, carrier): (Color, W),
        mut stages: Option<&mut Vec<W>>,
    ) -> W {
        kernel.run(
            #[inline(always)]
            || {
                let mut stones = board[winner];
                loop {
                    let before = stones;
                    // Neighbours must not change together: each may be dead because of the other.
                    for class in self.classes {
                        let rings = self.rings(&self.conceded(winner, stones, carrier), winner);
                        stones = stones.minus(rings.dead::<0>() & class);
                        stages.iter_mut().for_each(|stages| stages.push(stones));
                    }
                    if stones == before {
                        return stones;
                    }
                }
            },
        )
    }

    /// The position in which everything but the winner's stones and the carrier is the loser's.
    #[inline(always)]
    fn conceded(&self, winner: Color, stones: W, carrier: W) -> Board<W> {
        Board::default().with(winner, stones).with(!winner, self.grid.all().minus(stones | carrier))
    }
}
