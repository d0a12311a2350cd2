//! The given position: the value of every move, and which winning move to tell.

use gamecore::sorting::SortShort;
use gamecore::{Budget, Game, Meter, Stop};
use hexboard::proof::draft::Moves;
use hexboard::{Cell, CellSet, Color, Position};
use hexvc::InferiorCells;

use super::chain::Web;
use super::goal::Goal;
use super::line::{Fight, Line, Threat};
use super::planner::Planner;
use super::unexplained::Known;
use super::{Explanation, Unexplained};
use crate::{Searcher, Solver};

/// How many moves of the hardest defence are followed, when a win is too long to tell in full.
const DEPTH: usize = 4;
/// The effort for the winning move's line, in cells examined.
const EFFORT: u64 = 480_000;
/// How many winning moves share that effort.
const CANDIDATES: usize = 8;

impl Solver {
    /// Finds the value of every move, and a short way to tell why.
    ///
    /// This costs about as much as [`solve_all`](Self::solve_all) with a proof, and then a bounded
    /// amount more to choose the lines: tens of seconds, if the win is long. It uses one thread, so
    /// that the result is repeatable.
    ///
    /// # Errors
    /// The limit that was reached. [`Searcher::explain`] also says what was proved by then.
    pub fn explain(&self, position: &Position, budget: &Budget) -> Result<Explanation, Stop> {
        let mut searcher = Searcher::new(self.with_threads(1));
        explain(&mut searcher, &mut Known::nothing(position), &budget.start())
    }
}

impl Searcher {
    /// The same as [`Solver::explain`], with the help of all that the searcher knows. The choice of
    /// lines depends on that, and with several threads it varies from run to run.
    ///
    /// # Errors
    /// The limit that was reached, with the winner and the values of moves that were proved by then.
    pub fn explain(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Explanation, Unexplained> {
        let mut known = Known::nothing(position);
        explain(self, &mut known, &budget.start()).map_err(|stop| match stop {
            Stop::Fault => Unexplained::new(Known::nothing(position), stop),
            _ => Unexplained::new(known.with(&self.known(position)), stop),
        })
    }
}

/// Explains the position of `known`, and notes there what is proved on the way.
fn explain(searcher: &mut Searcher, known: &mut Known, meter: &Meter) -> Result<Explanation, Stop> {
    let position = known.position;
    let mut planner = Planner::new(searcher, position.size(), meter)?;
    let winner = planner.oracle.solve(&position)?.winner;
    known.winner = Some(winner);

    let inferior = InferiorCells::new(&position);
    let mut moves = Vec::new();
    let mut tries = None;
    let mut winning_move = None;
    let main_line = if winner == position.to_move() && position.winner().is_none() {
        let (fight, winning) = planner.contest(&Goal::win(&position, !winner), true)?;
        known.set_winning_moves(winning);
        let best = planner.clearest(&position, winning, &inferior)?;
        moves = planner.values(&position, &fight, winning, best.key, &best.line)?;
        tries = Some(fight);
        winning_move = Some(best.key);
        best.line
    } else {
        known.set_winning_moves(CellSet::EMPTY);
        planner.tell(&Goal::win(&position, winner), DEPTH)?
    };

    let mut lemmas = planner.oracle.into_lemmas();
    let verdict = winning_move.map_or(main_line.lemma, |key| lemmas.key(main_line.lemma, key));
    Ok(Explanation {
        proof: lemmas.finish(position, verdict, moves),
        inferior,
        joined: Color::ALL.map(|color| Web::new(&position, color).edge_links()),
        tries,
        winning_move,
        main_line,
        spent: meter.progress(),
    })
}

impl Planner<'_> {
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
            ranked.push((tries, self.oracle.solve(&position.after(&cell))?.carrier.len(), cell));
        }
        ranked.sort_short_by(Ord::cmp);
        let moves: Vec<Cell> = ranked.iter().take(CANDIDATES).map(|&(.., cell)| cell).collect();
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
        best: Cell,
        line: &Line,
    ) -> Result<Vec<Moves>, Stop> {
        let mut moves = vec![Moves { cells: best.into(), win: true, lemma: line.lemma }];
        let mut losing = position.empty() - winning;
        let mut others = winning - best.into();
        for lemma in self.semis(fight) {
            let cells = losing - self.oracle.lemmas().lemma(lemma).carrier;
            moves.push(Moves { cells, win: false, lemma });
            losing -= cells;
        }
        if fight.threats.is_empty() {
            let lemma = self.oracle.lemma(&position.with_to_move(!position.to_move()))?;
            moves.push(Moves { cells: std::mem::take(&mut others), win: true, lemma });
        }
        for cell in others {
            moves.push(Moves {
                cells: cell.into(),
                win: true,
                lemma: self.oracle.lemma(&position.after(&cell))?,
            });
        }
        moves.retain(|moves| !moves.cells.is_empty());
        Ok(moves)
    }
}
