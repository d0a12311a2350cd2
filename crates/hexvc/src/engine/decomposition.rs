//! Regions that two of a player's groups wall off from the rest of that player's board.
//!
//! A winning chain can enter such a region only from one of the two and leave it only by the other,
//! so all that matters there is whether they get joined. If the owner has a full connection between
//! them inside the region, they do. Its carrier is then as good as the owner's stones: captured.

use hexboard::bits::{Grid, Word};

use super::network::GOAL;
use super::{Kernel, Network};

impl<W: Word> Network<W> {
    /// The carrier of some full connection that is walled in by its own ends, or else nothing.
    pub fn walled_in(&self, kernel: impl Kernel, grid: &Grid<W>) -> W {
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
                    let outside =
                        grid.flood(other_edges, (stones | empty).minus(grid.flood(walls, stones)));
                    for &carrier in &self.carriers[pair.fulls().all()] {
                        if !carrier.meets(outside) {
                            return carrier;
                        }
                    }
                }
                W::EMPTY
            },
        )
    }
}
