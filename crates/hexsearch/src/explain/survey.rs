//! What needs no reading: chains of links, threats to complete one, and where a goal might split.

use gamecore::sorting::SortShort;
use gamecore::{Meter, Stop};
use hexboard::{Cell, CellSet, End};

use super::chain::Web;
use super::goal::Goal;
use super::line::{Link, carrier_of};
use super::tables::RESERVE;

/// The most threats that are told of one position, and the most chains that are kept of one kind.
pub(super) const TOLD: usize = 4;
/// How many of the smallest threats are each tried as the first.
const OPENERS: usize = 8;
/// The tries that are added to a split whose halves both need the same cells.
const SHARED_TRIES: usize = 4;

/// A move, and the links that would then join two ends.
#[derive(Clone)]
pub(super) struct Plain {
    pub key: Cell,
    /// With the key.
    pub carrier: CellSet,
    pub links: Vec<Link>,
}

/// What is seen of two ends at a glance.
pub(super) struct Look {
    pub ends: [End; 2],
    pub chains: Vec<Vec<Link>>,
    /// If there is no chain: a few threats that leave few tries.
    pub threats: Vec<Plain>,
}

impl Look {
    /// The number of tries that are left, if there is anything to go on.
    fn tries(&self) -> Option<usize> {
        let left = self.threats.iter().map(|threat| threat.carrier).reduce(|a, b| a & b);
        if self.chains.is_empty() { left.map(|left| 1 + left.len()) } else { Some(0) }
    }

    fn bytes(&self) -> usize {
        let chains = self.chains.iter().chain(self.threats.iter().map(|threat| &threat.links));
        let each = |links: &Vec<Link>| size_of::<Plain>() + links.capacity() * size_of::<Link>();
        size_of::<Look>() + chains.map(each).sum::<usize>()
    }

    /// The cells that the simplest chain or threat needs.
    pub fn least(&self) -> CellSet {
        let threat = self.threats.first().map(|threat| threat.carrier);
        self.chains.first().map(|links| carrier_of(links)).or(threat).unwrap_or_default()
    }
}

pub(super) struct Survey {
    pub whole: Look,
    /// For some groups, the way from one end to the group and from there to the other. The most
    /// promising come first.
    pub splits: Vec<[Look; 2]>,
}

impl Survey {
    /// It looks for chains after every move, and through every group. On a large board that takes
    /// seconds and megabytes.
    pub fn new(goal: &Goal, meter: &Meter) -> Result<Survey, Stop> {
        let color = goal.view.color;
        let web = Web::new(&goal.alone(), color);
        let chains = |ends| web.chains(ends).into_iter().take(TOLD).collect::<Vec<_>>();
        let whole = Look { ends: goal.ends, chains: chains(goal.ends), threats: Vec::new() };
        if !whole.chains.is_empty() || goal.view.open.is_empty() {
            return Ok(Survey { whole, splits: Vec::new() });
        }

        let mut webs = Vec::new();
        let mut bytes = 0;
        let mut claim = meter.claim(0)?;
        for key in goal.view.open {
            meter.check()?;
            let web = Web::new(&goal.with(key).alone(), color);
            bytes += web.bytes();
            claim.resize(bytes.saturating_sub(RESERVE))?;
            webs.push((key, web));
        }
        let look = |ends| {
            let chains = chains(ends);
            let threats = if chains.is_empty() { threats(&webs, ends, meter)? } else { Vec::new() };
            Ok(Look { ends, chains, threats })
        };

        let [from, to] = goal.ends;
        let mut splits = Vec::new();
        for middle in web.middles(goal.ends) {
            let halves = [look([from, middle])?, look([middle, to])?];
            if split_tries(&halves).is_some() {
                splits.push(halves);
            }
        }
        splits.sort_short_by_key(|halves| {
            (split_tries(halves), halves.iter().map(|half| half.least().len()).max())
        });
        Ok(Survey { whole: look(goal.ends)?, splits })
    }

    pub fn bytes(&self) -> usize {
        self.whole.bytes() + self.splits.as_flattened().iter().map(Look::bytes).sum::<usize>()
    }

    /// The fewest tries that any way of telling starts with.
    pub fn tries(&self) -> Option<usize> {
        self.whole.tries().into_iter().chain(self.splits.first().and_then(split_tries)).min()
    }

    /// Whether the goal is better told in parts than as one fight.
    pub fn prefers_splits(&self) -> bool {
        self.whole.tries() != self.tries()
    }
}

/// A half that needs the other's cells at once is no half. What they share is likely to be tried.
fn split_tries([first, second]: &[Look; 2]) -> Option<usize> {
    let needs = |look: &Look| {
        let chains = look.chains.iter().map(|links| carrier_of(links));
        chains.chain(look.threats.iter().map(|threat| threat.carrier)).collect::<Vec<_>>()
    };
    let others = needs(second);
    let apart =
        needs(first).into_iter().any(|cells| others.iter().any(|other| other.is_disjoint(cells)));
    Some(first.tries()? + second.tries()? + if apart { 0 } else { SHARED_TRIES })
}

/// A few threats with few cells in common.
fn threats(webs: &[(Cell, Web)], ends: [End; 2], meter: &Meter) -> Result<Vec<Plain>, Stop> {
    let mut all = Vec::new();
    for &(key, ref web) in webs {
        meter.check()?;
        let chains = web.chains(ends).into_iter().take(TOLD);
        all.extend(chains.map(|links| Plain {
            key,
            carrier: carrier_of(&links) | key.into(),
            links,
        }));
    }
    all.sort_short_by_key(|each| each.links.len() + each.carrier.len());
    let grown = all.iter().take(OPENERS).map(|first| {
        let mut chosen = vec![first];
        let mut left = first.carrier;
        while chosen.len() < TOLD
            && let Some(next) = all.iter().min_by_key(|next| (left & next.carrier).len())
            && !left.is_subset(next.carrier)
        {
            chosen.push(next);
            left &= next.carrier;
        }
        (left.len(), chosen)
    });
    let best = grown.min_by_key(|(left, chosen)| (*left, chosen.len()));
    Ok(best.map_or(Vec::new(), |(_, chosen)| chosen.into_iter().cloned().collect()))
}
