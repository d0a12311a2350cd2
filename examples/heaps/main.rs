//! Solves heap games: winners, values, periods, strategies and misère quotients. Run it with `--help`.

mod answer;
mod args;
#[allow(dead_code, reason = "each program uses a part of what they share")]
mod input;
mod periods;
mod play;
mod positions;
mod quotient;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Parser;
use common::{Session, Status, batch};
use gamecore::Budget;

use answer::{Answer, Job};
use args::{Cli, Command, Line, Question};

fn main() -> ExitCode {
    common::exit(run(Cli::parse().command))
}

fn run(command: Command) -> Result<Status> {
    let question = match command {
        Command::Question(question) => question,
        Command::Play(args) => return play::run(&args),
    };
    let question = Arc::new(question);
    let common = question.common();
    let (session, threads) = (Session::new(&common.limits), common.limits.threads());
    if let Some(path) = &common.batch {
        let question = Arc::clone(&question);
        let answer = move |line: Line, budget: &Budget| {
            let answer = ask(&question, &line, &Job::new(budget, 1))?;
            Ok((answer.status, answer.json))
        };
        return batch::run(session, path, threads, |line| Ok(input::split(line)), answer);
    }
    let line = Line { words: common.words.clone(), misere: false, upto: None };
    let answer = session.alone(|budget| ask(&question, &line, &Job::new(budget, threads)))?;
    let text = if common.json { answer.json.to_string() } else { answer.text };
    // Neither a closed pipe nor a full disk may lose the other half of the answer.
    let printed = writeln!(io::stdout(), "{text}");
    answer.saved.and(printed.map_err(Into::into))?;
    Ok(answer.status)
}

/// The line's own flags add to those of the command.
fn ask(question: &Question, line: &Line, job: &Job) -> Result<Answer> {
    let game = || input::game(&line.words);
    match (question, line.misere, line.upto) {
        (Question::Solve { misere, moves, .. }, also, None) => {
            positions::solve(job, &input::position(&line.words)?, *misere || also, *moves)
        }
        (Question::Values(args), false, upto) => {
            values::answer(job, &game()?, upto.or(args.upto).context("--upto is missing")?, args)
        }
        (Question::Period(args), false, None) => periods::period(job, &game()?, args),
        (Question::Strategy { full, proof }, false, None) => {
            periods::strategy(job, &game()?, proof, *full)
        }
        (Question::Check { .. }, false, None) => periods::check(job, line.words.join(" ").as_ref()),
        (Question::Quotient { upto, .. }, false, own) => {
            quotient::answer(job, &game()?, own.or(*upto))
        }
        _ => bail!("--misere belongs to solve, and --upto to values and quotient"),
    }
}
