//! An officer whose routes hold no unit of its kind has been captured. If no enemy pawn can have
//! captured on those squares, it is one victim fewer for the pawns.

use cozy_chess::Color;

use super::Survey;
use crate::Step;
use crate::board::geometry::{rank, starter};

/// A larger region makes a poor argument, and is left to the rule on victims.
const CRAMPED: u32 = 12;

/// The confined officers that are not yet known to be.
pub(crate) fn more(survey: &Survey) -> Vec<Step> {
    let mut found = Vec::new();
    for color in Color::ALL {
        for origin in rank(color, 0) - survey.premises.confined {
            let region = survey.routes(color).officer(origin.file());
            let heirs = survey.position.units(color, starter(origin).1);
            if region.len() <= CRAMPED && region.is_disjoint(heirs | survey.routes(!color).captures)
            {
                found.push(Step::Confined { origin, region });
            }
        }
    }
    found
}
