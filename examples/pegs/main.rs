//! Solves peg solitaire on any board, and says why nothing better exists. Run it with `--help`.

mod args;
mod input;
mod output;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use common::{Session, Status, batch, files};
use gamecore::Budget;
use pegsol::{Proof, Question, Record, Report, Solver};

use args::{Command, Job, Output, Setup};

fn main() -> ExitCode {
    common::exit(match Command::parse() {
        Command::Show(job) => ask(Question::Show, job),
        Command::Min(job) => ask(Question::Minimum, job),
        Command::Solve(job) => ask(Question::Solve, job),
        Command::Count { solutions_only: true, job } => ask(Question::Solutions, job),
        Command::Count { job, .. } => ask(Question::Count, job),
        Command::Shortest(job) => ask(Question::Shortest, job),
        Command::Atlas(job) => ask(Question::Atlas, job),
        Command::Hints(job) => ask(Question::Hints, job),
        Command::Classes(job) => ask(Question::Classes, job),
        Command::Table(job) => ask(Question::Table, job),
        Command::Replay { setup, file, output } => replay(&setup, &file, &output),
        Command::Check { file, json, limits } => check(&file, json, &Session::new(&limits)),
    })
}

fn ask(question: Question, Job { setup, batch, output, limits }: Job) -> Result<Status> {
    let session = Session::new(&limits);
    if let Some(path) = batch {
        let files = output.paths();
        ensure!(files.is_empty(), "a batch writes no files: leave out {}", files[0].display());
        ensure!(!setup.reads_stdin(), "the lines of a batch cannot share standard input");
        let answer = move |line: Setup, budget: &Budget| {
            let problem = line.or(&setup).read(question)?;
            let report = Solver::new().report(question, &problem, budget);
            Ok((output::status(&report), serde_json::to_value(&report)?))
        };
        return batch::run(session, &path, limits.threads(), Setup::line, answer);
    }
    let problem = setup.read(question)?;
    files::reserve(&setup.files(), &output.paths())?;
    let solver = Solver::new().with_threads(limits.threads());
    let (report, rest) = session.alone(|budget| {
        let job = budget.start();
        (solver.report(question, &problem, &job.remaining()), job.remaining())
    });
    output.deliver(report, &rest)
}

fn replay(setup: &Setup, file: &Path, output: &Output) -> Result<Status> {
    common::quit_on_signal();
    ensure!(!(file == "-" && setup.reads_stdin()), "standard input can be read only once");
    let problem = setup.read(Question::Solve)?;
    let record: Record = input::parsed(file, str::parse)?;
    ensure!(record.jumps().next().is_some(), "there are no jumps in {}", file.display());
    files::reserve(&[setup.files(), vec![file]].concat(), &output.paths())?;
    let goal = setup.has_goal().then(|| problem.goal());
    output.deliver(Report::replay(&record, problem.start(), goal), &Budget::new())
}

fn check(file: &Path, json: bool, session: &Session) -> Result<Status> {
    let proof: Proof = input::parsed(file, str::parse)?;
    output::print(&session.alone(|budget| Report::check(&proof, budget)), json)
}
