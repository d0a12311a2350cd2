//! Is a position legal? Rounds of growing effort, each looking for a game and for a refutation.
//!
//! A round retracts from the position, best first. It tries to refute each position that it
//! meets, and to build a game to those where both sides can move freely. If it runs out of
//! positions, they are a set that no game can enter, and that is the argument.
//!
//! A retracted position stands for all those with at least its castling rights. That loses
//! nothing: a game can begin with a few moves of knights and rooks that give up any right that it
//! never uses and lead back to the initial position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cozy_chess::{Color, File, Piece};
use fastrand::Rng;
use gamecore::{Budget, Meter, Stop, Verdict};
use hashbrown::HashMap;

use crate::board::geometry::{EMPTY, attacks, square_at};
use crate::exhaust::order::Order;
use crate::exhaust::squares::Squares;
use crate::exhaust::{Effort, cage, doors, rested};
use crate::rules::{self, Survey};
use crate::{Argument, Case, Game, Move, Position, Step, Unmove, build, proofgame};

/// Decides whether a game can reach `position`, with its castling rights and en-passant field.
///
/// "Legal" comes with a game, which may be far from the shortest, and "illegal" with an argument. Most
/// positions take milliseconds, but the problem is hard and some are never settled, so give the
/// budget a limit. The same position and enough budget always give the same answer.
pub fn legality(position: &Position, budget: &Budget) -> Verdict<Game, Argument> {
    let mut meter = budget.start();
    match decide(position, &mut meter) {
        Verdict::Yes(game) => {
            Verdict::Yes(proofgame::easy_game(position, &mut meter).unwrap_or(game))
        }
        other => other,
    }
}

pub(crate) fn decide(position: &Position, meter: &mut Meter) -> Verdict<Game, Argument> {
    let mut inquiry = Inquiry::new(position);
    loop {
        match inquiry.round(meter) {
            Ok(Some(Answer::Legal(moves))) => {
                if let Some(game) = game_to(position, moves) {
                    return Verdict::Yes(game);
                }
            }
            Ok(Some(Answer::Illegal(argument))) => return Verdict::No(argument),
            Ok(None) => {}
            Err(stop) => return Verdict::Unknown(stop),
        }
    }
}

/// The game of `moves`, after an opening that gives up the rights that `position` lacks.
pub(crate) fn game_to(position: &Position, moves: Vec<Move>) -> Option<Game> {
    let surplus = Game::new(moves.iter().copied()).ok()?.position().castling - position.castling;
    let mut opening = Vec::new();
    for (rook, knight, out) in [(File::A, File::B, File::C), (File::H, File::G, File::F)] {
        let [white, black] = Color::ALL.map(|color| {
            let (corner, home) = (square_at(color, rook, 0), square_at(color, knight, 0));
            let out = square_at(color, out, 2);
            let (there, back) = if surplus.has(corner) { (corner, home) } else { (out, home) };
            [(home, out), (there, back), (back, there), (out, home)]
                .map(|(a, b)| Move::new(a, b, None))
        });
        if !surplus.is_disjoint(rook.bitboard()) {
            opening.extend(white.into_iter().zip(black).flat_map(|(white, black)| [white, black]));
        }
    }
    let game = Game::new(opening.into_iter().chain(moves)).ok()?;
    debug_assert_eq!(game.check(position), Ok(()));
    game.check(position).is_ok().then_some(game)
}

pub(crate) enum Answer {
    /// A game that ends with at least the castling rights asked for.
    Legal(Vec<Move>),
    Illegal(Argument),
}

/// The search for one position's verdict, which can be taken up again with more effort.
pub(crate) struct Inquiry {
    root: Position,
    level: u32,
    rng: Rng,
    refuted: HashMap<Position, Vec<Step>>,
    /// The exhaustive searches, as bits, that ended without refuting a position.
    passed: HashMap<Position, u8>,
}

const CAPTURES: u8 = 1;
const CAGES: u8 = 2;
const DOORS: u8 = 4;

struct Node {
    position: Position,
    /// The node that it was first reached from.
    parent: Option<(usize, Unmove)>,
    /// The price of the retractions that led to it.
    cost: u32,
    retractions: Vec<(Unmove, usize)>,
}

enum Finding {
    Refuted(Vec<Step>),
    Reached(Vec<Unmove>),
    Nothing,
}

