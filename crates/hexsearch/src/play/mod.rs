//! Choosing moves on boards that are too large to solve.
//!
//! As in Vadim Anshelevich's program Hexy, an alpha-beta search looks at the moves of the mustplay
//! region, and values positions by the resistance of their connections. The solver takes over as
//! soon as it can, and from then on its proof plays the game.
//!
//! ```
//! use gamecore::Budget;
//! use hexboard::Position;
//! use hexsearch::play::{Outlook, Player};
//!
//! // A puzzle by Eric Demer.
//! let puzzle: Position = "..... / XO... / ..O.. / ....X / ..... / Black to move".parse()?;
//! let choice = Player::new().choose(&puzzle, &Budget::new().with_nodes(2000)).ok_or("game over")?;
//! assert_eq!((choice.cell().to_string().as_str(), choice.outlook()), ("a3", Outlook::Won));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alpha_beta;
mod held;
mod swap;
mod turn;

use std::time::Duration;

use gamecore::{Budget, Game, Meter};
use hexboard::{Cell, CellSet, Position};

use crate::{Searcher, Solver, shortest_path};
use alpha_beta::Thought;
use held::Held;
pub use turn::legal_swap;

/// The time for a move if the budget sets no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The shares of the budget at which each stage ends: the solver's try, the search, and the test of
/// its move. The rest is a margin for stopping.
const SOLVE_UNTIL: f64 = 0.15;
const SEARCH_UNTIL: f64 = 0.78;
const END: f64 = 0.96;
/// The bound on an [`Outlook::Estimate`].
const MOST_CONFIDENT: f64 = 10.0;

/// What a [`Player`] makes of its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outlook {
    /// It holds a checked proof of a win, and will win whatever its later budgets are.
    Won,
    /// The solver has shown that every move loses.
    Lost,
    /// A guess, which proves nothing: the logarithm of the opponent's resistance over the player's
    /// own, at the end of the expected line. It is held within ±10.
    Estimate(f64),
}

/// A move, and the grounds for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    cell: Cell,
    outlook: Outlook,
    depth: usize,
    nodes: u64,
}

impl Choice {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// How the game stands.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// How many moves ahead the alpha-beta search finished looking; 0 if it played no part.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The positions analysed.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// An opponent. Keep one for a whole game, since it remembers what it has solved, and the proof of
/// a win.
///
/// It always answers, however small the budget. One with no limit on time or nodes gives it a second.
/// With a limit on nodes alone its play is repeatable. Its choices may improve in any release.
#[derive(Clone, Debug, Default)]
pub struct Player {
    searcher: Searcher,
    held: Option<Held>,
    /// The position after a move that was seen to win, though no proof was written in time.
    unproved: Option<Position>,
}

impl Player {
    /// A player that knows nothing yet.
    pub fn new() -> Player {
        Player::default()
    }

    /// Gives its exact searches these settings, such as their threads. It forgets what it has solved.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Player {
        Player { searcher: Searcher::new(solver.with_proof(false)), ..self }
    }

    /// Chooses a move for the player to move, unless the game is over.
    pub fn choose(&mut self, position: &Position, budget: &Budget) -> Option<Choice> {
        let direct = shortest_path::best_cell(position)?;
        let meter = start(budget);
        let proved = self.held.as_mut().and_then(|it| it.answer(position));
        // A proof wins, but not always by the quickest way.
        let finishing = position.after(&direct).winner().map(|_| direct);
        let (cell, outlook, depth) = match finishing.or(proved) {
            Some(cell) => (cell, Outlook::Won, 0),
            None => self.think(position, direct, &meter),
        };
        Some(Choice { cell, outlook, depth, nodes: meter.progress().nodes() })
    }

    /// Falls back on the `direct` move if there is no time to find another.
    fn think(
        &mut self,
        position: &Position,
        direct: Cell,
        meter: &Meter,
    ) -> (Cell, Outlook, usize) {
        let mover = position.to_move();
        // One player may play both sides, and then keeps the note for the side that made it.
        let noted = self.unproved.take_if(|it| it.to_move() != mover);
        let ahead = noted.is_some_and(|it| held::reply(&it, position).is_some());
        let near_end = is_within_reach(position);
        let mut lost = false;
        if ahead || near_end {
            let budget = until(meter, if ahead { SEARCH_UNTIL } else { SOLVE_UNTIL });
            let solution = self.searcher.solve(position, &budget);
            if let Some(cell) = solution.winning_moves().first() {
                return self.secure(position, cell, meter);
            }
            lost = solution.winner() == Some(!mover);
        }

        let budget = until(meter, if near_end && !lost { SEARCH_UNTIL } else { END });
        let Thought { mut ranked, value, depth } = alpha_beta::think(position, &budget, lost);
        let first = ranked.first().copied().unwrap_or(direct);
        if lost {
            return (first, Outlook::Lost, depth);
        }
        if value >= alpha_beta::DECIDED {
            return self.secure(position, first, meter);
        }
        // The solver sees far deeper along forcing lines, so it has the last word on the move.
        while let Some(&cell) = ranked.first().filter(|_| near_end) {
            let Ok(win) = self.searcher.decide(&position.after(&cell), &until(meter, END)) else {
                break;
            };
            if win.winner == mover {
                return self.secure(position, cell, meter);
            }
            // Every move outside the refutation's carrier loses to it too.
            ranked.retain(|&other| (win.carrier - CellSet::from(cell)).contains(other));
        }
        let value = f64::from(value).clamp(-MOST_CONFIDENT, MOST_CONFIDENT);
        (ranked.first().copied().unwrap_or(first), Outlook::Estimate(value), depth)
    }

    /// Plays a move that wins, and tries to write the proof that will play the rest.
    fn secure(&mut self, position: &Position, cell: Cell, meter: &Meter) -> (Cell, Outlook, usize) {
        let next = position.after(&cell);
        match self.searcher.prove(&next, &until(meter, END)) {
            Ok(proof) if proof.claim().winner() == position.to_move() => {
                self.held = Some(Held::new(proof));
                (cell, Outlook::Won, 0)
            }
            _ => {
                self.unproved = Some(next);
                (cell, Outlook::Estimate(MOST_CONFIDENT), 0)
            }
        }
    }
}

/// The meter of one move.
fn start(budget: &Budget) -> Meter {
    match (budget.time(), budget.nodes()) {
        (None, None) => budget.clone().with_time(DEFAULT_TIME).start(),
        _ => budget.start(),
    }
}

/// The budget of a stage that must end when this share of the move's whole budget is spent. The
/// searcher keeps what it holds while the alpha-beta search runs, so each has half of the memory.
fn until(meter: &Meter, share: f64) -> Budget {
    let whole = meter.budget();
    let spent = meter.progress();
    let mut stage = meter.remaining().with_memory(meter.room() / 2);
    if let Some(time) = whole.time() {
        let end = Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time);
        stage = stage.with_time(end.saturating_sub(spent.elapsed()));
    }
    if let Some(nodes) = whole.nodes() {
        stage = stage.with_nodes(((nodes as f64 * share) as u64).saturating_sub(spent.nodes()));
    }
    stage
}

/// Whether the solver has a chance: the board is small, or about a seventh of it is taken.
fn is_within_reach(position: &Position) -> bool {
    let (area, empty) = (position.size().area(), position.empty().len());
    empty <= 64 || 7 * (area - empty) >= area
}
