//! Chess retrograde analysis: unmoves, legality, forced last moves and proof games. Run it with
//! `--help`.

mod args;
#[allow(dead_code, reason = "each program uses a part of what they share")]
mod facts;
mod input;
mod legal;
mod proofgame;
mod report;
mod task;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use common::{Session, Status, batch, files};
use gamecore::Budget;

use args::Cli;

fn main() -> ExitCode {
    common::exit(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<Status> {
    let (task, common, outputs) = cli.command.parts();
    let session = Session::new(&common.limits);
    if let Some(path) = &common.batch {
        let answer = move |problem, budget: &Budget| {
            let report = task.answer(&problem, budget)?;
            Ok((report.status, report.json))
        };
        return batch::run(session, path, common.limits.threads(), input::line, answer);
    }
    let problem = input::problem(&common.source)?;
    let paths = [outputs.svg, outputs.pgn, outputs.html];
    files::reserve(
        common.source.file().as_slice(),
        &paths.into_iter().flatten().collect::<Vec<_>>(),
    )?;
    let report = session.alone(|budget| task.answer(&problem, budget))?;
    let board = problem.positions[0];
    let text = if common.json {
        report.json.to_string()
    } else {
        format!("{}\n\n{}", board.diagram(), report.text)
    };

    // Neither a closed pipe nor a full disk may lose the other half of the answer.
    let pgn = || report.games.iter().map(|game| game.pgn()).collect::<Vec<_>>().join("\n");
    let mut saved = files::write(outputs.svg, || board.svg(None));
    saved = saved.and(files::write(outputs.pgn.filter(|_| !report.games.is_empty()), pgn));
    if let Some(tail) = &report.tail {
        saved = saved.and(files::write(outputs.html, || tail.html()));
    }
    let unwritten = [
        outputs.pgn.filter(|_| report.games.is_empty()),
        outputs.html.filter(|_| report.tail.is_none()),
    ];
    for path in unwritten.into_iter().flatten() {
        let _ = writeln!(io::stderr(), "{} was not written: there is no game", path.display());
    }
    let printed = writeln!(io::stdout(), "{text}");
    saved.and(printed.map_err(Into::into))?;
    Ok(report.status)
}
