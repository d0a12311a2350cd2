//! An opponent, on any board.
//!
//! It plays the best move of an [analysis](crate::analysis). Once the solver has proved a win, the
//! proof plays the rest of the game, unless a quicker win is proved in its place.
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

mod endgame;
mod held;
mod level;
mod race;
mod swap;
mod turn;

use std::time::Duration;

use gamecore::{Budget, Game, Meter};
use hexboard::{Cell, Position};

use crate::analysis::{Assessment, for_color, start};
use crate::{Searcher, Solver, shortest_path};
use held::Held;
pub use level::{Level, UnknownLevel};
pub use turn::legal_swap;
pub(crate) use turn::may_swap;

/// The shares of the budget at which each stage ends: the search, the look for a quicker win in a
/// game that is won, and the writing of a proof. The rest is a margin for stopping.
const SEARCH_UNTIL: f64 = 0.96;
const HASTEN_UNTIL: f64 = 0.5;
const END: f64 = 0.98;
/// The bound on an [`Outlook::Estimate`].
const MOST_CONFIDENT: f64 = 10.0;
/// The most memory and threads that a move takes, whatever it is allowed. With what each thread may
/// take outside a budget, they keep a program under 512 MiB.
const MOST_MEMORY: usize = 352 << 20;
const MOST_THREADS: usize = 16;

/// What a [`Player`] makes of its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outlook {
    /// It holds a checked proof of a win, and will win whatever its later budgets are.
    Won,
    /// The solver has shown that every move loses.
    Lost,
    /// A guess, which proves nothing: the logarithm of the odds that the player wins. It is held
    /// within ±10.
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

    /// How many moves long the line is that it expects; 0 if the search played no part.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The positions analysed.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// An opponent. Keep one for a whole game, since it remembers its search, what it has solved,
/// and the proof of a win.
///
/// It always answers, however small the budget. One with no limit on time or nodes gives it a second.
/// Under a limit on nodes it uses one thread, and with no other limit its play is repeatable. It takes
/// under 512 MiB, whatever the budget allows. Its choices may improve in any release.
#[derive(Clone, Debug, Default)]
pub struct Player {
    searcher: Searcher,
    held: Option<Held>,
    level: Level,
    seed: u64,
}

impl Player {
    /// A player that knows nothing yet.
    pub fn new() -> Player {
        Player::default()
    }

    /// Gives its searches these settings, such as their threads, of which it uses up to 16. It
    /// forgets what it has searched.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Player {
        let solver = solver.with_proof(false).with_threads(solver.threads.min(MOST_THREADS));
        let mut searcher = Searcher::new(solver);
        searcher.analyst = self.searcher.analyst;
        Player { searcher, ..self }
    }

    /// Makes it play at this level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Player {
        Player { level, ..self }
    }

    /// Seeds the random choices of the lower levels.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Player {
        Player { seed, ..self }
    }

    /// Calls `observer` about ten times a second while it thinks, with its estimates so far.
    #[must_use]
    pub fn with_estimates(self, observer: impl Fn(&Assessment) + Send + Sync + 'static) -> Player {
        Player { searcher: self.searcher.with_estimates(observer), ..self }
    }

    /// Its level.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Chooses a move for the player to move, unless the game is over.
    pub fn choose(&mut self, position: &Position, budget: &Budget) -> Option<Choice> {
        let direct = shortest_path::best_cell(position)?;
        self.with_meter(budget, |player, meter| {
            let (cell, outlook, depth) = player.decide(position, direct, meter);
            Some(Choice { cell, outlook, depth, nodes: meter.progress().nodes() })
        })
    }

    /// Does the work of one move.
    fn with_meter<T>(&mut self, budget: &Budget, work: impl FnOnce(&mut Self, &Meter) -> T) -> T {
        let meter = start(&budget.clone().with_memory(budget.memory().min(MOST_MEMORY)));
        let alone = std::mem::replace(&mut self.searcher.alone, budget.nodes().is_some());
        let done = work(self, &meter);
        self.searcher.alone = alone;
        done
    }

    /// Falls back on the `direct` move if there is no time to find another.
    fn decide(
        &mut self,
        position: &Position,
        direct: Cell,
        meter: &Meter,
    ) -> (Cell, Outlook, usize) {
        let mover = position.to_move();
        let proved = self.held.as_mut().and_then(|it| it.answer(position));
        if position.after(&direct).winner().is_some() {
            return (direct, Outlook::Won, 0);
        }
        if self.level != Level::Full {
            let cell = self.play_down(position, meter).unwrap_or(direct);
            return (cell, estimate(&self.searcher.assess(position, meter)), 0);
        }
        if let Some(cell) = proved {
            let hasten = until(meter, HASTEN_UNTIL).start();
            let quicker = self.searcher.quickest(position, Some(cell), &hasten);
            let quicker =
                quicker.filter(|&other| other != cell && self.secure(position, other, meter));
            return (quicker.unwrap_or(cell), Outlook::Won, 0);
        }

        let _ = self.searcher.think(position, false, &until(meter, SEARCH_UNTIL).start());
        let assessment = self.searcher.assess(position, meter);
        let best = assessment.candidates().first();
        let (first, rest) = (best.map(|it| it.cell()), until(meter, END).start());
        match assessment.winner() {
            Some(winner) if winner == mover => {
                let cell =
                    self.searcher.quickest(position, first, &rest.share(HASTEN_UNTIL).start());
                let cell = cell.or_else(|| shortest_path::onward_cell(position)).unwrap_or(direct);
                let is_held = self.secure(position, cell, meter);
                (cell, if is_held { Outlook::Won } else { estimate(&assessment) }, 0)
            }
            Some(_) => {
                (self.searcher.most_stubborn(position, &rest).unwrap_or(direct), Outlook::Lost, 0)
            }
            None => (
                first.unwrap_or(direct),
                estimate(&assessment),
                best.map_or(0, |it| it.line().len()),
            ),
        }
    }

    /// Tries to write the proof that will play the rest of the game after a move that wins.
    fn secure(&mut self, position: &Position, cell: Cell, meter: &Meter) -> bool {
        let proof = self.searcher.prove(&position.after(&cell), &until(meter, END)).ok();
        let proof = proof.filter(|proof| proof.claim().winner() == position.to_move());
        proof.map(|proof| self.held = Some(Held::new(proof))).is_some()
    }
}

fn estimate(assessment: &Assessment) -> Outlook {
    let own = for_color(assessment.position().to_move(), assessment.chance().unwrap_or(0.5));
    Outlook::Estimate((own / (1.0 - own)).ln().clamp(-MOST_CONFIDENT, MOST_CONFIDENT))
}

/// The budget of a stage that must end when this share of the move's whole budget is spent.
fn until(meter: &Meter, share: f64) -> Budget {
    let (whole, spent, mut stage) = (meter.budget(), meter.progress(), meter.remaining());
    if let Some(time) = whole.time() {
        let end = Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time);
        stage = stage.with_time(end.saturating_sub(spent.elapsed()));
    }
    if let Some(nodes) = whole.nodes() {
        let end = (nodes as f64 * share).ceil() as u64;
        stage = stage.with_nodes(end.saturating_sub(spent.nodes()));
    }
    stage
}
