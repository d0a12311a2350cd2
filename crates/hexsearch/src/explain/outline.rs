//! Fights that are told whatever they cost: the first move's, and the top of a long win.

use std::sync::Arc;

use gamecore::Stop;
use hexboard::{Cell, CellSet};
use hexvc::InferiorCells;

use super::goal::Goal;
use super::line::{Fight, Line, Link, Reason, Threat, Variation, carrier_of};
use super::planner::{Planner, UNTOLD};
use super::survey::TOLD;

/// The effort for a main line, and for a side line, in cells examined.
const MAIN_EFFORT: u64 = 60_000;
const SIDE_EFFORT: u64 = 6000;
/// The most that a side line may cost.
const SIDE_COST: u32 = 24;
/// With more tries than this, threats that need reading are told too.
const FEW: usize = 7;
/// The nodes that the solver may spend on an answer to an intrusion inside its link.
const NODES_PER_ANSWER: u64 = 200;

impl Planner<'_> {
    /// The line of a win. If none is found that is short, its hardest defence is followed for
    /// `depth` more moves.
    pub fn tell(&mut self, goal: &Goal, depth: usize) -> Result<Arc<Line>, Stop> {
        match self.shortest_line(goal, MAIN_EFFORT)? {
            Some(line) => Ok(line),
            None => self.outline(goal, depth),
        }
    }

    pub fn outline(&mut self, whole: &Goal, depth: usize) -> Result<Arc<Line>, Stop> {
        let (goal, links) = &whole.filled();
        let (mut fight, _) = self.contest(goal, false)?;
        let untold = fight.variations.iter_mut().filter(|each| each.line.cost >= UNTOLD);
        let keys: CellSet = fight.threats.iter().map(Threat::key).collect();
        let main = untold.max_by_key(|each| (!each.tries.is_disjoint(keys), each.line.cost));
        if let Some(main) = main.filter(|_| depth > 0) {
            main.line = self.tell(&goal.without(main.tries).with(main.reply), depth - 1)?;
            fight.share_out(fight.mustplay().unwrap_or_default());
        }
        let line = self.settle(goal, fight);
        Ok(self.unfill(whole, links.clone(), line))
    }

    /// The case against the opponent, and the opponent's moves that survive it. After the `first`
    /// move, an intrusion into a link is answered inside it if it can be, and not told further.
    pub fn contest(&mut self, goal: &Goal, first: bool) -> Result<(Fight, CellSet), Stop> {
        let survey = self.survey(goal)?;
        let color = goal.view.color;
        if self.oracle.solve(&goal.whole(color))?.winner != color {
            return Ok((Fight::default(), goal.view.open));
        }
        let mut fight = self.plain_fight(goal, &survey.whole)?;
        if fight.threats.is_empty() {
            fight.threats.push(self.refutation(goal)?);
        }
        let tries = fight.mustplay().unwrap_or_default();
        let standing = if first { Vec::new() } else { standing(&fight) };

        // An intrusion may be refuted along with some other try, so it waits.
        let mut left = tries;
        let mut survivors = CellSet::EMPTY;
        let mut found = Vec::new();
        let keys: Vec<Cell> = fight.threats.iter().map(Threat::key).collect();
        while let Some(tried) = keys
            .iter()
            .copied()
            .chain(left - carrier_of(&standing))
            .chain(left)
            .find(|&cell| left.contains(cell))
        {
            self.oracle.check()?;
            let next = goal.without(tried.into());
            left.remove(tried);
            if self.oracle.solve(&next.whole(color))?.winner != color {
                survivors.insert(tried);
                continue;
            }
            let link = standing.iter().find(|link| link.carrier.contains(tried));
            let answer = self.winner_among(
                &next,
                link.map_or(CellSet::EMPTY, |link| link.carrier) - tried.into(),
            )?;
            let Threat { key, line } = match answer {
                Some(key) => Threat { key, line: self.untold(&next.with(key))? },
                None => self.refutation(&next)?,
            };
            found.push(Variation { tries, reply: key, line });
            left &= found[found.len() - 1].carrier();
        }

        // A refutation that meets many tries at once is better told as a threat.
        while let Some(left) =
            fight.mustplay().filter(|left| left.len() > FEW && fight.threats.len() < TOLD)
            && let Some(best) =
                found.iter().min_by_key(|each| ((left & each.carrier()).len(), each.line.cost))
            && 4 * (left - best.carrier()).len() >= left.len()
        {
            fight.threats.push(Threat { key: best.reply, line: best.line.clone() });
        }
        fight.variations = found;
        fight.share_out(fight.mustplay().unwrap_or_default());
        Ok((fight, survivors))
    }

    /// A winning move, with a short line if one is found.
    fn refutation(&mut self, goal: &Goal) -> Result<Threat, Stop> {
        if let Some(found) = self.shortest(goal, None, SIDE_COST, SIDE_EFFORT)? {
            return Ok(found);
        }
        let position = goal.whole(goal.view.color);
        let sensible =
            InferiorCells::new(&position).candidates() & self.oracle.solve(&position)?.carrier;
        let key = match self.oracle.winning_move(&position)? {
            Some(key) => key,
            // Any move will do.
            None => sensible.iter().chain(goal.view.open).next().expect("the game is not over"),
        };
        Ok(Threat { key, line: self.untold(&goal.with(key))? })
    }

    fn winner_among(&mut self, goal: &Goal, moves: CellSet) -> Result<Option<Cell>, Stop> {
        for cell in moves {
            let found = self
                .oracle
                .solve_within(&goal.with(cell).whole(!goal.view.color), NODES_PER_ANSWER)?;
            if found.is_some_and(|found| found.winner == goal.view.color) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// The links that are on the board already, and that every threat uses.
fn standing(fight: &Fight) -> Vec<Link> {
    let links = |threat: &Threat| match &threat.line.reason {
        Reason::Chain { links, .. } => {
            links.iter().copied().filter(|link| !link.stones.contains(threat.key)).collect()
        }
        _ => Vec::new(),
    };
    let common = fight.threats.iter().map(links).reduce(|mut common: Vec<Link>, next| {
        common.retain(|link| next.contains(link));
        common
    });
    common.unwrap_or_default()
}
