//! What the program that trains the model needs from the search. It is no part of the public API.

use std::sync::Mutex;

use gamecore::{Budget, Meter};
use hexboard::bits::Grid;
use hexboard::{Cell, CellSet, Color, Position};

use crate::model::{Graph, Weights};
use crate::search::{Appraisal, EntryValue, Numbers, Start, lock};
pub use crate::tree::{Decision, Tried};
use crate::{Searcher, Solver};

/// One question to the model in the course of a search.
#[derive(Clone, Debug)]
pub struct Look {
    /// The position, after fill-in.
    pub position: Position,
    /// What the model was told.
    pub graph: Graph,
    /// The moves that were ranked.
    pub moves: CellSet,
    /// The logarithm of the odds that it gave the mover.
    pub lead: f32,
}

/// What a search has learnt of a position.
#[derive(Clone, Copy, Debug)]
pub struct Learnt {
    /// The position, after fill-in.
    pub position: Position,
    /// The nodes spent on it.
    pub nodes: u32,
    /// What came of them.
    pub outcome: Outcome,
}

/// How far a position is solved.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The winner, the carrier, and the mover's winning move if it is known.
    Won(Color, CellSet, Option<Cell>),
    /// The proof number for a loss of the mover's, in nodes.
    Open(f32),
}

/// A search that keeps its questions to the model.
#[derive(Debug)]
pub struct Study {
    searcher: Searcher,
    /// The questions, in their order.
    pub looks: Vec<Look>,
    /// Whether the position was solved.
    pub solved: bool,
}

impl Study {
    /// Searches a position.
    pub fn new(solver: &Solver, position: &Position, budget: &Budget) -> Study {
        let (mut searcher, meter) = (Searcher::once(*solver), budget.start());
        let mut question = searcher.question(position.size(), &meter, false);
        *question.backend.looks() = Some(Vec::new());
        let solved = question.settle(position, Start::Root).is_ok();
        let looks = question.backend.looks().take().unwrap_or_default();
        Study { searcher, looks, solved }
    }

    /// What was learnt of a position, or of the one after a move.
    pub fn learnt(&self, position: &Position, cell: Option<Cell>) -> Option<Learnt> {
        let start = cell.map_or(Start::Winner, |_| Start::After(cell));
        let (entry, grid) =
            (self.searcher.contents()?.entry(position, start)?, Grid::new(position.size()));
        let outcome = match entry.value {
            EntryValue::Won { winner, carrier, best, .. } => {
                Outcome::Won(winner, grid.unpack(carrier), best.map(|best| grid.cell(best.into())))
            }
            EntryValue::Open(numbers) => {
                Outcome::Open(numbers.disproof as f32 / Numbers::UNIT as f32)
            }
        };
        let position = entry.key.board.position(&grid, entry.key.mover);
        Some(Learnt { position, nodes: entry.work, outcome })
    }
}

/// What the model makes of a position.
#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// The moves that the search would try, each with how many times worse than the best it looks,
    /// as a logarithm. There are none if the position is decided.
    pub moves: Vec<(Cell, f32)>,
    /// The logarithm of the odds that the mover wins, or zero if the model was not asked.
    pub lead: f32,
}

/// Gives the model's guesses, soonest if each position follows from a recent one.
#[derive(Debug)]
pub struct Guide {
    searcher: Searcher,
    meter: Meter,
}

impl Guide {
    /// A guide that sees positions as this solver would.
    pub fn new(solver: Solver) -> Self {
        Guide { searcher: Searcher::once(solver), meter: Budget::new().start() }
    }

    /// The first look that the search would take at a position.
    pub fn guesses(&mut self, position: &Position) -> Guesses {
        let question = self.searcher.question(position.size(), &self.meter, false);
        let look = question.backend.first_look(position, question.meter);
        let Ok(Some(look)) = look else { return Guesses::default() };
        Guesses { moves: look.moves, lead: look.lead.unwrap_or(0.0) }
    }
}

/// The player's tree search with weights of the trainer's, and without the solver.
#[derive(Debug)]
pub struct Pupil<'a> {
    searcher: Searcher,
    weights: &'a Weights,
}

impl<'a> Pupil<'a> {
    /// Enough for the connections along the few lines of a short search.
    const MEMORY: usize = 96 << 20;

    /// A pupil that has seen no position yet.
    pub fn new(weights: &'a Weights) -> Self {
        Pupil { searcher: Searcher::once(Solver::new()), weights }
    }

    /// Adds up to so many nodes below a position, all of them after its move on `first` if given.
    pub fn grow(&mut self, position: &Position, first: Option<Cell>, nodes: u64) {
        let meter = Budget::new().with_memory(Self::MEMORY).start();
        let _ = self.searcher.grow(position, first, (nodes, 1), self.weights, &meter);
    }

    /// The chance of the player to move in a position that has been grown, or how it is decided.
    pub fn chance(&self, position: &Position) -> Result<f32, Decision> {
        let node = self.searcher.tree.find(position).expect("the position has been grown");
        node.decision().map_or(Ok(node.chance()), Err)
    }

    /// Its moves.
    pub fn moves(&self, position: &Position) -> Vec<Tried> {
        self.searcher.tree.moves(position)
    }

    /// The position after fill-in, and what the network is told of it, unless that is decided.
    pub fn look(&mut self, position: &Position) -> Option<(Position, Graph)> {
        let (meter, look) = (Budget::new().with_memory(Self::MEMORY).start(), Mutex::new(None));
        let weights = self.weights;
        let _ = self.searcher.with_scouts(position.size(), 1, &meter, &|scout, _| {
            let filled = scout.reach(position, None);
            if let Ok(Appraisal::Open { .. }) = scout.appraise(&filled, weights, &meter) {
                *lock(&look) = Some((filled, scout.graph().clone()));
            }
        });
        lock(&look).take()
    }
}
