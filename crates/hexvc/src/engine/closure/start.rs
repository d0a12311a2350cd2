//! The connections that H-search starts from: adjacency, or those of an earlier position.
//!
//! After more stones are added, an earlier connection still holds unless an opposing stone has
//! landed on an end or in the carrier. The owner's own stones never hurt: they leave the carrier,
//! and an end that has become part of a group stands for that group.
//!
//! What is unchanged has been through the rules already. A changed full connection goes through
//! them again, which also makes anew each semi-connection that was built on it.

use hexboard::Color;
use hexboard::bits::{Board, Word};

use super::{Builder, NodeInfo};
use crate::engine::network::{GOAL, List, Pair};
use crate::engine::{Kernel, Kind, Network, Node, Step};

impl<W: Word, K: Kernel> Builder<W, K> {
    #[inline(always)]
    pub(super) fn start(&mut self, board: Board<W>, color: Color, earlier: Option<&Network<W>>) {
        let net = &mut self.net;
        (net.board, net.color, net.logged, net.used) = (board, color, self.log.is_some(), 0);
        net.grow(0);
        net.keys.clear();
        net.pairs.clear();
        net.pairs.push(Pair::new(0, 0));
        self.add_pair(Pair::new(self.area, self.area + 1));
        self.queues[0].clear();
        self.queues[1].clear();

        let joined = self.find_nodes(earlier.map_or(W::EMPTY, |earlier| earlier.groups));
        if self.rules.captured_cells {
            let nodes = &mut self.nodes;
            self.patterns.captures(
                self.kernel,
                &board,
                color,
                #[inline(always)]
                |cell, pair| nodes[cell].captures |= pair,
            );
        }
        match earlier {
            Some(earlier) if !joined => self.inherit(earlier),
            _ => self.add_adjacent(joined),
        }
    }

    /// Names the nodes, keeping an earlier name for a group where there is one. Says whether the
    /// edges are already joined.
    #[inline(always)]
    fn find_nodes(&mut self, earlier_groups: W) -> bool {
        let grid = self.patterns.grid();
        let (empty, mut stones) = (self.net.board.empty(grid), self.net.board[self.net.color]);
        self.nodes.fill(NodeInfo::default());
        for cell in empty.ones() {
            self.nodes[cell].cell = W::bit(cell);
            self.node_of[cell] = cell as u16;
        }
        let [near, far] = self.net.color.edges();
        let joined = grid.joins(stones, self.net.color);
        for (node, edge) in [(self.area, near), (self.area + 1, far)] {
            let attached = grid.flood(grid.edge(edge), stones);
            stones = stones.minus(attached);
            self.node_of[node] = node as u16;
            for stone in attached.ones() {
                self.node_of[stone] = node as u16;
            }
        }
        self.net.groups = W::EMPTY;
        while !stones.is_empty() {
            let group = grid.flood(W::bit(stones.lowest()), stones);
            let node =
                if group.meets(earlier_groups) { group & earlier_groups } else { group }.lowest();
            stones = stones.minus(group);
            self.net.groups |= W::bit(node);
            for stone in group.ones() {
                self.node_of[stone] = node as u16;
            }
        }
        joined
    }

    #[inline(always)]
    fn add_adjacent(&mut self, joined: bool) {
        let (board, color, grid) = (self.net.board, self.net.color, self.patterns.grid().clone());
        if joined {
            self.add_trivial(self.area, self.area + 1);
        }
        for cell in board.empty(&grid).ones() {
            for other in grid.grow(W::bit(cell)).minus(board[!color] | W::bit(cell)).ones() {
                self.add_trivial(cell, self.node_of[other].into());
            }
            for (node, edge) in (self.area..).zip(color.edges()) {
                if grid.edge(edge).has(cell) {
                    self.add_trivial(cell, node);
                }
            }
        }
    }

