//! Solving a game from its end. All the questions share one search, so each finds the later
//! positions in its table, and their carriers refute most of the other moves.

use gamecore::{Budget, Game, Meter, Stop};
use hexboard::record::{Action, Record};
use hexboard::{CellSet, Move};

use super::{Review, Turn};
use crate::{Searcher, Solver};

/// The fewest nodes that the other moves at a mistake get before the review goes further back.
const FIRST_LOOK: u64 = 2000;

impl Solver {
    /// Solves the positions of a game's main line from the last to the first, as far as the budget
    /// reaches, and finds every winning move where a win was thrown away.
    ///
    /// A record does not say whether the swap rule was in force, so moves are valued without it.
    pub fn review(&self, record: &Record, budget: &Budget) -> Review {
        let mut turns: Vec<Turn> = record
            .main_line()
            .filter_map(|node| {
                let ((color, action), before) = (node.turn()?, *node.parent()?.position());
                Some(Turn {
                    number: node.number() + usize::from(action.gives_up()),
                    color,
                    action,
                    before: if action.gives_up() { before } else { before.with_to_move(color) },
                    after: *node.position(),
                    winners: [None; 2],
                    winning: CellSet::EMPTY,
                    undecided: CellSet::EMPTY,
                })
            })
            .collect();
        let meter = budget.start();
        let stop = judge(&mut Searcher::new(*self), &meter, &mut turns).err();
        Review { record: record.clone(), turns, stop, spent: meter.progress() }
    }
}

fn judge(searcher: &mut Searcher, meter: &Meter, turns: &mut [Turn]) -> Result<(), Stop> {
    let mut later = None;
    for turn in turns.iter_mut().rev() {
        let after = match later.filter(|&(position, _)| position == turn.after) {
            Some((_, winner)) => winner,
            None => turn.after.winner().map_or_else(
                || searcher.decide(&turn.after, &meter.remaining()).map(|it| it.winner),
                Ok,
            )?,
        };
        turn.winners[1] = Some(after);
        let before = match turn.action {
            // The position is the same, or its mirror image with the colours exchanged.
            Action::Resign | Action::Forfeit | Action::Move(Move::SwapSides) => after,
            Action::Move(Move::SwapPieces) => !after,
            _ if after == turn.color => after,
            _ => searcher.decide(&turn.before, &meter.remaining())?.winner,
        };
        turn.winners[0] = Some(before);
        later = Some((turn.before, before));
        if turn.is_mistake() == Some(true) && turn.before.to_move() == turn.color {
            turn.undecided = turn.before.moves().collect();
            let nodes = FIRST_LOOK.max(meter.progress().nodes() / 2);
            first_look(searcher, meter, turn, nodes)?;
        }
    }
    turns.iter_mut().rev().try_for_each(|turn| value_moves(searcher, meter, turn))
}

fn first_look(
    searcher: &mut Searcher,
    meter: &Meter,
    turn: &mut Turn,
    nodes: u64,
) -> Result<(), Stop> {
    if turn.undecided.is_empty() {
        return Ok(());
    }
    turn.winning = searcher
        .winning_move(&turn.before, &meter.remaining())?
        .or(turn.undecided.first())
        .into_iter()
        .collect();
    turn.undecided -= turn.winning;
    if let Action::Move(Move::Place(cell)) = turn.action {
        turn.undecided &= searcher.decide(&turn.after, &meter.remaining())?.carrier - cell.into();
    }
    match value_moves(searcher, &meter.remaining().with_nodes(nodes).start(), turn) {
        Err(Stop::Nodes) if meter.stop().is_none() => Ok(()),
        valued => valued,
    }
}

/// Settles the undecided moves.
fn value_moves(searcher: &mut Searcher, meter: &Meter, turn: &mut Turn) -> Result<(), Stop> {
    while let Some(cell) = turn.undecided.first() {
        let next = turn.before.after(&cell);
        let found = searcher.decide(&next, &meter.remaining())?;
        turn.undecided.remove(cell);
        if found.winner == turn.color {
            turn.winning.insert(cell);
        } else {
            // The opponent wins even if all cells outside the carrier are the player's.
            turn.undecided &= found.carrier;
        }
    }
    Ok(())
}
