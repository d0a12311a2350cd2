//! The `export` command.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use common::{Limits, Status, files};
use hexboard::record::Record;

use crate::args::PositionArgs;
use crate::input::{self, Input, note};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Every game, with its variations and comments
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
        common::quit_on_signal();
        let source = self.position.diagram.as_deref();
        files::reserve(source.as_slice(), self.output.as_deref().as_slice())?;
        let text = match source {
            Some(path) => self.convert_all(&Input::new(path, &self.position)?)?,
            None => self.convert(&input::record(&self.position)?, "")?,
        };
        match &self.output {
            Some(path) => files::write(Some(path), || text).map(|()| Status::Answered),
            None => common::print(Status::Answered, text),
        }
    }

    /// Every game of the input, or the one that `--game` names.
    fn convert_all(&self, input: &Input) -> Result<String> {
        let file = input::reader(&self.position).collection(&input.bytes);
        let file = file.map_err(|error| input.blame(error))?;
        let games = file.games().len();
        let mut texts = Vec::new();
        for number in self.position.game.map_or(1..=games, |only| only..=only) {
            let mut record = file.game(number).map_err(|error| input.blame(error))?;
            record.warnings().for_each(note);
            let which = if games > 1 { format!(" of game {number}") } else { String::new() };
            let text = input::seek(&mut record, &self.position)
                .and_then(|()| self.convert(&record, &which));
            texts.push(if games > 1 { text.context(format!("game {number}"))? } else { text? });
        }
        if file.has_other_text() {
            note("the words around the record are left out");
        }
        // A blank line keeps each diagram's caption from the next diagram.
        Ok(texts.join(if matches!(self.to, Format::Hexwiki) { "\n" } else { "" }))
    }

    /// One game, with a note of whatever the text has no place for.
    fn convert(&self, record: &Record, which: &str) -> Result<String> {
        let text = match self.to {
            Format::Sgf if self.position.after.is_none() => return Ok(record.sgf()),
            Format::Sgf => record.truncated().sgf(),
            Format::Hexworld => record.hexworld()? + "\n",
            Format::Hexwiki => record.hexwiki(),
        };
        let missing = record.missing_from(&text.parse()?);
        if !missing.is_empty() {
            note(format_args!("this leaves out {}{which}", missing.join(", ")));
        }
        Ok(text)
    }
}
