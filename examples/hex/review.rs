//! The `review` command.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use common::{Session, Status, batch, files};
use gamecore::{Budget, Meter, Stop};
use hexboard::Move;
use hexboard::record::{Action, Record};
use hexsearch::review::{Review, Turn};
use hexsearch::{Searcher, Solver};
use serde_json::json;

use crate::args::Common;
use crate::input::{self, note};
use crate::piecemeal::{self, Output, ProofFolder};
use crate::report::{print, status};

/// The most of the time and nodes that the review itself takes when proofs are to follow.
const SHARE_BEFORE_PROOFS: f64 = 0.5;
/// The same when explanations are, for a page or a record.
const SHARE_BEFORE_EXPLANATIONS: f64 = 0.85;
/// The time for a game if no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// How many of the last mistakes get the command that explains them.
const COMMANDS: usize = 5;

#[derive(Args)]
pub struct ReviewArgs {
    /// Write a web page to FILE
    #[arg(long, short, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    /// Write the game to FILE, with comments and the better moves
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    sgf: Option<PathBuf>,
    /// Write a proof for each mistake into FOLDER; the review then has half of the budget
    #[arg(long, value_name = "FOLDER", conflicts_with = "batch")]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl ReviewArgs {
    pub fn run(&self) -> Result<Status> {
        let common = &self.common;
        let session = Session::new(&common.limits.or_time(DEFAULT_TIME));
        if let Some(path) = &common.batch {
            let answer = |record: Record, budget: &Budget| {
                let review = Searcher::new(Solver::new()).review_to_cursor(&record, budget);
                Ok((status(review.stop()), json!(review)))
            };
            let read = |line: &_| game(input::record_line(line)?);
            return batch::run(session, path, common.limits.threads(), read, answer);
        }

        let record = game(input::record(&common.position)?)?;
        let page = self.output.as_deref().map(Output::new);
        let sgf = self.sgf.as_deref().map(Output::new);
        // A resignation has the number of the move that did not come.
        let last = record.current().number() + 1;
        let proofs =
            self.proofs.as_deref().map(|it| ProofFolder::new(it, "move", last)).transpose()?;
        let outputs: Vec<&Output> = page.iter().chain(&sgf).collect();
        piecemeal::reserve(
            common.position.diagram.as_deref().as_slice(),
            &outputs,
            proofs.as_ref(),
        )?;

        let (review, saved, proved) = session.alone(|budget| {
            let (threads, memory) = batch::afford(common.limits.threads(), budget.memory());
            let meter = budget.clone().with_memory(memory).start();
            let solver = Solver::new().with_threads(threads).with_proof(proofs.is_some());
            let mut searcher = Searcher::new(solver);
            let tells = page.is_some() || sgf.is_some();
            let share = if proofs.is_some() { SHARE_BEFORE_PROOFS } else { 1.0 };
            let part = meter.share(share).start();
            let share = if tells { SHARE_BEFORE_EXPLANATIONS } else { 1.0 };
            let mut review = searcher.review_to_cursor(&record, &part.share(share));
            if tells {
                review.explain(&mut searcher, &part.remaining());
            }

            let stop = review.stop();
            let page = page.map_or(Ok(()), |it| it.write(review.html(), stop));
            let sgf = sgf.map_or(Ok(()), |it| it.write(review.record().sgf(), stop));
            let proved = proofs.map_or(Ok(None), |it| prove(&mut searcher, &review, &it, &meter));
            (review, page.and(sgf), proved)
        });
        let unproved = proved.as_ref().ok().copied().flatten();
        let text = format_args!("{review}{}", commands(&review));
        let printed = print(text, || json!(review), review.stop().or(unproved), common.json);
        saved.and(proved).and(printed)
    }
}

/// The commands that explain the mistakes.
fn commands(review: &Review) -> String {
    let command = |turn: &Turn| {
        let Action::Move(Move::Place(cell)) = turn.action() else { return None };
        let link = Record::new(*turn.position()).hexworld().ok().filter(|_| !turn.swap_wins())?;
        Some(format!("\nWhy move {} loses: hex explain '{link}' --try {cell}", turn.number()))
    };
    let mistakes: Vec<&Turn> = review.mistakes().collect();
    let lines: String = mistakes[mistakes.len().saturating_sub(COMMANDS)..]
        .iter()
        .copied()
        .filter_map(command)
        .collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}

fn game(record: Record) -> Result<Record> {
    let has_turns = record.main_line().any(|node| node.turn().is_some());
    ensure!(has_turns, "there are no moves to review: give a game, and not a position");
    Ok(record)
}

/// Saves a proof for each mistake, the last and easiest first. Returns why any is missing.
fn prove(
    searcher: &mut Searcher,
    review: &Review,
    folder: &ProofFolder<'_>,
    meter: &Meter,
) -> Result<Option<Stop>> {
    let mut mistakes: Vec<&Turn> = review.mistakes().collect();
    while let Some(turn) = mistakes.pop() {
        let path = folder.path(turn.number());
        let mut stop = meter.stop();
        if stop.is_none() {
            let solution = searcher.solve_all(turn.position(), &meter.remaining());
            stop = match solution.proof() {
                Some(proof) => files::write_within(Some(&path), proof, &meter.remaining())?,
                None => solution.stop(),
            };
        }
        if let Some(stop) = stop {
            let others = if mistakes.is_empty() { "" } else { ", nor any for an earlier move" };
            note(format_args!("{} was not written{others}: {stop}", path.display()));
            return Ok(Some(stop));
        }
    }
    Ok(None)
}
