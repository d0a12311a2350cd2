//! What a command is given to work with, and what it hands back.

use anyhow::Result;
use common::Status;
use gamecore::{Budget, Meter, Stop};
use impartial::Error;
use serde_json::Value;

/// The limits of one problem, whose stages share one clock.
pub struct Job {
    clock: Meter,
    pub threads: usize,
}

impl Job {
    pub fn new(budget: &Budget, threads: usize) -> Job {
        Job { clock: budget.start(), threads }
    }

    /// What is left for the next stage.
    pub fn budget(&self) -> Budget {
        self.clock.remaining()
    }
}

pub struct Answer {
    pub status: Status,
    pub json: Value,
    pub text: String,
    /// Whether the files that were asked for were written.
    pub saved: Result<()>,
}

impl Answer {
    pub fn new(json: Value, text: String) -> Answer {
        Answer { status: Status::Answered, json, text, saved: Ok(()) }
    }

    /// Marks the answer as unfinished, if there is a reason.
    pub fn stopped(mut self, stop: Option<Stop>) -> Answer {
        if let Some(stop) = stop {
            self.status = Status::Unfinished;
            self.json["stopped"] = stop.to_string().into();
        }
        self
    }
}

/// Tells a budget that ran out, which still gets an answer, from a fault.
pub fn within_budget<T>(outcome: Result<T, Error>) -> Result<Result<T, Stop>> {
    match outcome {
        Ok(found) => Ok(Ok(found)),
        Err(Error::Stopped(stop)) => Ok(Err(stop)),
        Err(error) => Err(error.into()),
    }
}