/// How many moves the officers and king of the more cramped side could take back, up to 4.
fn freedom(position: &Position) -> u32 {
    let (occupied, fixed) = (position.occupied(), position.castlers());
    let of = |color: Color| {
        let officers =
            position.army(color).filter(|unit| unit.1 != Piece::Pawn && !fixed.has(unit.0));
        let moves = officers.map(|(square, piece)| {
            let squares = attacks(color, piece, square, occupied) - occupied;
            let safe =
                |&to: &_| piece != Piece::King || position.attackers(!color, to, occupied) == EMPTY;
            squares.into_iter().filter(safe).take(4).count() as u32
        });
        moves.sum::<u32>()
    };
    of(Color::White).min(of(Color::Black)).min(4)
}

/// Whether `plies` retractions can be made in which no pawn moves and nothing is captured.
fn can_wait(position: &Position, plies: u32) -> bool {
    let mut quiet = position.unmoves().filter(Unmove::is_reversible);
    plies == 0 || quiet.any(|unmove| can_wait(&position.back(unmove), plies - 1))
}

impl Inquiry {
    pub(crate) fn new(position: &Position) -> Self {
        let (refuted, passed) = (HashMap::new(), HashMap::new());
        Inquiry { root: *position, level: 0, rng: Rng::with_seed(1), refuted, passed }
    }

    /// Frees what earlier rounds have found. The next round finds it again.
    pub(crate) fn forget(&mut self) {
        (self.refuted, self.passed) = Default::default();
    }

