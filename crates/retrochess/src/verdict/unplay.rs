//! The last moves that every game to a position shares.
//!
//! The search keeps every position that can stand so many plies from the end and has not been
//! refuted. Their retractions are grouped by move. One move is that of a known game; it is forced
//! once all the others are refuted, and the tail ends when another is shown to be legal.

use cozy_chess::Piece;
use gamecore::{Budget, Meter, Stop, Verdict};

use crate::verdict::legality::{Answer, Inquiry, game_to};
use crate::{Argument, Flaw, Game, Move, Position, Unmove};

/// The rounds given to the question of which unit a forced move captured.
const VICTIM_ROUNDS: u32 = 5;

/// One way to take back a ply, and what became of it.
#[derive(Clone, Debug)]
pub struct Retraction {
    unmove: Unmove,
    after: Position,
    refutation: Option<Argument>,
}

impl Retraction {
    /// The move, with its victim.
    pub fn unmove(&self) -> Unmove {
        self.unmove
    }

    /// The position that it is taken back from. A ply has several if a later one may have
    /// captured different units.
    pub fn after(&self) -> &Position {
        &self.after
    }

    /// The position that it leads back to, with the castling rights that it must have at least.
    pub fn before(&self) -> Position {
        self.after.back(self.unmove)
    }

    /// Why [`before`](Self::before) is illegal, if that was shown.
    pub fn refutation(&self) -> Option<&Argument> {
        self.refutation.as_ref()
    }
}

/// A ply that every game shares.
#[derive(Clone, Debug)]
pub struct Ply {
    /// The retraction of a known game.
    witness: Retraction,
    retractions: Vec<Retraction>,
}

impl Ply {
    /// The move: its squares and its promotion are the same in every game.
    pub fn played(&self) -> Move {
        self.witness.unmove.played()
    }

    /// The move as it was played in one game.
    pub fn witness(&self) -> &Retraction {
        &self.witness
    }

    /// What it may have captured, with `None` for nothing. A single entry is forced.
    pub fn captured(&self) -> Vec<Option<Piece>> {
        let open = self.retractions.iter().filter(|retraction| retraction.refutation.is_none());
        let mut victims: Vec<_> = open.map(|retraction| retraction.unmove.captured).collect();
        victims.sort();
        victims.dedup();
        victims
    }

    /// Every way to take the ply back. All those with another move are refuted.
    pub fn retractions(&self) -> &[Retraction] {
        &self.retractions
    }
}

/// The forced last moves of a legal position.
#[derive(Clone, Debug)]
pub struct Tail {
    plies: Vec<Ply>,
    games: Vec<Game>,
    rivals: Vec<Retraction>,
    stop: Option<Stop>,
}

impl Tail {
    /// The plies proved to be forced, the last move first.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The same moves in playing order.
    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().rev().map(Ply::played).collect()
    }

    /// Two games that part just before the tail, which shows that it is the longest. If the
    /// search [stopped](Self::stop), there is only one.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// If the search stopped, the rivals to the next ply back that were still open.
    pub fn open_rivals(&self) -> &[Retraction] {
        &self.rivals
    }

    /// The limit that ended the search before the tail was known to be the longest.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// Verifies that each ply lists all retractions, and each refutation; and that the games end
    /// in `position` with the tail, and part just before it.
    ///
    /// A no carries the first flaw. The cases of [`Flaw::Retractions`] count plies from the end.
    pub fn check(&self, position: &Position, budget: &Budget) -> Verdict<(), Flaw> {
        crate::check::verdict(self.flaw(position, &mut budget.start()))
    }

    fn flaw(&self, position: &Position, meter: &mut Meter) -> Result<Option<Flaw>, Stop> {
        let mut standing = vec![*position];
        for (case, ply) in self.plies.iter().enumerate() {
            let mut earlier = Vec::new();
            for after in &standing {
                for (unmove, before) in crate::check::retractions::all(after) {
                    let listed =
                        ply.retractions.iter().find(|r| (&r.after, r.unmove) == (after, unmove));
                    match listed.and_then(Retraction::refutation) {
                        Some(argument) => {
                            if let Some(flaw) = argument.flaw(&before, meter)? {
                                return Ok(Some(flaw));
                            }
                        }
                        None if listed.is_some() && unmove.played() == ply.played() => {
                            earlier.push(before)
                        }
                        None => return Ok(Some(Flaw::Retractions { case })),
                    }
                }
            }
            standing = earlier;
        }
        let moves = self.moves();
        let heads = self.games.iter().filter(|game| game.check(position).is_ok());
        let heads: Vec<_> =
            heads.filter_map(|game| game.moves().strip_suffix(&moves[..])).collect();
        match heads[..] {
            [_] if self.stop.is_some() => Ok(None),
            [one, other] if one.last() != other.last() => Ok(None),
            _ => Ok(Some(Flaw::Games)),
        }
    }
}

