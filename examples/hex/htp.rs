//! The `htp` command: the engine on standard input and output.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;

use anyhow::{Context, Result};
use clap::Args;
use common::{Limits, Status};
use gamecore::{Budget, Cancel};
use hexboard::record::Record;
use hexsearch::htp::Engine;

/// How many commands may wait while one is carried out.
const QUEUE: usize = 64;

#[derive(Args)]
pub struct HtpArgs {
    #[command(flatten)]
    limits: Limits,
}

impl HtpArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = Budget::new().with_memory(self.limits.memory.saturating_mul(1 << 20));
        let budget = self.limits.time.into_iter().fold(budget, Budget::with_time);
        // Input is read on a thread of its own, so that an interrupt is seen during a search.
        let (sender, commands) = mpsc::sync_channel(QUEUE);
        std::thread::Builder::new()
            .spawn(move || listen(&sender))
            .context("cannot start a thread")?;

        let (mut engine, mut out) = (Engine::new().with_loader(load), io::stdout().lock());
        for command in commands {
            let (line, cancel) = command.context("cannot read standard input")?;
            if let Some(reply) = engine.respond(&line, &budget.clone().with_cancel(cancel)) {
                out.write_all(reply.as_bytes())?;
                out.flush()?;
            }
            if engine.is_finished() {
                break;
            }
        }
        Ok(Status::Answered)
    }
}

/// The file that `loadsgf` names, cut one byte past the limit.
fn load(path: &str) -> io::Result<Vec<u8>> {
    // A pipe or a device could keep the engine waiting for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Passes on each line, with the flag that `# interrupt` raises for all those before it.
fn listen(commands: &mpsc::SyncSender<io::Result<(String, Cancel)>>) {
    let mut cancel = Cancel::new();
    while let Some(line) = read_line(Engine::MAX_LINE).transpose() {
        let broken = line.is_err();
        if line.as_ref().is_ok_and(|line| line.trim() == "# interrupt") {
            std::mem::take(&mut cancel).cancel();
        } else if commands.send(line.map(|line| (line, cancel.clone()))).is_err() || broken {
            return;
        }
    }
}

/// A line of standard input, cut one byte past the limit.
pub fn read_line(limit: usize) -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > limit && bytes.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}