    /// One more round, with about twice the effort of the last.
    pub(crate) fn round(&mut self, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let (level, room) = (self.level, Effort::most(meter) as usize);
        self.level += 1;
        if 16 << level > 4 * room.max(64) {
            return Err(Stop::Memory);
        }
        if self.refuted.len() + self.passed.len() > room / 2 {
            self.forget();
        }
        let root = Node { position: self.root, parent: None, cost: 0, retractions: Vec::new() };
        let (mut nodes, mut known) = (vec![root], HashMap::<_, _>::from([(self.root, 0)]));
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0)]);
        // Where both sides move freely there is no end of positions, so the search takes turns
        // between basins: sets of positions with the same pawns and as many units.
        let mut visits = HashMap::<_, u32>::new();
        let (mut patience, mut tries) = (16u64 << level, 2u64 << level);
        while let Some((Reverse(rank), index, charged)) = queue.pop() {
            meter.count_node()?;
            let (position, parent) = (nodes[index].position, nodes[index].parent);
            if self.refuted.contains_key(&position) {
                continue;
            }
            if patience == 0 || nodes.len() > room {
                return Ok(None);
            }
            let basin = (
                Color::ALL
                    .map(|color| (position.units(color, Piece::Pawn), position.missing(color))),
                position.castling,
            );
            let (visits, free) = (visits.entry(basin).or_default(), can_wait(&position, 4));
            let crowding = 8 * (*visits + 1).ilog2();
            if free && crowding > charged {
                queue.push((Reverse(rank + crowding - charged), index, crowding));
                continue;
            }
            *visits += u32::from(free);
            let calm = !position.in_check(position.turn) && position.en_passant().is_none();
            let promising = if free {
                *visits < 4 || self.rng.u32(..*visits) < 4
            } else {
                level > 1 && self.rng.u8(..16) == 0
            };
            let wanted = match calm && promising {
                true if index == 0 => tries.div_ceil(3),
                true => tries.min(1),
                false => 0,
            };
            tries -= wanted;
            let finding = match position.is_start() {
                true => Finding::Reached(Vec::new()),
                false => self.examine(&position, parent.map(|parent| parent.1), wanted, meter)?,
            };
            match finding {
                Finding::Refuted(steps) => drop(self.refuted.insert(position, steps)),
                Finding::Reached(unmoves) => {
                    let tail = std::iter::successors(parent, |step| nodes[step.0].parent);
                    let unmoves = unmoves.into_iter().rev().chain(tail.map(|step| step.1));
                    return Ok(Some(Answer::Legal(
                        unmoves.map(|unmove| unmove.played()).collect(),
                    )));
                }
                Finding::Nothing => {
                    patience -= 1;
                    for unmove in position.unmoves() {
                        let (before, next) = (position.back(unmove), nodes.len());
                        let child = *known.entry(before).or_insert(next);
                        nodes[index].retractions.push((unmove, child));
                        if child == next {
                            let price = u32::from(free) + 4 * u32::from(unmove.captured.is_some());
                            let cost = nodes[index].cost + price;
                            let cramp =
                                4 - freedom(&before) + u32::from(before.in_check(before.turn));
                            queue.push((Reverse(cost + 4 * cramp + self.rng.u32(..8)), child, 0));
                            let parent = Some((index, unmove));
                            nodes.push(Node {
                                position: before,
                                parent,
                                cost,
                                retractions: Vec::new(),
                            });
                        }
                    }
                }
            }
        }
        let cases = nodes.into_iter().map(|Node { position, retractions, .. }| Case {
            position,
            steps: self.refuted.remove(&position).unwrap_or_default(),
            retractions,
        });
        Ok(Some(Answer::Illegal(Argument { cases: cases.collect() })))
    }

    /// Tries the rules and the exhaustive searches on `position`, which `unmove` led to, and makes
    /// the `wanted` number of tries at a game.
    fn examine(
        &mut self,
        position: &Position,
        unmove: Option<Unmove>,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<Finding, Stop> {
        let survey = match rules::deduce(position) {
            Ok(survey) => survey,
            Err(steps) => return Ok(Finding::Refuted(steps)),
        };
        if position.unmove_sets().next().is_none() {
            return Ok(Finding::Nothing);
        }
        let level = self.level - 1;
        // A retraction that could be played again changes nothing that the searches look at.
        let mut passed = match unmove.is_some_and(|unmove| unmove.is_reversible()) {
            true => CAPTURES | CAGES | DOORS,
            false => self.passed.get(position).copied().unwrap_or(0),
        };
        let share = if unmove.is_none() { 1024 << level } else { 512 << (level / 2) };

        if passed & CAPTURES == 0 || wanted > 0 {
            let (mut order, mut effort) = (Order::new(&survey), Effort::new(meter, 16 * share));
            match rested(order.exists(&mut effort))? {
                Some(false) => return Ok(Finding::Refuted(survey.conclude(Step::CaptureOrder))),
                None => {}
                Some(true) => {
                    let mut squares = Squares::new(&survey, order);
                    for attempt in 0..=wanted {
                        let noise =
                            if attempt == 0 { 0 } else { 1 + self.rng.u32(..=level.min(7)).pow(2) };
                        let plan =
                            squares.plan(&mut self.rng, noise, &mut Effort::new(meter, 4 * share));
                        let plan = match rested(plan)? {
                            Some(None) => {
                                return Ok(Finding::Refuted(survey.conclude(Step::CaptureSquares)));
                            }
                            Some(Some(plan)) => plan,
                            None => break,
                        };
                        passed |= CAPTURES;
                        if attempt > 0
                            && let Some(unmoves) =
                                build::retract(&survey, &plan, &mut self.rng, meter)?
                        {
                            return Ok(Finding::Reached(unmoves));
                        }
                    }
                }
            }
        }
        if let Some(step) = locks(&survey, &mut passed, share, meter)? {
            return Ok(Finding::Refuted(survey.conclude(step)));
        }
        self.passed.insert(*position, passed);
        Ok(Finding::Nothing)
    }
}

/// Looks for a cage or a door that stays shut, unless that search has been `passed`.
fn locks(
    survey: &Survey,
    passed: &mut u8,
    share: u64,
    meter: &mut Meter,
) -> Result<Option<Step>, Stop> {
    if *passed & CAGES == 0 {
        let mut all_open = true;
        for window in cage::windows() {
            match rested(cage::opens(&survey.position, window, &mut Effort::new(meter, share / 4)))?
            {
                Some(false) => return Ok(Some(Step::Cage { window })),
                found => all_open &= found.is_some(),
            }
        }
        *passed |= u8::from(all_open) * CAGES;
    }
    if *passed & DOORS == 0 && doors::retreats(&survey.position) <= 8 + share.ilog2() {
        match rested(doors::open(survey, &mut Effort::new(meter, share)))? {
            Some(false) => return Ok(Some(Step::Doors)),
            found => *passed |= u8::from(found.is_some()) * DOORS,
        }
    }
    Ok(None)
}
