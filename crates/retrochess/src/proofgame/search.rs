//! Every game of a given length, depth first. A move is tried only if each side, playing
//! [alone](Solo), could still reach its part of the goal, and has a move for each capture left.
//!
//! A position that led to no game is *dead*, and is not searched again with as many plies left. Its
//! key holds all that the rest of a game depends on: both armies with their castling rights, the
//! plies left (and so whose turn it is), and any double step that could matter.

use cozy_chess::{Board, Color, Piece, Square};
use gamecore::{Meter, Stop};
use hashbrown::HashMap;

use super::army::Army;
use super::solo::{Id, Solo};
use crate::rules::Survey;
use crate::search::{Claimed, Cut, Pruning};
use crate::{Game, Move, Position};

/// The dead positions are only a cache, so they leave one part in so many of the memory free for
/// the armies, which cannot be forgotten.
const RESERVE: usize = 4;

/// Both armies, and the plies left with the file of a double step in the four lowest bits.
type Key = (Id, Id, u32);

/// The games found so far, and how many are wanted.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) games: Claimed<Vec<Game>>,
    most: usize,
}

impl Found {
    pub(super) fn new(most: usize) -> Self {
        Found { games: Claimed::default(), most }
    }

    pub(super) fn is_full(&self) -> bool {
        self.games.len() >= self.most
    }
}

#[derive(Debug)]
pub(super) struct GameSearch {
    goal: Position,
    solos: [Solo; 2],
    dead: Claimed<HashMap<Key, ()>>,
    /// The moves that lead to the position being searched.
    line: Vec<Move>,
    pruning: Pruning,
}

impl GameSearch {
    pub(super) fn new(survey: &Survey, pruning: Pruning) -> Self {
        let goal = survey.position;
        let solos =
            Color::ALL.map(|color| Solo::new(&goal, color, survey.premises.unmoved, pruning));
        GameSearch { goal, solos, dead: Claimed::default(), line: Vec::new(), pruning }
    }

    /// Finds the games that go on from `opening` for exactly so many `plies`.
    pub(super) fn run(
        &mut self,
        opening: &Game,
        plies: u32,
        found: &mut Found,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let Some(ids) = self.armies(&opening.position(), plies, meter)? else { return Ok(()) };
        self.line = opening.moves().to_vec();
        self.extend(opening.board(), ids, plies, found, meter)
    }

    /// The numbers of the armies of `start`, unless the goal is out of reach in so many `plies`.
    fn armies(
        &mut self,
        start: &Position,
        plies: u32,
        meter: &Meter,
    ) -> Result<Option<[Id; 2]>, Stop> {
        if plies.is_multiple_of(2) != (start.turn == self.goal.turn) {
            return Ok(None);
        }
        let mut ids = [0; 2];
        for color in Color::ALL {
            let moves = (plies + u32::from(color == start.turn)) / 2;
            let captures = self.goal.missing(!color).saturating_sub(start.missing(!color));
            let army = Army::new(start, color, captures);
            match self.solos[color as usize].within(army, moves as u8, meter)? {
                Some(_) if captures > moves && self.pruning.has(Cut::CaptureCount) => {
                    return Ok(None);
                }
                Some(id) => ids[color as usize] = id,
                None => return Ok(None),
            }
        }
        Ok(Some(ids))
    }

    fn extend(
        &mut self,
        board: &Board,
        ids: [Id; 2],
        plies: u32,
        found: &mut Found,
        meter: &Meter,
    ) -> Result<(), Stop> {
        if plies == 0 {
            return if self.goal.is_on(board) { self.record(found, meter) } else { Ok(()) };
        }
        meter.count_node()?;
        let own = board.side_to_move() as usize;
        for index in self.solos[own].options(ids[own], plies.div_ceil(2) as u8, meter)? {
            let (played, moved) = self.solos[own].option(index);
            let Some(next) = self.after(board, ids, plies, played, moved, meter)? else { continue };
            let key = self.key(board, played, next, plies - 1);
            if self.dead.contains_key(&key) {
                continue;
            }
            let games_before = found.games.len();
            let mut after = board.clone();
            after.play_unchecked(played);
            self.line.push(Move::on(board, played));
            self.extend(&after, next, plies - 1, found, meter)?;
            self.line.pop();
            if found.is_full() {
                break;
            }
            if found.games.len() == games_before && self.pruning.has(Cut::DeadPositions) {
                self.mark_dead(key, meter);
            }
        }
        Ok(())
    }

