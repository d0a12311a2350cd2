//! One template, and the answer to each question asked of it.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use common::files;
use gamecore::{Budget, Stop, Verdict};
use hexboard::{Cell, CellSet, Color, Diagram, Mark};
use hexsearch::Solver;
use hexsearch::template::{Flaw, Intrusion, Method, Outcome, Shrunk, Template};
use serde_json::{Value, json};

use super::args::Questions;
use super::named::{claim, shape};
use super::{Answer, board, names};

pub struct Study {
    template: Template,
    outcome: Outcome,
    /// Where the proof was to be saved, if one was asked for.
    proof: Option<PathBuf>,
    minimal: Option<Verdict<(), Flaw>>,
    shrunk: Option<Verdict<Shrunk>>,
    intrusions: Option<Vec<Intrusion>>,
    second_order: Option<Verdict<(), CellSet>>,
    elapsed: Duration,
}

impl Study {
    pub fn new(
        template: Template,
        questions: Questions,
        proof: Option<&Path>,
        budget: &Budget,
    ) -> Result<Study> {
        let clock = budget.start();
        let left = || clock.remaining();
        let outcome = template.solve_with(&Solver::new().with_proof(proof.is_some()), budget);
        if let Some(found) = outcome.proof() {
            files::write(proof, || found)?;
        }
        Ok(Study {
            template,
            outcome,
            proof: proof.map(Path::to_owned),
            minimal: questions.minimal.then(|| template.minimal(&left())),
            shrunk: questions.shrink.then(|| template.shrink(&left())),
            intrusions: questions.intrusions.then(|| template.intrusions(&left())),
            second_order: questions.second_order.then(|| template.second_order(&left())),
            elapsed: clock.progress().elapsed(),
        })
    }
}

impl Answer for Study {
    fn stop(&self) -> Option<Stop> {
        let mut intrusions = self.intrusions.iter().flatten();
        self.outcome
            .stop()
            .or_else(|| self.minimal?.stop())
            .or_else(|| self.shrunk?.stop())
            .or_else(|| self.shrunk?.yes()?.stop())
            .or_else(|| intrusions.find_map(|intrusion| intrusion.answer().stop()))
            .or_else(|| self.second_order?.stop())
    }

    fn fields(&self) -> Value {
        let name = |cell: Option<Cell>| json!(cell.map(|cell| cell.to_string()));
        let (verdict, mut object) = (self.outcome.verdict(), shape(&self.template));
        object["holds"] = json!(verdict.known());
        object["used"] = json!(verdict.yes().map(names));
        object["refutation"] = name(verdict.no().flatten());
        object["method"] = json!(self.outcome.method().map(|method| method.to_string()));
        if let Some(path) = &self.proof {
            object["proof"] = json!(self.outcome.proof().map(|proof| {
                let position = proof.claim().position();
                json!({
                    "file": path.display().to_string(),
                    "size": position.size().to_string(),
                    "black": names(position.stones(Color::Black)),
                    "white": names(position.stones(Color::White)),
                })
            }));
        }
        if let Some(minimal) = self.minimal {
            object["minimal"] = json!(minimal.known());
            object["spare"] = match minimal {
                Verdict::Yes(()) => json!([]),
                Verdict::No(Flaw::Spare(cells)) => names(cells),
                _ => Value::Null,
            };
        }
        if let Some(shrunk) = self.shrunk.map(Verdict::yes) {
            let carrier = |shrunk: Shrunk| names(shrunk.template().carrier());
            object["shrunk"] = json!(shrunk.filter(|shrunk| shrunk.stop().is_none()).map(carrier));
            object["shrunk_so_far"] = json!(shrunk.map(carrier));
        }
        if let Some(intrusions) = &self.intrusions {
            let describe = |intrusion: &Intrusion| {
                json!({
                    "cell": intrusion.cell().to_string(),
                    "holds": intrusion.answer().known(),
                    "answer": name(intrusion.answer().yes().flatten()),
                })
            };
            object["intrusions"] = intrusions.iter().map(describe).collect();
        }
        if let Some(second_order) = self.second_order {
            object["second_order"] = json!(second_order.known());
            object["second_order_refutation"] = json!(second_order.no().map(names));
        }
        object["nodes"] = self.outcome.spent().nodes().into();
        object["seconds"] = self.elapsed.as_secs_f64().into();
        object
    }
}

