//! Game review: the moves that threw a win away, and those that would have kept it.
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
mod page;
#[cfg(feature = "serde")]
mod serial;
mod turn;
mod words;

use gamecore::{Budget, Progress, Stop};
use hexboard::record::{Node, Record};

use crate::{Searcher, Solver};
use turn::Stage;
pub use turn::Turn;

/// What was proved about the main line of a game. It prints as text.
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
    /// Solves the positions of a game's main line from the last to the first, as far as the budget
    /// reaches, and finds every winning move where a win was thrown away. A finished review is the
    /// same with any number of threads.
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
        let mut turns = turn::leading_to(end);
        let stop = backward::judge(self, &mut turns, &meter).err();
        Review { record, turns, stop, spent: meter.progress() }
    }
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

    /// One self-contained web page, with a picture of each mistake.
    ///
    /// If there are very many, the earliest are told in words alone.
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
