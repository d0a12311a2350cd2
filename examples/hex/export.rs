//! The `export` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use common::{Limits, Status, files};

use crate::args::PositionArgs;
use crate::input;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The whole game, with its variations and comments
    Sgf,
    /// A link that opens at the position
    Hexworld,
    /// Diagram markup of the position
    Hexwiki,
}

#[derive(Args)]
pub struct ExportArgs {
    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "sgf")]
    to: Format,
    /// Write to FILE instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    // Accepted as by every command, though nothing here searches.
    #[command(flatten)]
    _limits: Limits,
}

impl ExportArgs {
    pub fn run(&self) -> Result<Status> {
        let record = input::with_turn(&self.position)?;
        files::reserve(
            self.position.diagram.as_deref().as_slice(),
            self.output.as_deref().as_slice(),
        )?;
        let text = match self.to {
            Format::Sgf if self.position.after.is_some() => record.truncated().sgf(),
            Format::Sgf => record.sgf(),
            Format::Hexworld => record.hexworld()? + "\n",
            Format::Hexwiki => record.hexwiki(),
        };
        match &self.output {
            Some(path) => files::write(Some(path), || text)?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(Status::Answered)
    }
}
