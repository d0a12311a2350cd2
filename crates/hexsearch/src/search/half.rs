//! Half of a win: the part between one edge and a group of the winner's.
//!
//! Take the group and the *other* edge for walls. A winning chain from the first edge can cover only
//! the cells *outside* them before it touches one, so by playing the win there the winner joins that
//! edge to a wall. What lay behind the walls is needed no more. Any connection from the group to the
//! other edge does as well, if it keeps out of the half's carrier: it is the half's *link*. This is
//! the checker's rule `wall`.
//!
//! The group itself is needed only as far as the outside touches it. So a half keeps a few of its
//! stones, the *anchors*, which another position may join in any way.
//!
//! A fight at one edge is thus searched once, however play goes at the other.

use hexboard::Color;
use hexboard::bits::{Grid, Word};
use hexvc::engine::outside;

use super::store::{Joint, Needs, Why};

/// The fewest cells in a half. A smaller one fits everywhere, and the connections know it already.
const SMALLEST: u32 = 10;

/// A half and its link, which together win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Splice {
    /// The whole win that the half is cut from.
    pub win: Why,
    /// The link's nodes: one in the anchors' group, and the edge. Both are the edge if stones join
    /// the two.
    pub ends: [u16; 2],
    pub first: FirstMove,
}

/// What a splice needs the first move for, unless its half does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstMove {
    Spare,
    /// For a stone that the half lacks.
    Key(u16),
    /// For a link that is a semi-connection.
    Link,
}

impl FirstMove {
    pub fn key(self) -> Option<u16> {
        if let FirstMove::Key(cell) = self { Some(cell) } else { None }
    }
}

/// Calls `found` with each half of a win whose group does reach its edge behind the walls.
pub(super) fn halves<W: Word>(
    grid: &Grid<W>,
    winner: Color,
    Needs { stones, area }: Needs<W>,
    mut found: impl FnMut(Needs<W>, Joint<W>),
) {
    let borders = winner.edges().map(|edge| grid.edge(edge));
    for edge in 0..2 {
        let (border, attached) = (borders[edge], grid.flood(borders[edge], stones));
        let mut rest = stones.minus(grid.flood(borders[1 - edge], stones));
        while !rest.is_empty() {
            let seeds = if rest.meets(attached) { attached } else { W::bit(rest.lowest()) };
            let group = grid.flood(seeds, stones);
            rest = rest.minus(group);
            let ends = [group.lowest(), grid.size().area() + edge].map(|node| node as u16);
            let outer = outside(grid, winner, ends, stones, area);
            if !grid.flood(border, area.minus(outer)).meets(group) {
                continue;
            }
            let contacts = outer.minus(border) & grid.grow(group | attached);
            let mut walls = (group | attached) & grid.grow(contacts);
            for stone in walls.ones() {
                let others = walls.minus(W::bit(stone));
                walls = if contacts.within(grid.grow(others)) { others } else { walls };
            }
            let needs = Needs { stones: stones & outer | walls, area: outer | walls };
            let anchors = walls.minus(grid.flood(border, walls));
            if !anchors.is_empty() && needs.area != area && outer.count() >= SMALLEST {
                found(needs, Joint { anchors, edge: edge as u8 });
            }
        }
    }
}

impl<W: Word> Joint<W> {
    /// The group that needs a link, among some stones that include the anchors. It is empty if they
    /// are all joined to the edge already, and there is none if they lie in several groups.
    pub fn group(&self, grid: &Grid<W>, winner: Color, stones: W) -> Option<W> {
        let border = grid.edge(winner.edges()[usize::from(self.edge)]);
        let loose = self.anchors.minus(grid.flood(border, stones));
        let group = grid.flood(loose.minus(loose.without_lowest()), stones);
        loose.within(group).then_some(group)
    }
}
