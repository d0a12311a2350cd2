//! Which officer is which: a past for each one on the board and for each one that was captured.

use std::ops::Range;

use cozy_chess::{Color, File, Piece, Square};
use fastrand::Rng;

use crate::board::geometry::{EDGES, OFFICERS, square_at, starter};
use crate::exhaust::extended_kernel::{self, Capture, Plan};
use crate::exhaust::pawns::{Pawns, owner};
use crate::rules::Survey;
use crate::rules::assignment::{self, NEVER};

/// The cost of a past that begins on another square: an officer at home is best left there.
const AWAY_COST: u8 = 3;
/// The cost of a promotion. It is small, since the plan has most of them anyway.
const PROMOTION_COST: u8 = 1;
/// The cost of a promotion whose officer is then captured, which a game could do without.
const VICTIM_PROMOTION_COST: u8 = 4;
/// The random part of each cost is below some number of this range. So some casts follow the costs
/// closely, and others hardly at all.
const NOISE: Range<u8> = 2..12;
/// One in so many promotions that nobody needs is kept, in case its pawn cannot be reached sooner.
const SPARE_PROMOTION_ODDS: u8 = 8;

/// Where an officer is first met, going backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Survives(Square),
    /// The index of the capture in the plan.
    TakenByPawn(usize),
    TakenByOfficer,
}

/// A king or an officer. There are at most thirty-two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Officer {
    pub(super) color: Color,
    pub(super) piece: Piece,
    pub(super) fate: Fate,
    /// Its home square, or its promotion square.
    pub(super) birthplace: Square,
    /// The pawn that it once was.
    pub(super) pawn: Option<usize>,
}

/// The officers, and the plan with most of the promotions that nobody needs struck out.
pub(super) fn cast(survey: &Survey, plan: &Plan, rng: &mut Rng) -> (Vec<Officer>, Plan) {
    let mut officers = Vec::new();
    let mut plan = plan.clone();
    for color in Color::ALL {
        let living = survey.position.army(color).filter(|unit| OFFICERS.contains(&unit.1));
        let mut roles: Vec<_> =
            living.map(|(at, piece)| (Fate::Survives(at), at, Some(piece))).collect();
        let mut graves = Vec::new();
        for (index, capture) in plan.captures.iter().enumerate() {
            if capture.victim.is_none()
                && capture.taker.is_some_and(|taker| owner(taker.0) != color)
            {
                roles.push((Fate::TakenByPawn(index), capture.square, None));
                graves.push(capture.square);
            }
        }
        let pawn = |column: usize| column.checked_sub(8).map(|file| color as usize * 8 + file);
        let end = plan.end;
        let birthplace = |column: usize| match pawn(column) {
            Some(pawn) => end.square(pawn).filter(|&square| EDGES.has(square)),
            None => Some(square_at(color, File::index(column), 0)),
        };

        let choices = extended_kernel::choices(survey, color, &end, &graves);
        let mut costs = [[NEVER; 16]; 16];
        let noise = rng.u8(NOISE);
        for ((row, choices), (_, at, piece)) in costs.iter_mut().zip(choices).zip(&roles) {
            for column in (0..16).filter(|column| choices >> column & 1 == 1) {
                let away = u8::from(birthplace(column) != Some(*at)) * AWAY_COST;
                let promotion =
                    if piece.is_some() { PROMOTION_COST } else { VICTIM_PROMOTION_COST };
                row[column] = away + u8::from(column >= 8) * promotion + rng.u8(..noise);
            }
        }
        let columns = assignment::cheapest(&costs[..roles.len()], 16).1;

        for column in 0..16 {
            let Some(birthplace) = birthplace(column) else { continue };
            let role =
                columns[..roles.len()].iter().position(|&c| c == column).map(|row| roles[row]);
            let (mut fate, at, piece) = role.unwrap_or((Fate::TakenByOfficer, birthplace, None));
            let pawn = pawn(column);
            if role.is_none()
                && rng.u8(..SPARE_PROMOTION_ODDS) > 0
                && pawn.is_some_and(|pawn| strike_out(&mut plan, pawn))
            {
                continue;
            }
            let piece = piece.unwrap_or_else(|| {
                let fits = |piece: &Piece| {
                    survey.routes(color).promoted(*piece, birthplace.file()).has(at)
                };
                let kinds: Vec<_> = OFFICERS.into_iter().filter(fits).collect();
                let promoted = rng.choice(kinds).unwrap_or(Piece::Knight);
                if pawn.is_some() { promoted } else { starter(birthplace).1 }
            });
            if piece == Piece::King {
                fate = survey.position.king(color).map_or(fate, Fate::Survives);
            }
            officers.push(Officer { color, piece, fate, birthplace, pawn });
        }
    }
    (officers, plan)
}

/// Has an officer capture `pawn` before it promotes, if the captures leave it that choice.
fn strike_out(plan: &mut Plan, pawn: usize) -> bool {
    let mut after = plan.captures.last().map_or_else(Pawns::initial, |capture| capture.after);
    let Some(square) = after.square(pawn).filter(|&square| !EDGES.has(square)) else {
        return false;
    };
    after.put(pawn, None);
    plan.end.put(pawn, None);
    plan.captures.push(Capture { taker: None, square, victim: Some(pawn), after });
    true
}
