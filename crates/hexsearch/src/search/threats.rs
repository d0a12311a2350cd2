//! The opponent's threats, and the loss that they add up to.
//!
//! The opponent's win after a move does not use that move's cell, so its carrier is a threat in the
//! position before the move. It refutes every other move outside it too. `hexvc` gives the argument
//! for the mustplay region, and [`zone`](super::zone) for the moves in it that need no search.
//!
//! Any of the threats may be left out. One that later ones have made needless is, since a smaller
//! zone has more inferior cells and gives a smaller carrier.

use hexboard::bits::Word;
use hexvc::engine::{Kind, Mustplay, Network};

use super::context::Context;
use super::half::Splice;
use super::node::{Solved, Walled};
use super::store::{Cause, Key, List, Why};
use super::zone::Zone;
use crate::Technique;

/// The threats of a position that can still be left out. Few positions have more.
const LATEST: usize = 8;
/// The opponent's full connections that are kept to serve as walls. Few positions have more.
const LINKS: usize = 6;

/// Where a win came from, until it is needed in the trace.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// A semi-connection between the edges.
    Connection,
    /// A win in the library. It may lack a stone, which the first move supplies.
    Reuse(Why, Option<u16>),
    /// Half of one, with a link.
    Splice(Splice),
    /// The refutation of a move.
    Searched(Why),
    /// The same, upside down.
    Turned(Why),
}

impl Source {
    /// Notes the win in the trace.
    pub fn win<W: Word>(
        self,
        context: &Context<W>,
        key: &Key<W>,
        own: bool,
        carrier: W,
    ) -> Solved<W> {
        let winner = if own { key.mover } else { !key.mover };
        let (cause, best) = match self {
            Source::Connection => (Cause::Connection(Kind::Semi), None),
            Source::Reuse(why, key) => (Cause::Reuse(why, key), key),
            Source::Splice(splice) => (Cause::Splice(splice), splice.first.key()),
            Source::Turned(why) => (Cause::Turned(why), None),
            Source::Searched(why) => return Solved { winner, carrier, best: None, why },
        };
        Solved { best, ..context.store.trace.win(&key.board, winner, carrier, cause) }
    }
}

/// The threats that have ruled out moves of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threats<W> {
    /// The moves that meet them all, and those of them that are live.
    region: W,
    live: W,
    /// The threats that are no longer kept apart.
    earlier: Mustplay<W>,
    list: List,
    carriers: [W; LATEST],
    sources: [Source; LATEST],
    len: u8,
    link_carriers: [W; LINKS],
    link_ends: [[u16; 2]; LINKS],
    links: u8,
}

/// A choice among the latest threats and the links, as bits, and the zone that it gives.
#[derive(Clone, Copy)]
struct Plan<W> {
    threats: u64,
    links: u64,
    zone: Zone<W>,
}

impl<W: Word> Threats<W> {
    /// Before any move is ruled out, or found to be inferior.
    pub fn none(moves: W) -> Self {
        Threats {
            region: moves,
            live: moves,
            earlier: Mustplay::new(moves),
            list: List::default(),
            carriers: [W::EMPTY; LATEST],
            sources: [Source::Connection; LATEST],
            len: 0,
            link_carriers: [W::EMPTY; LINKS],
            link_ends: [[0; 2]; LINKS],
            links: 0,
        }
    }

    /// The moves that are not known to lose.
    pub fn region(&self) -> W {
        self.region
    }

    /// The moves that need refuting, as [`settle`](Self::settle) last found them.
    pub fn live(&self) -> W {
        self.live
    }

    /// The cells in any threat.
    pub fn cells(&self) -> W {
        self.mustplay(self.all()).carrier
    }

    /// Narrows the mustplay region by more threats. Says whether any of them did.
    pub fn meet(&mut self, context: &Context<W>, key: &Key<W>, more: &Candidates<W>) -> bool {
        let before = self.region;
        if !more.carriers.is_empty() {
            context.engine.narrow(&mut self.mustplay(self.all()), &more.carriers, &mut |at| {
                self.add(context, key, more.carriers[at], more.sources[at]);
            });
        }
        self.region != before
    }

    /// Rules out the cell that was played, and all others that the opponent's carrier does not hold.
    pub fn refute(&mut self, context: &Context<W>, key: &Key<W>, played: usize, win: &Solved<W>) {
        let others = key.board.empty(&context.grid).minus(W::bit(played));
        let threat = if context.uses(Technique::Carriers) { win.carrier } else { others };
        self.add(context, key, threat, Source::Searched(win.why));
        // If the position looks the same upside down, so does a threat.
        if context.is_symmetric(&key.board) {
            self.add(context, key, context.grid.rotated(threat), Source::Turned(win.why));
        }
    }

