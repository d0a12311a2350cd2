//! The chances and the best moves of a game, where they are not proved.
//!
//! The searches run from the end of the game backwards on one tree, so each has the move that was
//! played, and all that followed it, already searched.

use gamecore::sorting::SortShort;
use gamecore::{Budget, Meter, Stop};
use hexboard::record::Action;
use hexboard::{Cell, Move, Position};

use super::turn::{Advice, Stage, Turn};
use crate::analysis::{Assessment, DOUBT, Prospect, certain, for_color};
use crate::{Searcher, shortest_path};

/// The nodes for each position if the budget has no limit, which then is all the solver's.
const NODES_IF_UNLIMITED: u64 = 200;
/// A first move that may be swapped gets as much as this many other positions, since all cells
/// have to be looked at.
const OFFER_SHARES: usize = 2;

/// Takes the network's first look at each position, in the order in which that is cheapest.
pub(super) fn glance(
    searcher: &mut Searcher,
    turns: &mut [Turn],
    meter: &Meter,
) -> Result<(), Stop> {
    let mut look = |position: &Position| {
        searcher.glance(position, 1, meter)?;
        meter.check().map(|()| searcher.assess(position, meter))
    };
    let mut last: Option<Assessment> = None;
    for turn in turns {
        let known = last.take().filter(|it| *it.position() == turn.before);
        turn.advise(&known.map_or_else(|| look(&turn.before), Ok)?);
        turn.chance = last.insert(look(&turn.after)?).chance();
    }
    Ok(())
}

/// Shares the meter among the positions that are not proved.
pub(super) fn deepen(
    searcher: &mut Searcher,
    turns: &mut [Turn],
    meter: &Meter,
) -> Result<(), Stop> {
    // A first move's winner may be known by the swap rule alone.
    let is_first_open = turns.iter().any(|turn| turn.stage == Stage::Choice && !turn.is_solved);
    let is_open = |turn: &Turn| match turn.stage {
        Stage::Early | Stage::Offer => is_first_open,
        _ => !turn.is_solved,
    };
    let mut left = 1 + OFFER_SHARES + turns.iter().filter(|turn| is_open(turn)).count();
    let mut think = |position: &Position, is_offer: bool| {
        let shares = if is_offer { OFFER_SHARES } else { 1 };
        let part = match (meter.remaining().time(), meter.remaining().nodes()) {
            (None, None) => meter.remaining().with_nodes(NODES_IF_UNLIMITED),
            _ => meter.share(shares as f64 / left.max(shares) as f64),
        };
        left = left.saturating_sub(shares);
        meter.check().map(|()| examine(searcher, position, is_offer, &part))
    };
    let mut last: Option<Assessment> = None;
    for turn in turns.iter_mut().rev() {
        let later = last.take().filter(|it| *it.position() == turn.after);
        match later {
            Some(later) => turn.note(&later),
            None if turn.winner_after.is_none() => turn.note(&think(&turn.after, false)?),
            None => {}
        }
        if is_open(turn) {
            let assessment = think(&turn.before, turn.stage == Stage::Offer)?;
            turn.advise(&assessment);
            last = Some(assessment).filter(|_| turn.stage != Stage::Offer);
        }
    }
    Ok(())
}

fn examine(
    searcher: &mut Searcher,
    position: &Position,
    is_offer: bool,
    part: &Budget,
) -> Assessment {
    let meter = part.start();
    searcher.repeatably(part, |searcher| {
        if is_offer {
            return searcher.examine(position, true, &meter);
        }
        let _ = searcher.think(position, false, &meter);
        searcher.assess(position, &meter)
    })
}

impl Turn {
    /// Takes the chance from an assessment of the position after it.
    fn note(&mut self, after: &Assessment) {
        self.chance = after.chance().or(self.chance);
    }

    /// Takes the best moves from an assessment of the position before it. The second is needed if
    /// the first is played and later proved to lose.
    fn advise(&mut self, before: &Assessment) {
        let stone = |it: &Prospect| Advice {
            action: it.cell().into(),
            chance: Some(it.chance()),
            line: it.line().to_vec(),
        };
        let mut advice: Vec<Advice> = before.candidates().iter().take(2).map(stone).collect();
        if let Some(chance) = before.chance().filter(|_| self.stage == Stage::Choice) {
            // The chances are Black's, and a swap of pieces mirrors them.
            let swap = if self.action.is_swap() { self.action } else { self.swap };
            let after_swap = if swap == Move::SwapPieces.into() { 1.0 - chance } else { chance };
            let at = if for_color(self.color, chance) < 0.5 { 0 } else { advice.len() };
            advice.insert(at, Advice { action: swap, chance: Some(after_swap), line: Vec::new() });
        }
        if !advice.is_empty() {
            self.advice = advice;
        }
    }
}

/// Puts what is proved in the place of estimates, and gives every turn a best move.
pub(super) fn conclude(turns: &mut [Turn]) {
    for at in (0..turns.len()).rev() {
        let is_settled = turns.get(at + 1).is_some_and(|next| next.is_solved);
        let turn = &mut turns[at];
        if turn.stage == Stage::Offer && !is_settled {
            // That the opponent wins by the rule says nothing of which side to take.
            let own = turn.chance.map(|chance| chance.min(1.0 - chance).max(DOUBT));
            turn.chance = own.map(|own| for_color(turn.color, own));
        } else if let Some(winner) = turn.winner_after {
            turn.chance = Some(certain(winner));
        } else {
            // A search may prove what the review has no time left to take in.
            turn.chance = turn.chance.map(|chance| chance.clamp(DOUBT, 1.0 - DOUBT));
        }
        turn.conclude();
    }
}

impl Turn {
    fn conclude(&mut self) {
        let won = Some(certain(self.color));
        let only = |action: Action, chance| Advice {
            action,
            chance,
            line: cell_of(action).into_iter().collect(),
        };
        let is_stone = matches!(self.action, Action::Move(_));
        let keeps_win = self.winner_before == Some(self.color) && self.is_mistake() == Some(false);
        if self.swap_wins {
            self.advice = vec![only(self.swap, Some(certain(self.color_after(self.swap))))];
        } else if let Some(first) = self.winning.first().filter(|_| self.stage != Stage::Offer) {
            let is_proved =
                |it: &Advice| cell_of(it.action).is_some_and(|it| self.winning.contains(it));
            self.advice.retain(is_proved);
            self.advice.sort_short_by_key(|it| std::cmp::Reverse(it.line.len()));
            self.advice.push(only(first.into(), won));
            self.advice[0].chance = won;
        } else if keeps_win && is_stone && self.stage != Stage::Offer {
            self.advice = vec![only(self.action, self.chance)];
        } else if self.winner_before == Some(!self.color) && self.stage != Stage::Offer {
            self.advice.iter_mut().for_each(|it| it.chance = Some(certain(!self.color)));
        } else if self.winner_after == Some(!self.color) && self.stage != Stage::Offer {
            let played = self.action;
            self.advice.sort_short_by_key(|it| it.action == played);
        }
        if self.advice.is_empty() {
            self.advice
                .extend(shortest_path::best_cell(&self.before).map(|it| only(it.into(), None)));
        }
        self.advice.truncate(1);
        if self.winner_before.is_none() || self.stage == Stage::Offer {
            let doubted =
                |it: &mut Advice| it.chance = it.chance.map(|it| it.clamp(DOUBT, 1.0 - DOUBT));
            self.advice.iter_mut().for_each(doubted);
        }
    }
}

pub(super) fn cell_of(action: Action) -> Option<Cell> {
    if let Action::Move(Move::Place(cell)) = action { Some(cell) } else { None }
}
