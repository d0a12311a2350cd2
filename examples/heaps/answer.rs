//! What a command hands back, and how that is printed.

use std::fmt::{self, Display};
use std::io;

use anyhow::Result;
use common::Status;
use gamecore::Stop;
use serde::Serialize;
use serde_json::Value;

/// One of the library's reports, whichever it is.
pub trait Report: Display {
    fn write_json(&self, out: &mut dyn io::Write) -> serde_json::Result<()>;
}

impl<R: Display + Serialize> Report for R {
    fn write_json(&self, out: &mut dyn io::Write) -> serde_json::Result<()> {
        serde_json::to_writer(out, self)
    }
}

pub struct Answer {
    status: Status,
    report: Box<dyn Report>,
    /// Lines about files, which follow the report's text.
    pub remarks: String,
    /// Whether the files that were asked for could be written.
    pub saved: Result<()>,
}

impl Answer {
    pub fn new(stop: Option<Stop>, refused: bool, report: impl Report + 'static) -> Answer {
        let status = match stop {
            _ if refused => Status::Refused,
            Some(_) => Status::Unfinished,
            None => Status::Answered,
        };
        Answer { status, report: Box::new(report), remarks: String::new(), saved: Ok(()) }
    }

    /// Prints it without making a copy, since it may fill most of the memory.
    pub fn print(self, json: bool) -> Result<Status> {
        let text = fmt::from_fn(|f| {
            match json {
                true => self.report.write_json(&mut Utf8(f)).map_err(|_| fmt::Error)?,
                false => write!(f, "{}{}", self.report, self.remarks)?,
            }
            writeln!(f)
        });
        let printed = common::print(self.status, text);
        // A file that could not be written must not lose the other half of the answer.
        self.saved.and(printed)
    }

    pub fn for_batch(self) -> Result<(Status, Value)> {
        let mut json = Vec::new();
        self.report.write_json(&mut json)?;
        drop(self.report);
        Ok((self.status, serde_json::from_slice(&json)?))
    }
}

/// Passes on what `serde_json` writes, which is always whole characters.
struct Utf8<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl io::Write for Utf8<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_str(text).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
