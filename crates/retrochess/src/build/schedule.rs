//! The moves that cannot be undone, in the order in which they are taken back.
//!
//! Pawns are retracted no sooner than they have to be, and to their home squares last, which keeps
//! the doors open. Each officer is followed as the region that it could be in by then. A second
//! pass, in playing order, finds where each must be for its way home to stay open.

use std::ops::Range;

use cozy_chess::{BitBoard, Color, Piece, Square};
use fastrand::Rng;
use gamecore::sorting::SortShort;

use super::cast::{Fate, Officer};
use crate::board::geometry::{
    EDGES, EMPTY, ahead, contacts, flood, height, homes, pawn_attacks, rank, square_at, steps,
};
use crate::exhaust::extended_kernel::Plan;
use crate::exhaust::pawns::{Pawns, owner};
use crate::rules::Survey;

/// A square set for each officer, empty for one that is not on the board.
pub(super) type Regions = [BitBoard; 32];

/// An officer with no more room than this is put on its home square while that can still be done.
const CRAMPED: u32 = 20;

// Of the events that can be taken back next, the one with the lowest rank is. The ranks put first
// what frees the board, and last what shuts a door.

/// An event that a [`Style`] has picked to come early, ahead of all others.
const EARLY: u32 = 0;
/// An unpromotion: it takes an officer off the board, and blocks nothing that was open.
const UNPROMOTION: u32 = 5;
/// The next uncapture of the plan: all the earlier part of the plan waits for it.
const UNCAPTURE: u32 = 10;
/// The retreat of a pawn that is in the way of one of those two.
const MAKING_WAY: u32 = 20;
/// The same, if it takes the pawn home, where it may shut an officer out.
const MAKING_WAY_HOME: u32 = 30;
/// An officer's uncapture of an officer: after the plan's events, which it would only crowd, but
/// before the pawns retreat and close the victim's way home.
const OFFICER_UNCAPTURE: u32 = 40;
/// A retreat that nothing calls for, less [`PER_HEIGHT`] for each step from the back rank.
const RETREAT: u32 = 70;
/// The furthest pawns retreat first, so that both camps clear evenly.
const PER_HEIGHT: u32 = 5;
/// A retreat to the home square, which shuts a door for good.
const RETREAT_HOME: u32 = 80;
/// Each rank is raised by a random amount below this, so that close ones change places.
const JITTER: u32 = 10;

/// The officers go home once no pawn is higher than some number of this range: far enough back to
/// be out of the enemy's camp, and not so far as to close their own.
const FRONTIER: Range<usize> = 3..6;
/// The chances of [`Style::early_uncaptures`] are out of so many.
const UNCAPTURE_CHANCES: u32 = 8;
/// The chances of [`Style::early_retreats`] are out of so many.
const RETREAT_CHANCES: u32 = 64;
/// Those chances are the square of a number below this, so most schedules have few or none.
const RETREAT_ROOT: u32 = 4;

// The officer that uncaptures is the one that draws the highest number below its weight.

/// A king is slow, and has to keep out of check.
const KING_WEIGHT: u8 = 3;
/// A knight gets in and out of any camp.
const KNIGHT_WEIGHT: u8 = 12;
/// The others are quick, but need open lines.
const LINE_PIECE_WEIGHT: u8 = 8;

/// How far one schedule departs from the usual ranks. No one order suits every position, so each
/// try draws its own.
#[derive(Clone, Copy)]
struct Style {
    /// The chances that an officer's uncapture of an officer comes [`EARLY`].
    early_uncaptures: u32,
    /// The chances that a pawn retreats [`EARLY`], or takes back a double step before it has to.
    early_retreats: u32,
}

/// A capture or a pawn's move, to be taken back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub(super) color: Color,
    pub(super) to: Square,
    /// Where the pawn came from, if a pawn moved.
    pub(super) from: Option<Square>,
    /// The officer that stands on `to`: it has just been promoted, or has just captured.
    pub(super) actor: Option<usize>,
    pub(super) captured: Option<Piece>,
    /// The officer that was captured.
    pub(super) victim: Option<usize>,
}

