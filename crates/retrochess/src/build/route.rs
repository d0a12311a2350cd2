//! The officers' moves between the events of a schedule.
//!
//! Each stage is a greedy best-first search over real retractions, led by the distances of the
//! few officers that are out of place. A side with nothing to do has a hundred equal moves, so
//! among equals the search prefers a position that has an officer somewhere new (Lipovetzky and
//! Geffner's novelty). A stage that fails hands back to the one before it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cozy_chess::{BitBoard, Piece, Square};
use fastrand::Rng;
use gamecore::Stop;
use hashbrown::HashSet;

use super::cast::{Fate, Officer};
use super::schedule::{Event, Stage};
use crate::board::geometry::{EDGES, EMPTY, attacks, flood, rank};
use crate::board::unmove::{Manner, Retractor};
use crate::exhaust::{Effort, Halt};
use crate::{Position, Unmove};

/// The most positions that one visit to a stage expands.
const PATIENCE: u32 = 400;
/// The same, when it only tries to lose a move.
const TEMPO_PATIENCE: u32 = 60;
/// How many ends of a stage are tried before the stage fails.
const RETRIES: u32 = 2;
/// What a unit in the way adds to an officer's distance.
const TOLL: usize = 2;
/// The distance of an officer that has no way.
const LOST: u32 = 40;
/// Scores from here on share their record of novelty.
const SCORES: usize = 48;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    squares: [Option<Square>; 32],
    /// The node that this is a retraction from, within the stage.
    parent: Option<(usize, Unmove)>,
    depth: u32,
}

impl Node {
    /// The officers' squares and the side to move, in a form that hashes quickly.
    fn key(&self) -> (u128, u128) {
        let bytes = self.squares.map(|at| at.map_or(64, |at| at as u8));
        let (halves, _) = bytes.as_chunks();
        (
            u128::from_le_bytes(halves[0]) | (self.position.turn as u128) << 7,
            u128::from_le_bytes(halves[1]),
        )
    }
}

enum Outcome {
    Home,
    /// Everyone can get home, but with Black to move.
    WrongTurn,
    Stuck,
}

/// Where one officer has to go in a stage.
struct Errand {
    index: usize,
    goal: BitBoard,
    open: BitBoard,
}

struct Router<'a, 'b> {
    officers: &'a [Officer],
    stages: &'a [Stage],
    rng: &'a mut Rng,
    effort: &'a mut Effort<'b>,
    /// The stage from which the kings head for their own side.
    recall: usize,
    /// The retractions up to the start of the current stage.
    trail: Vec<Unmove>,
    /// The trail at the start of the furthest stage reached, and that stage's number.
    furthest: (usize, Vec<Unmove>),
}

