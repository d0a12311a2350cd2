//! Facts in words.

use std::fmt;

use cozy_chess::{Color, Piece};

use super::names::{agree, count, list, original, side, squares, units};
use super::words;
use crate::Facts;
use crate::board::geometry::{EDGES, EMPTY, rank};

/// A longer list of the squares where a unit may have started tells the reader nothing.
const MOST_ORIGINS: u32 = 3;
/// Nor does a longer list of the units that a pawn may have taken.
const MOST_VICTIMS: u32 = 4;

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.survey.position;
        let mut lines: Vec<_> =
            self.survey.steps.iter().map(|step| words::sentence(position, step, EMPTY)).collect();
        for color in Color::ALL {
            let name = side(color);
            let made = count(position.missing(!color), "capture");
            lines.push(match self.pawn_captures(color) {
                0 => format!("{name} has made {made}."),
                by_pawns => format!("{name} has made {made}, at least {by_pawns} with pawns."),
            });
            let known = self.promoted() & position.side(color);
            let promotions = self.promotions(color);
            if !known.is_empty() {
                lines.push(format!(
                    "{} {} promoted.",
                    units(position, known),
                    agree(known, "is", "are")
                ));
            }
            if promotions > known.len() {
                lines.push(format!(
                    "{name} has at least {} on the board.",
                    count(promotions, "promoted unit")
                ));
            }
            for square in position.side(color) - self.unmoved() - self.survey.premises.gates {
                let origins = self.origins(square);
                let pawn = position.kind(Piece::Pawn).has(square);
                let plain =
                    origins.is_subset(if pawn { square.file().bitboard() } else { rank(color, 0) });
                if !plain && origins.len() <= MOST_ORIGINS && origins.is_disjoint(EDGES) {
                    lines.push(format!(
                        "{} started on {}.",
                        units(position, square.bitboard()),
                        squares(origins, "or")
                    ));
                }
            }
        }
        for capture in self.captures() {
            let Some(pawn) = capture.pawn() else { continue };
            let victims = capture.victims();
            let taken = match victims.len() {
                ..=MOST_VICTIMS => {
                    format!(", taking {}", list(victims.into_iter().map(original), "or"))
                }
                _ => String::new(),
            };
            lines.push(format!(
                "{} last captured on {}{taken}.",
                units(position, pawn.bitboard()),
                squares(capture.squares(), "or")
            ));
        }
        f.write_str(&lines.join("\n"))
    }
}
