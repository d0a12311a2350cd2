//! The checker. To trust a verdict, read this folder: it calls nothing but the board's own types.
//!
//! A lemma can cite only earlier ones, so there are no cycles and nothing recurses.

mod claim;
mod lines;
pub mod rules;

use std::io::BufRead;

use gamecore::{Budget, HeaderError, Stop};

use super::{FORMAT, MAX_LEMMAS, ProofError};
use crate::error::excerpt;
use crate::{CellSet, Color, Position};
pub use claim::{Claim, Moves};
use lines::{Lines, Lists, place};
use rules::{Lemma, Step, derive};

/// Checking so many lemmas takes about as long as searching one position.
const LEMMAS_PER_NODE: u64 = 1000;

/// A proof that has been verified, without its steps.
pub(super) struct Checked {
    pub claim: Claim,
    pub lemmas: Vec<Lemma>,
    pub verdict: u32,
    pub moves: Vec<Moves>,
}

/// Verifies a proof as it is read. `keep` sees each step, and says how many bytes it holds in all.
pub(super) fn verify(
    reader: impl BufRead,
    budget: &Budget,
    mut keep: impl FnMut(&Step<'_>) -> usize,
) -> Result<Checked, ProofError> {
    let meter = budget.start();
    let mut lines = Lines::new(reader);
    let (position, winner) = header(&mut lines)?;
    let count: usize = lines.field("lemmas")?;
    if count > MAX_LEMMAS {
        return Err(ProofError::TooLarge { lemmas: count });
    }
    let bytes = count.saturating_mul(size_of::<Lemma>());
    let mut memory = meter.claim(bytes)?;
    let mut lemmas = Vec::new();
    lemmas.try_reserve_exact(count).map_err(|_| Stop::Memory)?;

    meter.check()?;
    let mut work = meter.steps(LEMMAS_PER_NODE);
    let mut lists = Lists::default();
    for number in 1..=count {
        let Some((first, rest)) = lines.next()? else { return Err(lines.cut_short()) };
        let step = match first.parse() == Ok(number) {
            true => lists.step(rest, position.size()),
            false => Err(format!("expected lemma {number}, not {:?}", excerpt(first))),
        };
        let step = step.map_err(|reason| lines.bad(reason))?;
        let (line, rule) = (lines.number(), step.rule.name());
        let refused = |reason| ProofError::Lemma { line, lemma: number, rule, reason };
        lemmas.push(derive(position.size(), &step, &lemmas).map_err(refused)?);
        memory.resize(bytes + keep(&step))?;
        work.take(1)?;
    }

    let refused =
        |line, place: u32, reason| ProofError::Claim { line, lemma: place as usize + 1, reason };
    let verdict = place(&lines.field::<String>("verdict")?).map_err(|reason| lines.bad(reason))?;
    let mut claim = Claim::new(position, winner, verdict, &lemmas)
        .map_err(|reason| refused(lines.number(), verdict, reason))?;
    let mut moves = Vec::new();
    while let Some(next) = next_moves(&mut lines)? {
        claim.add(&next, &lemmas).map_err(|reason| refused(lines.number(), next.lemma, reason))?;
        moves.push(next);
    }
    match lines.next()? {
        Some(_) => Err(lines.bad("there is more after the end of the proof")),
        None => Ok(Checked { claim, lemmas, verdict, moves }),
    }
}

fn header(lines: &mut Lines<impl BufRead>) -> Result<(Position, Color), ProofError> {
    let Some(first) = lines.next_whole()? else { return Err(lines.cut_short()) };
    match FORMAT.version_of(first) {
        Ok(_) => {}
        Err(HeaderError::Version { version, .. }) => {
            return Err(ProofError::Version(version.to_string()));
        }
        Err(error) => return Err(lines.bad(error)),
    }
    let (size, black) = (lines.field("size")?, lines.field("black")?);
    Position::setup(size, black, CellSet::EMPTY, Color::Black).map_err(|error| lines.bad(error))?;
    let white = lines.field("white")?;
    let position =
        Position::setup(size, black, white, Color::Black).map_err(|error| lines.bad(error))?;
    Ok((position.with_to_move(lines.field("to-move")?), lines.field("winner")?))
}

/// The next line of `wins CELLS by LEMMA` or `loses CELLS by LEMMA`, until `end`.
fn next_moves(lines: &mut Lines<impl BufRead>) -> Result<Option<Moves>, ProofError> {
    let Some((first, rest)) = lines.next()? else { return Err(lines.cut_short()) };
    let moves = match (first, rest.split_once("by").filter(|(cells, _)| !cells.is_empty())) {
        ("end", _) if rest.is_empty() => return Ok(None),
        ("wins" | "loses", Some((cells, lemma))) => match cells.parse::<CellSet>() {
            Ok(cells) if cells.is_empty() => Err("no move is named".to_owned()),
            Ok(cells) => {
                place(lemma.trim()).map(|lemma| Moves { cells, win: first == "wins", lemma })
            }
            Err(error) => Err(error.to_string()),
        },
        _ => {
            Err("expected \"wins CELLS by LEMMA\", \"loses CELLS by LEMMA\" or \"end\"".to_owned())
        }
    };
    moves.map(Some).map_err(|reason| lines.bad(reason))
}
