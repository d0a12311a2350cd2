//! The search for a proof that is short to tell.
//!
//! The solver's own proof is small in cells, but fills the board as no player would. This search
//! works as a player does. It splits a connection at a group, so that a template is settled once and
//! for all, and it fights each part with threats that leave few tries, until every line ends in links
//! or a double threat. The solver only says which replies are worth a look.

use std::rc::Rc;
use std::sync::Arc;

use gamecore::Stop;
use gamecore::sorting::SortShort;
use hexboard::{Cell, CellSet};

use super::goal::Goal;
use super::line::{Fight, Line, Threat, Variation};
use super::planner::{BRANCH, CELLS_PER_NODE, EXCHANGE, Planner};
use super::survey::{Look, Survey};

/// The nodes that the solver may spend on one reply. What it cannot see in these is not short.
const NODES_PER_REPLY: u64 = 12;
/// How many of the most promising replies to a try are compared, and how many splits.
const OPTIONS: usize = 4;
const SPLITS: usize = 3;
/// The costs that are tried in turn.
const LIMITS: [u32; 12] = [1, 3, 5, 8, 12, 17, 24, 33, 45, 60, 80, 110];

pub(super) type Found = Result<Option<Arc<Line>>, Stop>;

impl Planner<'_> {
    /// The move with the shortest line that this much effort finds, of those that cost no more than
    /// `longest`. The moves are those given, or else the most promising.
    pub fn shortest(
        &mut self,
        goal: &Goal,
        moves: Option<&[Cell]>,
        longest: u32,
        effort: u64,
    ) -> Result<Option<Threat>, Stop> {
        self.allow(effort);
        let moves = moves.map_or_else(|| self.options(goal), |moves| Ok(moves.into()))?;
        for limit in LIMITS.into_iter().filter(|&limit| limit <= longest) {
            if let found @ Some(_) = self.best(goal, &moves, limit)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The same for a goal with the opponent to move.
    pub fn shortest_line(&mut self, goal: &Goal, effort: u64) -> Found {
        self.allow(effort);
        self.deepening(goal, u32::MAX)
    }

    fn deepening(&mut self, goal: &Goal, longest: u32) -> Found {
        let limits = LIMITS.into_iter().take_while(|&limit| limit < longest);
        for limit in limits.chain((longest < u32::MAX).then_some(longest)) {
            if let found @ Some(_) = self.plan(goal, limit)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn best(&mut self, goal: &Goal, moves: &[Cell], limit: u32) -> Result<Option<Threat>, Stop> {
        let mut best: Option<Threat> = None;
        for &key in moves {
            let Some(limit) =
                best.as_ref().map_or(Some(limit), |best| best.line.cost.checked_sub(1))
            else {
                break;
            };
            best = self.plan(&goal.with(key), limit)?.map(|line| Threat { key, line }).or(best);
        }
        Ok(best)
    }

    fn plan(&mut self, goal: &Goal, limit: u32) -> Found {
        let (filled, links) = goal.filled();
        Ok(self.plan_filled(&filled, limit)?.map(|line| self.unfill(goal, links, line)))
    }

    fn plan_filled(&mut self, goal: &Goal, limit: u32) -> Found {
        let key = goal.key();
        if let Some(line) = self.tables.lines.get(&key) {
            return Ok((line.cost <= limit).then(|| line.clone()));
        }
        let failed = self.tables.failures.get(&key).max(self.tables.abandoned.get(&key));
        if failed.is_some_and(|&tried| tried >= limit) {
            return Ok(None);
        }
        self.oracle.check()?;
        self.tables.fit()?;

        let survey = self.survey(goal)?;
        let mut best = self.first_chain(goal, &survey.whole)?;
        let mut ways: Vec<Option<&[Look; 2]>> =
            survey.splits.iter().take(SPLITS).map(Some).collect();
        ways.insert(if survey.prefers_splits() { ways.len() } else { 0 }, None);
        for way in ways {
            let Some(limit @ 1..) =
                best.as_ref().map_or(Some(limit), |best| best.cost.checked_sub(1))
            else {
                break;
            };
            let line = match way {
                Some(halves) => self.split(goal, halves, limit)?,
                None => self.follow(goal, &survey.whole, limit)?,
            };
            best = line.filter(|line| line.cost <= limit).or(best);
        }
        // Even a failure for want of effort is noted. A goal can be reached by very many orders of
        // the same moves, and would otherwise fail again for each.
        if let Some(line) = &best {
            self.tables.lines.insert(key, line.clone());
        } else if self.exhausted {
            self.tables.abandoned.insert(key, limit);
        } else {
            self.tables.failures.insert(key, limit);
        }
        Ok(best)
    }

    fn first_chain(&mut self, goal: &Goal, look: &Look) -> Found {
        look.chains.iter().find_map(|links| self.chain(goal, links).transpose()).transpose()
    }

    /// Tells one half, and then the other in the cells that are left.
    fn split(&mut self, goal: &Goal, halves: &[Look; 2], limit: u32) -> Found {
        let linked = halves.iter().position(|half| !half.chains.is_empty());
        for at in linked.map_or(0..2, |at| at..at + 1) {
            let first = &halves[at];
            let second = &halves[1 - at];
            let mut lines = Vec::new();
            for links in first.chains.iter().take(2) {
                lines.extend(self.chain(&goal.part(first.ends, CellSet::EMPTY), links)?);
            }
            if linked.is_none()
                && let Some(room @ 1..) = limit.checked_sub(BRANCH + 1)
            {
                lines.extend(self.deepening(&goal.part(first.ends, second.least()), room)?);
            }
            // A half that uses no cell would leave the same goal under another name.
            for line in lines.into_iter().filter(|line| !line.carrier.is_empty()) {
                let room = limit - if line.cost == 0 { 0 } else { line.cost + BRANCH };
                if let Some(rest) = self.plan(&goal.part(second.ends, line.carrier), room)? {
                    return Ok(Some(
                        self.join(goal, if at == 0 { [&line, &rest] } else { [&rest, &line] }),
                    ));
                }
            }
        }
        Ok(None)
    }

    /// Answers each try in turn. A reply also serves the other tries that its line does not need.
    fn follow(&mut self, goal: &Goal, look: &Look, limit: u32) -> Found {
        let mut fight = self.plain_fight(goal, look)?;
        let Some(tries) = fight.mustplay().filter(|tries| tries.len() <= 2 * limit as usize) else {
            return Ok(None);
        };
        let mut left = tries;
        while let Some(tried) =
            fight.threats.iter().map(Threat::key).chain(left).find(|&cell| left.contains(cell))
        {
            let spent = if fight.variations.is_empty() { 0 } else { fight.cost() + BRANCH };
            let Some(room) = limit.checked_sub(spent + EXCHANGE) else { return Ok(None) };
            let next = goal.without(tried.into());
            if self.exhausted && !self.tables.options.contains_key(&next.key()) {
                return Ok(None);
            }
            let options = self.options(&next)?;
            let Some(refutation) = self.best(&next, &options, room)? else { return Ok(None) };
            left &= refutation.carrier();
            fight.add(refutation, tries);
        }
        Ok(Some(self.settle(goal, fight)))
    }

    /// The threats of a look, with no try answered yet.
    pub fn plain_fight(&mut self, goal: &Goal, look: &Look) -> Result<Fight, Stop> {
        let mut fight = Fight::default();
        for plain in &look.threats {
            let line = self.chain(&goal.with(plain.key), &plain.links)?;
            fight.threats.extend(line.map(|line| Threat { key: plain.key, line }));
        }
        // A threat can turn out to need fewer cells than its templates have, and so make another idle.
        for at in (0..fight.threats.len()).rev() {
            let left = fight.mustplay();
            let threat = fight.threats.remove(at);
            if fight.mustplay() != left {
                fight.threats.insert(at, threat);
            }
        }
        Ok(fight)
    }

    /// The player's most promising moves: those that win the game, and leave the fewest tries.
    fn options(&mut self, goal: &Goal) -> Result<Rc<[Cell]>, Stop> {
        if let Some(options) = self.tables.options.get(&goal.key()) {
            return Ok(options.clone());
        }
        let options: Rc<[Cell]> = match self.survey(goal)?.whole.threats.first() {
            Some(threat) => [threat.key].into(),
            None => self.winning_replies(goal)?.into(),
        };
        self.tables.options.insert(goal.key(), options.clone());
        Ok(options)
    }

    /// A few of the moves that the solver quickly sees to win, by the tries that they leave.
    fn winning_replies(&mut self, goal: &Goal) -> Result<Vec<Cell>, Stop> {
        let color = goal.view.color;
        let win = self.oracle.solve_within(&goal.whole(color), 2 * NODES_PER_REPLY)?;
        let Some(win) = win.filter(|win| win.winner == color) else { return Ok(Vec::new()) };
        let mut ranked = Vec::new();
        let mut left = goal.view.open & (win.carrier | win.carrier.neighbours(goal.size));
        while let Some(reply) = left.first() {
            left.remove(reply);
            let next = goal.with(reply);
            let before = self.oracle.meter().progress().nodes();
            let found = self.oracle.solve_within(&next.whole(!color), NODES_PER_REPLY)?;
            // A node of the solver's costs about as much as examining half of the open cells.
            let nodes = self.oracle.meter().progress().nodes() - before;
            self.spend(nodes as usize * goal.view.open.len() / 2)?;
            match found {
                Some(found) if found.winner != color => left &= found.carrier,
                Some(_) => {
                    let tries = self.survey(&next.filled().0)?.tries();
                    ranked.extend(tries.map(|tries| (tries, reply)));
                }
                None => {}
            }
        }
        ranked.sort_short_by(Ord::cmp);
        Ok(ranked.into_iter().take(OPTIONS).map(|(_, reply)| reply).collect())
    }

    pub fn survey(&mut self, goal: &Goal) -> Result<Rc<Survey>, Stop> {
        if let Some(survey) = self.tables.survey(goal) {
            return Ok(survey);
        }
        self.spend(goal.view.open.len())?;
        self.tables.add_survey(goal)
    }

    /// Starts a part of the job that is exhausted once it has examined so many cells. They must
    /// make a whole number of nodes.
    fn allow(&mut self, cells: u64) {
        // It is the node after the last one allowed that exhausts a meter.
        let part = self.oracle.meter().remaining().with_nodes(cells / CELLS_PER_NODE - 1);
        self.effort = part.start().steps(CELLS_PER_NODE);
        self.exhausted = false;
        self.tables.abandoned.clear();
    }

    /// Counts some cells as examined. It fails only if the whole job must end: an exhausted search
    /// still finishes the lines for which it has the replies.
    fn spend(&mut self, cells: usize) -> Result<(), Stop> {
        if !self.exhausted && self.effort.take(cells).is_err() {
            self.exhausted = true;
            return self.oracle.meter().stop().map_or(Ok(()), Err);
        }
        Ok(())
    }
}

impl Fight {
    /// Adds a refutation, and shares out the `tries` anew: each to the cheapest line that it misses.
    /// Lines that are then needless go.
    pub(super) fn add(&mut self, Threat { key, line }: Threat, tries: CellSet) {
        self.variations.push(Variation { tries, reply: key, line });
        self.share_out(tries);
    }

    pub(super) fn share_out(&mut self, tries: CellSet) {
        let left = |all: &[Variation]| all.iter().fold(tries, |left, each| left & each.carrier());
        self.variations.sort_short_by_key(|each| each.line.cost);
        for at in (0..self.variations.len()).rev() {
            let before = left(&self.variations);
            let variation = self.variations.remove(at);
            if left(&self.variations) != before {
                self.variations.insert(at, variation);
            }
        }
        let mut left = tries;
        for variation in &mut self.variations {
            variation.tries = left - variation.carrier();
            left -= variation.tries;
        }
    }
}
