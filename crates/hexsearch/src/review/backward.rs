//! Solving a game from its end. All the questions share one searcher, so each finds the later
//! positions in its table, and their carriers refute most of the other moves.

use gamecore::{Game, Meter, Stop, Verdict};
use hexboard::record::Action;
use hexboard::{Cell, Color, Move, Position};

use super::turn::{Advice, Stage, Turn};
use crate::{Searcher, shortest_path};

/// The other moves at a mistake get a first look before the review goes further back. It may take
/// half as many nodes as the review has so far, or this many, which settle most small boards.
const FIRST_LOOK: u64 = 2000;

/// The nodes for the line after the move that would have kept a win.
const NODES_FOR_A_LINE: u64 = 100;

/// Fills in as much of the turns as the meter allows. Another call goes on from there.
pub(super) fn judge(
    searcher: &mut Searcher,
    turns: &mut [Turn],
    meter: &Meter,
) -> Result<(), Stop> {
    turns.iter_mut().for_each(judge_by_swap_rule);
    let mut judge = Judge { searcher, meter, last: None };
    for turn in turns.iter_mut().rev() {
        if matches!(turn.stage, Stage::Early | Stage::Offer) {
            break;
        }
        meter.check()?;
        judge.find_winners(turn)?;
        let lacks_move = turn.winning.is_empty() && !turn.swap_wins;
        if turn.is_mistake() == Some(true) && turn.before.to_move() == turn.color && lacks_move {
            judge.first_look(turn)?;
        }
    }
    turns.iter_mut().rev().try_for_each(|turn| judge.value_moves(turn, meter))
}

/// What takes no search: a player who may swap wins, by taking whichever side wins. The opponent
/// escapes that only by ending the game first.
fn judge_by_swap_rule(turn: &mut Turn) {
    match turn.stage {
        Stage::Choice => turn.winner_before = Some(turn.color),
        Stage::Offer => {
            let ends_the_game = |cell: &Cell| turn.before.after(cell).winner().is_some();
            turn.winning = turn.before.moves().filter(ends_the_game).collect();
            turn.winner_before =
                Some(if turn.winning.is_empty() { !turn.color } else { turn.color });
            turn.winner_after = Some(!turn.color);
        }
        Stage::Early | Stage::PerhapsOffer | Stage::Play => {}
    }
}

struct Judge<'a> {
    searcher: &'a mut Searcher,
    meter: &'a Meter,
    /// The position before the turn last judged, and its winner if nobody swaps.
    last: Option<(Position, Color)>,
}

impl Judge<'_> {
    /// Who wins a position if nobody swaps.
    fn winner(&mut self, position: &Position) -> Result<Color, Stop> {
        let known = self.last.filter(|(last, _)| last == position).map(|(_, winner)| winner);
        match position.winner().or(known) {
            Some(winner) => Ok(winner),
            None => Ok(self.searcher.decide(position, &self.meter.remaining())?.winner),
        }
    }

    fn find_winners(&mut self, turn: &mut Turn) -> Result<(), Stop> {
        let after = self.winner(&turn.after)?;
        // A turn that is not yet known to be a mistake must not look like one if the search stops.
        if turn.stage != Stage::Choice {
            turn.winner_after = Some(after);
        }
        let before = match turn.action {
            // The position is the same, or its mirror image with the colours exchanged.
            Action::Resign | Action::Forfeit | Action::Move(Move::SwapSides) => after,
            Action::Move(Move::SwapPieces) => !after,
            _ if after == turn.color && turn.after.to_move() != turn.color => after,
            _ => self.winner(&turn.before)?,
        };
        (self.last, turn.is_solved) = (Some((turn.before, before)), true);
        if turn.stage == Stage::Choice {
            turn.winner_after = Some(if turn.action.gives_up() { turn.color } else { after });
            turn.swap_wins = turn.is_mistake() == Some(true) && before != turn.color;
        } else {
            turn.winner_before = Some(before);
        }
        Ok(())
    }

    /// Finds one move that would have kept the win, and values the others that come cheaply.
    fn first_look(&mut self, turn: &mut Turn) -> Result<(), Stop> {
        turn.undecided = turn.before.moves().collect();
        if let Action::Move(Move::Place(played)) = turn.action {
            turn.undecided.remove(played);
            self.value_move(turn, played, self.meter)?;
        }
        if turn.undecided.is_empty() {
            return Ok(());
        }
        let best = self.searcher.best_move(&turn.before, &self.meter.remaining())?.best;
        let Some(best) = best.or_else(|| shortest_path::onward_cell(&turn.before)) else {
            return Ok(());
        };
        turn.winning = best.into();
        turn.undecided -= turn.winning;
        let part = self.meter.remaining().with_nodes(NODES_FOR_A_LINE).start();
        let line = self.searcher.line_after(&turn.before, best, &part);
        turn.advice.push(Advice { action: best.into(), chance: None, line });

        let nodes = FIRST_LOOK.max(self.meter.progress().nodes() / 2);
        match self.value_moves(turn, &self.meter.remaining().with_nodes(nodes).start()) {
            Err(Stop::Nodes) => self.meter.stop().map_or(Ok(()), Err),
            valued => valued,
        }
    }

    fn value_moves(&mut self, turn: &mut Turn, meter: &Meter) -> Result<(), Stop> {
        while let Some(cell) = turn.undecided.first() {
            meter.check()?;
            self.value_move(turn, cell, meter)?;
        }
        Ok(())
    }

    fn value_move(&mut self, turn: &mut Turn, cell: Cell, meter: &Meter) -> Result<(), Stop> {
        let value = self.searcher.value(&turn.before, cell, &meter.remaining());
        match value.map_err(|_| Stop::Fault)? {
            Verdict::Yes(_) => turn.winning |= cell.into(),
            // The opponent wins even if all cells outside the carrier are the player's.
            Verdict::No(carrier) => turn.undecided &= carrier,
            Verdict::Unknown(stop) => return Err(stop),
        }
        turn.undecided.remove(cell);
        Ok(())
    }
}