    /// The armies after `played`, an [option](Solo::option) that leaves the mover's army as `moved`,
    /// if it is legal on `board` and both sides can still reach the goal. It is the first of so
    /// many `plies`.
    #[inline]
    fn after(
        &mut self,
        board: &Board,
        mut ids: [Id; 2],
        plies: u32,
        played: cozy_chess::Move,
        moved: Id,
        meter: &Meter,
    ) -> Result<Option<[Id; 2]>, Stop> {
        let color = board.side_to_move();
        let own = color as usize;
        let other = !color as usize;
        let moves = plies.div_ceil(2) as u8;
        let captures = self.solos[own].army(ids[own]).captures;
        let by_pawn = board.pieces(Piece::Pawn).has(played.from);
        let lands_on_victim = board.colors(!color).has(played.to);
        let takes = lands_on_victim || by_pawn && played.from.file() != played.to.file();
        let miscounted = if takes { captures == 0 } else { captures >= moves };
        if miscounted && self.pruning.has(Cut::CaptureCount) || !board.is_legal(played) {
            return Ok(None);
        }
        ids[own] = moved;
        if takes {
            let passed = Square::new(played.to.file(), played.from.rank());
            let grave = if lands_on_victim { played.to } else { passed };
            let loser = self.solos[other].army(ids[other]).without(!color, grave);
            let Some(loser) = self.solos[other].within(loser, (plies / 2) as u8, meter)? else {
                return Ok(None);
            };
            let mut taker = self.solos[own].army(moved);
            taker.captures = captures.saturating_sub(1);
            let Some(taker) = self.solos[own].within(taker, moves - 1, meter)? else {
                return Ok(None);
            };
            ids[own] = taker;
            ids[other] = loser;
        }
        Ok(Some(ids))
    }

    /// The key of the position after `played` on `board`, with these armies and `plies` left.
    #[inline]
    fn key(&self, board: &Board, played: cozy_chess::Move, ids: [Id; 2], plies: u32) -> Key {
        let other = !board.side_to_move() as usize;
        let double_step = board.pieces(Piece::Pawn).has(played.from)
            && (played.from as u8).abs_diff(played.to as u8) == 16;
        // A double step matters to what follows only if it can be captured, or is the last move.
        let matters =
            double_step && (plies == 0 || self.solos[other].army(ids[other]).captures > 0);
        let file = if matters { 1 + played.to.file() as u32 } else { 0 };
        (ids[0], ids[1], plies << 4 | file)
    }

    /// Remembers a dead position. Where memory is short, the older ones make room for it.
    fn mark_dead(&mut self, key: Key, meter: &Meter) {
        let crowds = || self.dead.next_bytes() + meter.budget().memory() / RESERVE > meter.room();
        if self.dead.is_full() && !self.dead.is_empty() && crowds() {
            self.dead.clear();
        }
        if self.dead.insert(key, (), meter).is_err() {
            self.dead.clear();
        }
    }

    /// Adds the line to the games. It is replayed, so that a game does not rest on this search.
    fn record(&self, found: &mut Found, meter: &Meter) -> Result<(), Stop> {
        meter.check()?;
        found.games.claim_block(size_of_val(&self.line[..]), meter)?;
        let game = Game::new(self.line.iter().copied()).map_err(|_| Stop::Fault)?;
        found.games.push(game, meter)
    }
}

#[cfg(test)]
mod tests;
