//! What a search has solved, as examples for the model to learn from.

use std::convert::Infallible;

use gamecore::Budget;
use hexboard::bits::Word;
use hexboard::{Cell, CellSet, Position, Size};
use hexvc::dispatch;
use hexvc::engine::Kernel;

use super::node::{Node, Ranked};
use super::threats::Threats;
use super::{Goal, Search};
use crate::Solver;
use crate::model::Graph;
use crate::table::Key;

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
    dispatch!(solver.platform, position.size(), W, kernel => {
        let mut search = Search::<W, _>::new(kernel, position.size(), *solver, budget.start());
        let solved = search.run(position, Goal::Winner).stop().is_none();
        (search.examples(wanted), solved)
    })
}

/// Turns positions of one size into the model's input, soonest if each follows from a recent one.
pub struct Describer(Box<dyn Describe>);

trait Describe {
    fn graph(&mut self, position: &Position) -> Option<(Graph, CellSet)>;
    fn guesses(&mut self, position: &Position) -> Guesses;
}

impl Describer {
    /// A describer for one size of board.
    pub fn new(solver: Solver, size: Size) -> Self {
        dispatch!(solver.platform, size, W, kernel => {
            Describer(Box::new(Search::<W, _>::new(kernel, size, solver, Budget::new().start())))
        })
    }

    /// The graph of a filled-in position and the moves to choose from, unless the search would not
    /// ask the model there.
    pub fn graph(&mut self, position: &Position) -> Option<(Graph, CellSet)> {
        self.0.graph(position)
    }

    /// The first look that the search would take at a position.
    pub fn guesses(&mut self, position: &Position) -> Guesses {
        self.0.guesses(position)
    }
}

impl std::fmt::Debug for Describer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Describer").finish_non_exhaustive()
    }
}

impl<W: Word, K: Kernel> Search<W, K> {
    fn examples(&self, wanted: &mut dyn FnMut(u32) -> bool) -> Vec<Example> {
        let mut examples = Vec::new();
        let Ok(()) = self.shared.try_for_each(|key, node, nodes| {
            if let Node::Solved(win) = node
                && wanted(nodes)
            {
                let won = win.winner == key.mover;
                let moves = match win.best {
                    Some(best) if won => vec![(self.grid().cell(best.into()), nodes)],
                    _ if won => Vec::new(),
                    _ => self.refuted(key),
                };
                let position = key.board.position(self.grid(), key.mover);
                examples.push(Example { position, won, nodes, moves });
            }
            Ok::<_, Infallible>(())
        });
        examples
    }

    fn refuted(&self, key: &Key<W>) -> Vec<(Cell, u32)> {
        let refutation = |cell| {
            let (_, nodes) = self.shared.solved(&self.play(key, Some(cell)).to)?;
            (nodes > 0).then(|| (self.grid().cell(cell), nodes))
        };
        key.board.empty(self.grid()).ones().filter_map(refutation).collect()
    }
}

impl<W: Word, K: Kernel> Describe for Search<W, K> {
    fn guesses(&mut self, position: &Position) -> Guesses {
        let mut step = self.begin(self.key(position));
        loop {
            match self.expand(&step, Threats::none(step.to.board.empty(self.grid()))) {
                Ok(Node::Reduced { walled, .. }) => step = self.capture(&step, walled),
                Ok(Node::Open(open)) => {
                    let guess = |mv: &Ranked| (self.grid().cell(mv.cell()), mv.doubt());
                    let lead = open.estimate.map_or(0.0, |_| self.ranker.pass.outlook[0]);
                    return Guesses { moves: open.moves().iter().map(guess).collect(), lead };
                }
                _ => return Guesses::default(),
            }
        }
    }

    fn graph(&mut self, position: &Position) -> Option<(Graph, CellSet)> {
        let step = self.begin(self.key(position));
        if step.from != step.to.board {
            return None;
        }
        let none = Threats::none(step.to.board.empty(self.grid()));
        let Node::Open(open) = self.expand(&step, none).ok()? else { return None };
        self.describe(step.to.mover);
        let moves = open.threats.region().minus(self.killers(&step.to).victims());
        Some((self.ranker.features.graph.clone(), self.grid().unpack(moves)))
    }
}
