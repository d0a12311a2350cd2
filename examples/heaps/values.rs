//! `values`, and the checkpoints of every command that computes them.

use std::fmt::{Display, Write};
use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use common::files;
use gamecore::Stop;
use impartial::{ReadError, Rules, Sequence, Span};
use serde_json::{Value, json};

use crate::answer::{Answer, Job, within_budget};
use crate::args::{CheckpointArgs, ValuesArgs};

/// The largest heap of a file that lists every value.
const MAX_LISTED: u64 = 100_000_000;
/// The largest heap of a plot.
const MAX_PLOTTED: u64 = 10_000_000_000;
/// How many values are shown on the terminal.
const SHOWN: usize = 200;

/// A new sequence, or the checkpoint's. The other files are only checked for being writable.
pub fn sequence(
    job: &Job,
    rules: &Rules,
    args: &CheckpointArgs,
    outputs: &[Option<&Path>],
) -> Result<Result<Sequence, Stop>> {
    let path = args.checkpoint.as_deref();
    files::reserve(&[], &outputs.iter().flatten().copied().chain(path).collect::<Vec<_>>())?;
    let Some(path) = path else { return Ok(Ok(Sequence::new(rules).with_threads(job.threads))) };
    let resumed = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Sequence::new(rules)),
        Err(error) => Err(error.into()),
        Ok(file) => Sequence::resume(rules, BufReader::new(file), &job.budget()),
    };
    if let Err(ReadError::Stopped(stop)) = resumed {
        return Ok(Err(stop));
    }
    let sequence = resumed.with_context(|| format!("cannot resume from {}", path.display()))?;
    let interval = Duration::from_secs(args.checkpoint_every);
    Ok(Ok(sequence.with_threads(job.threads).with_checkpoint(path, interval)?))
}

pub fn answer(job: &Job, rules: &Rules, upto: u64, args: &ValuesArgs) -> Result<Answer> {
    let [csv, b_file, svg] = [&args.csv, &args.b_file, &args.svg].map(Option::as_deref);
    ensure!(
        upto <= MAX_LISTED || csv.or(b_file).is_none(),
        "a file of values up to {upto} is over the limit of {MAX_LISTED}"
    );
    ensure!(
        upto <= MAX_PLOTTED || svg.is_none(),
        "a plot up to {upto} is over the limit of {MAX_PLOTTED}"
    );
    let mut json =
        json!({ "game": rules.to_string(), "upto": upto, "value": null, "max": null, "sum": null });
    let mut sequence = match sequence(job, rules, &args.checkpoint, &[csv, b_file, svg])? {
        Ok(sequence) => sequence,
        Err(stop) => return Ok(Answer::new(json, format!("Unknown: {stop}.")).stopped(Some(stop))),
    };
    let outcome = within_budget(sequence.value(upto, &job.budget()))?;
    let (computed, period) = (sequence.computed(), sequence.period());
    json["computed"] = computed.into();
    let value = match outcome {
        Ok(value) => value.get(),
        Err(stop) => {
            let text = format!("Unknown: {stop} after heap {computed}.");
            return Ok(Answer::new(json, text).stopped(Some(stop)));
        }
    };

    let span = sequence.up_to(upto, &job.budget())?;
    let (max, sum) = (span.max().get(), span.sum());
    (json["value"], json["max"]) = (value.into(), max.into());
    json["sum"] = u64::try_from(sum).map_or_else(|_| sum.to_string().into(), Value::from);
    let mut text = table(span, upto)?;
    write!(
        text,
        "G({upto}) = {value}. Up to there the largest value is {max} and the sum is {sum}."
    )?;
    if let Some(period) = period {
        write!(text, "\nThe values have {period}.")?;
    }

    let plot = svg.map(|_| span.plot(&job.budget())).transpose();
    let mut stop = plot.as_ref().err().copied();
    if let Some(stop) = stop {
        write!(text, "\nThere is no plot: {stop}.")?;
    }
    let mut saved = plot.ok().flatten().map_or(Ok(()), |plot| files::write(svg, || plot));
    let (table, list) = (span.csv(), span.b_file());
    for (path, rows) in [(csv, &table as &dyn Display), (b_file, &list)] {
        let written = files::write_within(path, rows, &job.budget());
        if let (Some(path), &Ok(Some(cut))) = (path, &written) {
            write!(text, "\n{} was not written: {cut}.", path.display())?;
            stop = Some(cut);
        }
        saved = saved.and(written.map(drop));
    }
    Ok(Answer { saved, ..Answer::new(json, text).stopped(stop) })
}

/// The first values, twenty to a line.
fn table(span: Span<'_>, upto: u64) -> Result<String> {
    let values: Vec<String> = span.values().take(SHOWN).map(|v| v.get().to_string()).collect();
    let (width, mut text) = (values.iter().map(String::len).fold(1, usize::max), String::new());
    for (row, values) in values.chunks(20).enumerate() {
        let cells: Vec<String> = values.iter().map(|value| format!("{value:>width$}")).collect();
        writeln!(text, "{:3}: {}", 20 * row, cells.join(" "))?;
    }
    Ok(if upto >= SHOWN as u64 { text + "...\n" } else { text })
}
