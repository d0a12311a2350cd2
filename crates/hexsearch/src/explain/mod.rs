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

// root.rs values every move. outline.rs and plan.rs search for lines that are short to tell, on what
// survey.rs and chain.rs see without reading. planner.rs writes each line as a lemma, and oracle.rs
// asks the searcher. wording.rs and narrative.rs then put the lines into the sentences of prose.rs,
// from which the text and the page are made.

mod chain;
mod goal;
mod ladder;
mod line;
mod narrative;
mod oracle;
mod outline;
mod page;
mod plan;
mod planner;
mod prose;
mod record;
mod root;
#[cfg(feature = "serde")]
mod serial;
mod survey;
mod tables;
mod text;
mod unexplained;
mod wording;

use std::sync::Arc;

use gamecore::Progress;
use hexboard::proof::Proof;
use hexboard::{Cell, CellSet, Color, Picture, Position};
use hexvc::InferiorCells;

pub use line::{Fight, Line, Link, Reason, Run, Threat, Variation};
pub use unexplained::Unexplained;

/// Why a position is won, in four parts: what is settled, the opponent's threats, the tries that
/// fail, and the winning move with its main lines.
///
/// It prints as text. The choice of lines and the wording may improve in any release.
#[derive(Clone, Debug)]
pub struct Explanation {
    proof: Proof,
    inferior: InferiorCells,
    joined: [Vec<Link>; 2],
    /// If the mover wins.
    tries: Option<Fight>,
    winning_move: Option<Cell>,
    main_line: Arc<Line>,
    spent: Progress,
}

impl Explanation {
    /// The proof of the winner and of every move's value. It plays the lines that are told.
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

    /// Every move that wins.
    pub fn winning_moves(&self) -> CellSet {
        self.proof.claim().winning_moves()
    }

    /// The dead and captured cells.
    pub fn inferior_cells(&self) -> &InferiorCells {
        &self.inferior
    }

    /// The links by which a player's groups are already joined to an edge.
    pub fn joined(&self, color: Color) -> &[Link] {
        &self.joined[color as usize]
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
        let mut found = Vec::new();
        let stones = position.stones(self.winner()) | self.winning_move.into_iter().collect();
        ladder::collect(position.size(), stones, self.winning_move, &self.main_line, &mut found);
        found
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
        page::html(self)
    }

    /// The nodes, time and memory that it took.
    pub fn spent(&self) -> Progress {
        self.spent
    }
}
