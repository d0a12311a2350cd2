//! A record's text, and places in it.

use super::{Action, Format, Record};
use crate::caption::offset;
use crate::error::excerpt;
use crate::{Color, Error};

/// The text from the start of a game, and where that is in the file. A place is any slice of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Source<'a> {
        Source { text, line: 1, column: 1 }
    }

    /// The text from a place on.
    pub fn from(self, place: &str) -> Source<'a> {
        let start = offset(self.text, place);
        let (before, text) = self.text.split_at_checked(start).unwrap_or((self.text, ""));
        match before.rsplit_once('\n') {
            Some((_, last)) => {
                let line = self.line + before.matches('\n').count();
                Source { text, line, column: last.chars().count() + 1 }
            }
            None => Source { text, line: self.line, column: self.column + before.chars().count() },
        }
    }

    pub fn fault(self, place: &str, error: Error) -> Error {
        let Source { line, column, .. } = self.from(place);
        Error::At { line, column, error: Box::new(error) }
    }

    pub fn expected(self, expected: &'static str, place: &str) -> Error {
        let found = match place.split('\n').next().unwrap_or_default() {
            "" => "nothing more".to_owned(),
            text => format!("{:?}", excerpt(text)),
        };
        self.fault(place, Error::Syntax { expected, found })
    }

    pub fn parse<T: std::str::FromStr<Err = Error>>(self, place: &str) -> Result<T, Error> {
        place.parse().map_err(|error| self.fault(place, error))
    }

    /// Notes the first place to which a warning applies.
    pub fn warn(self, record: &mut Record, place: &str, warning: &str) {
        if !record.warnings.iter().any(|known| known.ends_with(warning)) {
            let Source { line, column, .. } = self.from(place);
            record.warnings.push(format!("line {line}, column {column}: {warning}"));
        }
    }

    /// Adds the turn that is written at a place.
    pub fn play(
        self,
        record: &mut Record,
        place: &str,
        color: Color,
        action: Action,
    ) -> Result<(), Error> {
        if record.nodes.len() > Record::MAX_NODES {
            return Err(self.fault(place, TOO_MANY_NODES));
        }
        if !action.gives_up() {
            if record.current().turn().is_some_and(|(_, last)| last.gives_up()) {
                self.warn(record, place, "play goes on after the game was given up");
            } else if color != record.position().to_move() {
                self.warn(record, place, "this move is out of turn, and is taken as written");
            }
        }
        let before = *record.position();
        let after = match action.apply(&before, color, record.current().number()) {
            // SGF lets a swap come at any node.
            Err(Error::SwapOutOfTurn) if record.format == Some(Format::Sgf) => {
                if before.size().area() - before.empty().len() != 1 {
                    self.warn(record, place, "this swap answers no first move, and is as written");
                }
                action.apply_at_any_time(&before, color)
            }
            after => after,
        };
        record.append(Some((color, action)), after.map_err(|error| self.fault(place, error))?);
        Ok(())
    }
}

pub(super) const TOO_MANY_NODES: Error = Error::RecordLimit("20,000 nodes in a game");

/// The longest start of the text whose characters all pass, and the rest.
pub(super) fn span(text: &str, passes: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !passes(c)).unwrap_or(text.len()))
}

/// The rest of the text, if it starts with this ASCII word in either case.
pub(super) fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

/// The text from each place where an ASCII word starts, in either case.
pub(super) fn occurrences<'a>(text: &'a str, word: &str) -> impl Iterator<Item = &'a str> {
    let windows = text.as_bytes().windows(word.len()).enumerate();
    windows
        .filter(|(_, each)| each.eq_ignore_ascii_case(word.as_bytes()))
        .map(|(at, _)| &text[at..])
}

/// A letter and its digits at the start of the text, and the rest.
pub(super) fn cell_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let (digits, _) = span(rest, |c| c.is_ascii_digit());
    (!digits.is_empty()).then(|| text.split_at(1 + digits.len()))
}
