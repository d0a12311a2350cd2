//! A finished puzzle.

use std::fmt;

use gamecore::{Budget, Stop};
use hexboard::proof::Proof;
use hexboard::record::Record;
use hexboard::{Cell, CellSet, Position};

use crate::Solver;
use crate::explain::Explanation;

/// How hard a puzzle is, by the lemmas in the proof that its solution wins and all else loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Under 500 lemmas.
    Easy,
    /// Under 1,200.
    Medium,
    /// Under 3,000.
    Hard,
    /// Any more.
    Expert,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: &[Grade] = &[Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

    fn of(lemmas: usize) -> Grade {
        match lemmas {
            ..500 => Grade::Easy,
            500..1200 => Grade::Medium,
            1200..3000 => Grade::Hard,
            _ => Grade::Expert,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

gamecore::serde_as_text!(write Grade);

/// A position in which the player to move wins with one move only.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) proof: Proof,
    pub(super) solution: Cell,
    pub(super) obvious: CellSet,
    pub(super) told: Option<Box<Explanation>>,
}

impl Puzzle {
    /// The position.
    pub fn position(&self) -> &Position {
        self.proof.claim().position()
    }

    /// The move that wins.
    pub fn solution(&self) -> Cell {
        self.solution
    }

    /// The moves that suggest themselves, and lose: the two in the mustplay region that carry most
    /// current, and the one on both players' shortest paths.
    pub fn obvious_moves(&self) -> CellSet {
        self.obvious
    }

    /// The proof that the solution wins and that every other move loses.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// How hard it is.
    pub fn grade(&self) -> Grade {
        Grade::of(self.proof.claim().lemmas())
    }

    /// Tells the solution, and keeps that for the [`record`](Self::record).
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn explain(&mut self, budget: &Budget) -> Result<&Explanation, Stop> {
        let told = Solver::new().explain(self.position(), budget)?;
        Ok(self.told.insert(Box::new(told)))
    }

    /// The puzzle as a game record. Its main line is the solution, and each obvious move is a
    /// variation with the reply that refutes it. Once it has been [explained](Self::explain), it has
    /// all the lines that are told, and the whole text on the winning move. Nothing at the start
    /// gives the solution away.
    pub fn record(&self) -> Record {
        let mut record = Record::new(*self.position());
        let mover = self.position().to_move();
        record.comment(&format!("{mover} to move and win. Grade: {}.", self.grade()));
        if let Some(told) = self.told.as_ref().filter(|_| record.play(mover, self.solution).is_ok())
        {
            record.comment(&told.to_string());
            record.back();
            record = told.add_lines(record);
        }
        // These moves come from the proof, so all are legal.
        let written = self.write_moves(&mut record);
        assert_eq!(written, Ok(()));
        record
    }

    fn write_moves(&self, record: &mut Record) -> Result<(), hexboard::Error> {
        let mover = self.position().to_move();
        record.play(mover, self.solution)?;
        if self.told.is_none() {
            record.comment("The only move that wins.");
        }
        record.back();
        for cell in self.obvious {
            record.play(mover, cell)?;
            match self.proof.strategy_after(cell).and_then(|strategy| strategy.last_move()) {
                _ if record.current().comment().is_some() => {}
                Some(reply) => {
                    record.comment(&format!("This fails to {reply}."));
                    record.play(!mover, reply)?;
                    record.back();
                }
                None => record.comment("This fails."),
            }
            record.back();
        }
        Ok(())
    }
}

/// The position, the answer and the grade, without the proof.
#[cfg(feature = "serde")]
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use hexboard::serial::{self, Names};
        use serde::ser::SerializeMap;

        let mut map = serializer.serialize_map(None)?;
        serial::position(&mut map, self.position())?;
        map.serialize_entry("winning_move", &self.solution)?;
        map.serialize_entry("obvious_moves", &Names(self.obvious))?;
        map.serialize_entry("grade", &self.grade())?;
        map.serialize_entry("lemmas", &self.proof.claim().lemmas())?;
        map.serialize_entry("hexworld", &Record::new(*self.position()).hexworld().ok())?;
        map.end()
    }
}