/// The retractions from `position` through as many of the `stages` as can be, last move first.
pub(super) fn route(
    position: &Position,
    officers: &[Officer],
    stages: &[Stage],
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Unmove>, Stop> {
    let mut squares = [None; 32];
    for (square, officer) in squares.iter_mut().zip(officers) {
        if let Fate::Survives(at) = officer.fate {
            *square = Some(at);
        }
    }
    let recall = rng.usize(..=stages.len() / 2);
    let mut router = Router {
        officers,
        stages,
        rng,
        effort,
        recall,
        trail: Vec::new(),
        furthest: (0, Vec::new()),
    };
    match router.stage(0, Node { position: *position, squares, parent: None, depth: 0 }) {
        Ok(Outcome::Home) => Ok(router.trail),
        Err(Halt::Stopped(stop)) => Err(stop),
        _ => Ok(router.furthest.1),
    }
}

/// Unchanged by a move that changes an officer's shade, and so by every move once all are home.
fn tempo(position: &Position) -> bool {
    let officers = position.occupied() - position.kind(Piece::Pawn);
    ((officers & BitBoard::LIGHT_SQUARES).len() + position.turn as u32) % 2 == 1
}

/// The squares one move from `set` that are `open`.
fn reach(officer: &Officer, set: BitBoard, open: BitBoard, blockers: BitBoard) -> BitBoard {
    set.into_iter().fold(EMPTY, |all, at| all | attacks(officer.color, officer.piece, at, blockers))
        & open
}

impl Errand {
    /// The moves from `at` to the goal, with a toll for each unit that has to make way.
    fn cost(&self, officer: &Officer, at: Square, position: &Position) -> u32 {
        let occupied = position.occupied() ^ at.bitboard();
        let mut dear = occupied;
        if officer.piece == Piece::King {
            for (enemy, piece) in position.army(!officer.color) {
                dear |= attacks(!officer.color, piece, enemy, occupied);
            }
        }
        // No unit can be retracted to where it gives check.
        if let Some(king) = position.king(!officer.color) {
            dear |= attacks(!officer.color, officer.piece, king, occupied);
        }
        let (mut rings, mut open) = ([EMPTY; TOLL + 2], self.open - at.bitboard());
        rings[0] = at.bitboard();
        for cost in 0..LOST {
            if !rings[0].is_disjoint(self.goal) {
                return 2 * cost;
            }
            let next = reach(officer, rings[0], open, occupied);
            open -= next;
            rings[1] |= next - dear;
            rings[1 + TOLL] |= next & dear;
            rings[0] = EMPTY;
            rings.rotate_left(1);
        }
        2 * LOST
    }
}

impl Router<'_, '_> {
    fn errands(&self, number: usize, stage: &Stage, start: &Node) -> Vec<Errand> {
        let (mut errands, mut locked) = (Vec::new(), EMPTY);
        for ((officer, at), open) in self.officers.iter().zip(start.squares).zip(stage.open) {
            let here = at.map_or(EMPTY, Square::bitboard);
            if flood(officer.piece, here, open, EMPTY) == here {
                locked |= here;
            }
        }
        for (index, officer) in self.officers.iter().enumerate() {
            let Some(at) = start.squares[index] else { continue };
            let (home, open) = (officer.birthplace, stage.open[index] - locked);
            let (region, mut goal) =
                (flood(officer.piece, at.bitboard(), open, EMPTY), stage.allowed[index]);
            if officer.piece == Piece::King && number >= self.recall {
                // A king among the enemy's pawns and officers would soon be shut in.
                let near =
                    (0..3).fold(EMPTY, |near, level| near | rank(officer.color, level)) & goal;
                goal = if region.is_disjoint(near) { goal } else { near };
            }
            if stage.settled >> index & 1 == 1 && region.has(home) {
                goal = home.bitboard();
            }
            errands.push(Errand { index, goal, open });
        }
        errands
    }

    /// How far `node` is from the end of its stage. It is 0 when all is in place.
    fn score(&self, node: &Node, errands: &[Errand], event: Option<&Event>) -> u32 {
        let (position, mut score) = (&node.position, 0);
        for errand in errands {
            if let Some(at) = node.squares[errand.index].filter(|&at| !errand.goal.has(at)) {
                score += errand.cost(&self.officers[errand.index], at, position);
            }
        }
        // Taking back a pawn's move must not open a line to the other king.
        if let Some(&Event { color, to, from: Some(from), captured: None, .. }) = event
            && let Some(king) = position.king(!color)
        {
            let occupied = (position.occupied() | from.bitboard()) - to.bitboard();
            score += 2 * (position.attackers(color, king, occupied) - to.bitboard()).len();
        }
        score
    }

    /// The nodes after taking back `event`, if it can be now.
    fn ends(&self, node: &Node, event: &Event) -> Vec<(Unmove, Node)> {
        let (position, retractor) = (&node.position, Retractor::new(&node.position));
        let landed = event.actor.map_or(Piece::Pawn, |actor| self.officers[actor].piece);
        if position.turn == event.color || !retractor.movable.has(event.to) {
            return Vec::new();
        }
        let promotes = event.from.is_some() && EDGES.has(event.to);
        let manner = if promotes { Manner::Promotion } else { Manner::Plain };
        let unmoves = retractor.sets(event.to, landed).into_iter().flat_map(|set| set.iter());
        let fits = |unmove: &Unmove| {
            (unmove.manner, unmove.captured) == (manner, event.captured)
                && event.from.is_none_or(|from| from == unmove.from)
        };
        let end = |unmove: Unmove| {
            let mut squares = node.squares;
            event
                .actor
                .into_iter()
                .for_each(|actor| squares[actor] = (!promotes).then_some(unmove.from));
            event.victim.into_iter().for_each(|victim| squares[victim] = Some(event.to));
            (unmove, Node { position: position.back(unmove), squares, parent: None, depth: 0 })
        };
        unmoves.filter(fits).map(end).collect()
    }

    /// Whether `king`, on `to`, has beside it the rook that started in that corner.
    fn may_uncastle(&self, node: &Node, king: &Officer, to: Square) -> bool {
        let unmove = Unmove {
            from: king.birthplace,
            to,
            landed: Piece::King,
            captured: None,
            manner: Manner::Castling,
        };
        let (corner, rook) = unmove.rook_path();
        self.officers
            .iter()
            .zip(node.squares)
            .any(|(officer, at)| at == Some(rook) && officer.birthplace == corner)
    }

    fn stage(&mut self, number: usize, start: Node) -> Result<Outcome, Halt> {
        let Some(stage) = self.stages.get(number) else {
            return Ok(if start.position.is_start() { Outcome::Home } else { Outcome::Stuck });
        };
        if number + 1 == self.stages.len() && tempo(&start.position) != tempo(&Position::initial())
        {
            return Ok(Outcome::WrongTurn);
        }
        let (errands, event) = (self.errands(number, stage, &start), stage.event.as_ref());
        let score = self.score(&start, &errands, event);
        if score >= 2 * LOST {
            return Ok(Outcome::Stuck);
        }
        let trodden = self.trail.len();
        if number > self.furthest.0 {
            self.furthest = (number, self.trail.clone());
        }
        let mut nodes = vec![start];
        let mut queue = BinaryHeap::from([(Reverse(0), score, 0)]);
        let mut seen = HashSet::<_>::from([start.key()]);
        let mut novelty = Vec::new();
        let (mut patience, mut retries, mut wrong_tempo) = (PATIENCE, RETRIES, None);

        while let Some((_, score, index)) = queue.pop().filter(|_| patience > 0) {
            let node = nodes[index];
            if score == 0 {
                let mut ends = match event {
                    Some(event) => {
                        self.ends(&node, event).into_iter().map(|(u, end)| (Some(u), end)).collect()
                    }
                    None => vec![(None, Node { parent: None, depth: 0, ..node })],
                };
                self.rng.shuffle(&mut ends);
                let lively = |end: &&(_, Node)| !end.1.position.in_check(end.1.position.turn);
                if let Some(&(unmove, end)) = ends.iter().find(lively).or(ends.first()) {
                    self.trail.truncate(trodden);
                    let steps = std::iter::successors(node.parent, |step| nodes[step.0].parent);
                    self.trail.extend(unmove.into_iter().chain(steps.map(|step| step.1)));
                    self.trail[trodden..].reverse();
                    match self.stage(number + 1, end)? {
                        Outcome::Home => return Ok(Outcome::Home),
                        Outcome::WrongTurn if wrong_tempo.is_none() => {
                            (patience, wrong_tempo) = (TEMPO_PATIENCE, Some(tempo(&node.position)));
                            // From here on, a position with the same tempo is not at the end.
                            let other =
                                |&(Reverse(rank), score, index): &(Reverse<u32>, u32, usize)| {
                                    let same = u32::from(
                                        Some(tempo(&nodes[index].position)) == wrong_tempo,
                                    );
                                    (Reverse(rank + same * (3 << 10)), score + same * 3, index)
                                };
                            queue = queue.iter().map(other).collect();
                        }
                        _ if retries == 0 => break,
                        _ => retries -= 1,
                    }
                }
            }

            self.effort.spend()?;
            patience = patience.saturating_sub(1);
            novelty.resize(SCORES, [[EMPTY; 32]; 2]);
            let (retractor, mover) = (Retractor::new(&node.position), !node.position.turn);
            for (moved, officer) in self.officers.iter().enumerate().filter(|o| o.1.color == mover)
            {
                let Some(to) = node.squares[moved].filter(|&at| retractor.movable.has(at)) else {
                    continue;
                };
                let quiet = retractor.quiet(to, officer.piece);
                let castles = officer.piece == Piece::King && self.may_uncastle(&node, officer, to);
                for from in quiet
                    | if castles { retractor.sets(to, Piece::King)[2].origins() } else { EMPTY }
                {
                    let manner = if quiet.has(from) { Manner::Plain } else { Manner::Castling };
                    let unmove = Unmove { from, to, landed: officer.piece, captured: None, manner };
                    let mut squares = node.squares;
                    squares[moved] = Some(from);
                    if manner == Manner::Castling {
                        let (corner, rook) = unmove.rook_path();
                        squares =
                            squares.map(|at| if at == Some(rook) { Some(corner) } else { at });
                    }
                    let position = node.position.back(unmove);
                    let child = Node {
                        position,
                        squares,
                        parent: Some((index, unmove)),
                        depth: node.depth + 1,
                    };
                    if !seen.insert(child.key()) {
                        continue;
                    }
                    let mut score = self.score(&child, &errands, event);
                    score += 3 * u32::from(Some(tempo(&position)) == wrong_tempo);
                    let known = &mut novelty[(score as usize).min(SCORES - 1)][mover as usize];
                    let mut new = false;
                    for (known, at) in known.iter_mut().zip(squares) {
                        let at = at.map_or(EMPTY, Square::bitboard);
                        new |= !at.is_subset(*known);
                        *known |= at;
                    }
                    let checked = position.in_check(mover);
                    let rank = score + 3 * u32::from(!new) + u32::from(checked);
                    let order =
                        (rank << 10) + 512u32.saturating_sub(child.depth * 32) + self.rng.u32(..32);
                    queue.push((Reverse(order), score, nodes.len()));
                    nodes.push(child);
                }
            }
        }
        Ok(if wrong_tempo.is_some() { Outcome::WrongTurn } else { Outcome::Stuck })
    }
}
