//! What the program that trains the model needs from the search. It is no part of the public API.

use gamecore::{Budget, Meter};
use hexboard::bits::Grid;
use hexboard::{Cell, CellSet, Position};

use crate::model::Graph;
use crate::search::{Contents, EntryValue};
use crate::{Searcher, Solver};

/// A position that was solved on the way.
#[derive(Clone, Debug)]
pub struct Example {
    /// The position, after fill-in.
    pub position: Position,
    /// Whether the mover wins.
    pub won: bool,
    /// The nodes that it took.
    pub nodes: u32,
    /// The winning move, or else the refuted ones, each with the nodes that it took.
    pub moves: Vec<(Cell, u32)>,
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

/// Searches a position, and returns the examples whose count of nodes is `wanted`. Says
/// too whether the position itself was solved.
pub fn examples(
    solver: &Solver,
    position: &Position,
    budget: &Budget,
    wanted: &mut dyn FnMut(u32) -> bool,
) -> (Vec<Example>, bool) {
    let mut searcher = Searcher::once(*solver);
    let solved = searcher.solve(position, budget).stop().is_none();
    let mut examples = Vec::new();
    let Some(contents) = searcher.contents() else { return (examples, solved) };
    let grid = Grid::new(position.size());
    let _ = contents.try_for_each(&mut |entry| {
        if let EntryValue::Won { winner, best, .. } = entry.value
            && wanted(entry.work)
        {
            let position = entry.key.board.position(&grid, entry.key.mover);
            let won = winner == position.to_move();
            let moves = match best {
                Some(best) if won => vec![(grid.cell(best.into()), entry.work)],
                _ if won => Vec::new(),
                _ => refuted(contents, &position),
            };
            examples.push(Example { position, won, nodes: entry.work, moves });
        }
        Ok(())
    });
    (examples, solved)
}

fn refuted(contents: &dyn Contents, position: &Position) -> Vec<(Cell, u32)> {
    let refutation = |cell| match contents.work(position, cell) {
        (nodes @ 1.., Some(_)) => Some((cell, nodes)),
        _ => None,
    };
    position.empty().iter().filter_map(refutation).collect()
}

/// Turns positions into the model's input, soonest if each follows from a recent one.
#[derive(Debug)]
pub struct Describer {
    searcher: Searcher,
    meter: Meter,
}

impl Describer {
    /// A describer that sees positions as this solver would.
    pub fn new(solver: Solver) -> Self {
        Describer { searcher: Searcher::once(solver), meter: Budget::new().start() }
    }

    /// The graph of a filled-in position and the moves to choose from, unless the search would not
    /// ask the model there.
    pub fn graph(&mut self, position: &Position) -> Option<(Graph, CellSet)> {
        let question = self.searcher.question(position.size(), &self.meter, false);
        question.backend.graph(position, question.meter)
    }

    /// The first look that the search would take at a position.
    pub fn guesses(&mut self, position: &Position) -> Guesses {
        let question = self.searcher.question(position.size(), &self.meter, false);
        let look = question.backend.first_look(position, question.meter);
        let Ok(Some(look)) = look else { return Guesses::default() };
        Guesses { moves: look.moves, lead: look.lead.unwrap_or(0.0) }
    }
}
