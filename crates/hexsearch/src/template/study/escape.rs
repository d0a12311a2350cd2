//! Ladder escapes: finitely many templates settle every distance.
//!
//! The definitions, and the idea of a finite test, are from HexWiki's "Theory of ladder escapes",
//! by Wccanard and Peter Selinger. Write `(x, h)` for column `x` at height `h` above the edge. The
//! ladder stone is in column 0, then come `n` empty columns as high as the ladder, then the pattern.
//! `T(n)` says that the stone joins the edge, with White to move.
//!
//! **Second row.** The stone is `(0, 2)`, and `(0, 1)` is empty. White must take that cell, and
//! Black pushes to `(1, 2)`. So `T(n)` gives `T(n + 1)`, and `T(0)` settles all.
//!
//! **Third row.** The stone is `(0, 3)`, and `(0, 2)`, `(0, 1)` and `(−1, 1)` are empty. Black
//! threatens `(0, 2)`, so White must take one of the three. Let `n ≥ 1`.
//!
//! - After `(−1, 1)`, Black's `(1, 2)` has a bridge to the stone and two ways to the edge.
//! - After `(0, 2)`, Black pushes to `(1, 3)` and wins if `T(n − 1)`.
//! - After `(0, 1)`, Black gets `(0, 2)` for nothing, as White must answer at `(−1, 1)`; and gets no
//!   more, as White can pair those two cells. So Black wins exactly if `Y(n)`: Black, to move with
//!   stones on `(0, 3)` and `(0, 2)`, joins. Hence `T(n)` gives `Y(n)`.
//!
//! `Y(n)` gives `Y(n + 1)`: Black plays `(1, 2)` and White must take `(1, 1)`. Black lacks `(1, 3)`,
//! but its one neighbour further on is `(2, 3)`, which `(1, 2)` touches too. So `T(1)` gives every
//! `Y(n)`, and then each `T(n)` gives the next. `T(0)` and `T(1)` settle all.

use gamecore::{Budget, Stop, Verdict};
use hexboard::{CellSet, Color, Position, Size};

use crate::template::prove::Prover;
use crate::template::{Error, Ladder};
use crate::{Searcher, Solver};

/// Whether a pattern escapes a ladder. It prints as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    position: Position,
    ladder: Ladder,
    verdict: Verdict<CellSet, usize>,
}

impl Escape {
    /// The pattern, with the defender's stones on every other cell.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The ladder that runs into it.
    pub fn ladder(&self) -> Ladder {
        self.ladder
    }

    /// The verdict, as [`Ladder::escape`] gives it.
    pub fn verdict(&self) -> Verdict<CellSet, usize> {
        self.verdict
    }

    /// Why the verdict is unknown, if it is.
    pub fn stop(&self) -> Option<Stop> {
        self.verdict.stop()
    }
}

impl Ladder {
    /// Does a pattern of the attacker's stones and empty cells escape the ladder from every distance?
    ///
    /// Distance is counted in lines of cells that lean towards the ladder as they leave the edge:
    /// columns, for a ladder from the left along the bottom. At distance 0 the ladder stone is in the
    /// last line before the pattern.
    ///
    /// A yes carries the cells of the carrier that the escape uses. A no carries the least distance
    /// from which the ladder is stopped.
    ///
    /// # Errors
    /// Those of [`template`](Self::template).
    pub fn escape(
        &self,
        size: Size,
        stones: CellSet,
        carrier: CellSet,
        budget: &Budget,
    ) -> Result<Verdict<CellSet, usize>, Error> {
        let mut searcher = Searcher::once(Solver::new());
        Ok(searcher.escape(*self, size, stones, carrier, budget)?.verdict)
    }
}

impl Searcher {
    /// Asks what [`Ladder::escape`] asks, and keeps the question with the answer.
    ///
    /// # Errors
    /// Those of [`Ladder::template`].
    pub fn escape(
        &mut self,
        ladder: Ladder,
        size: Size,
        stones: CellSet,
        carrier: CellSet,
        budget: &Budget,
    ) -> Result<Escape, Error> {
        // All are placed before any is solved, so that bad input is refused at once.
        let distances = 0..ladder.row() - 1;
        let tests = distances.map(|distance| ladder.place(size, stones, carrier, distance));
        let tests = tests.collect::<Result<Vec<_>, _>>()?;

        let mut prover = Prover::new(self, budget);
        let mut verdict = Verdict::Yes(CellSet::EMPTY);
        for (distance, (test, motion)) in tests.iter().enumerate() {
            let Verdict::Yes(used) = verdict else { break };
            verdict = match prover.win(test, Color::White) {
                Ok(win) if win.winner == Color::White => Verdict::No(distance),
                Ok(win) => Verdict::Yes(used | motion.preimage(win.carrier, carrier)),
                Err(stop) => Verdict::Unknown(stop),
            };
        }

        let attacker = ladder.edge().color();
        let others = size.cells() - stones - carrier;
        let [black, white] = Color::ALL.map(|it| if it == attacker { stones } else { others });
        let position = Position::setup(size, black, white, !attacker)
            .expect("a pattern that could be placed lies on its board");
        Ok(Escape { position, ladder, verdict })
    }
}
