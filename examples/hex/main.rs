//! Solves and explains Hex positions, and checks their proofs. Run it with `--help`.

mod args;
mod check;
#[allow(dead_code, reason = "each program uses a part of what they share")]
mod compose;
mod explained;
mod export;
mod files;
mod htp;
mod input;
mod openings;
mod play;
mod report;
mod review;
mod solve;
mod task;
mod template;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use common::{Session, Status, batch};
use gamecore::Budget;

use args::{Cli, Command, Task, Topic};

fn main() -> ExitCode {
    common::exit(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<Status> {
    let command = match &cli.command {
        Topic::Position(command) => command,
        Topic::Template(command) => return command.run(),
        Topic::Openings(args) => return args.run(),
        Topic::Check(args) => return args.run(),
        Topic::Export(args) => return args.run(),
        Topic::Review(args) => return args.run(),
        Topic::Compose(args) => return args.run(),
        Topic::Play(args) => return args.run(),
        Topic::Htp(args) => return args.run(),
    };
    let (task, common) = command.parts();
    let session = Session::new(&common.limits);
    if let Some(path) = &common.batch {
        let answer = move |position, budget: &Budget| {
            let report = task.answer(&position, budget);
            Ok((report.status(), report.json()))
        };
        return batch::run(session, path, common.limits.threads(), input::line, answer);
    }
    let record = input::record(&common.position)?;
    let position = input::at_cursor(&record, &common.position);
    files::prepare(command)?;
    // The variations of a solution are those of its explanation, which is further work.
    let (report, explained) = session.alone(|budget| {
        let clock = budget.start();
        let report = match command {
            Command::Solve { all, proof, checkpoint, .. } => solve::alone(
                &position,
                *all,
                proof.is_some(),
                checkpoint.as_deref(),
                common.limits.threads(),
                budget,
            )?,
            _ => task.answer(&position, budget),
        };
        let wanted = matches!(command, Command::Solve { sgf: Some(_), .. });
        anyhow::Ok((report, wanted.then(|| Task::Explain.answer(&position, &clock.remaining()))))
    })?;
    let text =
        if common.json { report.json_about(&record).to_string() } else { report.to_string() };
    // Neither a closed pipe nor a full disk may lose the other half of the answer.
    let saved = files::save(command, &report)
        .and(files::save_sgf(command, explained.as_ref().unwrap_or(&report)));
    let printed = writeln!(io::stdout(), "{text}");
    saved.and(printed.map_err(Into::into))?;
    Ok(explained.map_or(report.status(), |it| it.status().worse(report.status())))
}
