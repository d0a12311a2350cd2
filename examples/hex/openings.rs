//! The `openings` command: which first moves win.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use common::{Limits, Session, Status, files};
use hexboard::{Position, Size};

use crate::files::Outputs;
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
        let session = Session::new(&self.limits);
        let svg = self.svg.as_deref();
        let checkpoint = self.checkpoint.as_deref();
        files::reserve(&[], &svg.into_iter().chain(checkpoint).collect::<Vec<_>>())?;
        let (solution, outputs) = session.alone(|budget| {
            let meter = budget.start();
            let empty = Position::new(self.size);
            let threads = self.limits.threads();
            let solution =
                solve::alone(&empty, true, None, checkpoint, threads, &meter.remaining())?;
            let title = format!("Who wins after each opening of Black's on {}", self.size);
            let mut outputs = Outputs::new(&meter);
            outputs
                .write(svg, || solution.stop().map_or(Ok(solution.map().with_title(title)), Err));
            anyhow::Ok((solution, outputs))
        })?;
        outputs.finish(&Report::Solved(solution.into(), false), self.json)
    }
}
