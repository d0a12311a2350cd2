//! The first look at a position: is it decided, and if not, which moves are worth trying?
//!
//! The carriers made here are those of connections, of the mustplay region with its vulnerable
//! cells, and of walled-in regions. `hexvc` gives the argument for each.

use gamecore::Stop;
use hexboard::Color;
use hexboard::bits::Word;
use hexvc::engine::inferior::Killers;
use hexvc::engine::{Kernel, Kind, Mustplay, Until};

use super::Search;
use super::node::{Node, Numbers, Solved};
use super::step::Step;
use crate::Technique;
use crate::table::Key;

impl<W: Word, K: Kernel> Search<W, K> {
    /// Analyses a position, of which `mustplay` is known already.
    pub(super) fn expand(
        &mut self,
        step: &Step<W>,
        mut mustplay: Mustplay<W>,
    ) -> Result<Node<W>, Stop> {
        let key = &step.to;
        if let Some(&winner) =
            Color::ALL.iter().find(|&&color| self.grid().joins(key.board[color], color))
        {
            return Ok(Node::won(winner, W::EMPTY));
        }
        if self.uses(Technique::Connections) {
            // The player who has just moved is the likelier to have won.
            for (color, until) in [(!key.mover, Until::Full), (key.mover, Until::Semi)] {
                self.networks.build(step, color, until, &mut self.meter)?;
                if let Some(node) = self.judge(key, color, &mut mustplay) {
                    return Ok(node);
                }
            }
        }
        Ok(self.lost(key, &mustplay).unwrap_or_else(|| Node::Open(self.rank(key, mustplay))))
    }

    /// What one player's connections show.
    fn judge(&mut self, key: &Key<W>, color: Color, mustplay: &mut Mustplay<W>) -> Option<Node<W>> {
        let net = self.networks.latest(color);
        let (fulls, semis) = (net.between_edges(Kind::Full), net.between_edges(Kind::Semi));
        let wins = fulls.iter().chain(if color == key.mover { semis } else { &[] });
        let shrunk = wins.map(|&carrier| (self.shrink(&key.board, color, carrier), carrier));
        if let Some((carrier, original)) = shrunk.min_by_key(|(carrier, _)| carrier.count()) {
            // With a full connection any move will do, but one inside it is the natural choice.
            let best = net.key(original).or(carrier.ones().next()).filter(|_| color == key.mover);
            return Some(Node::Solved(Solved {
                winner: color,
                carrier,
                best: best.map(|cell| cell as u16),
            }));
        }
        if color != key.mover && self.uses(Technique::Mustplay) {
            self.threats.clear();
            self.threats.extend_from_slice(semis);
            if let Some(lost) = self.meet_threats(key, mustplay) {
                return Some(lost);
            }
        }
        if !self.uses(Technique::Decomposition) {
            return None;
        }
        let cells = self.networks.latest(color).walled_in(self.kernel, self.grid());
        (!cells.is_empty()).then_some(Node::Reduced { color, cells, numbers: Numbers::LEAF })
    }

    /// Narrows the mustplay region by the carriers in `self.threats`, which may lose the position.
    pub(super) fn meet_threats(
        &mut self,
        key: &Key<W>,
        mustplay: &mut Mustplay<W>,
    ) -> Option<Node<W>> {
        if self.threats.is_empty() {
            return None;
        }
        for at in 0..self.threats.len() {
            self.threats[at] = self.shrink(&key.board, !key.mover, self.threats[at]);
        }
        self.kernel.run(
            #[inline(always)]
            || mustplay.narrow_all(&self.threats),
        );
        self.lost(key, mustplay)
    }

    /// The mover's loss, if nothing is left in the mustplay region but vulnerable cells.
    pub(super) fn lost(&self, key: &Key<W>, mustplay: &Mustplay<W>) -> Option<Node<W>> {
        let carrier = mustplay.refuted(self.grid(), &self.killers(key))?;
        Some(Node::won(!key.mover, self.shrink(&key.board, !key.mover, carrier)))
    }

    /// What makes the mover's moves vulnerable.
    pub(super) fn killers(&self, key: &Key<W>) -> Killers<W> {
        if self.uses(Technique::VulnerableCells) {
            self.patterns.killers(&key.board, !key.mover)
        } else {
            Killers::default()
        }
    }
}
