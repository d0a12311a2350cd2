//! Making lines. Each is written as a lemma at once, so that nothing is told which is not proved.

use std::sync::Arc;

use gamecore::{Meter, Steps, Stop};
use hexboard::proof::draft::cells;
use hexboard::{CellSet, Size};

use super::goal::Goal;
use super::line::{Fight, Line, Link, Reason, carrier_of};
use super::oracle::Oracle;
use super::tables::{PlacedLink, Tables};
use crate::Searcher;
use crate::lemmas::{Id, View};

/// The planner's own tables may take one part in this many of the memory.
const TABLES_RATIO: usize = 8;
/// The planner's effort is counted in cells examined, and this many make a node. A count, unlike a
/// clock, gives repeatable text.
pub(super) const CELLS_PER_NODE: u64 = 1000;

/// What it costs the reader to follow a pair of moves, and to start on another branch.
pub(super) const EXCHANGE: u32 = 1;
pub(super) const BRANCH: u32 = 2;
/// The cost of a line that is left to the proof, before its cells are counted.
pub(super) const UNTOLD: u32 = 1000;

/// The state of the search for lines that are short to tell.
pub(super) struct Planner<'a> {
    pub oracle: Oracle<'a>,
    pub tables: Tables,
    /// Charges the part of the job that looks for one line.
    pub effort: Steps,
    /// Whether that part has had all its effort.
    pub exhausted: bool,
}

impl<'a> Planner<'a> {
    pub fn new(searcher: &'a mut Searcher, size: Size, meter: &'a Meter) -> Result<Self, Stop> {
        let for_tables = meter.room() / TABLES_RATIO;
        Ok(Planner {
            oracle: Oracle::new(searcher, size, meter, meter.room() - for_tables),
            tables: Tables::new(&meter.remaining().with_memory(for_tables).start())?,
            effort: meter.steps(CELLS_PER_NODE),
            exhausted: false,
        })
    }

    /// The line of some links, unless the calculus cannot derive one of them.
    pub fn chain(&mut self, goal: &Goal, links: &[Link]) -> Result<Option<Arc<Line>>, Stop> {
        let color = goal.view.color;
        let mut lemmas = Vec::new();
        for &Link { ends, stones, carrier, .. } in links {
            // A template's carrier may hold more of the player's stones.
            let stones = (stones | carrier).flood(goal.view.own | carrier) - carrier;
            let placed = PlacedLink { color, ends, stones, carrier };
            if !self.tables.links.contains_key(&placed) {
                let mut alone = goal.part(ends, goal.view.open - carrier);
                alone.view.own = stones;
                let lemma = self.oracle.connection(&alone.alone(), color, ends)?;
                self.tables.links.insert(placed, lemma);
            }
            let Some(lemma) = self.tables.links[&placed] else { return Ok(None) };
            lemmas.push(lemma);
        }
        Ok(Some(self.line(
            goal,
            Reason::Chain { links: links.to_vec(), parts: Vec::new() },
            &lemmas,
            0,
        )))
    }

    /// Two lines end to end.
    pub fn join(&mut self, goal: &Goal, halves: [&Arc<Line>; 2]) -> Arc<Line> {
        let mut all_links = Vec::new();
        let mut all_parts = Vec::new();
        for half in halves {
            match &half.reason {
                Reason::Chain { links, parts } => {
                    all_links.extend(links);
                    all_parts.extend(parts.iter().cloned());
                }
                _ => all_parts.push(Line::clone(half)),
            }
        }
        let [first, second] = halves.map(|half| half.cost);
        let cost = first + second + if first > 0 && second > 0 { BRANCH } else { 0 };
        self.line(
            goal,
            Reason::Chain { links: all_links, parts: all_parts },
            &halves.map(|half| half.lemma),
            cost,
        )
    }

    /// The line of a goal, from that of the goal with these links [filled](Goal::filled).
    pub fn unfill(&mut self, goal: &Goal, mut filled: Vec<Link>, rest: Arc<Line>) -> Arc<Line> {
        let lemmas = self.oracle.lemmas();
        filled.retain(|link| !link.carrier.is_disjoint(lemmas.lemma(rest.lemma).stones));
        if filled.is_empty() {
            return rest;
        }
        let answers = lemmas.captured(&goal.view, carrier_of(&filled), carrier_of(&filled));
        let lemma = lemmas.verbatim(|lemmas| lemmas.capture(rest.lemma, &answers));
        let reason = match &rest.reason {
            Reason::Chain { links, parts } => {
                Reason::Chain { links: [&filled, &links[..]].concat(), parts: parts.clone() }
            }
            _ => Reason::Chain { links: filled, parts: vec![Line::clone(&rest)] },
        };
        self.line(goal, reason, &[lemma], rest.cost)
    }

    /// The line of a fight that leaves the opponent no move.
    pub fn settle(&mut self, goal: &Goal, fight: Fight) -> Arc<Line> {
        let premises = self.semis(&fight);
        let cost = fight.cost();
        let lemma = self
            .oracle
            .lemmas()
            .verbatim(|lemmas| lemmas.or(&premises, &goal.view, CellSet::EMPTY));
        self.line(goal, Reason::Fight(fight), &[lemma], cost)
    }

    /// The solver's own proof of a win.
    pub fn untold(&mut self, goal: &Goal) -> Result<Arc<Line>, Stop> {
        let lemma = self.oracle.lemma(&goal.alone())?;
        let cost = UNTOLD + self.oracle.lemmas().lemma(lemma).carrier.len() as u32;
        Ok(self.line(goal, Reason::Untold, &[lemma], cost))
    }

    /// The lemma of each threat and then of each variation, with its key yet to be played.
    pub fn semis(&mut self, fight: &Fight) -> Vec<Id> {
        let threats = fight.threats.iter().map(|threat| (threat.key, &threat.line));
        let all = threats.chain(fight.variations.iter().map(|each| (each.reply, &each.line)));
        self.oracle
            .lemmas()
            .verbatim(|lemmas| all.map(|(key, line)| lemmas.key(line.lemma, key)).collect())
    }

    /// A line whose lemma joins the goal's own ends, by way of these lemmas and the stones.
    fn line(&mut self, goal: &Goal, reason: Reason, premises: &[Id], cost: u32) -> Arc<Line> {
        let lemmas = self.oracle.lemmas();
        let View { color, own, .. } = goal.view;
        // A line that names no needless stone shows which filled cells it has no use for.
        let ends =
            premises.iter().fold(cells(goal.ends), |all, &id| all | cells(lemmas.lemma(id).ends));
        let across = if premises.is_empty() && ends.is_empty() {
            lemmas.chain(goal.ends, own)
        } else {
            ends.flood(own)
        };
        let lemma = lemmas.verbatim(|lemmas| {
            let found = [CellSet::EMPTY, across]
                .into_iter()
                .find_map(|stones| lemmas.try_and(color, goal.ends, premises, stones));
            found.unwrap_or_else(|| lemmas.and(color, goal.ends, premises, own))
        });
        Arc::new(Line {
            ends: goal.ends,
            carrier: lemmas.lemma(lemma).carrier,
            reason,
            lemma,
            cost,
        })
    }
}

impl Fight {
    pub(super) fn cost(&self) -> u32 {
        let threats: u32 = self.threats.iter().map(|threat| threat.line.cost).sum();
        let variations: u32 =
            self.variations.iter().map(|each| BRANCH + EXCHANGE + each.line.cost).sum();
        (threats + variations).saturating_sub(BRANCH).max(1)
    }
}
