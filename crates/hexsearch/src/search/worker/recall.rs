//! Applying a win to other positions than the one that it was found in.
//!
//! A win needs some of the winner's stones and a carrier, and concedes all other cells. So it holds
//! wherever the winner has those stones and the loser has nothing in the carrier: any such position
//! is the conceded one with some cells emptied or given to the winner, which never hurts. If it holds
//! with the loser to move and just one stone is missing, it holds for a winner who moves first and
//! puts that stone there. A win that needs the first move is, when the other player is to move, a
//! threat.
//!
//! The same goes for [half of a win](crate::search::half), once it has a link. That may be a
//! connection of an earlier position, if no opposing stone has landed in its carrier since.

use std::collections::VecDeque;

use hexboard::Color;
use hexboard::bits::Word;
use hexvc::engine::Network;

use super::networks::Networks;
use crate::Technique;
use crate::search::context::Context;
use crate::search::half::{FirstMove, Splice, halves};
use crate::search::node::Solved;
use crate::search::step::Step;
use crate::search::store::{Joint, Key, Needs, Precedent, Query, Why};
use crate::search::threats::{Candidates, Source, Threats};

/// Keeps a win and its halves for other positions. It took so many nodes.
pub(in crate::search) fn remember<W: Word>(
    context: &Context<W>,
    key: &Key<W>,
    win: &Solved<W>,
    work: u32,
) {
    if !context.uses(Technique::Reuse) {
        return;
    }
    let stones = context.engine.support(&key.board, win.winner, win.carrier, None);
    let whole = Needs { stones, area: stones | win.carrier };
    context.store.library.add(win.winner, win.winner == key.mover, |keep| {
        let mut keep = |needs, joint| keep(Precedent { needs, joint, why: win.why, work });
        keep(whole, Joint::default());
        if context.uses(Technique::Halves) {
            halves(&context.grid, win.winner, whole, keep);
        }
    });
}

/// Working space for finding the wins that hold in a position.
#[derive(Debug, Default)]
pub(in crate::search) struct Recall<W> {
    /// What the library had for each colour in the position that it was last asked about.
    matches: [Matches<W>; 2],
    asked: Option<(Key<W>, bool)>,
    /// The wins that hold with the loser to move, and those that need the first move.
    found: [Candidates<W>; 2],
    waiting: VecDeque<u32>,
}

/// One player's wins and halves that have the stones and the room that they need.
#[derive(Debug, Default)]
struct Matches<W> {
    sides: [W; 2],
    /// Whether those that are being compared hold with the loser to move.
    full: bool,
    wins: Vec<Match<W>>,
}

#[derive(Clone, Copy, Debug)]
struct Match<W> {
    why: Why,
    carrier: W,
    /// The stone that it lacks, if any.
    key: W,
    moves_first: bool,
    joint: Joint<W>,
    /// The stones that a link must start from. There are none if it needs no link.
    group: W,
}

impl<W: Word> Query<W> for Matches<W> {
    const NEAREST_FIRST: bool = false;

    fn sides(&self) -> [W; 2] {
        self.sides
    }

    fn admits(&self, needs: &Needs<W>) -> bool {
        let missing = needs.stones.minus(self.sides[0]);
        let few = missing.is_empty() || self.full && missing.without_lowest().is_empty();
        few && !needs.area.meets(self.sides[1])
    }

    fn enter_leaf(&mut self) -> u32 {
        1 + u32::from(self.full)
    }

    fn found(&mut self, Precedent { needs, joint, why, .. }: Precedent<W>) {
        let [key, carrier] = [needs.stones, needs.area].map(|set| set.minus(self.sides[0]));
        let moves_first = !self.full || !key.is_empty();
        self.wins.push(Match { why, carrier, key, moves_first, joint, group: W::EMPTY });
    }
}

impl<W: Word> Match<W> {
    fn key(&self) -> Option<u16> {
        self.key.ones().next().map(|cell| cell as u16)
    }

    /// The half, with a full connection between two nodes for its link.
    fn splice(&self, ends: [usize; 2]) -> Splice {
        let first = self.key().map_or(FirstMove::Spare, FirstMove::Key);
        Splice { win: self.why, ends: ends.map(|node| node as u16), first }
    }
}

