//! `period`, `strategy` and `check`.

use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use common::{Status, files};
use gamecore::{Stop, Verdict};
use impartial::{Period, Proof, ReadError, Rules, Sequence, Strategy};
use serde_json::{Value, json};

use crate::answer::{Answer, Job, within_budget};
use crate::args::ProofArgs;
use crate::values;

pub fn period(job: &Job, rules: &Rules, args: &ProofArgs) -> Result<Answer> {
    proving(job, rules, args, |sequence| {
        let found = within_budget(sequence.find_period(&job.budget()))?;
        Ok(found.map(|period| {
            let text =
                format!("The values of {rules} have {period}. This is proved for all heaps.");
            Answer::new(claim(rules, Some(period), true), text)
        }))
    })
}

pub fn strategy(job: &Job, rules: &Rules, args: &ProofArgs, full: bool) -> Result<Answer> {
    let mut answer = proving(job, rules, args, |sequence| {
        let found = within_budget(Strategy::find(sequence, &job.budget()))?;
        Ok(found.map(|strategy| {
            let words =
                |it: &dyn std::fmt::Display| if full { format!("{it:#}") } else { it.to_string() };
            let (mut json, text) = (claim(rules, Some(strategy.period()), true), words(&strategy));
            json["strategy"] = text.as_str().into();
            let classes =
                strategy.classes().map(|all| all.iter().map(|c| words(c)).collect::<Value>());
            json["classes"] = classes.into();
            Answer::new(json, text)
        }))
    })?;
    if answer.status == Status::Unfinished {
        answer.json["strategy"] = Value::Null;
    }
    Ok(answer)
}

pub fn check(job: &Job, path: &Path) -> Result<Answer> {
    let unknown =
        |json, stop| Answer::new(json, format!("Not checked: {stop}.")).stopped(Some(stop));
    let proof = match Proof::read(BufReader::new(files::open(path)?), &job.budget()) {
        Err(ReadError::Stopped(stop)) => return Ok(unknown(json!({ "proved": null }), stop)),
        read => read.with_context(|| format!("in {}", path.display()))?,
    };
    let (rules, period) = (proof.rules(), proof.period());
    let mut json = claim(rules, Some(period), true);
    Ok(match proof.check(&job.budget()) {
        Verdict::Yes(_) => {
            Answer::new(json, format!("Verified: the values of {rules} have {period}."))
        }
        Verdict::No(flaw) => refused(json, &flaw),
        Verdict::Unknown(stop) => {
            json["proved"] = Value::Null;
            unknown(json, stop)
        }
    })
}

/// Runs `find`, which proves a period, and then saves and checks the proof.
fn proving(
    job: &Job,
    rules: &Rules,
    args: &ProofArgs,
    find: impl FnOnce(&mut Sequence) -> Result<Result<Answer, Stop>>,
) -> Result<Answer> {
    let mut sequence =
        match values::sequence(job, rules, &args.checkpoint, &[args.proof.as_deref()])? {
            Ok(sequence) => sequence,
            Err(stop) => return Ok(unproved(&Sequence::new(rules), stop)),
        };
    let mut answer = match find(&mut sequence)? {
        Ok(answer) => answer,
        Err(stop) => return Ok(unproved(&sequence, stop)),
    };
    let proof = sequence.proof().context("a proved period has no proof")?;
    answer.json["computed"] = sequence.computed().into();
    answer.saved = files::write(args.proof.as_deref(), || &proof);
    let verdict = (!args.no_check).then(|| proof.check(&job.budget()));
    answer.json["checked"] = matches!(verdict, Some(Verdict::Yes(_))).into();
    answer.text += &match verdict {
        Some(Verdict::No(flaw)) => return Ok(refused(claim(rules, None, false), &flaw)),
        Some(Verdict::Yes(heaps @ 2..)) => {
            format!("\nThe checker confirmed it from the heaps up to {}.", heaps - 1)
        }
        Some(Verdict::Unknown(stop)) => format!("\nThe checker did not finish: {stop}."),
        _ => String::new(),
    };
    Ok(answer)
}

fn unproved(sequence: &Sequence, stop: Stop) -> Answer {
    let (proved, computed) = (sequence.period(), sequence.computed());
    let period = proved.or_else(|| sequence.observed_period());
    let mut json = claim(sequence.rules(), period, proved.is_some());
    json["computed"] = computed.into();
    let text = match period {
        Some(period) if proved.is_some() => format!("The values have {period}, but then: {stop}."),
        Some(period) => {
            format!("Observed up to heap {computed}, not proved: {period}. Stopped: {stop}.")
        }
        None => format!("No period is seen up to heap {computed}. Stopped: {stop}."),
    };
    Answer::new(json, text).stopped(Some(stop))
}

fn refused(mut json: Value, flaw: &impartial::Flaw) -> Answer {
    (json["proved"], json["reason"]) = (false.into(), flaw.to_string().into());
    let answer = Answer::new(json, format!("The proof is refused: {flaw}."));
    Answer { status: Status::Refused, ..answer }
}

fn claim(rules: &Rules, period: Option<Period>, proved: bool) -> Value {
    json!({
        "game": rules.to_string(),
        "preperiod": period.map(|period| period.preperiod()),
        "period": period.map(|period| period.period()),
        "saltus": period.map(|period| period.saltus()),
        "proved": proved,
    })
}
