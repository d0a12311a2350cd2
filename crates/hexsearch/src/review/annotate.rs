//! A review as a game record.

use hexboard::Cell;
use hexboard::record::Record;

use super::{Review, Turn, words};

impl Review {
    /// The game with its own comments and variations, and a comment on each move that was judged or
    /// estimated. Each mistake is marked, with the moves that kept the win as variations, and each
    /// other turning point has the better move's line.
    pub fn record(&self) -> Record {
        let mut record = self.record.clone();
        // Variations are added only while the record stays short enough to be read again.
        let mut spare_nodes = Record::MAX_NODES.saturating_sub(count_nodes(&record));
        let mut spare_forks = self.most_shown();

        // One walk, from the end of the main line to its start. Every move on it can be sought.
        let _ = record.seek(record.moves());
        for turn in self.turns.iter().rev() {
            while record.current().turn().is_none() && record.back() {}
            if turn.chance.is_some() {
                record.comment(&words::verdict(turn));
            }
            turn.told.iter().for_each(|told| record.comment(told));
            if turn.is_mistake() == Some(true) {
                record.mark_mistake();
            }
            let line = if turn.is_turning_point() { turn.best_line() } else { &[] };
            let nodes = turn.winning.len() + line.len();
            if nodes > 0 && spare_forks > 0 && spare_nodes >= nodes {
                spare_forks -= 1;
                spare_nodes -= nodes;
                turn.winning.iter().for_each(|cell| record.label(cell, "!"));
                record.back();
                add_line(&mut record, turn, line);
                add_winning_moves(&mut record, turn);
            } else {
                record.back();
            }
        }
        while record.back() {}
        record.comment(&words::summary(self));
        record
    }
}

/// Adds a variation for the best move. The cursor is before the turn, and stays there.
fn add_line(record: &mut Record, turn: &Turn, line: &[Cell]) {
    let colors = [turn.color, !turn.color].into_iter().cycle();
    let mut played = 0;
    for (&cell, color) in line.iter().zip(colors) {
        if record.play(color, cell).is_err() {
            break;
        }
        if played == 0 && turn.winning.is_empty() {
            record.comment("This is estimated to be better.");
        }
        played += 1;
    }
    for _ in 0..played {
        record.back();
    }
}

/// Adds a variation for each move that kept the win. The cursor is before the turn, and stays there.
fn add_winning_moves(record: &mut Record, turn: &Turn) {
    for cell in turn.winning {
        if record.play(turn.color, cell).is_ok() {
            record.comment(&format!("This keeps {}'s win.", turn.color));
            record.back();
        }
    }
}

fn count_nodes(record: &Record) -> usize {
    let mut count = 0;
    let mut pending = vec![record.root()];
    while let Some(node) = pending.pop() {
        count += 1;
        pending.extend(node.children());
    }
    count
}
