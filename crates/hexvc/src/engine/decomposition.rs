//! Regions that two of a player's groups wall off from the rest of that player's board.
//!
//! Follow a chain from one of the player's edges until it first touches either group. The cells that
//! it can cover on the way are the *outside*. Any winning chain that leaves the outside touches one
//! of the groups before and after, so if the groups are joined it has no need to leave. Suppose that
//! they have a full connection with no cell outside. The owner can then always join them without
//! using the outside, and more stones within could add nothing: the carrier is captured.

use hexboard::bits::{Grid, Word};

use super::network::GOAL;
use super::{Kernel, Network};

impl<W: Word> Network<W> {
    /// The ends and the carrier of some full connection that is walled in by those ends.
    pub(super) fn walled_in(&self, kernel: impl Kernel, grid: &Grid<W>) -> Option<([u16; 2], W)> {
        kernel.run(
            #[inline(always)]
            || {
                let (stones, empty) = (self.board[self.color], self.board.empty(grid));
                let (area, edges) =
                    (grid.size().area(), self.color.edges().map(|edge| grid.edge(edge)));
                for pair in &self.pairs[GOAL + 1..] {
                    let ends = pair.ends();
                    if pair.fulls().len == 0 || ends.iter().any(|&end| end < area && empty.has(end))
                    {
                        continue;
                    }
                    let (mut walls, mut other_edges) = (W::EMPTY, W::EMPTY);
                    for end in ends {
                        walls |= if end < area { W::bit(end) } else { edges[end - area] };
                    }
                    for (node, edge) in (area..).zip(edges) {
                        other_edges |= if ends.contains(&node) { W::EMPTY } else { edge };
                    }
                    let beside_walls = grid.grow(grid.flood(walls, stones)) | walls;
                    let approach = grid.flood(other_edges, (stones | empty).minus(beside_walls));
                    let outside = grid.grow(approach) | other_edges;
                    for &carrier in &self.carriers[pair.fulls().all()] {
                        if !carrier.meets(outside) {
                            return (!carrier.is_empty()).then_some((pair.ends, carrier));
                        }
                    }
                }
                None
            },
        )
    }
}
