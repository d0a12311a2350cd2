//! From the tree and the solver's table to an assessment.

use std::time::Duration;

use gamecore::sorting::SortShort;
use gamecore::{Budget, Game, Meter, Stop};
use hexboard::{Cell, Color, Position};

use super::{Assessment, Prospect, certain, for_color};
use crate::model::Weights;
use crate::play::may_swap;
use crate::search::Start;
use crate::searcher::REPORT_INTERVAL;
use crate::tree::Tried;
use crate::{Searcher, Summary};

/// The time for a position if the budget sets no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The most candidates, and the longest line.
pub(super) const CANDIDATES: usize = 8;
const LINE: usize = 10;
/// The tree's log odds are those of games between short searches, which throw wins away. Times
/// this, they are the odds with perfect play, as fitted to solved positions.
const SHARPNESS: f64 = 2.2;
/// An estimate stays this far from certainty.
pub(crate) const DOUBT: f64 = 0.001;
/// The share of what is left after a proof that may go to finding the best move and its line.
const POLISH: f64 = 0.5;

/// The meter for one position.
pub(crate) fn start(budget: &Budget) -> Meter {
    match (budget.time(), budget.nodes()) {
        (None, None) => budget.clone().with_time(DEFAULT_TIME).start(),
        _ => budget.start(),
    }
}

/// Black's chance, from the tree's chance for a player.
pub(super) fn calibrated(color: Color, chance: f32) -> f64 {
    let [won, lost] = [chance, 1.0 - chance].map(|share| f64::from(share).powf(SHARPNESS));
    for_color(color, (won / (won + lost)).clamp(DOUBT, 1.0 - DOUBT))
}

impl Searcher {
    /// Analyses a position until the budget ends or the winner is proved. A budget with no limit on
    /// time or nodes gives it a second.
    ///
    /// It goes on from its earlier work on this position, and on those before and after it in the
    /// game. Under a limit on nodes it uses one thread, and repeats exactly.
    pub fn analyse(&mut self, position: &Position, budget: &Budget) -> Assessment {
        self.repeatably(budget, |searcher| searcher.examine(position, false, &start(budget)))
    }

    /// The same under the *swap rule*, by which the second player may take over the first stone
    /// instead of answering it.
    ///
    /// On the empty board the candidates are the fairest first moves. After the first stone,
    /// [`swaps`](Assessment::swaps) says whether to take it. Chances and winners are then those of
    /// the players, who are named by the colours that they have before any swap. In any other
    /// position the rule makes no difference.
    pub fn analyse_with_swap(&mut self, position: &Position, budget: &Budget) -> Assessment {
        self.repeatably(budget, |searcher| searcher.examine(position, true, &start(budget)))
    }

    pub(crate) fn examine(
        &mut self,
        position: &Position,
        swap_rule: bool,
        meter: &Meter,
    ) -> Assessment {
        if swap_rule && Summary::is_decided_by_swap(position) {
            return self.open_fairly(position, meter);
        }
        let may_swap = swap_rule && may_swap(position);
        let stop = self.think(position, may_swap, meter).err();
        let mut assessment = self.assess(position, meter);
        if let Some(winner) = assessment.winner {
            self.polish(&mut assessment, winner, &meter.share(POLISH).start());
        }
        assessment.spent = meter.progress();
        assessment.stop = stop.filter(|&it| it == Stop::Cancelled || assessment.chance.is_none());
        assessment.with_swap(may_swap)
    }

    /// Ponders, and shows the observer how things stand.
    pub(crate) fn think(
        &mut self,
        position: &Position,
        may_swap: bool,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let mut due = REPORT_INTERVAL;
        self.ponder(position, meter, &mut |searcher| {
            let elapsed = meter.progress().elapsed();
            if let Some(observer) = searcher.analyst.clone().filter(|_| elapsed >= due) {
                due = elapsed + REPORT_INTERVAL;
                observer(&searcher.assess(position, meter).with_swap(may_swap));
            }
        })
    }

    /// The network's first look at a position, and at so many more below it, without the solver.
    pub(crate) fn glance(
        &mut self,
        position: &Position,
        nodes: u64,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.grow(position, None, (nodes, 1), Weights::player(), meter)
    }

