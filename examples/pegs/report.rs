//! An answer, and its way to the screen and to files.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use common::{Status, files};
use gamecore::Stop;
use pegsol::{Animation, Argument, Count, Picture, Position, Proof, Solution};
use serde_json::{Value, json};

use crate::args::Output;

pub struct Report {
    pub status: Status,
    pub json: Value,
    paragraphs: Vec<String>,
    pub picture: Picture,
    pub solution: Option<Solution>,
    pub proof: Option<Proof>,
}

impl Report {
    /// Begins with the board, and with these fields unknown.
    pub fn new(start: &Position, fields: &[&str]) -> Report {
        let lattice = start.board().lattice().to_string();
        let mut json = json!({ "board": start.to_string(), "lattice": lattice });
        fields.iter().for_each(|&field| json[field] = Value::Null);
        Report {
            status: Status::Answered,
            json,
            paragraphs: vec![format!("{start:#}")],
            picture: Picture::position(start),
            solution: None,
            proof: None,
        }
    }

    pub fn say(&mut self, paragraph: impl Display) {
        self.paragraphs.push(paragraph.to_string());
    }

    /// Adds the jumps, and the position that they leave.
    pub fn solved(&mut self, solution: &Solution) {
        let (jumps, moves) = (solution.jumps().len(), solution.moves().count());
        self.json["jumps"] = names(solution.jumps());
        self.json["finish"] = solution.finish().to_string().into();
        if jumps > 0 {
            self.say(format!(
                "{} in {}:\n{solution}",
                counted(jumps, "jump"),
                counted(moves, "move")
            ));
            self.say(format!("{:#}", solution.finish()));
        }
        (self.solution, self.proof) = (Some(solution.clone()), Some(solution.proof()));
    }

    /// Adds the argument.
    pub fn refuted(&mut self, argument: &Argument) {
        self.json["reason"] = argument.to_string().into();
        self.json["arguments"] = names(argument.steps().iter().map(|step| step.method()));
        self.say(format!("{argument:#}"));
        (self.picture, self.proof) = (Picture::argument(argument), Some(argument.proof()));
    }

    /// Gives the fewest of something, or its bounds if the search stopped before they met.
    pub fn bounded(&mut self, field: &str, bounds: RangeInclusive<usize>, stop: Option<Stop>) {
        let (at_least, at_most) = bounds.into_inner();
        self.json[field] = (at_least == at_most).then_some(at_most).into();
        self.json["at_least"] = at_least.into();
        self.json["at_most"] = at_most.into();
        match stop {
            None => self.say(format!("Fewest {field}: {at_most}.")),
            Some(stop) => {
                self.stopped(&format!("Fewest {field}, between {at_least} and {at_most}"), stop)
            }
        }
    }

    /// Says that something is not known.
    pub fn stopped(&mut self, what: &str, stop: Stop) {
        self.status = Status::Unfinished;
        self.json["stop"] = stop.to_string().into();
        self.say(format!("{what}: unknown ({stop})."));
    }

    pub fn shown(&self, json: bool) -> String {
        if json { self.json.to_string() } else { self.paragraphs.join("\n\n") }
    }
}

impl Output {
    pub fn paths(&self) -> Vec<&Path> {
        [&self.svg, &self.animate, &self.proof]
            .into_iter()
            .filter_map(|path| path.as_deref())
            .collect()
    }

    pub fn prepare(&self, inputs: &[&Path]) -> Result<()> {
        files::reserve(inputs, &self.paths())
    }

    pub fn deliver(&self, report: &Report) -> Result<Status> {
        let animation = |path: &Path| {
            let animation = Animation::new(report.solution.as_ref()?).with_title(&self.title);
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            Some(if extension == "html" || extension == "htm" {
                animation.html()
            } else {
                animation.to_string()
            })
        };
        // Neither a closed pipe nor a full disk may lose the other half of the answer.
        let saved = [
            save(&self.svg, "picture", |_| Some(report.picture.clone().with_title(&self.title))),
            save(&self.animate, "solution", animation),
            save(&self.proof, "proof", |_| report.proof.as_ref()),
        ];
        let printed = writeln!(io::stdout(), "{}", report.shown(self.json));
        saved.into_iter().collect::<Result<()>>().and(printed.map_err(Into::into))?;
        Ok(report.status)
    }
}

fn save<T: Display>(
    path: &Option<PathBuf>,
    what: &str,
    text: impl FnOnce(&Path) -> Option<T>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let Some(text) = text(path) else {
        let _ = writeln!(
            io::stderr(),
            "note: this answer has no {what}, so {} is not written",
            path.display()
        );
        return Ok(());
    };
    files::write(Some(path), || text)
}

pub fn names(items: impl IntoIterator<Item = impl Display>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// The items with spaces between, twelve to a line; or "none".
pub fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let lines: Vec<_> = items.chunks(12).map(|line| line.join(" ")).collect();
    if lines.is_empty() { "none".into() } else { lines.join("\n  ") }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A JSON number, or past 64 bits a string of digits.
pub fn number(count: &Count) -> Value {
    let small = count.to_u128().and_then(|count| u64::try_from(count).ok());
    small.map_or_else(|| count.to_string().into(), Value::from)
}

/// With commas between the thousands.
pub fn grouped(count: &Count) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