impl Event {
    /// The squares on which no other officer can stand.
    fn squares(&self) -> BitBoard {
        let path = |from| cozy_chess::get_between_rays(from, self.to) | from.bitboard();
        self.from.map_or(EMPTY, path) | self.to.bitboard()
    }
}

/// A stretch of officers' moves, and the event that ends it. With no event, it ends when the
/// officers are in place.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) event: Option<Event>,
    /// Where each officer can move about in this stage.
    pub(super) open: Regions,
    /// Where each must be when it ends.
    pub(super) allowed: Regions,
    /// The officers, as bits, that should be at home by then.
    pub(super) settled: u32,
}

#[derive(Clone)]
struct Scheduler<'a> {
    survey: &'a Survey,
    officers: &'a [Officer],
    plan: &'a Plan,
    pawns: Pawns,
    regions: Regions,
    /// The captures of the plan that are not yet taken back.
    captures: usize,
    /// The officers, as bits, that have not yet come back.
    absent: u32,
}

pub(super) fn schedule(
    survey: &Survey,
    officers: &[Officer],
    plan: &Plan,
    rng: &mut Rng,
) -> Option<Vec<Stage>> {
    let regions = [EMPTY; 32];
    let captures = plan.captures.len();
    let mut now =
        Scheduler { survey, officers, plan, pawns: plan.end, regions, captures, absent: 0 };
    for (index, officer) in officers.iter().enumerate() {
        match officer.fate {
            Fate::Survives(square) => now.regions[index] = square.bitboard(),
            _ => now.absent |= 1 << index,
        }
    }
    now.spread();
    let mut stages = Vec::new();
    let mut gathered = false;
    let frontier = rng.usize(FRONTIER);
    let mut homing = [Piece::Rook, Piece::Bishop, Piece::Queen, Piece::King];
    if rng.bool() {
        homing.rotate_right(1);
    }
    let style = Style {
        early_uncaptures: rng.u32(1..UNCAPTURE_CHANCES),
        early_retreats: rng.u32(..RETREAT_ROOT).pow(2),
    };
    loop {
        let stage =
            |event, settled| Stage { event, open: now.open(), allowed: [EMPTY; 32], settled };
        let withdrawn = now.pawns.iter().all(|(pawn, at)| height(owner(pawn), at) <= frontier);
        if !gathered && now.captures == 0 && now.absent == 0 && withdrawn {
            gathered = true;
            for piece in homing {
                let kind = (0..officers.len())
                    .filter(|&i| officers[i].piece == piece && officers[i].pawn.is_none());
                stages.extend(kind.map(|index| stage(None, 1 << index)));
            }
        }
        if gathered && now.pawns == Pawns::initial() {
            stages.push(stage(None, 0));
            return now.look_back(stages);
        }
        let (event, next) = now.choose(rng, gathered, style)?;
        stages.push(stage(Some(event), 0));
        now = next;
    }
}

