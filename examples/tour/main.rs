//! Solves the classic puzzles of all four games, and checks each piece of evidence.

mod classics;
#[allow(dead_code, reason = "each program uses a part of what they share")]
mod exhibit;
mod gallery;
mod solve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use common::{Limits, Session, Status, files};

use classics::CLASSICS;
use exhibit::Exhibit;

/// Solves the classic puzzles of all four games, and checks each piece of evidence.
///
/// Exit status: 0 all verified, 1 evidence refused, 2 bad input, 3 out of budget or interrupted.
#[derive(Parser)]
#[command(name = "tour", version)]
struct Cli {
    /// Write an illustrated gallery to FILE, as one web page
    #[arg(long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    common::exit(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<Status> {
    files::reserve(&[], cli.output.as_deref().as_slice())?;
    let session = Session::new(&cli.limits);
    let (mut exhibits, mut printed) = (Vec::new(), Ok(()));
    for classic in CLASSICS {
        let exhibit =
            session.alone(|budget| Exhibit::new(classic, cli.limits.threads(), budget))?;
        // A closed pipe must not lose the gallery.
        printed = printed.and_then(|()| writeln!(io::stdout(), "{exhibit}\n"));
        exhibits.push(exhibit);
    }
    files::write(cli.output.as_deref(), || gallery::Gallery(&exhibits))?;
    printed?;
    let verified = exhibits.iter().filter(|exhibit| exhibit.status() == Status::Answered).count();
    writeln!(io::stdout(), "{verified} of {} solved and verified.", exhibits.len())?;
    Ok(exhibits.iter().map(Exhibit::status).fold(Status::Answered, Status::worse))
}