/// Finds the longest run of last moves that every game to `position` shares.
///
/// The verdict is "yes" as soon as the position is known to be legal. If the budget runs out after
/// that, the [`Tail`] has the plies proved so far and the rivals still open.
pub fn unplay(position: &Position, budget: &Budget) -> Verdict<Tail, Argument> {
    let mut meter = budget.start();
    let game = match crate::verdict::legality::decide(position, &mut meter) {
        Verdict::Yes(game) => game,
        Verdict::No(argument) => return Verdict::No(argument),
        Verdict::Unknown(stop) => return Verdict::Unknown(stop),
    };
    let mut tail = Tail { plies: Vec::new(), games: vec![game], rivals: Vec::new(), stop: None };
    tail.stop = tail.lengthen(position, &mut meter).err();
    Verdict::Yes(tail)
}

impl Tail {
    fn lengthen(&mut self, position: &Position, meter: &mut Meter) -> Result<(), Stop> {
        let mut standing = vec![*position];
        loop {
            let all = standing.iter().flat_map(|&after| {
                after
                    .unmoves()
                    .map(|unmove| Retraction { unmove, after, refutation: None })
                    .collect::<Vec<_>>()
            });
            let mut retractions: Vec<_> = all.collect();
            let known = self.games[0].moves().iter().rev().nth(self.plies.len()).copied();
            let is_rival = |retraction: &Retraction| Some(retraction.unmove.played()) != known;
            match self.settle(position, &mut retractions, is_rival, None, meter) {
                Ok(None) => {}
                Ok(Some(cook)) => {
                    self.games.push(cook);
                    return Ok(());
                }
                Err(stop) => {
                    retractions.retain(|retraction| {
                        is_rival(retraction) && retraction.refutation.is_none()
                    });
                    self.rivals = retractions;
                    return Err(stop);
                }
            }

            let moves = self.games[0].moves();
            let head = Game::new(
                moves[..moves.len().saturating_sub(self.plies.len() + 1)].iter().copied(),
            );
            let reached = head.map_or(Position::BLANK, |head| head.position());
            let is_witness = |retraction: &Retraction| {
                let before = retraction.before();
                !is_rival(retraction)
                    && (before.kinds, before.colors) == (reached.kinds, reached.colors)
            };
            // Only the initial position has no ply before it in the known game, and it has rivals.
            let witness = retractions.iter().find(|r| is_witness(r)).cloned().ok_or(Stop::Cycle)?;
            let victims = self.settle(
                position,
                &mut retractions,
                |r| !is_witness(r),
                Some(VICTIM_ROUNDS),
                meter,
            );
            standing.clear();
            for retraction in
                retractions.iter().filter(|retraction| retraction.refutation.is_none())
            {
                standing
                    .extend(Some(retraction.before()).filter(|before| !standing.contains(before)));
            }
            self.plies.push(Ply { witness, retractions });
            victims?;
        }
    }

    /// Tries to refute the `chosen` retractions. With no limit on the `rounds`, it goes on until
    /// all are refuted or one is legal, and returns that one's game.
    fn settle(
        &self,
        position: &Position,
        retractions: &mut [Retraction],
        chosen: impl Fn(&Retraction) -> bool,
        rounds: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Option<Game>, Stop> {
        let open = retractions
            .iter_mut()
            .filter(|retraction| retraction.refutation.is_none() && chosen(retraction));
        let mut open: Vec<_> =
            open.map(|retraction| (Inquiry::new(&retraction.before()), retraction)).collect();
        // A move that changes little is the likeliest to be legal.
        open.sort_by_key(|(_, retraction)| {
            (retraction.unmove.captured.is_some(), !retraction.unmove.is_reversible())
        });
        for _ in 0..rounds.unwrap_or(u32::MAX) {
            let mut still = Vec::new();
            let crowded = open.len() > 4;
            for (mut inquiry, retraction) in open {
                match inquiry.round(meter)? {
                    Some(Answer::Illegal(argument)) => retraction.refutation = Some(argument),
                    Some(Answer::Legal(_)) if rounds.is_some() => {}
                    Some(Answer::Legal(mut moves)) => {
                        moves.push(retraction.unmove.played());
                        moves.extend(self.moves());
                        match game_to(position, moves) {
                            Some(game) => return Ok(Some(game)),
                            None => still.push((inquiry, retraction)),
                        }
                    }
                    None => {
                        if crowded {
                            inquiry.forget();
                        }
                        still.push((inquiry, retraction));
                    }
                }
            }
            open = still;
            if open.is_empty() {
                break;
            }
        }
        Ok(None)
    }
}
