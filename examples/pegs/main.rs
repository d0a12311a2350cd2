//! Solves peg solitaire on any board, and says why nothing better exists. Run it with `--help`.

mod args;
#[allow(dead_code, reason = "each program uses a part of what they share")]
mod input;
mod report;
mod search;
mod survey;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use common::{Session, Status, batch};
use gamecore::Budget;
use pegsol::{Problem, Solver};

use args::{Command, Job, Setup, Task};
use report::Report;

fn main() -> ExitCode {
    common::exit(run(Command::parse()))
}

fn run(command: Command) -> Result<Status> {
    let (task, job) = match command {
        Command::Show(job) => (Task::Show, job),
        Command::Min(job) => (Task::Min, job),
        Command::Solve(job) => (Task::Solve, job),
        Command::Count { solutions_only, job } => (Task::Count { solutions_only }, job),
        Command::Shortest(job) => (Task::Shortest, job),
        Command::Atlas(job) => (Task::Atlas, job),
        Command::Hints(job) => (Task::Hints, job),
        Command::Classes(job) => (Task::Classes, job),
        Command::Table(job) => (Task::Table, job),
        Command::Replay { setup, file, output } => {
            output.prepare(&[setup.files(), vec![&file]].concat())?;
            return output.deliver(&verify::replay(&setup, &file)?);
        }
        Command::Check { file, json, limits } => {
            let report = verify::check(&file, &Session::new(&limits))?;
            writeln!(io::stdout(), "{}", report.shown(json))?;
            return Ok(report.status);
        }
    };
    let Job { setup, batch, output, limits } = job;
    let session = Session::new(&limits);
    if let Some(path) = batch {
        let files = output.paths();
        ensure!(files.is_empty(), "a batch writes no files: leave out {}", files[0].display());
        let answer = move |line: Setup, budget: &Budget| {
            let problem = line.or(&setup).read(task)?;
            let report = answer(task, &problem, Solver::new(), budget);
            Ok((report.status, report.json))
        };
        return batch::run(session, &path, limits.threads(), Setup::line, answer);
    }
    let problem = setup.read(task)?;
    output.prepare(&setup.files())?;
    let solver = Solver::new().with_threads(limits.threads());
    output.deliver(&session.alone(|budget| answer(task, &problem, solver, budget)))
}

fn answer(task: Task, problem: &Problem, solver: Solver, budget: &Budget) -> Report {
    let start = problem.start();
    match task {
        Task::Show => survey::show(start),
        Task::Classes => survey::classes(start),
        Task::Table => survey::table(start, solver, budget),
        Task::Min => search::min(start, solver, budget),
        Task::Solve => search::solve(problem, solver, budget),
        Task::Shortest => search::shortest(problem, solver, budget),
        Task::Count { solutions_only } => search::count(problem, !solutions_only, solver, budget),
        Task::Atlas => search::atlas(problem, solver, budget),
        Task::Hints => search::hints(problem, solver, budget),
    }
}
