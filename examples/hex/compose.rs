//! The `compose` command.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use common::{Limits, Session, Status, files};
use gamecore::Stop;
use hexboard::Size;
use hexboard::record::Record;
use hexsearch::compose::{Composer, Grade, Puzzle};
use serde_json::{Value, json};

use crate::report::{names, position_json};

const MAX_COUNT: usize = 1000;

#[derive(Args)]
pub struct ComposeArgs {
    /// The board
    #[arg(long, value_name = "COLSxROWS", default_value = "6x6")]
    size: Size,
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
}

impl Collection {
    fn add(&mut self, puzzle: &Puzzle) -> Result<()> {
        let (position, solution, grade) = (puzzle.position(), puzzle.solution(), puzzle.grade());
        let (number, mover, lemmas) =
            (self.objects.len() + 1, position.to_move(), puzzle.proof().claim().lemmas());
        let mut record = Record::new(*position);
        let link = record.hexworld()?;
        self.diagrams.push(format!(
            "# Puzzle {number}: {grade}, with a proof of {lemmas} lemmas\n# {link}\n{position}\n\n"
        ));
        self.solutions.push(format!("{number}. {solution}"));

        record.comment(&format!("{mover} to move and win. Grade: {grade}."));
        for cell in [solution].into_iter().chain(puzzle.obvious_moves()) {
            record.play(mover, cell)?;
            match puzzle.proof().strategy_after(cell).and_then(|it| it.last_move()) {
                Some(reply) if cell != solution => {
                    record.comment(&format!("This fails to {reply}."));
                    record.play(!mover, reply)?;
                    record.back();
                }
                _ => record.comment("The only move that wins."),
            }
            record.back();
        }
        self.sgf += &record.sgf();

        let mut object = position_json(position);
        object["winning_move"] = solution.to_string().into();
        object["obvious_moves"] = names(puzzle.obvious_moves());
        object["grade"] = grade.to_string().into();
        object["lemmas"] = lemmas.into();
        object["hexworld"] = link.into();
        self.objects.push(object);
        Ok(())
    }
}

impl ComposeArgs {
    pub fn run(&self) -> Result<Status> {
        ensure!(self.count.get() <= MAX_COUNT, "--count is past the limit of {MAX_COUNT}");
        files::reserve(&[], self.sgf.as_deref().as_slice())?;
        if let Some(folder) = &self.proofs {
            ensure!(folder.is_dir(), "cannot write into {}: it is not a folder", folder.display());
        }
        let mut composer =
            self.grade.into_iter().fold(Composer::new(self.size, self.seed)?, Composer::with_grade);
        if self.size.cols().min(self.size.rows()) < 5 && self.limits.time.is_none() {
            let _ =
                writeln!(io::stderr(), "note: so small a board may have no puzzle: give --time");
        }
        let mut found = Collection::default();
        let stop = Session::new(&self.limits).alone(|budget| -> Result<Option<Stop>> {
            let clock = budget.start();
            for number in 1..=self.count.get() {
                let puzzle = match composer.compose(&clock.remaining()) {
                    Ok(puzzle) => puzzle,
                    Err(stop) => return Ok(Some(stop)),
                };
                let path =
                    self.proofs.as_ref().map(|it| it.join(format!("puzzle-{number}.hexproof")));
                files::write(path.as_deref(), || puzzle.proof())?;
                found.add(&puzzle)?;
            }
            Ok(None)
        })?;

        let saved = match (&self.sgf, found.objects.is_empty()) {
            (Some(path), true) => {
                crate::files::not_written(path);
                Ok(())
            }
            (path, _) => files::write(path.as_deref(), || &found.sgf),
        };
        let mut notes = Vec::new();
        notes.extend(
            (!found.solutions.is_empty())
                .then(|| format!("# Solutions: {}", found.solutions.join(", "))),
        );
        notes.extend(
            stop.map(|stop| format!("# Found {} of {}: {stop}.", found.objects.len(), self.count)),
        );
        let mut object = json!({ "seed": self.seed, "puzzles": found.objects });
        if let Some(stop) = stop {
            object["stopped"] = stop.to_string().into();
        }
        let text = if self.json {
            object.to_string()
        } else {
            found.diagrams.concat() + &notes.join("\n")
        };
        let printed = writeln!(io::stdout(), "{text}");
        saved.and(printed.map_err(Into::into))?;
        Ok(stop.map_or(Status::Answered, |_| Status::Unfinished))
    }
}