    /// How things stand. This searches nothing.
    pub(crate) fn assess(&mut self, position: &Position, meter: &Meter) -> Assessment {
        let (mover, mut moves) = (position.to_move(), self.tree.moves(position));
        let root = self.tree.find(position).map(|root| (root.chance(), root.decision()));
        let settled = self.look_up(position, Start::Root);
        let mut winner = position.winner().or(settled.map(|it| it.winner));

        // The tree may not know the winning move, and has none for what is decided at sight.
        let decisive = settled.and_then(|it| it.best).or(root.and_then(|it| it.1?.best));
        if let Some(cell) = decisive {
            let known = moves.iter().position(|it| it.cell == cell).map(|at| moves.remove(at));
            let unseen =
                Tried { cell, prior: f32::from(moves.is_empty()), visits: 0, chance: None };
            moves.insert(0, Tried { chance: Some(1.0), ..known.unwrap_or(unseen) });
        }
        let shown = moves.iter().enumerate().filter(|&(rank, it)| rank == 0 || it.visits > 0);
        let mut candidates: Vec<Prospect> =
            shown.take(CANDIDATES).map(|(_, it)| self.prospect(position, it)).collect();
        // A win that names no move is won by any, and a loss is lost by any.
        let proves = |cell| {
            settled
                .is_some_and(|win| win.best.is_none_or(|best| best == cell || win.winner != mover))
        };
        candidates.iter_mut().filter(|it| proves(it.cell())).for_each(|it| it.prove(winner));
        candidates
            .sort_short_by_key(|it| it.winner.map_or(1, |it| if it == mover { 0 } else { 2 }));
        winner = winner.or(candidates.first().and_then(Prospect::winner).filter(|&it| it == mover));

        let visits = moves.iter().map(|it| f64::from(it.visits)).sum::<f64>();
        let heat = |it: &Tried| match visits {
            0.0 => f64::from(it.prior),
            _ => f64::from(it.prior).midpoint(f64::from(it.visits) / visits),
        };
        // The best move's chance flatters the mover, as the luckiest of several, and the mean over
        // all moves is held down by the bad ones.
        let best = moves.first().and_then(|it| it.chance);
        let estimate =
            root.map(|(mean, _)| calibrated(mover, best.map_or(mean, |best| best.midpoint(mean))));
        Assessment {
            position: *position,
            winner,
            chance: winner.map(certain).or(estimate),
            candidates,
            heat: moves.iter().map(|it| (it.cell, heat(it))).collect(),
            swaps: None,
            is_offer: false,
            stop: None,
            spent: meter.progress(),
        }
    }

    fn prospect(&mut self, position: &Position, tried: &Tried) -> Prospect {
        let root = self.tree.find(position);
        let after = root.and_then(|root| self.tree.after(root, tried.cell));
        let later = after.into_iter().flat_map(|node| self.tree.line(node)).map(|(cell, _)| cell);
        let chance = tried.chance.or(root.map(|root| root.chance())).unwrap_or(0.5);
        let mut prospect = Prospect {
            winner: None,
            chance: calibrated(position.to_move(), chance),
            visits: tried.visits,
            line: std::iter::once(tried.cell).chain(later).take(LINE).collect(),
        };
        prospect.prove(self.look_up(position, Start::After(Some(tried.cell))).map(|it| it.winner));
        prospect
    }

    /// Puts first the quickest win or the most stubborn defence, with a line of the solver's.
    fn polish(&mut self, assessment: &mut Assessment, winner: Color, meter: &Meter) {
        let (position, part) = (assessment.position, meter.share(POLISH).start());
        let first = assessment.candidates.first().map(Prospect::cell);
        let best = match winner == position.to_move() {
            true => self.quickest(&position, first, &part),
            false => self.most_stubborn(&position, &part),
        };
        let Some(cell) = best else { return };
        let known = assessment.candidates.iter().position(|it| it.cell() == cell);
        let visits = known.map_or(0, |at| assessment.candidates.remove(at).visits);
        let line = self.line_after(&position, cell, meter);
        let prospect = Prospect { winner: Some(winner), chance: certain(winner), visits, line };
        assessment.candidates.insert(0, prospect);
        assessment.candidates.truncate(CANDIDATES);
        if assessment.heat(cell) == 0.0 {
            assessment.heat = vec![(cell, 1.0)];
        }
    }

    /// A move in a solved position, and the first moves of the best line after it.
    pub(crate) fn line_after(
        &mut self,
        position: &Position,
        cell: Cell,
        meter: &Meter,
    ) -> Vec<Cell> {
        let later = self.line_of(&position.after(&cell), LINE - 1, meter);
        [&[cell], later.moves()].concat()
    }
}

impl Prospect {
    fn prove(&mut self, winner: Option<Color>) {
        self.winner = winner.or(self.winner);
        self.chance = self.winner.map_or(self.chance, certain);
    }
}

impl Assessment {
    /// If the player to move may swap, that player has the better of the two sides.
    fn with_swap(mut self, may_swap: bool) -> Assessment {
        let mover = self.position.to_move();
        if let Some(own) = self.chance.filter(|_| may_swap).map(|it| for_color(mover, it)) {
            self.swaps = Some(own < 0.5);
            self.chance = Some(for_color(mover, own.max(1.0 - own)));
            self.winner = self.winner.map(|_| mover);
        }
        self
    }
}
