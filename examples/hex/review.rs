//! The `review` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use common::{Session, Status, batch, files};
use gamecore::{Budget, Meter, Stop};
use hexboard::Color;
use hexboard::record::Record;
use hexsearch::Solver;
use hexsearch::review::{Review, Turn};
use serde_json::{Value, json};

use crate::args::Common;
use crate::input;
use crate::report::{names, position_json};

#[derive(Args)]
pub struct ReviewArgs {
    /// Write a web page to FILE
    #[arg(long, short, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    /// Write the game to FILE, with comments and the better moves
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    sgf: Option<PathBuf>,
    /// Write a proof for each mistake into FOLDER; the review then takes half of the time
    #[arg(long, value_name = "FOLDER", conflicts_with = "batch")]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl ReviewArgs {
    pub fn run(&self) -> Result<Status> {
        let (common, session) = (&self.common, Session::new(&self.common.limits));
        if let Some(path) = &common.batch {
            let answer = |record: Record, budget: &Budget| {
                let review = Solver::new().review(&record, budget);
                Ok((status(review.stop()), json(&record, &review)))
            };
            let read = |line: &_| input::played(input::record_line(line)?);
            return batch::run(session, path, common.limits.threads(), read, answer);
        }
        let record = input::played(input::record(&common.position)?)?;
        let outputs: Vec<&Path> =
            [&self.output, &self.sgf].into_iter().flatten().map(|it| &**it).collect();
        files::reserve(common.position.diagram.as_deref().as_slice(), &outputs)?;
        if let Some(folder) = &self.proofs {
            ensure!(folder.is_dir(), "cannot write into {}: it is not a folder", folder.display());
        }
        let (review, proved) = session.alone(|budget| {
            let clock = budget.start();
            let half = budget.time().filter(|_| self.proofs.is_some()).map(|time| time / 2);
            let review = Solver::new()
                .review(&record, &half.into_iter().fold(budget.clone(), Budget::with_time));
            let proved = self.prove(&review, &clock);
            (review, proved)
        });
        // What was proved stands even if the review was cut short, so the files are written.
        let saved = files::write(self.output.as_deref(), || review.html())
            .and(files::write(self.sgf.as_deref(), || review.record().sgf()));
        let text =
            if common.json { json(&record, &review).to_string() } else { review.to_string() };
        let printed = writeln!(io::stdout(), "{text}");
        let unproved = saved.and(proved)?;
        printed?;
        Ok(status(review.stop().or(unproved)))
    }

    /// Returns why a proof is missing, if one is.
    fn prove(&self, review: &Review, clock: &Meter) -> Result<Option<Stop>> {
        let Some(folder) = &self.proofs else { return Ok(None) };
        let (mistakes, mut stop): (Vec<&Turn>, _) = (review.mistakes().collect(), None);
        for turn in mistakes.into_iter().rev() {
            let path = folder.join(format!("move-{}.hexproof", turn.number()));
            let solution =
                Solver::new().with_proof(true).solve_all(turn.position(), &clock.remaining());
            match solution.proof() {
                Some(proof) => files::write(Some(&path), || proof)?,
                None => crate::files::not_written(&path),
            }
            stop = stop.or(solution.stop());
        }
        Ok(stop)
    }
}

fn status(stop: Option<Stop>) -> Status {
    stop.map_or(Status::Answered, |_| Status::Unfinished)
}

fn json(record: &Record, review: &Review) -> Value {
    let turn = |turn: &Turn| {
        let mut object = json!({
            "number": turn.number(),
            "color": turn.color().name(),
            "move": turn.action().to_string(),
            "winner_before": turn.winner_before().map(Color::name),
            "winner_after": turn.winner_after().map(Color::name),
            "mistake": turn.is_mistake(),
        });
        if turn.is_mistake() == Some(true) {
            object["winning_moves"] = names(turn.winning_moves());
            object["undecided_moves"] = names(turn.undecided_moves());
        }
        object
    };
    let end = record.main_line().last().unwrap_or(record.root());
    let mut object = position_json(end.position());
    object["winner"] = json!(review.turns().last().and_then(Turn::winner_after).map(Color::name));
    object["players"] = json!(Color::ALL.map(|color| record.player(color)));
    object["mistakes"] = review.mistakes().map(Turn::number).collect();
    object["moves"] = review.turns().iter().map(turn).collect();
    object["nodes"] = review.spent().nodes().into();
    object["seconds"] = review.spent().elapsed().as_secs_f64().into();
    if let Some(stop) = review.stop() {
        object["stopped"] = stop.to_string().into();
    }
    object
}
