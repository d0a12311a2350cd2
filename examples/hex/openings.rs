//! The `openings` command: which first moves win.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use common::{Limits, Session, Status, files};
use hexboard::{CellSet, Color, Picture, Position, Size};

use crate::report::Report;
use crate::solve;

#[derive(Args)]
pub struct OpeningsArgs {
    /// The board
    #[arg(long, value_name = "COLSxROWS")]
    size: Size,
    /// Draw the map in FILE: each cell has a stone of the player who wins if Black opens there
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Resume from FILE if it exists, and save the search there once a minute and at the end
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl OpeningsArgs {
    pub fn run(&self) -> Result<Status> {
        let (svg, checkpoint) = (self.svg.as_deref(), self.checkpoint.as_deref());
        files::reserve(&[], &svg.into_iter().chain(checkpoint).collect::<Vec<_>>())?;
        let (empty, threads) = (Position::new(self.size), self.limits.threads());
        let report = Session::new(&self.limits)
            .alone(|budget| solve::alone(&empty, true, false, checkpoint, threads, budget))?;
        let (winning, losing) = match &report {
            Report::Solved(solution, _) => (solution.winning_moves(), solution.losing_moves()),
            _ => (CellSet::EMPTY, CellSet::EMPTY),
        };
        let map = Position::setup(self.size, winning, losing, Color::Black)?;
        let title = format!("Who wins after each opening of Black's on {}", self.size);
        let saved = files::write(svg, || Picture::new(&map).with_title(title));
        let text = if self.json { report.json().to_string() } else { report.to_string() };
        let printed = writeln!(io::stdout(), "{text}");
        saved.and(printed.map_err(Into::into))?;
        Ok(report.status())
    }
}
