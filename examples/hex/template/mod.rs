//! The commands about templates.

mod args;
mod escape;
mod named;
mod study;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use clap::{Args, Subcommand};
use common::{Limits, Session, Status, batch};
use gamecore::{Budget, Stop};
use hexboard::{CellSet, Edge};
use hexsearch::template::Ladder;
use serde_json::Value;

use crate::args::Common;
use crate::input;
use args::{Shape, TemplateArgs};
use escape::Escape;
use named::{Catalogue, Sightings};
use study::Study;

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

/// An answer, as text for people and as JSON.
trait Answer: Display {
    fn fields(&self) -> Value;

    /// Why some of it is unknown, if any is.
    fn stop(&self) -> Option<Stop> {
        None
    }

    fn json(&self) -> (Status, Value) {
        let mut object = self.fields();
        let Some(stop) = self.stop() else { return (Status::Answered, object) };
        object["stopped"] = stop.to_string().into();
        (Status::Unfinished, object)
    }

    fn print(&self, json: bool) -> Result<Status> {
        let (status, object) = self.json();
        let text = if json { object.to_string() } else { self.to_string() };
        writeln!(io::stdout(), "{text}")?;
        Ok(status)
    }
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        match self {
            Command::Template(args) => template(args),
            Command::Catalogue { json } => Catalogue.print(*json),
            Command::Recognise(common) => match &common.batch {
                Some(path) => each_line(path, &common.limits, input::line, |position, _| {
                    Ok(Sightings::new(position))
                }),
                None => Sightings::new(input::position(&common.position)?).print(common.json),
            },
        }
    }
}

fn template(args: &TemplateArgs) -> Result<Status> {
    let questions = args.questions;
    let Some(row) = questions.escape else {
        let proof = args.proof.clone();
        return ask(args, Shape::template, move |template, budget| {
            Study::new(template, questions, proof.as_deref(), budget)
        });
    };
    let ladder = Ladder::new(row, Edge::Bottom, questions.side())?;
    ask(args, Shape::pattern, move |pattern, budget| Escape::new(pattern, ladder, budget))
}

/// Answers the problem on the command line, or those of a batch.
fn ask<Problem: 'static, A: Answer>(
    args: &TemplateArgs,
    read: fn(&Shape) -> Result<Problem>,
    answer: impl Fn(Problem, &Budget) -> Result<A> + Clone + Send + 'static,
) -> Result<Status> {
    if let Some(path) = &args.batch {
        return each_line(path, &args.limits, read, answer);
    }
    let problem = read(&args.shape)?;
    Session::new(&args.limits).alone(|budget| answer(problem, budget))?.print(args.json)
}

fn each_line<Line: Args + 'static, Problem: 'static, A: Answer>(
    path: &Path,
    limits: &Limits,
    read: fn(&Line) -> Result<Problem>,
    answer: impl Fn(Problem, &Budget) -> Result<A> + Clone + Send + 'static,
) -> Result<Status> {
    batch::run(Session::new(limits), path, limits.threads(), read, move |problem, budget| {
        Ok(answer(problem, budget)?.json())
    })
}

fn names(cells: CellSet) -> Value {
    cells.iter().map(|cell| cell.to_string()).collect()
}

/// A diagram's rows, without its last line, which names the player to move.
fn board(diagram: impl Display) -> String {
    diagram.to_string().rsplit_once('\n').map(|(rows, _)| rows.to_owned()).unwrap_or_default()
}
