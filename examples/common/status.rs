//! How a program ends.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Context;
use gamecore::Budget;

use crate::files;
use crate::watched::watched;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Answered = 0,
    Refused = 1,
    BadInput = 2,
    Unfinished = 3,
}

impl Status {
    /// The status of a run that has had both.
    pub fn worse(self, other: Status) -> Status {
        let rank = [Status::Answered, Status::Unfinished, Status::Refused, Status::BadInput];
        rank.into_iter().rfind(|status| [self, other].contains(status)).unwrap_or(self)
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// Prints an answer, as it stands, and returns its status.
///
/// A reader that has seen enough, such as `head`, is no fault, and changes nothing in the status:
/// a proof that was refused is still refused.
pub fn print(status: Status, text: impl Display) -> anyhow::Result<Status> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the answer")
        }
        _ => Ok(status),
    }
}

/// Like [`print()`], for a text so long that the budget must be heeded. If that runs out, the text
/// ends in a line that says so.
pub fn print_within(status: Status, text: impl Display, budget: &Budget) -> anyhow::Result<Status> {
    let stop = Cell::new(None);
    let text = watched(text, budget, &stop);
    let marked = fmt::from_fn(|out| match (text.fmt(out), stop.get()) {
        (Err(_), Some(stop)) => writeln!(out, "\nThe rest is not printed: {stop}."),
        (written, _) => written,
    });
    print(status, marked)?;
    Ok(stop.get().map_or(status, |_| status.worse(Status::Unfinished)))
}

/// The exit code of a run, whose error, if any, is printed.
pub fn exit(outcome: anyhow::Result<Status>) -> ExitCode {
    files::release();
    let status = outcome.unwrap_or_else(|error| {
        // Answers go through `print`, so this is a dialogue whose other side has left.
        if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
            return Status::Unfinished;
        }
        let _ = writeln!(io::stderr(), "error: {error:#}");
        Status::BadInput
    });
    status.into()
}

/// Ends the program from any thread.
pub(crate) fn quit(status: Status) -> ! {
    files::release();
    std::process::exit(status as i32)
}