impl Display for Study {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (verdict, claim) = (self.outcome.verdict(), claim(&self.template));
        let refutation = verdict.no().flatten().into_iter().collect();
        write!(
            f,
            "{}\n\n",
            Diagram::new(&self.template.position()).with_mark(refutation, Mark::Star)
        )?;
        match verdict {
            Verdict::Yes(_) => write!(f, "The template holds: Black joins {claim}.")?,
            Verdict::No(Some(cell)) => {
                write!(f, "The template fails: after {cell} (*), Black cannot join {claim}.")?
            }
            Verdict::No(None) => {
                write!(f, "The template fails: even the whole carrier does not join {claim}.")?
            }
            Verdict::Unknown(stop) => return write!(f, "Unknown: {stop}."),
        }
        if self.outcome.method() == Some(Method::Exhaustive) {
            write!(f, "\nThat was settled by an exhaustive search.")?;
        }
        match (&self.proof, self.outcome.proof(), self.outcome.stop()) {
            (None, ..) => {}
            (Some(path), Some(proof), _) => {
                let (path, position) = (path.display(), board(proof.claim().position()));
                write!(f, "\n{path} has the proof, as one of this position:\n\n{position}\n")?
            }
            (_, None, Some(stop)) => write!(f, "\nNo proof was saved: {stop}.")?,
            _ => write!(f, "\nNo proof was saved: no single Hex position settles it.")?,
        }
        match self.minimal {
            Some(Verdict::Yes(())) => write!(f, "\nIt is minimal: every empty cell is needed.")?,
            Some(Verdict::No(Flaw::Spare(cells))) => {
                write!(f, "\nIt is not minimal: it holds without {cells}.")?
            }
            Some(Verdict::Unknown(stop)) => {
                write!(f, "\nWhether it is minimal is unknown: {stop}.")?
            }
            _ => {}
        }
        match self.second_order {
            Some(Verdict::Yes(())) => {
                write!(f, "\nIt is second-order: it holds even if White moves twice.")?
            }
            Some(Verdict::No(cells)) if verdict.known() == Some(true) => {
                write!(f, "\nIt is not second-order: White breaks it with {cells}.")?
            }
            Some(Verdict::Unknown(stop)) => {
                write!(f, "\nWhether it is second-order is unknown: {stop}.")?
            }
            _ => {}
        }
        self.intrusions.iter().try_for_each(|list| intrusions(f, list))?;
        match self.shrunk {
            Some(Verdict::Yes(shrunk)) => {
                let template = shrunk.template();
                write!(f, "\n\n{}\n\n", board(template.position()))?;
                match shrunk.stop() {
                    None => write!(f, "A minimal carrier: {}.", template.carrier()),
                    Some(stop) => write!(f, "Shrunk so far, {stop}: {}.", template.carrier()),
                }
            }
            Some(Verdict::Unknown(stop)) => write!(f, "\nIt was not shrunk: {stop}."),
            _ => Ok(()),
        }
    }
}

/// Lists the intrusions, with those that have the same answer on one line.
fn intrusions(f: &mut Formatter<'_>, intrusions: &[Intrusion]) -> fmt::Result {
    let mut lines: Vec<(Verdict<Option<Cell>>, CellSet)> = Vec::new();
    for intrusion in intrusions {
        match lines.iter_mut().find(|(answer, _)| *answer == intrusion.answer()) {
            Some((_, cells)) => *cells |= intrusion.cell().into(),
            None => lines.push((intrusion.answer(), intrusion.cell().into())),
        }
    }
    lines.into_iter().try_for_each(|(answer, cells)| match answer {
        Verdict::Yes(Some(answer)) => write!(f, "\n  {answer} answers {cells}"),
        Verdict::Yes(None) => write!(f, "\n  no answer is needed to {cells}"),
        Verdict::No(()) => write!(f, "\n  nothing answers {cells}"),
        Verdict::Unknown(stop) => write!(f, "\n  unknown, {stop}: {cells}"),
    })
}
