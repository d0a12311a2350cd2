//! The last moves that every game to a position shares.
//!
//! The search keeps every position that can stand so many plies from the end and has not been
//! refuted. Their retractions are grouped by move. One move is that of a known game; it is forced
//! once all the others are refuted, and the tail ends when another is shown to be legal.
//!
//! Nothing is dropped without a refutation, and [`Tail::check`] lists the retractions afresh.

use cozy_chess::Piece;
use gamecore::sorting::SortShort;
use gamecore::{Budget, Claim, Meter, Stop, Verdict};

use super::inquiry::{Answer, Inquiry};
use super::legality::{decide, game_to};
use crate::search::{Cut, Pruning};
use crate::{Argument, Flaw, Game, Move, Position, Unmove};

/// The rounds given to the question of which unit a forced move captured.
const VICTIM_ROUNDS: u32 = 5;
/// With more inquiries open than this, none remembers anything between its rounds. Their memory
/// would add up, and most are about to be settled anyway.
const FEW_INQUIRIES: usize = 4;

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

    /// The memory that its evidence takes.
    pub(crate) fn bytes(&self) -> usize {
        let all = self.plies.iter().flat_map(|ply| &ply.retractions).chain(&self.rivals);
        all.map(|it| size_of::<Retraction>() + it.refutation().map_or(0, Argument::bytes)).sum()
    }

    /// Verifies that each ply lists all retractions, and each refutation; and that the games end
    /// in `position` with the tail, and part just before it.
    ///
    /// A no carries the first flaw. The cases of [`Flaw::Retractions`] count plies from the end.
    pub fn check(&self, position: &Position, budget: &Budget) -> Verdict<(), Flaw> {
        crate::check::verdict(self.flaw(position, &budget.start()))
    }

    fn flaw(&self, position: &Position, meter: &Meter) -> Result<Option<Flaw>, Stop> {
        let mut standing = vec![*position];
        for (case, ply) in self.plies.iter().enumerate() {
            let mut earlier = Vec::new();
            for after in &standing {
                meter.check()?;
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
    forced_tail(position, Pruning::ALL, &budget.start())
}

pub(crate) fn forced_tail(
    position: &Position,
    pruning: Pruning,
    meter: &Meter,
) -> Verdict<Tail, Argument> {
    let game = match decide(position, pruning, meter) {
        Verdict::Yes(game) => game,
        Verdict::No(argument) => return Verdict::No(argument),
        Verdict::Unknown(stop) => return Verdict::Unknown(stop),
    };
    let mut tail = Tail { plies: Vec::new(), games: vec![game], rivals: Vec::new(), stop: None };
    let search =
        |evidence| TailSearch { position, tail: &mut tail, evidence, pruning, meter }.run();
    tail.stop = meter.claim(0).and_then(search).err();
    Verdict::Yes(tail)
}

/// The search that lengthens a tail, ply by ply.
struct TailSearch<'a> {
    position: &'a Position,
    tail: &'a mut Tail,
    /// Pays for the retractions and refutations that the tail keeps.
    evidence: Claim,
    pruning: Pruning,
    meter: &'a Meter,
}

/// A retraction that is neither refuted nor known to be legal, and the search for which it is.
type Open<'a> = (Inquiry, &'a mut Retraction);

