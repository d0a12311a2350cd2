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

mod backward;
mod page;
mod words;

use gamecore::{Progress, Stop};
use hexboard::record::{Action, Record};
use hexboard::{CellSet, Color, Move, Position};

/// What was proved about the main line of a game. It prints as text.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    turns: Vec<Turn>,
    stop: Option<Stop>,
    spent: Progress,
}

/// One turn of a reviewed game.
#[derive(Clone, Debug)]
pub struct Turn {
    number: usize,
    color: Color,
    action: Action,
    before: Position,
    after: Position,
    /// Before it and after it.
    winners: [Option<Color>; 2],
    winning: CellSet,
    undecided: CellSet,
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

    /// Why the review ended before it had settled everything, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The nodes, time and memory that it took.
    pub fn spent(&self) -> Progress {
        self.spent
    }

    /// The game with its own comments and variations, a comment on each move that was judged, and
    /// each mistake marked, with the moves that kept the win as variations.
    pub fn record(&self) -> Record {
        let mut record = self.record.clone();
        let marked = self.turns.iter().filter(|turn| turn.winners[1].is_some());
        for turn in marked {
            // These moves come from the record, so nothing here can fail.
            let _ = turn.annotate(&mut record);
        }
        while record.back() {}
        record.comment(&words::summary(self));
        record
    }

    /// One self-contained web page, with a picture of each mistake.
    ///
    /// If there are very many, the earliest are told in words alone.
    pub fn html(&self) -> String {
        page::html(self)
    }
}

impl Turn {
    /// The move's number, from 1. A resignation has that of the move that did not come.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Who acted.
    pub fn color(&self) -> Color {
        self.color
    }

    /// What they did.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The position before it.
    pub fn position(&self) -> &Position {
        &self.before
    }

    /// Who wins the position before it with perfect play, if that was proved.
    pub fn winner_before(&self) -> Option<Color> {
        self.winners[0]
    }

    /// Who wins the position after it, if that was proved. Giving up leaves the position as it was.
    pub fn winner_after(&self) -> Option<Color> {
        self.winners[1]
    }

    /// Whether the player was winning before it and not after, if that is known. Resigning a won
    /// position is a mistake, and so is swapping one away.
    pub fn is_mistake(&self) -> Option<bool> {
        let [before, after] = self.winners.map(|winner| winner.map(|it| it == self.color));
        match self.action {
            Action::Forfeit => Some(false),
            Action::Resign | Action::Move(Move::SwapSides | Move::SwapPieces) => before,
            _ if after == Some(true) => Some(false),
            _ => before,
        }
    }

    /// For a mistake on the player's own turn, the moves proved to keep the win. They are all that do
    /// if none is undecided.
    pub fn winning_moves(&self) -> CellSet {
        self.winning
    }

    /// For a mistake, the other moves that the budget did not settle.
    pub fn undecided_moves(&self) -> CellSet {
        self.undecided
    }

    fn annotate(&self, record: &mut Record) -> Result<(), hexboard::Error> {
        record.seek(self.number - 1)?;
        // Giving up is no move, so the cursor is already past it.
        while self.action.gives_up()
            && record.current().turn() != Some((self.color, self.action))
            && record.back()
        {}
        if !self.action.gives_up() {
            record.play(self.color, self.action)?;
        }
        record.comment(&words::verdict(self));
        if self.is_mistake() == Some(true) {
            record.mark_mistake();
            self.winning.iter().for_each(|cell| record.label(cell, "!"));
            record.back();
            for cell in self.winning {
                record.play(self.color, cell)?;
                record.comment(&format!("This keeps {}'s win.", self.color));
                record.back();
            }
        }
        Ok(())
    }
}