impl<W: Word> Recall<W> {
    /// Decides a position by earlier wins, or else narrows its mustplay region by them.
    pub(super) fn recall(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        networks: &Networks<W>,
        threats: &mut Threats<W>,
    ) -> Option<Solved<W>> {
        let key = &step.to;
        self.asked = None;
        for color in [key.mover, !key.mover] {
            self.ask(context, step, color);
            self.found.iter_mut().for_each(Candidates::clear);
            if self.gather(context, color)
                && let Some(net) = networks.nearest(color, &key.board)
            {
                self.link(context, step, net);
            }
            if let Some(win) = self.win(context, key, color) {
                return Some(win);
            }
        }
        self.asked = Some((*key, step.at_root));
        threats.meet(context, key, &self.found[1]).then(|| threats.settle(context, key))?
    }

    /// Decides the position that was last recalled by a player's halves, with the links in a network
    /// that has just been built for it. Failing that, returns the threats that they make.
    pub(super) fn relink(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        net: &Network<W>,
    ) -> Result<Solved<W>, &mut Candidates<W>> {
        self.found.iter_mut().for_each(Candidates::clear);
        if self.asked == Some((step.to, step.at_root)) {
            self.link(context, step, net);
        }
        self.win(context, &step.to, net.color()).ok_or(&mut self.found[1])
    }

    fn ask(&mut self, context: &Context<W>, step: &Step<W>, color: Color) {
        let (Key { board, mover }, matches) = (step.to, &mut self.matches[color as usize]);
        matches.sides = [board[color], board[!color]];
        matches.wins.clear();
        // A win that was stored with the first move does not say which that is.
        let semis_too = !step.at_root || color != mover;
        for full in [true, false].into_iter().filter(|&full| full || semis_too) {
            matches.full = full;
            let library = &context.store.library;
            library.search(&*context.engine, (color, !full), matches, &mut self.waiting);
        }
    }

    /// Takes the matches that need no link, and keeps those that might get one. Says whether there
    /// are any of the latter.
    fn gather(&mut self, context: &Context<W>, color: Color) -> bool {
        let Recall { matches, found, .. } = self;
        let Matches { sides: [own, _], wins, .. } = &mut matches[color as usize];
        wins.retain_mut(|win| {
            let source = if win.joint.anchors.is_empty() {
                Source::Reuse(win.why, win.key())
            } else {
                let Some(group) = win.joint.group(&context.grid, color, *own | win.key) else {
                    return false;
                };
                win.group = group;
                let edge = context.grid.size().area() + usize::from(win.joint.edge);
                Source::Splice(win.splice([edge; 2]))
            };
            if win.group.is_empty() {
                found[usize::from(win.moves_first)].push(win.carrier, source);
            }
            !win.group.is_empty()
        });
        !wins.is_empty()
    }

    /// Gives the halves that were kept each link of a network that fits them.
    fn link(&mut self, context: &Context<W>, step: &Step<W>, net: &Network<W>) {
        let Matches { sides: [own, opposing], wins, .. } = &self.matches[net.color() as usize];
        let groups = wins.iter().fold(W::EMPTY, |groups, half| groups | half.group);
        // A semi-connection does not say which its first move is.
        let semis_too = !step.at_root || net.color() != step.to.mover;
        for (node, edge, link) in net.to_edges(groups) {
            let ends = [node, context.grid.size().area() + edge];
            for half in wins {
                if usize::from(half.joint.edge) != edge || !half.group.has(node) {
                    continue;
                }
                let (barred, splice) =
                    (half.carrier.minus(half.key) | *opposing, half.splice(ends));
                let mut add = |links: &[W], moves_first: bool, splice| {
                    for &link in links.iter().filter(|link| !link.meets(barred)) {
                        let carrier = half.carrier | link.minus(*own);
                        self.found[usize::from(moves_first)].push(carrier, Source::Splice(splice));
                    }
                };
                add(link.fulls, half.moves_first, splice);
                if semis_too && !half.moves_first {
                    add(link.semis, true, Splice { first: FirstMove::Link, ..splice });
                }
            }
        }
    }

    /// The smallest of the wins just found that holds for a player with this turn.
    fn win(&self, context: &Context<W>, key: &Key<W>, color: Color) -> Option<Solved<W>> {
        let own = color == key.mover;
        let semi = || self.found[1].smallest().filter(|_| own);
        let (carrier, source) = self.found[0].smallest().or_else(semi)?;
        Some(source.win(context, key, own, carrier))
    }
}
