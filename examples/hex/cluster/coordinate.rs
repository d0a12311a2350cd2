//! The `coordinate` command.

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use common::{Limits, Session, Status, files};
use gamecore::{Budget, Meter, Stop};
use hexsearch::jobs::{Coordinator, JobError};

use super::folder::Folder;
use super::messages::{self, FromCoordinator};
use super::roster::Roster;
use super::run::Run;
use crate::args::PositionArgs;
use crate::files::{Outputs, not_written};
use crate::input;
use crate::report::Report;

#[derive(Args)]
pub struct CoordinateArgs {
    /// Keep the search in FOLDER, and resume from there
    #[arg(long, value_name = "FOLDER")]
    folder: PathBuf,
    /// Find every winning move
    #[arg(long)]
    all: bool,
    /// Write a proof of the answer to FILE
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Draw in FILE who wins after each move
    #[arg(long, value_name = "FILE", requires = "all")]
    svg: Option<PathBuf>,
    /// The nodes of the shortest job [default: 500]
    #[arg(long, value_name = "NODES")]
    allowance: Option<NonZeroU64>,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: Limits,
}

impl CoordinateArgs {
    pub fn run(&self) -> Result<Status> {
        let session = Session::new(&self.limits);
        let from_input = self.position.diagram.as_deref().is_some_and(|path| path == "-");
        ensure!(!from_input, "standard input is for messages, and cannot give the position");
        let position = input::position(&self.position)?;
        let outputs: Vec<&Path> = self.proof.iter().chain(&self.svg).map(|it| &**it).collect();
        let folder = Folder::reserve(&self.folder, self.position.diagram.as_deref(), &outputs)?;
        let mut coordinator = self.configure(folder.resume(&position)?);
        folder.save(&coordinator)?;

        session.owe();
        let clock = Budget::new().start();
        let meter = session.share(session.memory()).start();
        let mut stop = None;
        if !coordinator.is_done() {
            let events = messages::events(self.limits.threads())?;
            let roster = Roster::default();
            let coordinator = &mut coordinator;
            stop = Run { coordinator, folder: &folder, meter: &meter, roster }.search(&events)?;
            folder.save(coordinator)?;
        }
        messages::send(&FromCoordinator::End {})?;

        // An answer that is not proved in the end is an error, and is not printed.
        let mut unwritten = Ok(());
        if stop.is_none() {
            match self.join(&coordinator, &folder, &meter) {
                Ok(written) => unwritten = written,
                Err(JobError::Stopped(reason)) => stop = Some(reason),
                Err(error) => return Err(folder.blame(&self.folder, error)),
            }
        }
        self.proof.as_deref().filter(|_| stop.is_some()).inspect(|path| not_written(path));

        clock.count_nodes(coordinator.nodes())?;
        let solution = coordinator.solution(clock.progress(), stop);
        let title = format!("Who wins after each move of {}'s", position.to_move());
        let mut outputs = Outputs::new(&meter);
        let map = || stop.map_or_else(|| Ok::<_, Stop>(solution.map().with_title(title)), Err);
        outputs.write(self.svg.as_deref(), map);
        unwritten.and(outputs.finish(&Report::Solved(solution.into(), false), self.json))
    }

    fn configure(&self, coordinator: Coordinator) -> Coordinator {
        let coordinator = coordinator.with_session(RandomState::new().hash_one(()));
        let allowance = self.allowance.into_iter().map(NonZeroU64::get);
        let coordinator = allowance.fold(coordinator, Coordinator::with_allowance);
        if self.all { coordinator.with_all_moves() } else { coordinator }
    }

    /// Checks the whole proof once more, and writes it if that is wanted. The inner result is that of
    /// the file.
    fn join(
        &self,
        coordinator: &Coordinator,
        folder: &Folder,
        meter: &Meter,
    ) -> Result<Result<()>, JobError> {
        let load = |number| folder.load(number);
        let joined = coordinator.join(&load, &meter.remaining())?;
        let failure = Cell::new(None);
        let text = fmt::from_fn(|out| {
            joined.write(out).map_err(|error| {
                failure.set(Some(error));
                fmt::Error
            })
        });
        let written = files::write(self.proof.as_deref(), || text);
        match failure.take() {
            None | Some(JobError::Write) => Ok(written),
            Some(error) => Err(error),
        }
    }
}
