//! Analysis of any position: each side's chance, the best moves and their lines.
//!
//! A tree search, steered by a network, makes the estimates. The solver works beside it, and an
//! estimate gives way to a proved value as soon as there is one.
//!
//! ```
//! use hexsearch::hexboard::record::Record;
//! use hexsearch::{Budget, Searcher};
//!
//! let game: Record = "11x11 f6 a1".parse()?;
//! let assessment = Searcher::default().analyse(game.position(), &Budget::new().with_nodes(20));
//! assert_eq!(assessment.winner(), None);
//! assert!(assessment.chance().is_some_and(|black| black > 0.5));
//! println!("{assessment}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assess;
mod opening;
#[cfg(feature = "serde")]
mod serial;
mod words;

use gamecore::{Progress, Stop};
use hexboard::{Cell, Color, Picture, Position};

pub(crate) use assess::{DOUBT, start};
pub(crate) use words::percent;

/// What is known and believed of a position. It prints as text, with a heat map.
#[derive(Clone, Debug)]
pub struct Assessment {
    position: Position,
    winner: Option<Color>,
    chance: Option<f64>,
    candidates: Vec<Prospect>,
    heat: Vec<(Cell, f64)>,
    swaps: Option<bool>,
    /// Whether the candidates are first moves that the opponent may take over.
    is_offer: bool,
    stop: Option<Stop>,
    spent: Progress,
}

/// One of the moves in an [`Assessment`].
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    winner: Option<Color>,
    chance: f64,
    visits: u32,
    /// It begins with the move.
    line: Vec<Cell>,
}

impl Assessment {
    /// The position that was given.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins with perfect play, if the solver has proved that.
    /// [`Searcher::prove`](crate::Searcher::prove) then writes the proof.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// The chance that Black wins with perfect play. It is exactly 0 or 1 only if the winner is
    /// proved, and otherwise an estimate. There is none if the budget allowed no look at all.
    pub fn chance(&self) -> Option<f64> {
        self.chance
    }

    /// The moves that were searched, best first. A move ranks by its chance and by how well that is
    /// tested. Among proved wins the quickest comes first, and among losses the most stubborn.
    pub fn candidates(&self) -> &[Prospect] {
        &self.candidates
    }

    /// How much of the search's attention a cell has had, from 0 to 1: half by the network's first
    /// guess, and half by the visits.
    pub fn heat(&self, cell: Cell) -> f64 {
        self.heat.iter().find(|it| it.0 == cell).map_or(0.0, |it| it.1)
    }

    /// Whether the player to move does better to swap than to play a candidate, if the
    /// [swap rule](crate::Searcher::analyse_with_swap) offers that choice.
    pub fn swaps(&self) -> Option<bool> {
        self.swaps
    }

    /// Why it was cut short: it was cancelled, or the budget did not reach to an estimate.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The nodes, time and memory that it took.
    pub fn spent(&self) -> Progress {
        self.spent
    }

    /// The heat map. Each candidate bears the mover's chance after it, or `win` or `loss` if that is
    /// proved.
    pub fn picture(&self) -> Picture {
        let mover = self.position.to_move();
        let picture = Picture::new(&self.position).with_heat(|cell| self.heat(cell).sqrt());
        let picture = picture.with_title(self.headline());
        self.candidates
            .iter()
            .fold(picture, |picture, it| picture.with_label(it.cell(), it.label(mover)))
    }
}

impl Prospect {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.line[0]
    }

    /// Who wins after it, if that is proved.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// Black's chance after it. It is exactly 0 or 1 only if the winner is proved.
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// How often the tree search went through it. A chance that rests on few visits is rough.
    pub fn visits(&self) -> u32 {
        self.visits
    }

    /// The move, and the play that is expected after it.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }
}

/// A player's chance, given Black's; or Black's, given the player's.
pub(crate) fn for_color(color: Color, chance: f64) -> f64 {
    if color == Color::Black { chance } else { 1.0 - chance }
}

/// Black's chance when the winner is proved.
pub(crate) fn certain(winner: Color) -> f64 {
    for_color(winner, 1.0)
}
