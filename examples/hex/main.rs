//! Solves and explains Hex positions, and checks their proofs. Run it with `--help`.

mod analyse;
mod args;
mod check;
mod cluster;
mod compose;
mod explain;
mod export;
mod files;
mod htp;
mod input;
mod openings;
mod piecemeal;
mod play;
mod report;
mod review;
mod solve;
mod task;
mod template;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use common::{Session, Status, batch};
use gamecore::Budget;
use hexsearch::Summary;

use args::{Cli, Command, Task, Topic};
use files::Outputs;

fn main() -> ExitCode {
    common::exit(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<Status> {
    match &cli.command {
        Topic::Position(command) => answer(command),
        Topic::Template(command) => command.run(),
        Topic::Openings(args) => args.run(),
        Topic::Check(args) => args.run(),
        Topic::Export(args) => args.run(),
        Topic::Review(args) => args.run(),
        Topic::Compose(args) => args.run(),
        Topic::Play(args) => args.run(),
        Topic::Htp(args) => args.run(),
        Topic::Coordinate(args) => args.run(),
        Topic::Work(args) => args.run(),
    }
}

/// Runs one of the commands that ask about a position.
fn answer(command: &Command) -> Result<Status> {
    let (task, common) = command.parts();
    let session = Session::new(&common.limits);
    let threads = common.limits.threads();
    if let Some(path) = &common.batch {
        let answer = move |record, budget: &Budget| {
            let report = task.answer(&record, budget)?;
            Ok((report.status(), report.json()))
        };
        return batch::run(session, path, threads, input::record_line, answer);
    }
    let record = input::record(&common.position)?;
    if let Command::Solve { swap: true, proof, sgf, checkpoint, .. } = command {
        let writes = proof.is_some() || sgf.is_some() || checkpoint.is_some();
        let is_decided = Summary::is_decided_by_swap(record.position());
        ensure!(
            !(writes && is_decided),
            "the swap rule alone decides the empty board, so there is no search to write"
        );
    }
    files::reserve(command)?;
    let work = |budget: &Budget| {
        let meter = budget.start();
        let mut outputs = Outputs::new(&meter);
        let report = match command {
            Command::Solve { all, swap, proof, checkpoint, .. } => solve::alone(
                record.position(),
                *all,
                proof.as_deref(),
                checkpoint.as_deref(),
                threads,
                &solve::needed(record.position(), *swap, &meter.remaining()),
            )
            .map(|solution| report::Report::Solved(solution.into(), *swap))?,
            Command::Analyse { swap, .. } => report::Report::Assessed(
                analyse::alone(record.position(), *swap, threads, &meter.remaining()).into(),
            ),
            _ => task.answer(&record, &meter.remaining())?,
        };
        outputs.save(command, &report);
        // The variations of a solution are those of its explanation, which is further work.
        if let Command::Solve { sgf: Some(_), .. } = command {
            outputs.save(
                command,
                &Task::Explain { tried: None, previews: false }
                    .answer(&record, &meter.remaining())?,
            );
        }
        anyhow::Ok((report, outputs))
    };
    let (report, outputs) = match command {
        Command::Analyse { .. } => session.quietly(work),
        _ => session.alone(work),
    }?;
    outputs.finish(&report, common.json)
}