    fn add_trivial(&mut self, x: Node, y: Node) {
        if let (Some(at), true) = (self.add_full(x, y, W::EMPTY), self.log.is_some()) {
            self.record(at, [x, y], W::EMPTY, None, Step::Adjacent);
        }
    }

    #[inline(always)]
    fn inherit(&mut self, earlier: &Network<W>) {
        let (board, color) = (self.net.board, self.net.color);
        assert!(earlier.color == color && earlier.leads_to(&board));
        let gained = board[color].minus(earlier.board[color]);
        let lost = board[!color].minus(earlier.board[!color]);
        let moved = gained | earlier.groups.minus(self.net.groups);

        self.changed.clear();
        self.net.keys.extend(earlier.keys.iter().filter(|(semi, _)| !semi.meets(gained | lost)));
        self.net.reserve(earlier.used);
        for (from, pair) in earlier.pairs.iter().enumerate().skip(GOAL) {
            let [x, y] = pair.ends();
            let ends = self.bit(x) | self.bit(y);
            if ends.meets(lost) {
                continue;
            }
            if ends.meets(moved) {
                for at in pair.fulls().all() {
                    if !earlier.carriers[at].meets(lost) {
                        self.changed.push((from as u32, at as u32));
                    }
                }
                continue;
            }
            let mut copy = Pair::new(x, y);
            copy.lists[0] = self.copy_untouched(earlier, pair.fulls(), gained | lost);
            copy.lists[1] = self.copy_untouched(earlier, pair.semis(), gained | lost);
            let damaged = copy.fulls().len < pair.fulls().len;
            if damaged && !gained.is_empty() {
                for at in pair.fulls().all() {
                    if earlier.carriers[at].meets(gained) && !earlier.carriers[at].meets(lost) {
                        self.changed.push((from as u32, at as u32));
                    }
                }
            }
            if copy.fulls().len > 0 {
                self.link(x, y);
            }
            let to = if from == GOAL {
                self.net.pairs[GOAL] = copy;
                GOAL
            } else if copy.fulls().len + copy.semis().len > 0 {
                self.add_pair(copy)
            } else {
                continue;
            };
            // A limited OR rule may have passed over connections that the lost ones made redundant.
            if damaged
                && copy.semis().len > 1
                && copy.semis().common.within(self.nodes[x].captures | self.nodes[y].captures)
            {
                self.net.pairs[to].lists[Kind::Semi as usize].done = 0;
                self.enqueue(to, Kind::Semi);
            }
        }

        for next in 0..self.changed.len() {
            let (pair, from) = (self.changed[next].0 as usize, self.changed[next].1 as usize);
            let [x, y] = earlier.pairs[pair].ends();
            let (x, y) = (self.node_of[x].into(), self.node_of[y].into());
            if x != y
                && let Some(at) = self.add_full(x, y, earlier.carriers[from].minus(gained))
                && self.log.is_some()
            {
                self.record(at, [x, y], W::EMPTY, None, Step::Inherited(earlier.lemmas[from]));
            }
        }
    }

    #[inline(always)]
    fn bit(&self, node: Node) -> W {
        if node < self.area { W::bit(node) } else { W::EMPTY }
    }

    /// Copies the carriers that miss `touched` to the end of the arena, which must have room.
    #[inline(always)]
    fn copy_untouched(&mut self, earlier: &Network<W>, list: &List<W>, touched: W) -> List<W> {
        let net = &mut self.net;
        let (start, mut end, mut common) = (net.used, net.used, W::FULL);
        for at in list.all() {
            let carrier = earlier.carriers[at];
            let keep = !carrier.meets(touched);
            net.carriers[end] = carrier;
            if net.logged {
                net.lemmas[end] = earlier.lemmas[at];
            }
            common &= if keep { carrier } else { W::FULL };
            end += usize::from(keep);
        }
        net.used += list.len as usize;
        let len = (end - start) as u32;
        List { common, start: start as u32, len, capacity: list.len, done: len }
    }
}
