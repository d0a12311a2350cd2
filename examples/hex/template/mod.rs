//! The commands about templates.

mod args;

use std::path::Path;

use anyhow::Result;
use clap::Subcommand;
use common::{Limits, Session, Status, batch, files};
use gamecore::Budget;
use hexboard::{Color, Edge};
use hexsearch::template::{Ladder, Sightings, Study, catalogue};
use hexsearch::{Searcher, Solver};
use serde_json::{Value, json};

use crate::args::Common;
use crate::input;
use crate::report::{print, status};
use args::{Pattern, Shape, TemplateArgs};

#[derive(Subcommand)]
pub enum Command {
    /// Prove or refute a template or a ladder escape
    Template(TemplateArgs),
    /// Draw the named templates
    Catalogue {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List the named templates that each player has in a position
    #[command(visible_alias = "recognize")]
    Recognise(Common),
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        match self {
            Command::Template(args) => match args.questions.escape {
                Some(row) => escape(args, Ladder::new(row, Edge::Bottom, args.questions.side())?),
                None => study(args),
            },
            Command::Catalogue { json } => {
                let entries: Vec<String> = catalogue().iter().map(ToString::to_string).collect();
                print(entries.join("\n\n"), || json!({ "templates": catalogue() }), None, *json)
            }
            Command::Recognise(common) => recognise(common),
        }
    }
}

fn recognise(common: &Common) -> Result<Status> {
    if let Some(path) = &common.batch {
        let answer =
            |position, _: &Budget| Ok((Status::Answered, json!(Sightings::new(&position))));
        let session = Session::new(&common.limits);
        return batch::run(session, path, common.limits.threads(), input::line, answer);
    }
    let sightings = Sightings::new(&input::position(&common.position)?);
    print(&sightings, || json!(sightings), None, common.json)
}

fn escape(args: &TemplateArgs, ladder: Ladder) -> Result<Status> {
    let session = Session::new(&args.limits);
    let test = move |searcher: &mut Searcher, pattern: Pattern, budget: &Budget| {
        searcher.escape(ladder, pattern.size, pattern.stones, pattern.carrier, budget)
    };
    if let Some(path) = &args.batch {
        let answer = move |pattern, budget: &Budget| {
            let escape = test(&mut Searcher::default(), pattern, budget)?;
            Ok((status(escape.stop()), json!(escape)))
        };
        return batch::run(session, path, args.limits.threads(), Shape::pattern, answer);
    }
    let pattern = args.shape.pattern()?;
    let escape = alone(&session, &args.limits, |searcher, budget| test(searcher, pattern, budget))?;
    print(escape, || json!(escape), escape.stop(), args.json)
}

fn study(args: &TemplateArgs) -> Result<Status> {
    let session = Session::new(&args.limits);
    let path = args.proof.as_deref();
    let questions = args.questions.about_template().with_proof(path.is_some());
    if let Some(path) = &args.batch {
        let answer = move |template, budget: &Budget| {
            let study = Searcher::default().study(&template, questions, budget);
            Ok((status(study.stop()), json!(study)))
        };
        return batch::run(session, path, args.limits.threads(), Shape::template, answer);
    }
    let template = args.shape.template()?;
    files::reserve(&[], path.as_slice())?;
    let study = alone(&session, &args.limits, |searcher, budget| {
        searcher.study(&template, questions, budget)
    });

    // A finished proof is saved even if a later question has used up the budget.
    let saved = study.outcome().proof().map_or(Ok(()), |proof| files::write(path, || proof));
    let printed = match path.filter(|_| saved.is_ok()) {
        Some(path) => {
            let text = format!("{study}\n{}", proof_in_words(&study, path));
            let object = || {
                let mut object = json!(study);
                object["proof"] = proof_in_json(&study, path);
                object
            };
            print(text, object, study.stop(), args.json)
        }
        None => print(&study, || json!(study), study.stop(), args.json),
    };
    saved.and(printed)
}

/// Does the run's only piece of work, with as many threads as its memory allows.
fn alone<T>(
    session: &Session,
    limits: &Limits,
    work: impl FnOnce(&mut Searcher, &Budget) -> T,
) -> T {
    session.alone(|budget| {
        let (threads, memory) = batch::afford(limits.threads(), budget.memory());
        let mut searcher = Searcher::new(Solver::new().with_threads(threads));
        work(&mut searcher, &budget.clone().with_memory(memory))
    })
}

fn proof_in_words(study: &Study, path: &Path) -> String {
    match (study.outcome().proof(), study.outcome().stop()) {
        (Some(proof), _) => {
            let position = proof.claim().position();
            format!("{} has the proof, as one of this position:\n\n{position}", path.display())
        }
        (None, Some(stop)) => format!("No proof was saved: {stop}."),
        (None, None) => "No proof was saved: no single Hex position settles it.".to_owned(),
    }
}

fn proof_in_json(study: &Study, path: &Path) -> Value {
    let Some(proof) = study.outcome().proof() else { return Value::Null };
    let position = proof.claim().position();
    let stones = |color| position.stones(color).iter().collect::<Vec<_>>();
    json!({
        "file": path.display().to_string(),
        "size": position.size(),
        "black": stones(Color::Black),
        "white": stones(Color::White),
    })
}
