//! Proof games: the shortest, those of an exact length, and all of them.

mod army;
mod distances;
mod search;
mod solo;

use cozy_chess::Color;
use gamecore::{Budget, Meter, Stop};

use self::search::Search;
use crate::verdict::legality::{Answer, Inquiry};
use crate::{Argument, Game, Position, rules};

/// The longest game that is looked for, in plies.
const MOST_PLIES: u32 = 400;

/// How long a proof game is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// As short as any game to the position.
    Shortest,
    /// Exactly so many plies, which is at most 400.
    Plies(u32),
}

/// A length that is past the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a proof game of {0} plies is asked for, and the limit is {MOST_PLIES}")]
pub struct LengthError(u32);

/// What [`proof_games`] found.
#[derive(Clone, Debug)]
pub struct ProofGames {
    games: Vec<Game>,
    plies: u32,
    refutation: Option<Argument>,
    stop: Option<Stop>,
}

impl ProofGames {
    /// The games found, all of one length.
    ///
    /// If they are fewer than were asked for, and nothing [stopped](Self::stop) the search, there
    /// are no others. That, and that none is shorter, rests on the exhaustive search.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The length that was searched last. If the shortest was asked for, no game is shorter.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// Why there is no game of any length, if that was shown.
    pub fn refutation(&self) -> Option<&Argument> {
        self.refutation.as_ref()
    }

    /// The limit that ended the search early.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

/// Finds up to `most` games of the given `length` that end in `position`.
///
/// Ask for two to test a problem for cooks and duals. The time grows steeply with the number of
/// moves that the diagram does not account for, and with the captures.
///
/// # Errors
/// If `length` is past the limit.
pub fn proof_games(
    position: &Position,
    length: Length,
    most: usize,
    budget: &Budget,
) -> Result<ProofGames, LengthError> {
    let first = u32::from(position.turn == Color::Black);
    let (first, last) = match length {
        Length::Shortest => (first, MOST_PLIES),
        Length::Plies(plies @ ..=MOST_PLIES) => (plies, plies),
        Length::Plies(plies) => return Err(LengthError(plies)),
    };
    let (mut meter, mut inquiry) = (budget.start(), Some(Inquiry::new(position)));
    let mut found = ProofGames { games: Vec::new(), plies: first, refutation: None, stop: None };
    let survey = rules::deduce(position).ok();
    let mut search = survey.as_ref().map(|survey| Search::new(survey, most.max(1)));
    let mut run = || {
        // The search for a refutation gets a small share of the nodes, until a game is known.
        let mut spent = 0;
        for plies in (first..=last).step_by(2) {
            found.plies = plies;
            while let Some(open) =
                inquiry.as_mut().filter(|_| spent * 16 <= meter.progress().nodes())
            {
                let before = meter.progress().nodes();
                match open.round(&mut meter) {
                    Ok(Some(Answer::Illegal(argument))) => {
                        found.refutation = Some(argument);
                        return Ok(());
                    }
                    Ok(Some(Answer::Legal(_))) | Err(Stop::Memory) => inquiry = None,
                    Ok(None) => {}
                    Err(stop) => return Err(stop),
                }
                spent += meter.progress().nodes() - before;
            }
            if let Some(search) = search.as_mut().filter(|_| plies % 2 == position.turn as u32) {
                search.run(plies, &mut meter)?;
                if !search.games.is_empty() {
                    return Ok(());
                }
            }
        }
        if length == Length::Shortest { Err(Stop::Nodes) } else { Ok(()) }
    };
    found.stop = run().err();
    found.games = search.map_or_else(Vec::new, |search| search.games);
    found.games.truncate(most);
    Ok(found)
}

/// A shortest game, if one is found in a few milliseconds.
pub(crate) fn easy_game(position: &Position, meter: &mut Meter) -> Option<Game> {
    let (survey, budget) = (rules::deduce(position).ok()?, meter.remaining().with_nodes(300));
    let (mut search, mut meter) = (Search::new(&survey, 1), budget.start());
    for plies in (position.turn as u32..40).step_by(2) {
        search.run(plies, &mut meter).ok()?;
        if !search.games.is_empty() {
            break;
        }
    }
    search.games.pop()
}
