//! The commands, each as a call to the library.

use anyhow::Result;
use gamecore::Budget;
use retrochess::{FactsReport, LegalityReport, Length, UnmovesReport, UnplayReport};

use crate::answer::Answer;
use crate::input::Problem;

/// The most games that `--all` lists.
const MOST_GAMES: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Task {
    Show,
    Unmoves { filter: bool },
    Legal { check: bool },
    Facts,
    Unplay { reasons: bool, check: bool },
    Proofgame { plies: Option<u32>, all: bool },
}

impl Task {
    pub fn answer(self, problem: &Problem, budget: &Budget) -> Result<Answer> {
        let diagram = &problem.diagram;
        Ok(match self {
            Task::Show => Answer::Show(*diagram),
            Task::Unmoves { filter } => {
                let list = if filter { UnmovesReport::plausible } else { UnmovesReport::new };
                Answer::Unmoves(list(&problem.position()?))
            }
            Task::Legal { check } => {
                let decide = if check { LegalityReport::checked } else { LegalityReport::new };
                Answer::Legal(decide(diagram, budget))
            }
            Task::Facts => Answer::Facts(FactsReport::new(diagram, budget)),
            Task::Unplay { reasons, check } => {
                let unplay = if check { UnplayReport::checked } else { UnplayReport::new };
                Answer::Unplay(Box::new(unplay(&problem.position()?, budget).with_reasons(reasons)))
            }
            Task::Proofgame { plies, all } => {
                let length = plies.map_or(Length::Shortest, Length::Plies);
                // One game more than is listed shows whether the list is complete.
                let most = if all { MOST_GAMES + 1 } else { 1 };
                let mut found = diagram.proof_games(length, most, budget)?;
                found.truncate(MOST_GAMES, None);
                Answer::Proofgame(found)
            }
        })
    }
}
