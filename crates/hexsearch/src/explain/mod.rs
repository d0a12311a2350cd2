//! Solutions as a strong player would write them, with the proof of every word.
//!
//! ```
//! use gamecore::Budget;
//! use hexboard::Position;
//! use hexsearch::Solver;
//!
//! // A puzzle by Eric Demer.
//! let puzzle: Position = "..... / XO... / ..O.. / ....X / ..... / Black to move".parse()?;
//! let explanation = Solver::new().explain(&puzzle, &Budget::new())?;
//! assert_eq!(explanation.winning_move(), Some("a3".parse()?));
//! for failure in explanation.tries().iter().flat_map(|fight| fight.variations()) {
//!     println!("{} refutes {}", failure.reply(), failure.tries());
//! }
//! println!("{explanation}");
//! assert!(explanation.html().starts_with("<!DOCTYPE html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// find/ searches for lines that are short to tell, and writes each as a lemma. tell/ puts them into
// sentences, from which the text and the page are made.

mod ask;
mod find;
mod line;
mod page;
mod record;
#[cfg(feature = "serde")]
mod serial;
mod settlement;
mod tell;
mod trial;
mod unexplained;

use std::sync::Arc;

use gamecore::{Game, Progress, Stop};
use hexboard::proof::Proof;
use hexboard::{Cell, CellSet, Color, Picture, Position};
use hexvc::InferiorCells;

pub use line::{Fight, Line, Link, Reason, Run, Threat, Variation};
pub(crate) use page::marks;
use settlement::Settlement;
pub use trial::Trial;
pub use unexplained::Unexplained;

/// Why a position is won, in four parts: what is settled, the winning move with its main lines, the
/// opponent's threats, and the tries that fail.
///
/// It prints as text. The choice of lines and the wording may improve in any release.
#[derive(Clone, Debug)]
pub struct Explanation {
    proof: Proof,
    settlement: Settlement,
    /// If the mover wins.
    tries: Option<Fight>,
    winning_move: Option<Cell>,
    main_line: Arc<Line>,
    stop: Option<Stop>,
    spent: Progress,
}

impl Explanation {
    /// The proof of the winner and of each move's value that is decided. It plays the lines that are
    /// told.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The position that was given.
    pub fn position(&self) -> &Position {
        self.proof.claim().position()
    }

    /// Who wins with perfect play.
    pub fn winner(&self) -> Color {
        self.proof.claim().winner()
    }

    /// The moves proved to win. They are all that do if none is undecided.
    pub fn winning_moves(&self) -> CellSet {
        self.proof.claim().winning_moves()
    }

    /// The moves whose value was not reached, or was not asked for.
    pub fn undecided_moves(&self) -> CellSet {
        let moves: CellSet = self.position().moves().collect();
        moves - self.winning_moves() - self.proof.claim().losing_moves()
    }

    /// The limit that cut it short, if one did. It then has what was finished by that time.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The position with its dead, captured and settled cells filled. It has the same winner.
    pub fn equivalent_position(&self) -> &Position {
        &self.settlement.equivalent
    }

    /// The dead and captured cells.
    pub fn inferior_cells(&self) -> &InferiorCells {
        &self.settlement.inferior
    }

    /// The links by which a player's groups are already joined to an edge.
    pub fn joined(&self, color: Color) -> &[Link] {
        &self.settlement.joined[color as usize]
    }

    /// The opponent's threats, and the first moves that meet them and still lose.
    ///
    /// If the mover loses, this is the one fight of the [`main_line`](Self::main_line), beside any
    /// links. It is `None` if that line starts with no fight, or with several.
    pub fn tries(&self) -> Option<&Fight> {
        self.tries.as_ref().or(self.main_line.only_fight())
    }

    /// The winning move that is easiest to explain, if the mover has one.
    pub fn winning_move(&self) -> Option<Cell> {
        self.winning_move
    }

    /// How the winner wins: after the [`winning_move`](Self::winning_move), if there is one.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// The ladders in the main line.
    pub fn ladders(&self) -> Vec<Run> {
        let position = self.position();
        let stones = position.stones(self.winner()) | self.winning_move.into_iter().collect();
        tell::ladders(position.size(), stones, &self.main_line)
    }

    /// The position with the threats' carriers and keys, their overlap, and the winning moves.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.position());
        let mover = self.position().to_move();
        match self.tries() {
            Some(fight) => {
                for threat in &fight.threats {
                    picture =
                        picture.with_carrier(threat.carrier(), !mover).with_key(threat.key, !mover);
                }
                picture = picture.with_mustplay(fight.mustplay().unwrap_or_default());
            }
            None => picture = picture.with_carrier(self.main_line.carrier, self.winner()),
        }
        self.winning_moves().iter().fold(picture, |picture, cell| picture.with_key(cell, mover))
    }

    /// One self-contained web page: the text, beside a board on which the proof plays the reader.
    pub fn html(&self) -> String {
        page::html(self, &self.headline())
    }

    /// The nodes, time and memory that it took.
    pub fn spent(&self) -> Progress {
        self.spent
    }
}
