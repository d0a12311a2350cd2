//! An explanation as a game record, with its lines as variations.

use hexboard::record::Record;
use hexboard::{Color, Error};

use super::{Explanation, Fight, Line, Reason};

/// The most moves that are written, and the deepest line. Both keep the record readable again.
const MAX_MOVES: usize = 5000;
const MAX_DEPTH: usize = 100;

impl Explanation {
    /// The solution as a record: the winning move and its main lines, the other winning moves, and
    /// the tries with their refutations, each with a comment.
    pub fn record(&self) -> Record {
        let mut record = Record::new(*self.position());
        record.comment(&self.to_string());
        self.winning_moves().iter().for_each(|cell| record.label(cell, "!"));
        self.add_lines(record)
    }

    /// Adds the lines to a record that stands at the position.
    pub(crate) fn add_lines(&self, record: Record) -> Record {
        let mut writer = Writer { record, moves: 0 };
        // The lines are those that the proof plays, so all their moves are legal.
        let written = writer.solution(self);
        assert_eq!(written, Ok(()));
        while writer.record.back() {}
        writer.record
    }
}

struct Writer {
    record: Record,
    moves: usize,
}

impl Writer {
    fn solution(&mut self, explanation: &Explanation) -> Result<(), Error> {
        let winner = explanation.winner();
        let Some(best) = explanation.winning_move() else {
            return self.line(explanation.main_line(), winner, 0);
        };
        let winning = explanation.winning_moves();
        self.record.play(winner, best)?;
        self.record.comment(if winning.len() == 1 && explanation.undecided_moves().is_empty() {
            "The only move that wins."
        } else {
            "This wins."
        });
        self.line(explanation.main_line(), winner, 0)?;
        self.record.back();
        for cell in winning - best.into() {
            self.record.play(winner, cell)?;
            self.record.comment("This wins too.");
            self.record.back();
        }
        explanation.tries().map_or(Ok(()), |tries| self.fight(tries, !winner, 0))
    }

    fn line(&mut self, line: &Line, owner: Color, depth: usize) -> Result<(), Error> {
        match line.reason() {
            Reason::Chain { links, parts } => {
                for link in links {
                    let [from, to] = link.ends();
                    let carrier = link.carrier();
                    self.record.comment(&format!("{owner} joins {from} to {to}, using {carrier}."));
                }
                parts.iter().try_for_each(|part| self.line(part, owner, depth))
            }
            Reason::Fight(fight) if depth < MAX_DEPTH && self.moves < MAX_MOVES => {
                for threat in fight.threats() {
                    let key = threat.key();
                    let carrier = threat.carrier();
                    self.record.comment(&format!("{owner} threatens {key}, using {carrier}."));
                }
                for [cell, killer] in fight.vulnerable().iter().filter(|[a, b]| a != b) {
                    self.record.comment(&format!("{owner} would kill {cell} with {killer}."));
                }
                self.fight(fight, owner, depth)
            }
            _ => {
                let [from, to] = line.ends();
                let carrier = line.carrier();
                self.record.comment(&format!(
                    "{owner} joins {from} to {to} inside {carrier}, by a longer line."
                ));
                Ok(())
            }
        }
    }

    /// Tries that share a refutation are played out once, after the first of them.
    fn fight(&mut self, fight: &Fight, owner: Color, depth: usize) -> Result<(), Error> {
        // A move can end the game by another way than the one that its line goes on to tell.
        if self.record.position().winner().is_some() {
            return Ok(());
        }
        for variation in fight.variations() {
            let tries = variation.tries();
            let reply = variation.reply();
            let Some(first) = tries.first() else { continue };
            for cell in tries {
                self.moves += 2;
                self.record.play(!owner, cell)?;
                self.record.comment(&format!("This fails to {reply}."));
                self.record.play(owner, reply)?;
                match cell == first {
                    true => self.line(variation.line(), owner, depth + 1)?,
                    false => self.record.comment(&format!("{owner} goes on as after {first}.")),
                }
                self.record.back();
                self.record.back();
            }
        }
        Ok(())
    }
}
