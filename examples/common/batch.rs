//! One problem a line in, one line of JSON for each out, in the same order.
//!
//! A line holds what would follow the command: flags and quoted arguments, or one argument as it
//! stands. Blank lines are skipped, and so are comments, which begin with `#`.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use gamecore::Budget;
use gamecore::text::{LineError, Lines};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::{Session, Status, files};

/// The longest line, in bytes.
const MAX_LINE: usize = 64 << 10;

/// Each worker has fixed costs beyond its share of `--memory`, so a share is never less than this.
const MIN_SHARE: usize = 64 << 20;
/// What is set aside for those costs, for each worker after the first.
const WORKER_COST: usize = 16 << 20;

/// How far the workers may run ahead of a slow line, whose answer must be printed before theirs.
const LEAD: usize = 256;

/// The problems that no worker has taken yet.
struct Queue<Line, Problem> {
    lines: Lines<Box<dyn Read + Send>>,
    parser: clap::Command,
    read: fn(&Line) -> Result<Problem>,
    /// Holds one message for each problem that is taken and not yet printed.
    lead: mpsc::SyncSender<()>,
    taken: usize,
    /// Whether reading has failed.
    broken: bool,
}

/// How many of `threads` the `memory` allows, and what is left of it after their fixed costs.
pub fn afford(threads: usize, memory: usize) -> (usize, usize) {
    let workers = threads.min(memory / MIN_SHARE).max(1);
    (workers, memory - (workers - 1) * WORKER_COST)
}

/// Each line is parsed as the arguments `Line`, made a problem by `read`, and given to `answer`.
pub fn run<Line: Args + 'static, Problem: 'static>(
    session: Session,
    path: &Path,
    threads: usize,
    read: fn(&Line) -> Result<Problem>,
    answer: impl Fn(Problem, &Budget) -> Result<(Status, Value)> + Clone + Send + 'static,
) -> Result<Status> {
    let lines = Lines::new(files::open(path)?, MAX_LINE);
    let (lead, unprinted) = mpsc::sync_channel(LEAD);
    let parser = clap::Command::new("line").no_binary_name(true).disable_help_flag(true);
    let parser = Line::augment_args(parser);
    let queue = Queue { lines, parser, read, lead, taken: 0, broken: false };
    let (workers, memory) = afford(threads, session.memory());
    let share = memory / workers;

    // The workers are not joined: one may be waiting for input that never comes.
    let (session, queue) = (Arc::new(session), Arc::new(Mutex::new(queue)));
    let (sender, answers) = mpsc::sync_channel(workers);
    for _ in 0..workers {
        let (session, queue, sender) = (Arc::clone(&session), Arc::clone(&queue), sender.clone());
        let (answer, budget) = (answer.clone(), session.share(share));
        let work = move || {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next(&session);
            while let Some((turn, line, problem)) = next() {
                let answer = problem.and_then(|problem| answer(problem, &budget));
                if sender.send((turn, Reply::new(line, answer))).is_err() {
                    return;
                }
            }
        };
        std::thread::Builder::new().spawn(work).context("cannot start a thread")?;
    }
    drop(sender);

    let counter =
        ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{pos} done")?);
    let (mut waiting, mut printed, mut worst) = (BTreeMap::new(), 0, Status::Answered);
    for (turn, answer) in answers {
        waiting.insert(turn, answer);
        while let Some(reply) = waiting.remove(&printed) {
            let heard = counter.suspend(|| reply.print())?;
            worst = worst.worse(reply.status);
            if !heard {
                // The lines that were not answered may hold a proof that would be refused.
                return Ok(worst.worse(Status::Unfinished));
            }
            counter.inc(1);
            printed += 1;
            unprinted.recv()?;
            if !session.settle() && session.interrupted() {
                return Ok(worst.worse(Status::Unfinished));
            }
        }
    }
    Ok(if session.interrupted() { worst.worse(Status::Unfinished) } else { worst })
}

/// A line's answer. It may wait long for its turn, and takes far less memory as text.
struct Reply {
    status: Status,
    json: String,
    error: Option<String>,
}

impl Reply {
    fn new(line: usize, answer: Result<(Status, Value)>) -> Reply {
        let error = answer.as_ref().err().map(|error| format!("error: line {line}: {error:#}"));
        let (status, mut object) = answer
            .unwrap_or_else(|error| (Status::BadInput, json!({ "error": format!("{error:#}") })));
        object["line"] = line.into();
        Reply { status, json: object.to_string(), error }
    }

    /// Says whether anybody is still reading.
    fn print(&self) -> Result<bool> {
        if let Some(error) = &self.error {
            let _ = writeln!(io::stderr(), "{error}");
        }
        match writeln!(io::stdout(), "{}", self.json) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            written => written.map(|()| true).context("cannot write the answer"),
        }
    }
}

impl<Line: Args, Problem> Queue<Line, Problem> {
    /// The next problem's place in the output, its line's number, and the problem.
    fn next(&mut self, session: &Session) -> Option<(usize, usize, Result<Problem>)> {
        let problem = loop {
            if self.broken {
                return None;
            }
            match self.lines.next_line().transpose()? {
                Ok(text) if is_skipped(text) => {}
                Ok(text) => {
                    break parse(&mut self.parser, text.trim()).and_then(|it| (self.read)(&it));
                }
                Err(LineError::Io(error)) => {
                    self.broken = true;
                    break Err(anyhow!("cannot read the batch: {error}"));
                }
                Err(error) => break Err(error.into()),
            }
        };
        if self.lead.send(()).is_err() || session.interrupted() {
            return None;
        }
        session.owe();
        self.taken += 1;
        Some((self.taken - 1, self.lines.number() + usize::from(self.broken), problem))
    }
}

/// Whether the line is blank or a comment. A `#` may also begin a problem: a Hex link, as in
/// `#5c1,a2`, or a board of which it marks a cell, as in `#oo/o.o`.
fn is_skipped(line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('#') else { return line.trim().is_empty() };
    let first = rest.split(char::is_whitespace).next().unwrap_or_default();
    let is_link = first.starts_with(|c: char| c.is_ascii_digit()) && first.contains(',');
    let is_board = first.contains('/') && first.chars().all(|c| "#.oOxX*_-/".contains(c));
    !is_link && !is_board
}

fn parse<Line: Args>(parser: &mut clap::Command, text: &str) -> Result<Line> {
    let words = if text.split_whitespace().any(|word| word.starts_with("--"))
        || text.starts_with(['"', '\''])
    {
        // To a shell, a word that begins with `#` would be a comment. Here it is a link.
        let text = if text.starts_with('#') { format!("\\{text}") } else { text.to_owned() };
        shlex::split(&text).context("a quotation is not closed")?
    } else {
        vec!["--".to_owned(), text.to_owned()]
    };
    let matches = parser.try_get_matches_from_mut(words);
    matches.and_then(|matches| Line::from_arg_matches(&matches)).map_err(|error| {
        let message = error.to_string();
        anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })
}