impl TailSearch<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let mut standing = vec![*self.position];
        loop {
            let mut retractions = self.retractions(&standing)?;
            let known = self.tail.games[0].moves().iter().rev().nth(self.tail.plies.len()).copied();
            let is_rival = |retraction: &Retraction| Some(retraction.unmove.played()) != known;
            match self.refute_rivals(&mut retractions, &is_rival) {
                Ok(None) => {}
                Ok(Some(other)) => {
                    self.tail.games.push(other);
                    return Ok(());
                }
                Err(stop) => {
                    retractions.retain(|it| is_rival(it) && it.refutation.is_none());
                    self.tail.rivals = retractions;
                    return Err(stop);
                }
            }

            // Only the initial position has no ply before it in the known game, and it has rivals.
            let witness = self.witness(&retractions).ok_or(Stop::Fault)?;
            let victims = self.refute_victims(&mut retractions, &witness);
            standing.clear();
            for before in
                retractions.iter().filter(|it| it.refutation.is_none()).map(|it| it.before())
            {
                if !standing.contains(&before) {
                    standing.push(before);
                }
            }
            self.tail.plies.push(Ply { witness, retractions });
            victims?;
        }
    }

    /// Every retraction from the positions that are `standing`.
    fn retractions(&mut self, standing: &[Position]) -> Result<Vec<Retraction>, Stop> {
        let count = standing.iter().map(|after| after.perft(1) as usize).sum();
        self.evidence.grow(count * size_of::<Retraction>())?;
        let mut retractions = Vec::with_capacity(count);
        for &after in standing {
            let retraction = |unmove| Retraction { unmove, after, refutation: None };
            retractions.extend(after.unmoves().map(retraction));
        }
        Ok(retractions)
    }

    /// The one of the `retractions` that takes back the known game's next ply.
    fn witness(&self, retractions: &[Retraction]) -> Option<Retraction> {
        let moves = self.tail.games[0].moves();
        let (&played, head) =
            moves[..moves.len().checked_sub(self.tail.plies.len())?].split_last()?;
        let reached = Game::new(head.iter().copied()).ok()?.position();
        let is_witness =
            |it: &&Retraction| it.unmove.played() == played && it.before().has_units_of(&reached);
        retractions.iter().find(is_witness).cloned()
    }

    /// Goes on until every rival is refuted, or one is legal. Then it returns that one's game.
    fn refute_rivals(
        &mut self,
        retractions: &mut [Retraction],
        is_rival: &dyn Fn(&Retraction) -> bool,
    ) -> Result<Option<Game>, Stop> {
        let (mut open, _claim) = self.inquiries(retractions, is_rival)?;
        while !open.is_empty() {
            if let Some(mut moves) = self.round(&mut open, true)? {
                moves.extend(self.tail.moves());
                return game_to(self.position, moves).map(Some);
            }
        }
        Ok(None)
    }

    /// Spends a few rounds on the retractions of the forced move that differ from the `witness`.
    /// Each that is refuted is one victim fewer, and one position fewer to retract from.
    fn refute_victims(
        &mut self,
        retractions: &mut [Retraction],
        witness: &Retraction,
    ) -> Result<(), Stop> {
        let differs = |it: &Retraction| !it.before().has_units_of(&witness.before());
        let (mut open, _claim) = self.inquiries(retractions, &differs)?;
        let rounds = if self.pruning.has(Cut::Victims) { VICTIM_ROUNDS } else { 0 };
        for _ in 0..rounds {
            self.round(&mut open, false)?;
        }
        Ok(())
    }

    /// An inquiry for each `chosen` retraction that is not yet refuted, and the claim for them.
    fn inquiries<'r>(
        &self,
        retractions: &'r mut [Retraction],
        chosen: &dyn Fn(&Retraction) -> bool,
    ) -> Result<(Vec<Open<'r>>, Claim), Stop> {
        let mut wanted: Vec<_> =
            retractions.iter_mut().filter(|it| it.refutation.is_none() && chosen(it)).collect();
        // A move that changes little is the likeliest to be legal.
        wanted.sort_short_by_key(|it| (it.unmove.captured.is_some(), !it.unmove.is_reversible()));
        // A round moves them from one list to another.
        let claim = self.meter.claim(2 * wanted.len() * size_of::<Open>())?;
        let open = wanted.into_iter().map(|it| (Inquiry::new(&it.before(), self.pruning), it));
        Ok((open.collect(), claim))
    }

    /// Gives each `open` inquiry a round, and drops those that it settles. If `one_is_enough`, it
    /// ends at the first that is legal, and returns the moves up to and with that retraction.
    fn round(
        &mut self,
        open: &mut Vec<Open>,
        one_is_enough: bool,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let count = open.len();
        for (mut inquiry, retraction) in std::mem::replace(open, Vec::with_capacity(count)) {
            match inquiry.round(self.meter)? {
                Some(Answer::Illegal(argument)) => {
                    self.evidence.grow(argument.bytes())?;
                    retraction.refutation = Some(argument);
                }
                Some(Answer::Legal(mut moves)) if one_is_enough => {
                    moves.push(retraction.unmove.played());
                    return Ok(Some(moves));
                }
                Some(Answer::Legal(_)) => {}
                None => {
                    if count > FEW_INQUIRIES {
                        inquiry.forget();
                    }
                    open.push((inquiry, retraction));
                }
            }
        }
        Ok(None)
    }
}
