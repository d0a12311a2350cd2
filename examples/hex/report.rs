//! The answer about one position, which the crates put into words and JSON.

use std::fmt::{self, Display, Formatter};

use common::Status;
use gamecore::Stop;
use hexboard::record::Record;
use hexboard::{CellSet, Position};
use hexsearch::Solution;
use hexsearch::explain::Explanation;
use hexvc::Analysis;
use serde_json::{Value, json};

use crate::explained;

pub enum Report {
    Shown(Box<Record>),
    Solved(Box<Solution>),
    Analysed(Position, Result<Box<Analysis>, Stop>),
    Explained(Position, Result<Box<Explanation>, Stop>),
}

impl Report {
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Report::Shown(_) => None,
            Report::Solved(solution) => solution.stop(),
            Report::Analysed(_, analysis) => analysis.as_ref().err().copied(),
            Report::Explained(_, explanation) => explanation.as_ref().err().copied(),
        }
    }

    pub fn status(&self) -> Status {
        self.stop().map_or(Status::Answered, |_| Status::Unfinished)
    }

    pub fn json(&self) -> Value {
        match self {
            Report::Shown(record) => json!(record.summary()),
            Report::Solved(solution) => json!(solution.summary()),
            Report::Analysed(_, Ok(analysis)) => json!(analysis),
            Report::Analysed(position, Err(stop)) => {
                unknown(position, &["winning_move", "carrier", "mustplay"], *stop)
            }
            Report::Explained(position, explanation) => {
                let mut object = position_json(position);
                for (name, value) in explained::fields(explanation.as_deref().ok()) {
                    object[name] = value;
                }
                if let Err(stop) = explanation {
                    object["stopped"] = stop.to_string().into();
                }
                object
            }
        }
    }

    /// Prints it. `later` is what stopped the work on its files, if anything did.
    pub fn print(&self, as_json: bool, later: Option<Stop>) -> anyhow::Result<Status> {
        let stop = self.stop().or(later);
        let status = stop.map_or(Status::Answered, |_| Status::Unfinished);
        if !as_json {
            return common::print(status, format_args!("{self}\n"));
        }
        let mut object = self.json();
        if let Some(stop) = stop {
            object["stopped"] = stop.to_string().into();
        }
        common::print(status, format_args!("{object}\n"))
    }
}

/// The object for work that was stopped with no result: `winner` and these fields are null.
fn unknown(position: &Position, fields: &[&str], stop: Stop) -> Value {
    let mut object = json!(Record::new(*position).summary());
    fields.iter().for_each(|field| object[field] = Value::Null);
    object["stopped"] = stop.to_string().into();
    object
}

pub fn position_json(position: &Position) -> Value {
    json!({
        "size": position.size().to_string(),
        "black": names(position.stones(hexboard::Color::Black)),
        "white": names(position.stones(hexboard::Color::White)),
        "to_move": position.to_move().name(),
    })
}

pub fn names(cells: CellSet) -> Value {
    cells.iter().map(|cell| cell.to_string()).collect()
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Report::Shown(record) => record.summary().fmt(f),
            Report::Solved(solution) => solution.summary().fmt(f),
            Report::Analysed(_, Ok(analysis)) => analysis.fmt(f),
            Report::Explained(position, _) if let Some(winner) = position.winner() => {
                write!(f, "{position}\n\nThe game is over: {winner} has won.")
            }
            Report::Explained(_, Ok(explanation)) => explanation.fmt(f),
            Report::Analysed(position, Err(stop)) | Report::Explained(position, Err(stop)) => {
                write!(f, "{position}\n\nUnknown: {stop}.")
            }
        }
    }
}
