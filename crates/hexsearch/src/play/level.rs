//! Weaker play, for people who are learning the game.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use gamecore::Meter;
use hexboard::{Cell, Position};

use super::Player;
use crate::shortest_path::{self, Paths};

/// How well a [`Player`] plays. Below `Full` it does not use the solver, and needs next to no time.
///
/// It is written as its name, and read from that or from its number, 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Most of its moves are casual: somewhere near the shortest paths.
    Beginner,
    /// One move in four is casual.
    Novice,
    /// Draws its move from the network's first guess.
    Intermediate,
    /// Searches a few positions.
    Advanced,
    /// Uses all of its budget.
    #[default]
    Full,
}

/// Text that names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write beginner, novice, intermediate, advanced or full, or a number from 1 to 5")]
#[non_exhaustive]
pub struct UnknownLevel;

/// The nodes of an advanced move.
const FEW_NODES: u64 = 24;

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] =
        &[Level::Beginner, Level::Novice, Level::Intermediate, Level::Advanced, Level::Full];

    /// The share of its moves that are casual.
    fn carelessness(self) -> f32 {
        match self {
            Level::Beginner => 0.7,
            Level::Novice => 0.25,
            _ => 0.0,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "novice", "intermediate", "advanced", "full"][*self as usize])
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let is_named = |(number, level): &(usize, &Level)| {
            text.eq_ignore_ascii_case(&level.to_string()) || text.parse() == Ok(*number)
        };
        (1..).zip(Level::ALL).find(is_named).map(|(_, &level)| level).ok_or(UnknownLevel)
    }
}

impl Player {
    /// A move below the full level. The same seed and position give the same one.
    pub(super) fn play_down(&mut self, position: &Position, meter: &Meter) -> Option<Cell> {
        let random = &mut Rng::with_seed(self.seed ^ position.zobrist());
        let nodes = if self.level == Level::Advanced { FEW_NODES } else { 1 };
        let _ = self.searcher.glance(position, nodes, meter);
        if random.f32() < self.level.carelessness() {
            let paths = hexboard::Color::ALL.map(|color| Paths::of(position, color));
            let length = |cell| paths.iter().map(|it| it.length(cell)).sum::<usize>();
            let least = position.empty().iter().map(length).min()?;
            let odds = |cell| (cell, (least as f32 - length(cell) as f32).exp());
            return draw(position.empty().iter().map(odds).collect(), random);
        }
        let (root, moves) =
            (self.searcher.tree.find(position)?, self.searcher.tree.moves(position));
        match root.decision() {
            Some(it) if it.winner == position.to_move() => {
                it.best.or_else(|| shortest_path::onward_cell(position))
            }
            _ if self.level == Level::Advanced => moves.first().map(|it| it.cell),
            _ => draw(moves.iter().map(|it| (it.cell, it.prior)).collect(), random),
        }
    }
}

/// A cell, with a chance in proportion to its weight.
fn draw(weights: Vec<(Cell, f32)>, random: &mut Rng) -> Option<Cell> {
    let mut left = random.f32() * weights.iter().map(|it| it.1).sum::<f32>();
    let is_reached = |(_, weight): &&(Cell, f32)| {
        left -= weight;
        left <= 0.0
    };
    weights.iter().find(is_reached).or(weights.first()).map(|it| it.0)
}
