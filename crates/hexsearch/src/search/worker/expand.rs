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
use crate::Technique;
use crate::search::context::Context;
use crate::search::node::{Node, Numbers, Solved, Walled};
use crate::search::step::Step;
use crate::search::store::{Cause, Key};
use crate::search::threats::{Candidates, Source, Threats};

/// The most networks that are kept for each colour. The search seldom goes back further.
const SLOTS: usize = 64;

#[derive(Debug)]
pub(in crate::search) struct Expander<W> {
    networks: Networks<W>,
    pub ranker: Ranker<W>,
    /// Working space for the opponent's semi-connections.
    semis: Candidates<W>,
}

impl<W: Word> Expander<W> {
    pub fn new(context: &Context<W>) -> Self {
        Expander {
            networks: Networks::new(context, context.solver.rules, SLOTS),
            ranker: Ranker::new(context.grid.size()),
            semis: Candidates::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.networks.bytes()
    }

    pub fn limit_memory(&mut self, bytes: usize) {
        self.networks.limit_memory(bytes);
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
            // The player who has just moved is the likelier to have won.
            for (color, until) in [(!key.mover, Until::Full), (key.mover, Until::Semi)] {
                self.networks.build(step, color, until, meter)?;
                if let Some(node) = self.judge(context, key, color, &mut threats) {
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
        key: &Key<W>,
        color: Color,
        threats: &mut Threats<W>,
    ) -> Option<Node<W>> {
        let net = self.networks.latest(color);
        let semis = net.between_edges(Kind::Semi);
        let moves_first = color == key.mover;
        if let Some((carrier, best)) = self.networks.win(color, moves_first) {
            let kind = if moves_first { Kind::Semi } else { Kind::Full };
            let win = context.store.trace.win(&key.board, color, carrier, Cause::Connection(kind));
            return Some(Node::Solved(Solved { best: best.map(|cell| cell as u16), ..win }));
        }
        if !moves_first {
            if context.uses(Technique::Mustplay) {
                self.semis.clear();
                semis.iter().for_each(|&semi| self.semis.push(semi, Source::Connection));
                threats.meet(context, key, &self.semis);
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
