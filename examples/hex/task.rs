//! From a position to its answer.

use gamecore::Budget;
use hexboard::record::Record;
use hexsearch::{Searcher, Solver};
use hexvc::{Analysis, Rules};

use crate::args::Task;
use crate::report::Report;
use crate::{analyse, explain, solve};

impl Task {
    /// Does the task for the position at the record's cursor.
    pub fn answer(self, record: &Record, budget: &Budget) -> Result<Report, hexboard::Error> {
        let position = record.position();
        Ok(match self {
            Task::Show => Report::Shown(record.clone().into()),
            Task::Solve { all, proof, swap } => {
                let (solver, budget) =
                    (Solver::new().with_proof(proof), solve::needed(position, swap, budget));
                Report::Solved(solve::afresh(&solver, position, all, &budget).into(), swap)
            }
            Task::Analyse { swap } => Report::Assessed(
                analyse::afresh(&mut Searcher::default(), position, swap, budget).into(),
            ),
            // These take one thread, so that the same position always gets the same text.
            Task::Explain { tried: Some(cell), .. } => {
                match Searcher::new(Solver::new()).explain_move(position, cell, budget)? {
                    Ok(trial) => Report::Tried(Box::new(trial)),
                    Err(unexplained) => Report::Explained(*position, Err(unexplained)),
                }
            }
            Task::Explain { tried: None, previews } => {
                let told = explain::afresh(position, budget, previews);
                Report::Explained(*position, told.map(Box::new))
            }
            Task::Vc { pure } => {
                let rules = if pure { Rules::pure() } else { Rules::strong() };
                Report::Analysed(*position, Analysis::new(position, &rules, budget).map(Box::new))
            }
        })
    }
}
