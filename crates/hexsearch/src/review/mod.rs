//! Game review: the chances after each move, the turning points, and the better moves.
//!
//! ```
//! use gamecore::Budget;
//! use hexboard::record::Record;
//! use hexsearch::Solver;
//!
//! let game: Record = "3x3 a1 b2 a3 a2 c1 c2".parse()?;
//! let review = Solver::new().review(&game, &Budget::new());
//! let mistake = review.mistakes().next().ok_or("no mistake")?;
//! assert_eq!(mistake.number(), 1);
//! assert_eq!(mistake.winning_moves().to_string(), "c1 a2 b2 c2 a3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod backward;
mod estimate;
mod page;
#[cfg(feature = "serde")]
mod serial;
mod turn;
mod words;

use gamecore::{Budget, Meter, Progress, Stop};
use hexboard::Color;
use hexboard::record::{Node, Record};

use crate::{Searcher, Solver};
use turn::Stage;
pub use turn::Turn;

/// The share of the budget for a first try at proving, which finishes most small games, and the
/// share of the rest for estimates. What is left then goes to proving.
const FIRST_PROOFS: f64 = 0.1;
const ESTIMATES: f64 = 0.6;
/// The nodes of that first try if the budget has no limit.
const FIRST_NODES: u64 = 5000;
/// The nodes for a game that was given up before it had begun. They settle the smallest boards.
const NODES_IF_UNPLAYED: u64 = 12;
/// The most of the budget that the explanation of one mistake may take, unless it is the last.
const EXPLANATION_SHARE: f64 = 0.6;

/// What was proved and estimated of the main line of a game. It prints as text.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    turns: Vec<Turn>,
    stop: Option<Stop>,
    spent: Progress,
}

impl Solver {
    /// Does [`Searcher::review`] on a new searcher.
    pub fn review(&self, record: &Record, budget: &Budget) -> Review {
        Searcher::once(*self).review(record, budget)
    }
}

impl Searcher {
    /// Gives each move of a game's main line a chance and a best move, with a little over half of
    /// the budget. With the rest it solves the positions from the last to the first, and finds every
    /// winning move where a win was thrown away. What a finished review proves is the same with any
    /// number of threads. One with no limit on time or nodes goes on until all is proved.
    ///
    /// The swap rule counts if the record [shows](Review::swap_rule) that it was in force.
    pub fn review(&mut self, record: &Record, budget: &Budget) -> Review {
        let end = record.main_line().last().unwrap_or(record.root());
        self.review_to(end, record.clone(), budget)
    }

    /// Reviews only the moves that lead to the record's cursor. A swap that comes later still
    /// shows that the rule was in force.
    pub fn review_to_cursor(&mut self, record: &Record, budget: &Budget) -> Review {
        if record.is_at_end() {
            return self.review(record, budget);
        }
        self.review_to(record.current(), record.truncated(), budget)
    }

    /// The main line of `record` must be the line that leads to `end`.
    fn review_to(&mut self, end: Node<'_>, record: Record, budget: &Budget) -> Review {
        let meter = budget.start();
        let players = Color::ALL.map(|color| words::name(&record, color).map(Into::into));
        let mut turns = turn::leading_to(end, players);
        let stop = if is_unplayed(&turns) {
            let part = meter.remaining().with_nodes(NODES_IF_UNPLAYED).start();
            let _ = estimate::glance(self, &mut turns, &part);
            backward::judge(self, &mut turns, &part).err().and(meter.stop())
        } else {
            self.fill_in(&mut turns, &meter).err()
        };
        estimate::conclude(&mut turns);
        Review { record, turns, stop, spent: meter.progress() }
    }

    /// The cheapest answers come first.
    fn fill_in(&mut self, turns: &mut [Turn], meter: &Meter) -> Result<(), Stop> {
        // If the estimates fail, the proofs may still succeed, or else say why not.
        let _ = estimate::glance(self, turns, meter);
        let first = meter.share(FIRST_PROOFS);
        let nodes = first.nodes().or(first.time().is_none().then_some(FIRST_NODES));
        let first = nodes.into_iter().fold(first, Budget::with_nodes);
        backward::judge(self, turns, &first.start()).or_else(|_| {
            let _ = estimate::deepen(self, turns, &meter.share(ESTIMATES).start());
            backward::judge(self, turns, meter)
        })
    }
}

/// Whether a game on the empty board was given up after one move at most.
fn is_unplayed(turns: &[Turn]) -> bool {
    let is_empty = |turn: &Turn| turn.before.empty() == turn.before.size().cells();
    turns.len() <= 2
        && turns.first().is_some_and(is_empty)
        && turns.last().is_some_and(|turn| turn.action.gives_up())
}

impl Review {
    /// Every turn of the main line, in playing order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The turns that are proved to have thrown a win away.
    pub fn mistakes(&self) -> impl Iterator<Item = &Turn> {
        self.turns.iter().filter(|turn| turn.is_mistake() == Some(true))
    }

    /// The turns that are proved or [estimated](Turn::is_turning_point) to have changed the game.
    pub fn turning_points(&self) -> impl Iterator<Item = &Turn> {
        self.turns.iter().filter(|turn| turn.is_turning_point())
    }

    /// Has the mistakes [explained](Turn::explanation), from the last, as far as the budget reaches.
    /// That is quickest with the searcher that made the review. The page and the record then tell why
    /// each loses.
    pub fn explain(&mut self, searcher: &mut Searcher, budget: &Budget) {
        let (meter, most) = (budget.start(), self.most_shown());
        let mistakes = self.turns.iter_mut().rev().filter(|turn| turn.is_mistake() == Some(true));
        let mut mistakes = mistakes.take(most).peekable();
        while let Some(turn) = mistakes.next().filter(|_| meter.stop().is_none()) {
            let Some(cell) = estimate::cell_of(turn.action).filter(|_| !turn.swap_wins) else {
                continue;
            };
            let share = if mistakes.peek().is_some() { EXPLANATION_SHARE } else { 1.0 };
            if let Ok(Ok(trial)) = searcher.explain_move(&turn.before, cell, &meter.share(share)) {
                turn.told = Some(trial.to_string());
            }
        }
    }

    /// Whether the game had the swap rule, which lets the second player take over the first move.
    ///
    /// It had if the record has a swap, as a move or as the start of a variation. The player who may
    /// swap can then always take the winning side, so the move before is no mistake.
    ///
    /// A game from the empty board with no swap in it may have had the rule or not. This is then
    /// `None`, and the first two moves are valued without the rule.
    pub fn swap_rule(&self) -> Option<bool> {
        match self.turns.first().map(|turn| turn.stage) {
            Some(Stage::PerhapsOffer) => None,
            Some(Stage::Play) | None => Some(false),
            Some(Stage::Early | Stage::Offer | Stage::Choice) => Some(true),
        }
    }

    /// Why the review ended before it had settled everything, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The nodes, time and memory that it took.
    pub fn spent(&self) -> Progress {
        self.spent
    }

    /// One self-contained web page: a graph of the chances, the turning points, and a board that
    /// steps through the game.
    pub fn html(&self) -> String {
        page::html(self)
    }

    /// How many mistakes, counted from the end, get a diagram or variations. Those are far larger
    /// than a move, and with passes a game can be of any length. So it is as many as a game without
    /// passes has turns: one for each cell, a swap and a resignation.
    fn most_shown(&self) -> usize {
        self.record.position().size().area() + 2
    }
}