    /// Keeps the opponent's smallest full connections that a move in the region would intrude into.
    pub fn note_links(&mut self, net: &Network<W>) {
        let mut len = 0;
        for (ends, fulls) in net.between_groups() {
            for &carrier in fulls.iter().filter(|carrier| carrier.meets(self.region)) {
                let kept = &self.link_carriers[..len];
                let place = kept.partition_point(|other| other.count() <= carrier.count());
                if place < LINKS {
                    len = LINKS.min(len + 1);
                    self.link_carriers[place..len].rotate_right(1);
                    self.link_ends[place..len].rotate_right(1);
                    (self.link_carriers[place], self.link_ends[place]) = (carrier, ends);
                }
            }
        }
        self.links = len as u8;
    }

    /// Finds the live moves. Returns the mover's loss if there is none.
    pub fn settle(&mut self, context: &Context<W>, key: &Key<W>) -> Option<Solved<W>> {
        let Plan { threats, links, zone } = self.plan(context, key);
        self.live = zone.live;
        if !zone.live.is_empty() {
            return None;
        }
        let (trace, winner) = (&context.store.trace, !key.mover);
        let mut list = self.list;
        for at in threats.ones() {
            list = trace
                .append(list, self.sources[at].win(context, key, false, self.carriers[at]).why);
        }
        for at in links.ones() {
            let cause = Cause::Link(self.link_ends[at]);
            list = trace
                .append(list, trace.win(&key.board, winner, self.link_carriers[at], cause).why);
        }
        Some(trace.win(&key.board, winner, zone.carrier, Cause::Threats { list, zone: zone.cells }))
    }

    /// Leaves out each threat without which no more moves are live.
    fn plan(&self, context: &Context<W>, key: &Key<W>) -> Plan<W> {
        let killers = context.killers(key);
        let zones = context.uses(Technique::Zones);
        let try_with = |threats: u64| {
            let mustplay = self.mustplay(threats);
            let mut plan =
                Plan { threats, links: 0, zone: Zone::new(context, key, &killers, mustplay) };
            let walls = zones && !mustplay.carrier.is_empty();
            // A large connection may hold small ones, so it goes first.
            for at in (0..self.links.into()).rev().filter(|_| walls) {
                let (ends, cells) = (self.link_ends[at], self.link_carriers[at]);
                let link = Walled { color: !key.mover, ends, cells };
                plan.links |= u64::from(plan.zone.wall(context, key, &link)) << at;
            }
            plan
        };
        let mut best = try_with(self.all());
        for at in self.all().ones().filter(|_| zones) {
            let fewer = best.threats & !(1 << at);
            let smaller = self.mustplay(fewer).carrier;
            if !smaller.is_empty() && smaller != self.mustplay(best.threats).carrier {
                let other = try_with(fewer);
                let size = |plan: &Plan<W>| (plan.zone.live.count(), plan.zone.carrier.count());
                if other.zone.live.within(best.zone.live) && size(&other) <= size(&best) {
                    best = other;
                }
            }
        }
        best
    }

    fn all(&self) -> u64 {
        u64::low(self.len.into())
    }

    /// What the earlier threats and some of the latest prove.
    fn mustplay(&self, latest: u64) -> Mustplay<W> {
        latest.ones().fold(self.earlier, |Mustplay { region, carrier }, at| Mustplay {
            region: region & self.carriers[at],
            carrier: carrier | self.carriers[at],
        })
    }

    /// Adds a threat, unless it rules out nothing new.
    fn add(&mut self, context: &Context<W>, key: &Key<W>, carrier: W, source: Source) {
        if self.region.within(carrier) {
            return;
        }
        self.region &= carrier;
        if usize::from(self.len) == LATEST {
            let without = |at: usize| self.mustplay(self.all() & !(1 << at)).region & carrier;
            let needless = (0..LATEST).find(|&at| without(at) == self.region);
            if needless.is_none() {
                let oldest = self.sources[0].win(context, key, false, self.carriers[0]);
                self.list = context.store.trace.append(self.list, oldest.why);
                self.earlier = self.mustplay(1);
            }
            self.carriers[needless.unwrap_or(0)..].rotate_left(1);
            self.sources[needless.unwrap_or(0)..].rotate_left(1);
            self.len -= 1;
        }
        self.carriers[usize::from(self.len)] = carrier;
        self.sources[usize::from(self.len)] = source;
        self.len += 1;
    }
}

/// Wins to choose from.
#[derive(Debug, Default)]
pub(super) struct Candidates<W> {
    carriers: Vec<W>,
    sources: Vec<Source>,
}

impl<W: Word> Candidates<W> {
    pub fn clear(&mut self) {
        self.carriers.clear();
        self.sources.clear();
    }

    pub fn push(&mut self, carrier: W, source: Source) {
        self.carriers.push(carrier);
        self.sources.push(source);
    }

    pub fn smallest(&self) -> Option<(W, Source)> {
        let all = self.carriers.iter().copied().zip(self.sources.iter().copied());
        all.min_by_key(|(carrier, _)| carrier.count())
    }
}
