//! The first look at a position: is it decided, and if not, which moves are worth trying?
//!
//! The carriers made here are those of connections and of walled-in regions. `hexvc` gives the
//! argument for each.

use gamecore::Stop;
use hexboard::Color;
use hexboard::bits::Word;
use hexvc::engine::{Kernel, Kind, Until};

use super::Search;
use super::node::{Node, Numbers, Solved, Walled};
use super::step::Step;
use super::threats::Threats;
use super::trace::Cause;
use crate::Technique;
use crate::table::Key;

impl<W: Word, K: Kernel> Search<W, K> {
    /// Analyses a position, in which some threats are known already.
    pub(super) fn expand(
        &mut self,
        step: &Step<W>,
        mut threats: Threats<W>,
    ) -> Result<Node<W>, Stop> {
        let key = &step.to;
        if let Some(&winner) =
            Color::ALL.iter().find(|&&color| self.grid().joins(key.board[color], color))
        {
            return Ok(Node::Solved(self.trace.win(
                &key.board,
                winner,
                W::EMPTY,
                Cause::Connection(Kind::Full),
            )));
        }
        if self.uses(Technique::Connections) {
            // The player who has just moved is the likelier to have won.
            for (color, until) in [(!key.mover, Until::Full), (key.mover, Until::Semi)] {
                self.networks.build(step, color, until, &mut self.meter)?;
                if let Some(node) = self.judge(key, color, &mut threats) {
                    return Ok(node);
                }
            }
        }
        Ok(self.lost(key, &threats).unwrap_or_else(|| Node::Open(self.rank(key, threats))))
    }

    /// What one player's connections show.
    fn judge(&mut self, key: &Key<W>, color: Color, threats: &mut Threats<W>) -> Option<Node<W>> {
        let net = self.networks.latest(color);
        let (fulls, semis) = (net.between_edges(Kind::Full), net.between_edges(Kind::Semi));
        let wins = fulls.iter().chain(if color == key.mover { semis } else { &[] });
        if let Some(&carrier) = wins.min_by_key(|carrier| carrier.count()) {
            // With a full connection any move will do, but one inside it is the natural choice.
            let best = net.key(carrier).or(carrier.ones().next()).filter(|_| color == key.mover);
            let kind = if color == key.mover { Kind::Semi } else { Kind::Full };
            let win = self.trace.win(&key.board, color, carrier, Cause::Connection(kind));
            return Some(Node::Solved(Solved { best: best.map(|cell| cell as u16), ..win }));
        }
        if color != key.mover && self.uses(Technique::Mustplay) {
            self.threats.clear();
            semis.iter().for_each(|&semi| self.threats.push(semi, Cause::Connection(Kind::Semi)));
            if let Some(lost) = self.meet_threats(key, threats) {
                return Some(lost);
            }
        }
        if !self.uses(Technique::Decomposition) {
            return None;
        }
        let (ends, cells) = self.networks.latest(color).walled_in(self.kernel, self.grid())?;
        Some(Node::Reduced { walled: Walled { color, ends, cells }, numbers: Numbers::LEAF })
    }
}
