//! A command's arguments.

use std::time::Duration;

use gamecore::{Budget, Stop};
use hexboard::{Cell, Color, Edge, End, Size};

/// The text of an error reply.
#[derive(Debug)]
pub(super) struct Failure(pub String);

pub(super) type Reply = Result<String, Failure>;

impl From<&str> for Failure {
    fn from(text: &str) -> Failure {
        Failure(text.to_owned())
    }
}

impl From<hexboard::Error> for Failure {
    fn from(error: hexboard::Error) -> Failure {
        Failure(error.to_string())
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure(format!("unknown: {stop}"))
    }
}

pub(super) const EDGES: [(Edge, &str); 4] =
    [(Edge::Top, "north"), (Edge::Bottom, "south"), (Edge::Left, "west"), (Edge::Right, "east")];

/// The words before any comment. Double quotes keep spaces in a word.
pub(super) fn split(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let (mut words, mut rest) = (Vec::new(), line.trim_start_matches(is_gap));
    while !rest.is_empty() && !rest.starts_with('#') {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let end = rest.find(|c| is_gap(c) || c == '#').unwrap_or(rest.len());
        let (word, more) = quoted.unwrap_or(rest.split_at(end));
        words.push(word);
        rest = more.trim_start_matches(is_gap);
    }
    words
}

/// The table of commands has checked how many words there are.
#[derive(Clone, Copy)]
pub(super) struct Args<'a> {
    pub words: &'a [&'a str],
    pub budget: &'a Budget,
}

impl Args<'_> {
    pub fn refuse(&self, at: usize, wanted: &str) -> Failure {
        let word: String = self.words[at].chars().take(40).collect();
        Failure(format!("{word:?} is not {wanted}"))
    }

    /// The first word is the colour in every command that takes one.
    pub fn color(&self) -> Result<Color, Failure> {
        match self.words[0] {
            "b" | "B" => Ok(Color::Black),
            "w" | "W" => Ok(Color::White),
            name => Ok(name.parse()?),
        }
    }

    pub fn cell(&self, at: usize, size: Size) -> Result<Cell, Failure> {
        let cell = self.words[at].parse()?;
        if size.contains(cell) {
            Ok(cell)
        } else {
            Err(hexboard::Error::OffBoard { cell, size }.into())
        }
    }

    pub fn end(&self, at: usize, size: Size) -> Result<End, Failure> {
        match EDGES.iter().find(|(_, name)| name.eq_ignore_ascii_case(self.words[at])) {
            Some(&(edge, _)) => Ok(edge.into()),
            None => self.cell(at, size).map(End::Cell),
        }
    }

    pub fn number(&self, at: usize) -> Result<usize, Failure> {
        self.words[at].parse().map_err(|_| self.refuse(at, "a whole number"))
    }

    pub fn seconds(&self, at: usize) -> Result<Duration, Failure> {
        let time = self.words[at].parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
        time.ok_or_else(|| self.refuse(at, "a number of seconds"))
    }

    pub fn switch(&self, at: usize) -> Result<bool, Failure> {
        match self.words[at].to_ascii_lowercase().as_str() {
            "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => Err(self.refuse(at, "0 or 1")),
        }
    }
}
