//! The commands that judge the user's evidence.

use std::path::Path;

use anyhow::{Result, ensure};
use common::{Session, Status};
use gamecore::Verdict;
use pegsol::{Claim, Proof, Record};
use serde_json::json;

use crate::args::{Setup, Task};
use crate::input::parsed;
use crate::report::{Report, counted};

pub fn replay(setup: &Setup, file: &Path) -> Result<Report> {
    let problem = setup.read(Task::Solve)?;
    let record: Record = parsed(file, str::parse)?;
    ensure!(record.jumps().next().is_some(), "there are no jumps in {}", file.display());
    let mut report = Report::new(problem.start(), &["legal", "pegs"]);
    let played = record.replay(problem.start());
    report.json["legal"] = played.is_ok().into();
    match played {
        Ok(solution) => {
            let pegs = solution.finish().peg_count();
            report.json["pegs"] = pegs.into();
            report.json["moves"] = solution.moves().count().into();
            report.solved(&solution);
            report.say(format!("Every jump is legal. Left: {}.", counted(pegs, "peg")));
            if setup.has_goal() {
                let reached = problem.goal().is_met_by(solution.finish());
                report.json["reached"] = reached.into();
                report.say(format!("That is {}the goal.", if reached { "" } else { "not " }));
                report.status = if reached { Status::Answered } else { Status::Refused };
            }
        }
        Err(illegal) => {
            let (number, line) = (illegal.number(), record.line(illegal.number()).unwrap_or(0));
            let (jump, why) = (illegal.jump().to_string(), illegal.why().to_string());
            report.status = Status::Refused;
            report.json["illegal"] =
                json!({ "number": number, "line": line, "jump": jump, "why": why });
            if number > 1 {
                let before =
                    problem.start().replay(&record.jumps().take(number - 1).collect::<Vec<_>>())?;
                report.say(format!("After {}:\n\n{before:#}", counted(number - 1, "legal jump")));
            }
            report.say(format!("Line {line}: {illegal}."));
        }
    }
    Ok(report)
}

pub fn check(file: &Path, session: &Session) -> Result<Report> {
    let proof: Proof = parsed(file, str::parse)?;
    let claim = match proof.claim() {
        Claim::Solvable(goal) => format!("play can leave {goal}"),
        Claim::Unsolvable(goal) => format!("no play leaves {goal}"),
        Claim::Fewest(pegs) => format!("play can leave {}, and no fewer", counted(*pegs, "peg")),
        other => format!("{other:?}"),
    };
    let verdict = session.alone(|budget| proof.check(budget));
    let mut report = Report::new(proof.start(), &[]);
    report.json["claim"] = claim.clone().into();
    report.json["verified"] = verdict.known().into();
    report.say(format!(
        "The claim: on the lattice \"{}\", {claim}.",
        proof.start().board().lattice()
    ));
    match verdict {
        Verdict::Yes(()) => report.say("It is verified."),
        Verdict::No(flaw) => {
            report.status = Status::Refused;
            report.json["flaw"] = flaw.to_string().into();
            report.say(format!("The proof is refused: {flaw}."));
        }
        Verdict::Unknown(stop) => {
            report.stopped("The outcome of repeating its exhaustive search", stop)
        }
    }
    Ok(report)
}