impl Scheduler<'_> {
    /// Where `officer` can go between these `pawns`.
    fn room(&self, officer: &Officer, pawns: [BitBoard; 2]) -> BitBoard {
        let enemy = !officer.color;
        let unmoved = self.survey.premises.unmoved;
        let open = !(pawns[0] | pawns[1] | unmoved);
        let fixed_king = (homes(enemy, Piece::King) & unmoved).next_square();
        let checks = fixed_king.map_or(EMPTY, |king| contacts(officer.color, officer.piece, king));
        match officer.piece {
            Piece::King => open - pawn_attacks(enemy, pawns[enemy as usize]) - checks,
            Piece::Knight => open - checks,
            _ => open,
        }
    }

    fn open(&self) -> Regions {
        let mut open = [EMPTY; 32];
        let pawns = Color::ALL.map(|color| self.pawns.side(color));
        for (index, officer) in self.officers.iter().enumerate() {
            let fixed = self.regions[index].is_subset(self.survey.premises.unmoved);
            open[index] = if fixed { EMPTY } else { self.room(officer, pawns) };
        }
        open
    }

    fn spread(&mut self) {
        let open = self.open();
        for (index, officer) in self.officers.iter().enumerate() {
            self.regions[index] = flood(officer.piece, self.regions[index], open[index], EMPTY);
        }
    }

    /// The least advanced that the pawns may be until the next capture is taken back.
    fn limit(&self) -> Pawns {
        self.captures
            .checked_sub(1)
            .map_or_else(Pawns::initial, |last| self.plan.captures[last].after)
    }

    /// The next event, and the state after it.
    fn choose(&self, rng: &mut Rng, gathered: bool, style: Style) -> Option<(Event, Self)> {
        enum Choice {
            Uncapture,
            /// A pawn, and the number of squares.
            Retreat(usize, usize),
            UncaptureOfficer(usize),
        }
        let limit = self.limit();
        let urgent = self.urgent();
        let mut choices = Vec::new();
        choices.extend(
            (self.captures > 0).then(|| (UNCAPTURE + rng.u32(..JITTER), Choice::Uncapture)),
        );
        for (pawn, at) in self.pawns.iter().filter(|&(pawn, at)| limit.square(pawn) != Some(at)) {
            let level = height(owner(pawn), at);
            let rank = match level {
                7 => UNPROMOTION,
                2 if urgent >> pawn & 1 == 1 => MAKING_WAY_HOME,
                _ if urgent >> pawn & 1 == 1 => MAKING_WAY,
                _ if rng.u32(..RETREAT_CHANCES) < style.early_retreats => EARLY,
                2 => RETREAT_HOME,
                _ => RETREAT - PER_HEIGHT * level as u32,
            };
            choices.push((rank + rng.u32(..JITTER), Choice::Retreat(pawn, 1)));
            let from_home = limit.square(pawn).is_some_and(|least| height(owner(pawn), least) == 1);
            if level == 3
                && from_home
                && (gathered && rng.bool() || rng.u32(..RETREAT_CHANCES) < style.early_retreats)
            {
                choices.push((rank.saturating_sub(1), Choice::Retreat(pawn, 2)));
            }
        }
        for (index, officer) in self.officers.iter().enumerate() {
            if self.absent >> index & 1 == 1 && officer.fate == Fate::TakenByOfficer {
                let early = rng.u32(..UNCAPTURE_CHANCES) < style.early_uncaptures;
                let rank = if early { EARLY } else { OFFICER_UNCAPTURE };
                choices.push((rank + rng.u32(..JITTER), Choice::UncaptureOfficer(index)));
            }
        }
        choices.sort_short_by_key(|choice| choice.0);
        choices.into_iter().find_map(|(_, choice)| {
            let mut next = self.clone();
            let event = match choice {
                Choice::Uncapture => next.uncapture(rng),
                Choice::Retreat(pawn, length) => next.step(pawn, length),
                Choice::UncaptureOfficer(index) => next.uncapture_officer(index, rng),
            }?;
            next.follow(&event).then_some((event, next))
        })
    }

    /// The pawns, as bits, that stand in the way of the next uncapture or of an unpromotion.
    fn urgent(&self) -> u32 {
        let limit = self.limit();
        let mut urgent = 0;
        let capture = self.captures.checked_sub(1).map(|last| self.plan.captures[last]);
        for (pawn, at) in self.pawns.iter() {
            let color = owner(pawn);
            let least = limit.square(pawn).unwrap_or(at);
            let passed = |square: Square| {
                let levels = height(color, least) + 1..=height(color, at);
                square.file() == at.file() && levels.contains(&height(color, square))
            };
            let in_the_way = capture.is_some_and(|capture| match capture.taker {
                Some((taker, from)) => taker == pawn || passed(from),
                None => passed(capture.square),
            });
            if at != least && (in_the_way || EDGES.has(at)) {
                // So is the row of pawns right behind it.
                let mut next = Some((pawn, at));
                while let Some((pawn, at)) = next {
                    urgent |= 1 << pawn;
                    let behind = ahead(!color, at.bitboard()).next_square();
                    next = behind.and_then(|square| Some((self.pawns.on(square)?, square)));
                }
            }
        }
        urgent
    }

    /// Moves `pawn` back to `from`. If it has promoted, its officer must be able to be there.
    fn retreat(&mut self, pawn: usize, from: Square) -> Option<Event> {
        let color = owner(pawn);
        let to = self.pawns.square(pawn)?;
        let actor = self.officers.iter().position(|officer| officer.pawn == Some(pawn));
        let actor = actor.filter(|_| EDGES.has(to));
        let event = Event { color, to, from: Some(from), actor, captured: None, victim: None };
        let clear = (event.squares() - to.bitboard()).is_disjoint(self.pawns.occupied());
        (clear && actor.is_none_or(|actor| self.regions[actor].has(to))).then_some(())?;
        self.pawns.put(pawn, Some(from));
        Some(event)
    }

    fn step(&mut self, pawn: usize, length: usize) -> Option<Event> {
        let color = owner(pawn);
        let to = self.pawns.square(pawn)?;
        self.retreat(pawn, square_at(color, to.file(), height(color, to) - length))
    }

    fn uncapture(&mut self, rng: &mut Rng) -> Option<Event> {
        let capture = self.plan.captures[self.captures - 1];
        let limit = self.limit();
        let place = capture.taker.map_or(capture.square, |taker| taker.1);
        // The pawn that comes back must find the others of its file on their right sides.
        let misplaced = self.pawns.iter().any(|(pawn, at)| {
            let side = |square: Square| square.rank().cmp(&place.rank());
            at.file() == place.file() && limit.square(pawn).map(side) != Some(side(at))
        });
        (!misplaced).then_some(())?;
        self.captures -= 1;
        let mut event = match (capture.taker, capture.victim) {
            (Some((pawn, from)), _) => {
                (self.pawns.square(pawn) == Some(capture.square)).then_some(())?;
                self.retreat(pawn, from)?
            }
            (None, victim) => {
                let color = owner(victim?);
                let run = |at: Square| ahead(color, at.bitboard()) - self.pawns.occupied() - EDGES;
                let mut squares = capture.square.bitboard();
                let mut last = capture.square;
                // The victim is taken where the plan has it, or anywhere up to five steps on.
                let length = if rng.bool() { 5 } else { 0 };
                for _ in 0..length {
                    last = run(last).next_square().unwrap_or(last);
                    squares |= last.bitboard();
                }
                self.taking(!color, Piece::Pawn, squares, rng)?
            }
        };
        match capture.victim {
            Some(pawn) => {
                self.pawns.put(pawn, Some(event.to));
                event.captured = Some(Piece::Pawn);
            }
            None => {
                let fate = Fate::TakenByPawn(self.captures);
                event.victim = self.officers.iter().position(|officer| officer.fate == fate);
                event.captured = Some(self.officers[event.victim?].piece);
            }
        }
        Some(event)
    }

    /// Has an officer uncapture the officer `index` where it has a way to its birthplace.
    fn uncapture_officer(&mut self, index: usize, rng: &mut Rng) -> Option<Event> {
        let officer = &self.officers[index];
        let home = officer.birthplace.bitboard();
        let room = self.room(officer, Color::ALL.map(|c| self.pawns.side(c)));
        let event =
            rng.bool().then(|| self.taking(!officer.color, officer.piece, home, rng)).flatten();
        let around = flood(officer.piece, home, room, EMPTY);
        let event = event.or_else(|| self.taking(!officer.color, officer.piece, around, rng))?;
        Some(Event { victim: Some(index), ..event })
    }

    /// Some officer of `color` having captured a `piece` on one of `squares`.
    fn taking(
        &self,
        color: Color,
        piece: Piece,
        squares: BitBoard,
        rng: &mut Rng,
    ) -> Option<Event> {
        let takers = (0..self.officers.len()).filter(|&index| {
            let region = self.regions[index];
            self.officers[index].color == color && region.len() > 1 && !region.is_disjoint(squares)
        });
        let weight = |index: &usize| match self.officers[*index].piece {
            Piece::King => rng.u8(..KING_WEIGHT),
            Piece::Knight => rng.u8(..KNIGHT_WEIGHT),
            _ => rng.u8(..LINE_PIECE_WEIGHT),
        };
        let actor = takers.max_by_key(weight)?;
        let to = rng.choice((self.regions[actor] & squares).into_iter().collect::<Vec<_>>())?;
        Some(Event {
            color,
            to,
            from: None,
            actor: Some(actor),
            captured: Some(piece),
            victim: None,
        })
    }

    /// Updates the regions for `event`, and tells whether every officer can still get home.
    fn follow(&mut self, event: &Event) -> bool {
        let open = self.open();
        for (index, officer) in self.officers.iter().enumerate() {
            let region = &mut self.regions[index];
            if event.actor == Some(index) && event.from.is_some() {
                *region = EMPTY;
            } else if !region.is_empty() && !open[index].is_empty() {
                if event.actor == Some(index) {
                    *region = steps(officer.piece, event.to.bitboard(), EMPTY);
                }
                *region &= open[index] - event.squares();
                if region.is_empty() {
                    return false;
                }
            }
        }
        if let Some(victim) = event.victim {
            self.regions[victim] = event.to.bitboard();
            self.absent ^= 1 << victim;
        }
        self.spread();

        let home = Color::ALL.map(|color| self.pawns.side(color) & rank(color, 1));
        event.squares().is_disjoint(home[0] | home[1])
            || self.officers.iter().zip(self.regions).enumerate().all(
                |(index, (officer, region))| {
                    let region = match officer.fate {
                        Fate::TakenByPawn(capture) if self.absent >> index & 1 == 1 => {
                            self.plan.captures[capture].square.bitboard()
                        }
                        _ => region,
                    };
                    region.is_empty()
                        || flood(officer.piece, region, self.room(officer, home), EMPTY)
                            .has(officer.birthplace)
                },
            )
    }

    /// Fills in where the officers must be, or finds that one cannot get there.
    fn look_back(&self, mut stages: Vec<Stage>) -> Option<Vec<Stage>> {
        let officers = self.officers;
        let originals = (0..officers.len()).filter(|&index| officers[index].pawn.is_none());
        let mut reach = [EMPTY; 32];
        let mut resting = 0u32;
        for index in originals {
            reach[index] = officers[index].birthplace.bitboard();
            resting |= u32::from(officers[index].piece != Piece::Knight) << index;
        }
        let mut cramped = vec![0; stages.len()];
        for (stage, cramped) in stages.iter_mut().zip(&mut cramped).rev() {
            for (index, officer) in officers.iter().enumerate() {
                let mut allowed = reach[index];
                let bit = 1 << index;
                if let Some(event) = stage.event {
                    if event.victim == Some(index) {
                        let beside = steps(officer.piece, event.to.bitboard(), EMPTY);
                        (allowed.has(event.to) || !allowed.is_disjoint(beside)).then_some(())?;
                        allowed = EMPTY;
                    } else if event.actor == Some(index) {
                        let way_back =
                            !steps(officer.piece, event.to.bitboard(), EMPTY).is_disjoint(allowed);
                        (event.from.is_some() || way_back).then_some(())?;
                        allowed = event.to.bitboard();
                        resting &= !bit;
                    } else if !stage.open[index].is_empty() {
                        allowed &= stage.open[index] - event.squares();
                        (allowed.is_empty() == reach[index].is_empty()).then_some(())?;
                    }
                    if officer.color == event.color && reach[index].len() <= CRAMPED {
                        *cramped |= bit;
                    }
                }
                resting &= !(u32::from(!allowed.has(officer.birthplace)) << index);
                stage.allowed[index] = allowed;
            }
            *cramped &= resting;
            // An officer that is walled in on its one square is a wall too.
            let locked = officers.iter().zip(stage.allowed).zip(stage.open).filter(
                |((officer, allowed), open)| {
                    allowed.len() == 1 && steps(officer.piece, *allowed, EMPTY).is_disjoint(*open)
                },
            );
            let locked = locked.fold(EMPTY, |all, ((_, square), _)| all | square);
            for (index, officer) in officers.iter().enumerate() {
                let allowed = stage.allowed[index];
                stage.open[index] -= locked;
                stage.allowed[index] = if allowed.len() > 1 { allowed - locked } else { allowed };
                reach[index] = flood(officer.piece, stage.allowed[index], stage.open[index], EMPTY);
            }
        }
        let mut placed = 0;
        for (stage, cramped) in stages.iter_mut().zip(cramped) {
            placed |= stage.settled;
            stage.settled = placed | cramped;
        }
        let starts_well = |(officer, reach): (&Officer, BitBoard)| match officer.fate {
            Fate::Survives(square) => reach.has(square),
            _ => true,
        };
        officers.iter().zip(reach).all(starts_well).then_some(stages)
    }
}
