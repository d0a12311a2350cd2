//! One side playing alone: can it reach its part of the goal in so many moves?
//!
//! The other side is gone, but for its units that never move. The side's own units get in each
//! other's way just as in a game. A pawn may step diagonally for each capture still to be made, and
//! the units that the side will lose are taken off at once, where they hinder least. So the side's
//! moves in any real game, less those of the units that it loses, are a solution here.
//!
//! Far fewer armies than positions occur in a search, so each is solved once and remembered.

use cozy_chess::{BitBoard, Color, File, Move, Piece, Square, get_between_rays, get_pawn_quiets};
use gamecore::{Meter, Stop};
use hashbrown::HashMap;

use super::army::Army;
use super::distances::Distances;
use crate::board::geometry::{EMPTY, OFFICERS, attacks, height};
use crate::rules::Survey;
use crate::rules::assignment::NEVER;

/// An army's number.
pub(super) type Id = u32;

#[derive(Clone, Copy, Debug)]
struct Entry {
    army: Army,
    /// It needs at least so many moves, and so many are enough.
    least: u8,
    enough: u8,
    /// Where its options were last listed, and for how many moves left.
    options: (u32, u16, u8),
}

#[derive(Debug)]
pub(super) struct Solo {
    color: Color,
    goal: Army,
    distances: Distances,
    entries: Vec<Entry>,
    ids: HashMap<Army, Id>,
    /// Lists of the moves that leave the goal within reach, with the armies after them.
    options: Vec<(Move, Id)>,
    lists: HashMap<(Id, u8), (u32, u16)>,
    /// The bytes that the rest of the search holds.
    pub(super) elsewhere: usize,
}

impl Solo {
    pub(super) fn new(survey: &Survey, color: Color, walls: BitBoard) -> Self {
        Solo {
            color,
            goal: Army::new(&survey.position, color, 0),
            distances: Distances::new(survey, color, walls),
            entries: Vec::new(),
            ids: HashMap::new(),
            options: Vec::new(),
            lists: HashMap::new(),
            elsewhere: 0,
        }
    }

    /// The bytes that it holds, with room for a table to double.
    pub(super) fn bytes(&self) -> usize {
        let tables = [self.ids.allocation_size(), self.lists.allocation_size()];
        2 * (size_of_val(&self.entries[..]) + size_of_val(&self.options[..]))
            + tables[0]
            + tables[1]
            + 2 * tables[0].max(tables[1])
    }

    pub(super) fn army(&self, id: Id) -> Army {
        self.entries[id as usize].army
    }

    pub(super) fn option(&self, index: usize) -> (Move, Id) {
        self.options[index]
    }

    /// The number of `army`, if it can reach the goal in at most `moves` moves.
    pub(super) fn within(
        &mut self,
        army: Army,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Stop> {
        let id = match self.ids.get(&army) {
            Some(&id) => id,
            None => {
                let done = army.is_like(&self.goal);
                let surplus = army.occupied().len() > self.goal.occupied().len();
                let least = self.distances.bound(&army).max(u8::from(!done && !surplus));
                if least > moves {
                    return Ok(None);
                }
                let id = self.entries.len() as Id;
                self.entries.push(Entry {
                    army,
                    least,
                    enough: if done { 0 } else { NEVER },
                    options: (0, 0, NEVER),
                });
                self.ids.insert(army, id);
                id
            }
        };
        let Entry { least, enough, .. } = self.entries[id as usize];
        if moves < least || moves >= enough {
            return Ok((moves >= enough).then_some(id));
        }
        meter.count_node()?;
        meter.hold(self.bytes() + self.elsewhere)?;
        let mut reached = false;
        if army.occupied().len() > self.goal.occupied().len() {
            for square in army.occupied() - self.distances.walls - army.units(Piece::King) {
                reached = reached
                    || self.within(army.without(self.color, square), moves, meter)?.is_some();
            }
        } else {
            // Trying fewer moves first keeps the search from wandering when there are some to spare.
            for allowed in least..=moves {
                for (_, next) in self.moves(army) {
                    reached = reached || self.within(next, allowed - 1, meter)?.is_some();
                }
                let entry = &mut self.entries[id as usize];
                if reached {
                    entry.enough = entry.enough.min(allowed);
                    break;
                }
                entry.least = entry.least.max(allowed + 1);
            }
        }
        let entry = &mut self.entries[id as usize];
        match reached {
            true => entry.enough = entry.enough.min(moves),
            false => entry.least = entry.least.max(moves + 1),
        }
        Ok(reached.then_some(id))
    }

    /// The indices of the [options](Self::option) of an army that has `moves` moves left.
    pub(super) fn options(
        &mut self,
        id: Id,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<std::ops::Range<usize>, Stop> {
        let (mut start, mut count, listed_for) = self.entries[id as usize].options;
        if listed_for != moves {
            if let Some(&list) = self.lists.get(&(id, moves)) {
                (start, count) = list;
            } else {
                start = self.options.len() as u32;
                for (played, next) in self.moves(self.army(id)) {
                    if let Some(next) = self.within(next, moves - 1, meter)? {
                        self.options.push((played, next));
                    }
                }
                count = (self.options.len() - start as usize) as u16;
                self.lists.insert((id, moves), (start, count));
            }
            self.entries[id as usize].options = (start, count, moves);
        }
        Ok(start as usize..start as usize + usize::from(count))
    }

    /// The moves that `army` may have in a game, as `cozy-chess` writes them. Only a pawn's
    /// capture is counted off the army's captures.
    fn moves(&self, army: Army) -> Vec<(Move, Army)> {
        let (color, walls) = (self.color, self.distances.walls);
        let (blocked, mut found) = (army.occupied() | walls, Vec::with_capacity(48));
        for piece in Piece::ALL {
            for from in army.units(piece) - walls {
                let mut reach = attacks(color, piece, from, blocked) - blocked;
                if piece == Piece::King {
                    reach -= self.distances.watched;
                } else if piece == Piece::Pawn {
                    reach = get_pawn_quiets(from, color, blocked)
                        | if army.captures > 0 { reach } else { EMPTY };
                }
                for to in reach {
                    let promotes = piece == Piece::Pawn && height(color, to) == 7;
                    for &landed in
                        if promotes { &OFFICERS[..] } else { std::slice::from_ref(&piece) }
                    {
                        let mut next = army.moved(color, from, to, landed);
                        next.captures -= u8::from(piece == Piece::Pawn && from.file() != to.file());
                        found
                            .push((Move { from, to, promotion: promotes.then_some(landed) }, next));
                    }
                }
            }
        }
        for to in army.castling(color) - walls {
            let from = Square::new(File::E, to.rank());
            if !walls.has(from) && get_between_rays(from, to).is_disjoint(blocked) {
                found.push((Move { from, to, promotion: None }, army.castled(color, to)));
            }
        }
        found
    }
}
