//! The answer about one position, which the crates put into words and JSON.

use std::fmt::{self, Display, Formatter};

use common::Status;
use gamecore::Stop;
use hexboard::Position;
use hexboard::record::Record;
use hexsearch::analysis::Assessment;
use hexsearch::explain::{Explanation, Trial, Unexplained};
use hexsearch::{Solution, Summary};
use hexvc::Analysis;
use serde_json::{Value, json};

pub enum Report {
    Shown(Box<Record>),
    /// With whether the swap rule is in force.
    Solved(Box<Solution>, bool),
    Assessed(Box<Assessment>),
    Analysed(Position, Result<Box<Analysis>, Stop>),
    Explained(Position, Result<Box<Explanation>, Unexplained>),
    Tried(Box<Trial>),
}

impl Report {
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Report::Shown(_) => None,
            Report::Solved(solution, swap) => summary(solution, *swap).stop(),
            Report::Assessed(assessment) => assessment.stop(),
            Report::Analysed(_, analysis) => analysis.as_ref().err().copied(),
            Report::Explained(_, Ok(explanation)) => explanation.stop(),
            Report::Explained(_, Err(unexplained)) => Some(unexplained.stop()),
            Report::Tried(trial) => trial.explanation().stop(),
        }
    }

    /// The explanation from which files are written. One that is cut short replaces no file.
    pub fn explanation(&self) -> Result<&Explanation, Stop> {
        match (self, self.stop()) {
            (Report::Explained(_, Ok(explanation)), None) => Ok(explanation),
            (Report::Tried(trial), None) => Ok(trial.explanation()),
            (_, stop) => Err(stop.unwrap_or(Stop::Fault)),
        }
    }

    pub fn status(&self) -> Status {
        status(self.stop())
    }

    pub fn json(&self) -> Value {
        match self {
            Report::Shown(record) => json!(record.summary()),
            Report::Solved(solution, swap) => json!(summary(solution, *swap)),
            Report::Assessed(assessment) => json!(assessment),
            Report::Analysed(_, Ok(analysis)) => json!(analysis),
            Report::Analysed(position, Err(stop)) => {
                unknown(position, &["winning_move", "carrier", "mustplay"], *stop)
            }
            Report::Explained(_, Ok(explanation)) => json!(explanation),
            Report::Explained(_, Err(unexplained)) => json!(unexplained),
            Report::Tried(trial) => json!(trial),
        }
    }

    /// Prints it. `later` is what stopped the work on its files, if anything did.
    pub fn print(&self, as_json: bool, later: Option<Stop>) -> anyhow::Result<Status> {
        match self {
            // The lines of a hard position would take many times their size as a `Value`.
            Report::Explained(_, Ok(explanation)) if as_json && later.is_none() => {
                let object = serde_json::to_string(explanation)?;
                common::print(self.status(), format_args!("{object}\n"))
            }
            _ => print(self, || self.json(), self.stop().or(later), as_json),
        }
    }
}

fn summary(solution: &Solution, swap: bool) -> Summary<'_> {
    if swap { solution.summary().with_swap_rule() } else { solution.summary() }
}

pub fn status(stop: Option<Stop>) -> Status {
    stop.map_or(Status::Answered, |_| Status::Unfinished)
}

/// Prints an answer as text or as JSON. `stop` is what cut any part of the work short.
pub fn print(
    text: impl Display,
    object: impl FnOnce() -> Value,
    stop: Option<Stop>,
    as_json: bool,
) -> anyhow::Result<Status> {
    if !as_json {
        return common::print(status(stop), format_args!("{text}\n"));
    }
    let mut object = object();
    if let Some(stop) = stop {
        object["stopped"] = stop.to_string().into();
    }
    common::print(status(stop), format_args!("{object}\n"))
}

/// The object for work that was stopped with no result: `winner` and these fields are null.
fn unknown(position: &Position, fields: &[&str], stop: Stop) -> Value {
    let mut object = json!(Record::new(*position).summary());
    fields.iter().for_each(|field| object[field] = Value::Null);
    object["stopped"] = stop.to_string().into();
    object
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Report::Shown(record) => record.summary().fmt(f),
            Report::Solved(solution, swap) => summary(solution, *swap).fmt(f),
            Report::Assessed(assessment) => assessment.fmt(f),
            Report::Analysed(_, Ok(analysis)) => analysis.fmt(f),
            Report::Explained(position, _) if let Some(winner) = position.winner() => {
                write!(f, "{position}\n\nThe game is over: {winner} has won.")
            }
            Report::Explained(_, Ok(explanation)) => explanation.fmt(f),
            Report::Explained(_, Err(unexplained)) => unexplained.fmt(f),
            Report::Tried(trial) => trial.fmt(f),
            Report::Analysed(position, Err(stop)) => {
                write!(f, "{position}\n\nUnknown: {stop}.")
            }
        }
    }
}
