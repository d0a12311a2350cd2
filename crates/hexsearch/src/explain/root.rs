//! The given position: the value of every move, and which winning move to tell.

use gamecore::{Budget, Game, Stop};
use hexboard::proof::draft::Moves;
use hexboard::{Cell, CellSet, Color, Position};
use hexvc::InferiorCells;

use super::Explanation;
use super::chain::Web;
use super::goal::Goal;
use super::line::{Fight, Line, Threat};
use super::questions::Questions;
use super::teller::Teller;
use crate::Solver;

/// How many moves of the hardest defence are followed, when a win is too long to tell in full.
const DEPTH: usize = 4;
/// The effort for the winning move's line, in cells examined.
const EFFORT: usize = 480_000;

impl Solver {
    /// Finds the value of every move, and a short way to tell why.
    ///
    /// This costs about as much as [`solve_all`](Self::solve_all) with a proof, and up to some
    /// seconds more to choose the lines. The result is repeatable.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn explain(&self, position: &Position, budget: &Budget) -> Result<Explanation, Stop> {
        let mut teller = Teller::new(Questions::new(*self, position.size(), budget));
        let (inferior, winner) =
            (InferiorCells::new(position), teller.questions.solve(position)?.winner);
        let (mut moves, mut tries, mut winning_move) = (Vec::new(), None, None);
        let (main_line, verdict) = if winner == position.to_move() && position.winner().is_none() {
            let (fight, winning) = teller.contest(&Goal::win(position, !winner), true)?;
            let Threat { key: best, line } = teller.clearest(position, winning, &inferior)?;
            moves = teller.values(position, &fight, winning, (best, &line))?;
            let verdict = teller.questions.lemmas().key(line.lemma, best);
            (tries, winning_move) = (Some(fight), Some(best));
            (line, verdict)
        } else {
            let line = teller.tell(&Goal::win(position, winner), DEPTH)?;
            let verdict = line.lemma;
            (line, verdict)
        };
        let (lemmas, spent) = teller.questions.finish();
        let proof = lemmas.finish(*position, verdict, moves);
        let joined = Color::ALL.map(|color| Web::new(position, color).edge_links());
        Ok(Explanation { proof, inferior, joined, tries, winning_move, main_line, spent })
    }
}

impl Teller {
    /// The winning move with the shortest line, or else the one whose win has the fewest cells.
    fn clearest(
        &mut self,
        position: &Position,
        winning: CellSet,
        inferior: &InferiorCells,
    ) -> Result<Threat, Stop> {
        let goal = Goal::win(position, position.to_move());
        let useful = winning & (inferior.filled().empty() | inferior.captured(position.to_move()));
        let mut ranked = Vec::new();
        for cell in if useful.is_empty() { winning } else { useful } {
            let tries = self.survey(&goal.with(cell).filled().0)?.tries().unwrap_or(usize::MAX);
            ranked.push((tries, self.questions.solve(&position.after(&cell))?.carrier.len(), cell));
        }
        ranked.sort_unstable();
        let moves: Vec<Cell> = ranked.iter().take(8).map(|&(.., cell)| cell).collect();
        if let Some(found) = self.shortest(&goal, Some(&moves), u32::MAX, EFFORT)? {
            return Ok(found);
        }
        let (.., key) = ranked
            .into_iter()
            .min_by_key(|&(_, cells, _)| cells)
            .expect("a winner has a winning move");
        Ok(Threat { key, line: self.outline(&goal.with(key), DEPTH)? })
    }

    /// The lemma of every move's value. Those that are told come first.
    fn values(
        &mut self,
        position: &Position,
        fight: &Fight,
        winning: CellSet,
        (best, line): (Cell, &Line),
    ) -> Result<Vec<Moves>, Stop> {
        let mut moves = vec![Moves { cells: best.into(), win: true, lemma: line.lemma }];
        let (mut losing, mut others) = (position.empty() - winning, winning - best.into());
        for lemma in self.semis(fight) {
            let cells = losing - self.questions.lemmas().lemma(lemma).carrier;
            moves.push(Moves { cells, win: false, lemma });
            losing -= cells;
        }
        if fight.threats.is_empty() {
            let lemma = self.questions.lemma(&position.with_to_move(!position.to_move()))?;
            moves.push(Moves { cells: std::mem::take(&mut others), win: true, lemma });
        }
        for cell in others {
            moves.push(Moves {
                cells: cell.into(),
                win: true,
                lemma: self.questions.lemma(&position.after(&cell))?,
            });
        }
        moves.retain(|moves| !moves.cells.is_empty());
        Ok(moves)
    }
}
