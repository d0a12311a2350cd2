//! The `compose` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use common::{Limits, Session, Status, files};
use gamecore::Stop;
use hexboard::record::Record;
use hexsearch::compose::{Composer, Grade, Puzzle};
use serde_json::{Value, json};

use crate::args::PositionArgs;
use crate::files::not_written;
use crate::input::{self, note};
use crate::piecemeal::{self, Output, ProofFolder};
use crate::report::print;

const MAX_COUNT: usize = 1000;
/// The time for a run if no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
const DEFAULT_SIZE: &str = "6x6";

#[derive(Args)]
pub struct ComposeArgs {
    /// The most stones that a puzzle may have
    #[arg(long, value_name = "N")]
    max_stones: Option<usize>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many puzzles to find, up to 1000
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// easy, medium, hard or expert [default: any]
    #[arg(long, value_parser = grade)]
    grade: Option<Grade>,
    /// Write the puzzles to FILE, each with its solution
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write the proof of each puzzle into FOLDER
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    limits: Limits,
}

fn grade(text: &str) -> Result<Grade, &'static str> {
    let found = Grade::ALL.iter().find(|grade| grade.to_string().eq_ignore_ascii_case(text));
    found.copied().ok_or("write easy, medium, hard or expert")
}

/// The puzzles so far. Their proofs are not kept, so that many take little memory.
#[derive(Default)]
struct Collection {
    objects: Vec<Value>,
    diagrams: Vec<String>,
    solutions: Vec<String>,
    sgf: String,
    stop: Option<Stop>,
}

impl Collection {
    fn add(&mut self, number: usize, puzzle: &Puzzle) -> Result<()> {
        let position = puzzle.position();
        self.diagrams.push(format!(
            "# Puzzle {number}: {}, with a proof of {} lemmas\n# {}\n{position}\n\n",
            puzzle.grade(),
            puzzle.proof().claim().lemmas(),
            Record::new(*position).hexworld()?
        ));
        self.solutions.push(format!("{number}. {}", puzzle.solution()));
        self.sgf += &puzzle.record().sgf();
        self.objects.push(json!(puzzle));
        Ok(())
    }

    /// The diagrams, with all else as comments so that they can be read back.
    fn text(&self, wanted: NonZeroUsize) -> String {
        let mut notes = Vec::new();
        if !self.solutions.is_empty() {
            notes.push(format!("# Solutions: {}", self.solutions.join(", ")));
        }
        if let Some(stop) = self.stop {
            notes.push(format!("# Found {} of {wanted}: {stop}.", self.objects.len()));
        }
        self.diagrams.concat() + &notes.join("\n")
    }
}

impl ComposeArgs {
    pub fn run(&self) -> Result<Status> {
        let count = self.count.get();
        ensure!(count <= MAX_COUNT, "--count is past the limit of {MAX_COUNT}");
        let start = &self.start;
        let composer = if start.diagram.is_some() || start.black.len() + start.white.len() > 0 {
            Composer::from_record(&input::record(start)?, self.seed)?
        } else {
            Composer::new(start.size.map_or_else(|| DEFAULT_SIZE.parse(), Ok)?, self.seed)?
        };
        let composer = self.max_stones.into_iter().fold(composer, Composer::with_max_stones);
        let mut composer = self.grade.into_iter().fold(composer, Composer::with_grade);

        let session = Session::new(&self.limits.or_time(DEFAULT_TIME));
        let sgf = self.sgf.as_deref().map(Output::new);
        let proofs =
            self.proofs.as_deref().map(|it| ProofFolder::new(it, "puzzle", count)).transpose()?;
        piecemeal::reserve(
            start.diagram.as_deref().as_slice(),
            sgf.as_ref().as_slice(),
            proofs.as_ref(),
        )?;

        let mut found = Collection::default();
        // A proof that cannot be saved is reported at the end, so that no puzzle is lost with it.
        let mut saved = Ok(());
        session.alone(|budget| {
            let meter = budget.start();
            for number in 1..=count {
                let puzzle = composer.compose(&meter.remaining());
                found.stop = puzzle.as_ref().err().copied();
                let Ok(mut puzzle) = puzzle else { break };
                if sgf.is_some()
                    && let Err(stop) = puzzle.explain(&meter.remaining())
                {
                    note(format_args!("the solution of puzzle {number} is not told: {stop}"));
                    found.stop = Some(stop);
                }
                found.add(number, &puzzle)?;
                if let Some(folder) = proofs.as_ref().filter(|_| saved.is_ok()) {
                    saved = files::write(Some(&folder.path(number)), || puzzle.proof());
                }
            }
            anyhow::Ok(())
        })?;

        if found.objects.is_empty() {
            self.sgf.as_deref().into_iter().for_each(not_written);
        } else if let Some(sgf) = sgf {
            saved = saved.and(sgf.write(&found.sgf, found.stop));
        }
        let object = || json!({ "seed": self.seed, "puzzles": found.objects });
        saved.and(print(found.text(self.count), object, found.stop, self.json))
    }
}
