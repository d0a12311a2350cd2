//! The first look at a position: is it decided, and if not, which moves are worth trying?
//!
//! The carriers made here are those of connections and of walled-in regions. `hexvc` gives the
//! argument for each.

use gamecore::{Meter, Stop};
use hexboard::Color;
use hexboard::bits::Word;
use hexvc::engine::{Kind, Until};

use super::networks::Networks;
use super::rank::Ranker;
use super::recall::Recall;
use crate::Technique;
use crate::search::context::Context;
use crate::search::node::{Node, Numbers, Solved, Walled};
use crate::search::step::Step;
use crate::search::store::Cause;
use crate::search::threats::{Source, Threats};

/// The most networks that are kept for each colour. The search seldom goes back further.
const SLOTS: usize = 64;

#[derive(Debug)]
pub(in crate::search) struct Expander<W> {
    networks: Networks<W>,
    recall: Recall<W>,
    pub ranker: Ranker<W>,
}

impl<W: Word> Expander<W> {
    pub fn new(context: &Context<W>) -> Self {
        Expander {
            networks: Networks::new(context, context.solver.rules, SLOTS),
            recall: Recall::default(),
            ranker: Ranker::new(context.grid.size()),
        }
    }

    pub fn bytes(&self) -> usize {
        self.networks.bytes()
    }

    pub fn limit_memory(&mut self, bytes: usize) {
        self.networks.limit_memory(bytes);
    }

    /// Decides a position by earlier wins, or else narrows its mustplay region by them.
    pub fn recall(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        threats: &mut Threats<W>,
    ) -> Option<Solved<W>> {
        self.recall.recall(context, step, &self.networks, threats)
    }

    /// Analyses a position, in which some threats are known already.
    pub fn expand(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        mut threats: Threats<W>,
        meter: &Meter,
    ) -> Result<Node<W>, Stop> {
        let key = &step.to;
        for winner in Color::ALL {
            if context.grid.joins(key.board[winner], winner) {
                let cause = Cause::Connection(Kind::Full);
                return Ok(Node::Solved(context.store.trace.win(
                    &key.board,
                    winner,
                    W::EMPTY,
                    cause,
                )));
            }
        }
        if !context.uses(Technique::Connections) {
            if let Some(loss) = threats.settle(context, key) {
                return Ok(Node::Solved(loss));
            }
        } else {
            // The likelier winner goes first, since a win spares the other's connections.
            let likelier = if step.approach.lead < 0.0 { key.mover } else { !key.mover };
            for color in [likelier, !likelier] {
                let until = if color == key.mover { Until::Semi } else { Until::Full };
                self.networks.build(step, color, until, meter)?;
                if let Some(node) = self.judge(context, step, color, &mut threats) {
                    return Ok(node);
                }
            }
        }
        Ok(Node::Open(self.ranker.rank(context, &self.networks, step, threats)))
    }

    /// What one player's connections show.
    fn judge(
        &mut self,
        context: &Context<W>,
        step: &Step<W>,
        color: Color,
        threats: &mut Threats<W>,
    ) -> Option<Node<W>> {
        let (key, net) = (&step.to, self.networks.latest(color));
        let moves_first = color == key.mover;
        if let Some((carrier, best)) = self.networks.win(color, moves_first) {
            let kind = if moves_first { Kind::Semi } else { Kind::Full };
            let win = context.store.trace.win(&key.board, color, carrier, Cause::Connection(kind));
            return Some(Node::Solved(Solved { best: best.map(|cell| cell as u16), ..win }));
        }
        let spliced = match self.recall.relink(context, step, net) {
            Ok(win) => return Some(Node::Solved(win)),
            Err(threats) => threats,
        };
        if !moves_first {
            if context.uses(Technique::Mustplay) {
                let semis = net.between_edges(Kind::Semi);
                semis.iter().for_each(|&semi| spliced.push(semi, Source::Connection));
                threats.meet(context, key, spliced);
            }
            threats.note_links(net);
            if let Some(loss) = threats.settle(context, key) {
                return Some(Node::Solved(loss));
            }
        }
        if !context.uses(Technique::Decomposition) {
            return None;
        }
        let (ends, cells) = context.engine.walled_in(net)?;
        Some(Node::Reduced { walled: Walled { color, ends, cells }, numbers: Numbers::LEAF })
    }
}
